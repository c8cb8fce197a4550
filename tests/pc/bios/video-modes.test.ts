// INT 10h: setting a mode, and telling what adapter it is.
import { beforeEach, describe, expect, test } from 'vitest';
import { BUFFER, INT, OUT, range, switchOn, word } from '../caller';
import { pc, switchOnAnew } from './support';
import {
  BLANK,
  CRTC,
  cells,
  expectChanges,
  fillWithPattern,
  GRAPHICS,
  moveCursor,
  PALETTE,
  SEQUENCER,
  setMode,
  TEXT,
  video,
} from './video-support';

beforeEach(switchOnAnew);

describe('modes', () => {
  test('the machine starts in mode 3, with the cursor at the top left', () => {
    video({ ah: 0x0f }, { ah: 80, al: 3, bh: 0 });
    video({ ah: 0x03, bh: 0 }, { cx: 0x0607, dx: 0 });
  });

  test.for([
    [0, 40, 0x0800, 0x2c],
    [1, 40, 0x0800, 0x28],
    [2, 80, 0x1000, 0x2d],
    [3, 80, 0x1000, 0x29],
  ])('00h sets mode %i, of %i columns, in the data area, and 0Fh tells it', ([mode, columns, pageBytes, control]) => {
    pc.poke(0x449, Array(30).fill(0x15));
    pc.poke(0x484, 0x15, 0x15, 0x15);
    setMode(mode);
    expect(pc.peek(0x449, 30)).toEqual(
      [
        mode,
        word(columns),
        word(pageBytes),
        word(0),
        Array(16).fill(0),
        word(0x0607),
        0,
        word(CRTC),
        control,
        0x30,
      ].flat(),
    );
    expect(pc.peek(0x484, 6)).toEqual([24, 16, 0, 0x60, 0x09, 0x51]);
    expect(pc.cells()).toMatchObject({ columns, rows: 25 });
    video({ ah: 0x0f }, { ah: columns, al: mode, bh: 0 });
  });

  test('00h clears all eight pages', () => {
    fillWithPattern();
    setMode(3);
    expect([...new Set(cells())]).toEqual([BLANK]);
  });

  test('00h with bit 7 keeps the text, and 0Fh gives that bit back until the next mode', () => {
    fillWithPattern();
    setMode(0x81);
    expectChanges({});
    expect([pc.byte(0x449), pc.byte(0x487)]).toEqual([0x01, 0xe0]);
    video({ ah: 0x0f }, { ah: 40, al: 0x81, bh: 0 });
    setMode(3);
    video({ ah: 0x0f }, { ah: 80, al: 3, bh: 0 });
  });

  test.for([
    [1, 0x08, [0x2d, 0x27, 0x28, 0x90, 0x2b, 0xa0], 0x14],
    [3, 0x00, [0x5f, 0x4f, 0x50, 0x82, 0x55, 0x81], 0x28],
  ])("00h loads the VGA's registers for mode %i", ([mode, clocking, horizontal, offset]) => {
    setMode(4 - mode);
    video({ ah: 0x05, al: 2 });
    video({ ah: 0x01, cx: 0x2000 });
    video({ ax: 0x1000, bx: 0x2106 });
    video({ ax: 0x1003, bx: 0 });
    video({ ax: 0x1103, bl: 5 });
    pc.run(OUT(GRAPHICS, 8), OUT(GRAPHICS + 1, 0x55));
    setMode(mode);
    expect(pc.indexed(SEQUENCER, 0, 5)).toEqual([3, clocking, 3, 0, 2]);
    expect(pc.indexed(CRTC, 0, 16)).toEqual([...horizontal, 0xbf, 0x1f, 0, 0x4f, 0x0d, 0x0e, 0, 0, 0, 0]);
    expect(pc.indexed(CRTC, 16, 9)).toEqual([0x9c, 0x8e, 0x8f, offset, 0x1f, 0x96, 0xb9, 0xa3, 0xff]);
    expect(pc.indexed(GRAPHICS, 0, 9)).toEqual([0, 0, 0, 0, 0, 0x10, 0x0e, 0, 0xff]);
    expect(pc.attributes(0, 20)).toEqual([...PALETTE, 0x0c, 0, 0x0f, 0x08]);
  });

  test("00h loads the EGA's 64 colours into the DAC, and the ROM's font", () => {
    pc.poke(TEXT + 2, word(0x0741));
    const letter = pc.dots(0, 1);
    video({ ax: 0x1010, bx: 0x14, dh: 1, cx: 0x0203 });
    video({ ax: 0x1100, bx: 0x1000, cx: 1, dx: 0x41, es: BUFFER.segment, bp: 0 });
    expect(pc.dots(0, 1)).not.toEqual(letter);
    setMode(0x83);
    // The bits of an entry's number are rgbRGB, where a capital is worth twice a small letter.
    const level = (entry, strong) => (entry & strong ? 42 : 0) + (entry & (8 * strong) ? 21 : 0);
    expect(pc.dac(0, 64)).toEqual(range(64).flatMap((entry) => [4, 2, 1].map((strong) => level(entry, strong))));
    expect(pc.dots(0, 1)).toEqual(letter);
  });

  test('a screen that is not simulated is refused by its name', () => {
    for (const [code, message] of [
      [INT(0x10, { ax: 0x0014 }), 'SVGA mode 14h is not simulated; the VGA has modes 0 to 7 and 0Dh to 13h'],
      [INT(0x10, { ax: 0x00ea }), 'SVGA mode 6Ah is not simulated'],
      [INT(0x10, { ax: 0x0009 }), 'PCjr mode 09h is not simulated'],
      [INT(0x10, { ax: 0x4f02, bx: 0x4101 }), 'VESA mode 101h is not simulated'],
    ])
      expect(() => switchOn().run(code)).toThrow(message);
  });
});

describe('what adapter it is', () => {
  test('12h/10h tells of a colour display and 256 KB', () => {
    video({ ah: 0x12, bl: 0x10 }, { bh: 0, bl: 3, ch: 0, cl: 9 });
  });

  test('12h accepts the switches 30h to 36h, and no others', () => {
    video({ ax: 0x1202, bl: 0x30 }, { al: 0x12 });
    for (const bl of range(6, 0x31)) video({ ax: 0x1200, bl }, { al: 0x12 });
    for (const bl of [0x2f, 0x37]) video({ ax: 0x1201, bl });
    expect(pc.byte(0x487)).toBe(0x60);
  });

  test('1Ah tells of a VGA with a colour display, and of no second adapter', () => {
    video({ ax: 0x1a00 }, { al: 0x1a, bl: 8, bh: 0 });
    video({ ax: 0x1a01, bx: 0x0008 }, { al: 0x1a });
  });

  test('1Bh writes 64 bytes of state', () => {
    const tell = () => video({ ah: 0x1b, bx: 0, es: BUFFER.segment, di: BUFFER.offset }, { al: 0x1b });
    pc.poke(BUFFER.address, Array(65).fill(0xee));
    moveCursor(3, 4, 7);
    video({ ah: 0x05, al: 1 });
    tell();
    const state = pc.peek(BUFFER.address, 65);
    expect(state.slice(4, 0x22)).toEqual(pc.peek(0x449, 30));
    // Rows, lines a cell, both displays, colours, pages, 400 lines, both fonts, and the flags.
    expect(state.slice(0x22, 0x2e)).toEqual([25, 16, 0, 8, 0, 16, 0, 8, 2, 0, 0, 0x31]);
    expect([state[0x31], state[63], state[64]]).toEqual([3, 0, 0xee]);
    video({ ax: 0x1003, bx: 0 });
    tell();
    expect(pc.byte(BUFFER.address + 0x2d)).toBe(0x11);
  });

  test('a probe for VESA, TopView or the like comes back untouched', () => {
    fillWithPattern();
    for (const ax of [0x4f00, 0xfe00, 0xef00, 0x10ff]) video({ ax });
    expectChanges({});
  });
});
