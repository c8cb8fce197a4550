// The VGA's registers in text mode, and what they do to the picture.
import { beforeEach, describe, expect, test } from 'vitest';
import { expectNear, IN, OUT, range, STORE, switchOn, TIMES, UNTIL, word } from '../caller';

const [ATTRIBUTE, SEQUENCER, GRAPHICS, CRTC, STATUS] = [0x3c0, 0x3c4, 0x3ce, 0x3d4, 0x3da];
const TEXT = 0xb8000;

const SET = (port, index, value) => [OUT(port, index), OUT(port + 1, value)];
const SET_ATTRIBUTE = (index, value) => [IN(STATUS), OUT(ATTRIBUTE, index, value, 0x20)];
const SET_ADDRESS = (index, cell) => [SET(CRTC, index, cell >> 8), SET(CRTC, index + 1, cell & 0xff)];
const OPEN_FONTS = [
  SET(SEQUENCER, 2, 4),
  SET(SEQUENCER, 4, 7),
  SET(GRAPHICS, 4, 2),
  SET(GRAPHICS, 5, 0),
  SET(GRAPHICS, 6, 4),
];
const SHUT_FONTS = [
  SET(SEQUENCER, 2, 3),
  SET(SEQUENCER, 4, 3),
  SET(GRAPHICS, 4, 0),
  SET(GRAPHICS, 5, 0x10),
  SET(GRAPHICS, 6, 0x0e),
];
const STORE_GLYPH = (address, lines) => lines.map((line, at) => STORE(0xa0000 + address + at, line));

let pc;
const put = (cell, value) => pc.poke(TEXT + 2 * cell, word(value));

describe('registers', () => {
  beforeEach(() => {
    pc = switchOn();
  });

  test('the sequencer, the CRTC and the graphics controller each keep their own index and data', () => {
    const writes = [
      OUT(SEQUENCER, 2),
      OUT(CRTC, 0x18),
      OUT(GRAPHICS, 8),
      OUT(0x3c5, 0x0b),
      OUT(0x3d5, 0xa5),
      OUT(0x3cf, 0x3c),
    ];
    const reads = [SEQUENCER, CRTC, 0x3c5, 0x3d5, 0x3cf, 0x3d5].map(IN);
    expect(pc.run(writes, reads)).toEqual([2, 0x18, 0x0b, 0xa5, 0x3c, 0xa5]);
    expect([pc.indexed(SEQUENCER, 1, 3), pc.indexed(CRTC, 8), pc.indexed(GRAPHICS, 0)]).toEqual([
      [0, 0x0b, 0],
      [0],
      [0],
    ]);
  });

  test('an OUT of a word writes the index and then the data', () => {
    // mov ax,5A0Fh, out dx,ax
    pc.run(OUT(CRTC), 0xb8, word(0x5a0f), 0xef);
    expect(pc.indexed(CRTC, 0x0f)).toEqual([0x5a]);
  });

  test('port 3CCh says colour, with the 28 MHz clock and 400 lines', () => {
    expect(pc.in(0x3cc)).toBe(0x67);
  });

  test('port 3C0h takes an index and data in turn, and a read of 3C1h does not turn it over', () => {
    pc.run(IN(STATUS), OUT(ATTRIBUTE, 1, 0x21, 2), IN(0x3c1), OUT(ATTRIBUTE, 0x22, 0x31, 0x15, 0x20));
    expect([pc.attributes(0, 4), pc.attributes(0x11)]).toEqual([[0, 0x21, 0x22, 3], [0x15]]);
  });

  test('a read of 3DAh makes port 3C0h take an index next', () => {
    pc.run(IN(STATUS), OUT(ATTRIBUTE, 1), IN(STATUS), OUT(ATTRIBUTE, 2, 0x2a, 0x20));
    expect(pc.attributes(1, 2)).toEqual([1, 0x2a]);
  });

  test('the DAC takes six bits each of red, green and blue, and moves on to the next entry', () => {
    pc.run(OUT(0x3c8, 0x3e), OUT(0x3c9, 1, 2, 3, 0x44, 0x85, 0xff));
    expect(pc.dac(0x3d, 3)).toEqual([63, 21, 63, 1, 2, 3, 4, 5, 63]);
  });

  test('a new index starts the DAC at red again', () => {
    expect(pc.run(OUT(0x3c8, 9), OUT(0x3c9, 1), OUT(0x3c8, 5), OUT(0x3c9, 7, 8, 9), OUT(0x3c7, 2), IN(0x3c9))).toEqual([
      0,
    ]);
    expect(pc.dac(5)).toEqual([7, 8, 9]);
  });
});

describe('the picture', () => {
  beforeEach(() => {
    pc = switchOn();
  });

  test('a colour goes through its palette register to the DAC', () => {
    // biome-ignore format: dark, then bright
    expect(pc.picture().palette).toEqual([
      0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
      0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
    ]);
    pc.run(SET_ATTRIBUTE(3, 0x29), OUT(0x3c8, 0x29), OUT(0x3c9, 0x3f, 0x15, 0x2a));
    expect(pc.picture().palette[3]).toBe(0xff55aa);
  });

  test('bit 7 of an attribute blinks, or brightens the background if bit 3 of mode control is clear', () => {
    put(1, 0xdb41);
    put(2, 0x5e41);
    const seen = () => {
      const colours = range(10).flatMap(() => {
        pc.wait();
        const { foreground, background } = pc.cells();
        return [1, 2].map((cell) => `${cell}: ${foreground[cell]} on ${background[cell]}`);
      });
      return [...new Set(colours)].sort();
    };
    expect(seen()).toEqual(['1: 11 on 5', '1: 5 on 5', '2: 14 on 5']);
    pc.run(SET_ATTRIBUTE(0x10, 0x04));
    expect(seen()).toEqual(['1: 11 on 13', '2: 14 on 5']);
  });

  test('the ninth dot of a line-drawing character repeats the eighth, while bit 2 of mode control is set', () => {
    put(1, 0x07db);
    expect(pc.dots(0, 1)).toEqual(Array(16).fill(0x1ff));
    pc.run(SET_ATTRIBUTE(0x10, 0x08));
    expect(pc.dots(0, 1)).toEqual(Array(16).fill(0x1fe));
  });

  test('the clocking register chooses cells of 8 dots with bit 0, and 40 columns with bit 3', () => {
    const after = (clocking) => {
      pc.run(SET(SEQUENCER, 1, clocking));
      const { width, height } = pc.picture();
      return [width, height, pc.cells().columns];
    };
    expect([0x01, 0x00].map(after)).toEqual([
      [640, 400, 80],
      [720, 400, 80],
    ]);
    pc.run(SET(CRTC, 0x11, 0x0e), SET(CRTC, 1, 39));
    expect(after(0x08)[2]).toBe(40);
  });

  test('CRTC 0Ch and 0Dh give the first cell, and the screen wraps at the end of memory', () => {
    put(0x1234, 0x0741);
    put(0x3fff, 0x0742);
    put(0, 0x0743);
    pc.run(SET_ADDRESS(0x0c, 0x1233));
    expect(pc.text()[0]).toBe(' A');
    pc.run(SET_ADDRESS(0x0c, 0x3ffe));
    expect(pc.text()[0]).toBe(' BC');
  });

  test('a start address that is written after the last retrace of a tick shows only in the next', () => {
    put(80, 0x0741);
    // The second tick runs from 3.85 to 7.70 frames, so its last retrace is its fourth, at 6.92.
    pc.run(TIMES(4, UNTIL(STATUS, 8, 8), UNTIL(STATUS, 8, 0)), SET_ADDRESS(0x0c, 80));
    expect(pc.text().slice(0, 2)).toEqual(['', 'A']);
    pc.wait();
    expect(pc.text().slice(0, 2)).toEqual(['A', '']);
  });

  test('CRTC 13h is half the cells from one row to the next', () => {
    put(24 * 100 + 2, 0x0741);
    pc.run(SET(CRTC, 0x13, 50));
    expect(pc.text()[24]).toBe('  A');
  });

  test('CRTC 0Eh and 0Fh place the cursor, counting from the start of memory', () => {
    pc.run(SET_ADDRESS(0x0e, 0x0800 + 1999));
    expect(pc.cells().cursor).toBeUndefined();
    pc.run(SET_ADDRESS(0x0c, 0x0800));
    expect([pc.cells().cursor, pc.dots(24, 79)]).toEqual([
      1999,
      range(16).map((line) => ([13, 14].includes(line) ? 0x1ff : 0)),
    ]);
  });

  test.for([
    [3, 5, [3, 4, 5]],
    [7, 7, [7]],
    [14, 31, [14, 15]],
    [6, 5, []],
    [0x23, 5, []],
  ])("CRTC 0Ah = %i and 0Bh = %i give the cursor's lines", ([first, last, lines]) => {
    pc.run(SET(CRTC, 0x0a, first), SET(CRTC, 0x0b, last));
    const dots = [...pc.dots(0, 0), ...pc.dots(1, 0)];
    expect(range(32).filter((line) => dots[line])).toEqual(lines);
  });

  test("the cursor has its cell's foreground colour", () => {
    put(0, 0x1c20);
    const { pixels } = pc.picture();
    expect([12, 13].map((line) => pixels[720 * line])).toEqual([1, 12]);
  });

  test('the SCREEN digest is of the shape, the cursor, the colours, the cells and the glyphs on show', () => {
    put(1, 0x9741);
    put(2, 0x2b01);
    put(3, 0x0700);
    const linesOf = (column) => pc.dots(0, column).map((dots) => dots >> 1);
    pc.run(SET_ADDRESS(0x0e, 0x123));
    const lines = [0x00, 0x01, 0x20, 0x41].flatMap((code) => {
      put(4, 0x0700 + code);
      return linesOf(4);
    });
    const colours = pc.picture().palette.flatMap((rgb) => [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff]);
    const blank = [0x20, 0, 0x07];
    const cells = [blank, [0x41, 0, 0x17], [0x01, 0, 0x2b], [0, 0, 0x07], [0x41, 0, 0x07], ...Array(1995).fill(blank)];
    expect(pc.visible()).toEqual([80, 9, 1, 0x23, 0x01, 13, 14, ...colours, ...cells.flat(), ...lines]);
    pc.run(SET(CRTC, 0x0a, 0x20), SET(SEQUENCER, 1, 0x01), SET_ATTRIBUTE(0x10, 0x08), SET(SEQUENCER, 3, 0x04));
    const visible = pc.visible();
    expect([visible.slice(0, 7), visible.slice(61, 64)]).toEqual([
      [80, 8, 0, 0, 0, 1, 0],
      [0x01, 1, 0x2b],
    ]);
  });

  test('in a picture, the cursor and blinking text are always lit', () => {
    put(1, 0x87db);
    for (const _ of range(9)) {
      pc.wait();
      expect([pc.dots(0, 0)[13], pc.dots(0, 1)[0]]).toEqual([0x1ff, 0x1ff]);
    }
  });

  test('the font plane can be read and written at A0000h, 32 bytes a glyph, while it is mapped there', () => {
    put(1, 0x0741);
    put(2, 0x0742);
    const [a, b] = [1, 2].map((column) => pc.dots(0, column));
    pc.run(OPEN_FONTS);
    expect(pc.peek(0xa0000 + 32 * 0x41, 16)).toEqual(a.map((dots) => dots >> 1));
    pc.run(STORE_GLYPH(32 * 0x41, range(16, 1)), SET(SEQUENCER, 2, 4), SHUT_FONTS);
    pc.run(STORE_GLYPH(32 * 0x42, range(16, 1)), SET(CRTC, 0x0f, 0));
    expect([pc.dots(0, 1), pc.dots(0, 2)]).toEqual([range(16, 1).map((line) => line << 1), b]);
  });

  test('sequencer 03h picks a font by bits 4, 1 and 0, and one for bright characters by bits 5, 3 and 2', () => {
    const KILOBYTES = [0, 16, 32, 48, 8, 24, 40, 56];
    put(1, 0x0720);
    put(2, 0x0f20);
    pc.run(
      OPEN_FONTS,
      KILOBYTES.map((start, font) => STORE_GLYPH(1024 * start + 32 * 0x20, [font + 1])),
      SHUT_FONTS,
    );
    const fontsWith = (select) => {
      pc.run(SET(SEQUENCER, 3, select));
      return [1, 2].map((column) => (pc.dots(0, column)[0] >> 1) - 1);
    };
    const selects = [0x01, 0x02, 0x10, 0x04, 0x08, 0x20, 0x1b, 0x2f];
    expect(selects.map((select) => fontsWith(select).join(''))).toEqual([
      '10',
      '20',
      '40',
      '01',
      '02',
      '04',
      '72',
      '37',
    ]);
  });
});

describe('the status port', () => {
  /** In the timer's clocks: 900 dots at 28.322 MHz. */
  const LINE = (900 * 1_193_182) / 28_322_000;
  const [RETRACE, NO_RETRACE] = [8, 0].map((value) => UNTIL(STATUS, 8, value));
  const [BLANK, SHOWN] = [1, 0].map((value) => UNTIL(STATUS, 1, value));
  const [RETRACE_STARTS, LINE_STARTS] = [
    [NO_RETRACE, RETRACE],
    [BLANK, SHOWN],
  ];

  test.for([
    ['a frame is 449 lines', RETRACE_STARTS, TIMES(3, RETRACE_STARTS), 3 * 449],
    ['bit 3 is set for 2 lines', RETRACE_STARTS, NO_RETRACE, 2],
    ['the picture starts 37 lines after the retrace does', RETRACE_STARTS, SHOWN, 37],
    ['bit 0 is clear for four fifths of a line', [RETRACE_STARTS, SHOWN], BLANK, 0.8],
    ['bit 0 goes clear 400 times a frame', [RETRACE_STARTS, SHOWN], TIMES(400, LINE_STARTS), 449],
    ['the shown lines come one after another', [RETRACE_STARTS, SHOWN], TIMES(399, LINE_STARTS), 399],
  ])('%s', ([, first, then, lines]) => {
    expectNear(switchOn('set mhz 50').clocksBetween(first, then), lines * LINE, 3);
  });
});
