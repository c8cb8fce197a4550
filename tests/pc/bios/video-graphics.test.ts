// INT 10h in the graphics modes and with other numbers of rows. The figures are the interrupt list's.
import { beforeEach, describe, expect, test } from 'vitest';
import { ANY, BUFFER, INT, OUT, range, titled, word } from '../caller';
import { pc, switchOnAnew } from './support';
import { GRAPHICS, moveCursor, setMode, video } from './video-support';

beforeEach(switchOnAnew);

const AT_BUFFER = { es: BUFFER.segment, bp: BUFFER.offset };
const size = () => `${pc.picture().width}x${pc.picture().height}`;
const pixelAt = (x, y) => pc.picture().pixels[y * pc.picture().width + x];
const vector = (number) => 16 * pc.word(4 * number + 2) + pc.word(4 * number);
const type = (text, bl = 1) =>
  pc.run([...text].map((letter) => INT(0x10, { ah: 0x0e, al: letter.charCodeAt(0), bx: bl })));
const state = () => {
  video({ ah: 0x1b, bx: 0, es: BUFFER.segment, di: BUFFER.offset }, { al: 0x1b });
  return pc.peek(BUFFER.address, 64);
};

// biome-ignore format: the mode, its picture, columns, rows, lines a cell, colours, pages, and the code of its lines
const MODES = [
  [0x04, '320x200', 40, 25, 8, 4, 1, 0], [0x05, '320x200', 40, 25, 8, 4, 1, 0], [0x06, '640x200', 80, 25, 8, 2, 1, 0],
  [0x07, '720x400', 80, 25, 16, 0, 8, 2], [0x0d, '320x200', 40, 25, 8, 16, 8, 0], [0x0e, '640x200', 80, 25, 8, 16, 4, 0],
  [0x0f, '640x350', 80, 25, 14, 0, 2, 1], [0x10, '640x350', 80, 25, 14, 16, 2, 1], [0x11, '640x480', 80, 30, 16, 2, 1, 3],
  [0x12, '640x480', 80, 30, 16, 16, 1, 3], [0x13, '320x200', 40, 25, 8, 256, 1, 0],
];

describe.for(titled(MODES))('mode %s', ([, mode, picture, columns, rows, height, colours, pages, lines]) => {
  beforeEach(() => setMode(mode));

  test('has its size, and 0Fh, 1Bh and the probe tell of it', () => {
    video({ ah: 0x0f }, { ah: columns, al: mode, bh: 0 });
    expect([size(), pc.probe('mode'), pc.word(0x463)]).toEqual([picture, mode, colours ? 0x3d4 : 0x3b4]);
    expect(state().slice(0x22, 0x2b)).toEqual([rows, height, 0, 8, 0, ...word(colours), pages, lines]);
    video({ ah: 0x12, bl: 0x10 }, { bh: Number(colours === 0), bl: 3, cx: 9 });
  });

  test('shows what the teletype writes as text, scrolls it, and reads it back', () => {
    moveCursor(rows - 1, columns - 3);
    type('Il1|O0\x82\xc9\r\n.');
    expect(pc.text().slice(rows - 3)).toEqual([`${' '.repeat(columns - 3)}Il1`, '|O0é╔', '.']);
    expect([pc.probe('cursor.x'), pc.probe('cursor.y')]).toEqual([1, rows - 1]);
    moveCursor(rows - 2, 3);
    video({ ah: 0x08, bh: 0 }, { ah: ANY, al: 0x82 });
  });
});

describe('pixels', () => {
  test.for(
    titled([
      [0x04, 3, 2],
      [0x06, 1, 0],
      [0x0d, 11, 10],
      [0x12, 11, 10],
      [0x13, 11, 0x81],
    ]),
  )('in mode %s, 0Ch sets one, bit 7 flips it, and 0Dh reads it', ([, mode, colour, flipped]) => {
    setMode(mode);
    video({ ah: 0x0c, al: 11, bh: 0, cx: 317, dx: 199 });
    video({ ah: 0x0d, bh: 0, cx: 317, dx: 199 }, { al: colour });
    expect([pixelAt(317, 199), pc.picture().pixels.filter(Boolean).length]).toEqual([colour, 1]);
    video({ ah: 0x0c, al: 0x81, bh: 0, cx: 317, dx: 199 });
    video({ ah: 0x0d, bh: 0, cx: 317, dx: 199 }, { al: flipped });
  });

  test('each page has its own, and BH means nothing where there is one page', () => {
    setMode(0x10);
    video({ ah: 0x0c, al: 5, bh: 1, cx: 9, dx: 3 });
    expect(pixelAt(9, 3)).toBe(0);
    video({ ah: 0x05, al: 1 });
    pc.wait();
    expect([pixelAt(9, 3), pc.word(0x44e)]).toEqual([5, 0x8000]);
    setMode(0x12);
    moveCursor(2, 1);
    video({ ah: 0x0c, al: 6, bh: 0x31, cx: 9, dx: 3 });
    video({ ax: 0x0941, bx: 0x3107, cx: 2 });
    expect([pixelAt(9, 3), pc.text()[2]]).toEqual([6, ' AA']);
  });

  test('00h with bit 7 keeps them, and without it clears every plane', () => {
    setMode(0x12);
    pc.poke(0xaffff, 0xff);
    setMode(0x92);
    expect(pc.byte(0xaffff)).toBe(0xff);
    setMode(0x12);
    pc.run(OUT(GRAPHICS, 4), OUT(GRAPHICS + 1, 3));
    expect(pc.byte(0xaffff)).toBe(0);
  });

  test('in a text mode, 0Ch and 0Dh do nothing', () => {
    const before = pc.visible();
    for (const ah of [0x0c, 0x0d]) video({ ah, al: 7, bh: 0, cx: 1, dx: 1 });
    expect(pc.visible()).toEqual(before);
  });
});

test('a string that scrolls the screen more often than the clock can count keeps the program busy', () => {
  setMode(0x12);
  pc.poke(BUFFER.address, Array(15_000).fill(0x0a));
  pc.begin(INT(0x10, { ax: 0x1300, bx: 7, cx: 15_000, dx: 0, ...AT_BUFFER }));
  pc.wait(3);
  expect(pc.isBusy()).toBe(true);
});

describe('rows', () => {
  test.for([
    [2, 0x12, 50, 8, '720x400', [6, 7]],
    [2, 0x11, 28, 14, '720x400', [11, 12]],
    [1, 0x12, 43, 8, '640x350', [6, 7]],
    [1, 0x11, 25, 14, '640x350', [11, 12]],
    [0, 0x12, 25, 8, '640x200', [6, 7]],
  ])('with the lines of code %i, font %i makes %i', ([code, al, rows, height, picture, cursor]) => {
    video({ ah: 0x12, al: code, bl: 0x30 }, { al: 0x12 });
    setMode(3);
    video({ ah: 0x11, al, bl: 0 });
    video({ ax: 0x1130, bh: 3 }, { cx: height, dl: rows - 1, es: ANY, bp: ANY });
    video({ ah: 0x01, cx: 0x0607 });
    moveCursor(rows - 1, 0);
    type('a\r\nb');
    expect([size(), pc.text().slice(rows - 2), pc.indexed(0x3d4, 0x0a, 2)]).toEqual([picture, ['a', 'b'], cursor]);
    expect([state()[0x2a], pc.word(0x44c) >= 160 * rows]).toEqual([code, true]);
  });

  test('the teletype scrolls at the last row that the data area gives', () => {
    pc.poke(0x484, 23);
    pc.poke(0xb8000 + 160 * 24, 0x53);
    moveCursor(23, 0);
    type('a\r\n');
    expect(pc.text().slice(22)).toEqual(['a', '', 'S']);
  });
});

describe('fonts for graphics', () => {
  const table = (bh) => {
    const { es, bp } = pc.int(0x10, { ax: 0x1130, bh });
    return 16 * es + bp;
  };

  test('the 8x8 font is at F000:FA6E and behind INT 1Fh, and INT 43h follows the mode', () => {
    expect([pc.peek(0xffa6e, 1024), vector(0x1f), table(0)]).toEqual([pc.peek(table(3), 1024), table(4), table(4)]);
    for (const [mode, which] of [
      [0x13, 3],
      [0x10, 2],
      [0x12, 6],
    ]) {
      setMode(mode);
      expect([vector(0x43), table(1)]).toEqual([table(which), table(which)]);
    }
  });

  test.for([
    [2, 14],
    [3, 8],
    [6, 16],
  ])('no two glyphs of font %i are alike, so its text can be read', ([which, height]) => {
    const first = table(which);
    expect(new Set(range(256).map((code) => pc.peek(first + height * code, height).join())).size).toBe(254);
  });

  test("21h draws with a program's own font, and 20h in the upper half of the CGA's modes", () => {
    pc.poke(
      BUFFER.address,
      range(1024).map((at) => (at === 4 * 0x41 + 1 || at === 8 ? 0x21 : 0)),
    );
    setMode(0x13);
    video({ ax: 0x1121, bl: 0, cx: 4, dl: 50, ...AT_BUFFER });
    type('A', 9);
    expect([pixelAt(2, 1), pixelAt(7, 1), pc.text().length, pc.text()[0]]).toEqual([9, 9, 50, 'A']);
    setMode(4);
    video({ ax: 0x1120, ...AT_BUFFER });
    type('\x81', 2);
    expect(range(8).map((x) => pixelAt(x, 0))).toEqual([0, 0, 2, 0, 0, 0, 0, 2]);
  });

  test("text on the grid of another of the BIOS's fonts is read too, below the rest", () => {
    setMode(0x12);
    video({ ax: 0x1123, bl: 3 });
    expect(pc.peek(0x484, 2)).toEqual([42, 8]);
    moveCursor(3, 1);
    type('small');
    video({ ax: 0x1124, bl: 0, dl: 30 });
    moveCursor(0, 0);
    type('tall');
    expect(pc.text()).toEqual(['tall', ...Array(29).fill(''), ' small']);
  });

  test('text is read on any background, and not off its grid or with a pixel wrong', () => {
    setMode(0x13);
    const font = table(3);
    const draw = (text, left, top, paperAt) => {
      for (const line of range(8)) {
        const bits = [...text].map((letter) => pc.byte(font + 8 * letter.charCodeAt(0) + line));
        const pixels = range(8 * text.length).map((x) => (bits[x >> 3] & (0x80 >> (x & 7)) ? 1 : paperAt(x, line)));
        pc.poke(0xa0000 + 320 * (top + line) + left, pixels);
      }
    };
    draw('Dark on light', 0, 0, () => 15);
    draw('On art: 1.5', 8, 8, (x, y) => 32 + ((5 * x + 3 * y) % 23));
    draw('Astray', 3, 16, () => 0);
    draw('Marred', 0, 24, (x, y) => Number(x === 15 && y === 0));
    expect(pc.text().slice(0, 4)).toEqual([
      'Dark on light',
      ' On art: 1.5',
      expect.not.stringContaining('A'),
      'M rred',
    ]);
  });
});

describe('switches and colours', () => {
  test("1Bh points to a table that has the VGA's modes", () => {
    const [offset, segment] = [0, 2].map((at) => state()[at] + 256 * state()[at + 1]);
    expect(pc.peek(16 * segment + offset, 10)).toEqual([0xff, 0xe0, 0x0f, 0, 0, 0, 0, 7, 8, 2]);
  });

  test('12h/31h keeps the colours through a mode, and 12h/33h makes them grey', () => {
    video({ ax: 0x1010, bx: 1, dh: 5, cx: 0x0607 });
    video({ ax: 0x1201, bl: 0x31 }, { al: 0x12 });
    setMode(0x13);
    expect([pc.dac(1), state()[0x2d] & 0x0a]).toEqual([[5, 6, 7], 0x08]);
    for (const bl of [0x31, 0x33]) video({ ax: 0x1200, bl }, { al: 0x12 });
    setMode(0x13);
    video({ ax: 0x1010, bx: 2, dh: 60, cx: 0 });
    expect([pc.dac(1, 2), state()[0x2d] & 0x0a]).toEqual([[5, 5, 5, 18, 18, 18], 0x02]);
  });

  test('12h/32h switches the memory off, and 12h/36h sets the bit for the screen', () => {
    for (const bl of [0x32, 0x36]) video({ ax: 0x1201, bl }, { al: 0x12 });
    expect([pc.byte(0xb8000), pc.indexed(0x3c4, 1)]).toEqual([0, [0x20]]);
    for (const bl of [0x32, 0x36]) video({ ax: 0x1200, bl }, { al: 0x12 });
    expect([pc.byte(0xb8000), pc.indexed(0x3c4, 1)]).toEqual([0x20, [0]]);
  });

  test('1Ah gives back the pair of displays that it was told, or FFh for one that cannot be', () => {
    for (const [told, found] of [
      [0x0801, 0x0108],
      [0x0007, 0x0007],
      [0x0808, 0xffff],
    ]) {
      video({ ax: 0x1a01, bx: told }, { al: 0x1a });
      video({ ax: 0x1a00 }, { al: 0x1a, bx: found });
    }
  });

  test('10h/13h picks a page of colours, which 10h/1Ah tells, and 18h and 19h are the pixel mask', () => {
    video({ ax: 0x1013, bx: 0x0201 });
    video({ ax: 0x101a }, { bx: 0x0200 });
    expect(pc.attributes(0x14)).toEqual([8]);
    video({ ax: 0x1013, bx: 0x0100 });
    video({ ax: 0x1013, bx: 0x0d01 });
    video({ ax: 0x101a }, { bx: 0x0d01 });
    video({ ax: 0x1018, bl: 0x3c });
    video({ ax: 0x1019 }, { bx: 0x3c });
    expect(pc.in(0x3c6)).toBe(0x3c);
  });

  test("0Bh sets the background and the CGA's palette, and in text only the border", () => {
    video({ ah: 0x0b, bx: 0x000c });
    expect([pc.attributes(0, 2), pc.attributes(0x11)]).toEqual([[0, 1], [0x14]]);
    setMode(4);
    video({ ah: 0x0b, bx: 0x0001 });
    video({ ah: 0x0b, bx: 0x0100 });
    expect(pc.picture().palette.slice(0, 4)).toEqual([0x0000aa, 0x00aa00, 0xaa0000, 0xaa5500]);
  });
});
