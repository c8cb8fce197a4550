// INT 10h. `video(given, results)` also expects that no other register or flag changes.
import { beforeEach, describe, expect, test } from 'vitest';
import { ANY, BUFFER, hex, INT, OUT, range, switchOn, titled, word } from '../caller';

const [TEXT, CRTC, SEQUENCER, GRAPHICS] = [0xb8000, 0x3d4, 0x3c4, 0x3ce];
const BLANK = 0x0720;
const PALETTE = [0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3a, 0x3b, 0x3c, 0x3d, 0x3e, 0x3f];

let pc;
beforeEach(() => {
  pc = switchOn();
});

const video = (given, results) => pc.expectInt(0x10, given, results);
const setMode = (mode) => video({ ah: 0x00, al: mode }, { al: ANY });
const moveCursor = (row, column, page = 0) => video({ ah: 0x02, bh: page, dh: row, dl: column });
const cursorOf = (page) => pc.peek(0x450 + 2 * page, 2).reverse();
const crtcAddress = (register) => pc.indexed(CRTC, register, 2).reduce((high, low) => 256 * high + low);
const codes = (text) => [...Buffer.from(text, 'latin1')];

/** Cells are numbered from the start of text memory. */
const cellAt = (row, column, page = 0, columns = 80) => page * (columns === 80 ? 2048 : 1024) + row * columns + column;
/** No two cells are alike, none is blank, and neighbours differ in attribute. */
const PATTERN = Uint16Array.from(range(0x4000), (cell) => ((cell * 7) % 251) * 256 + 0x80 + Math.floor(cell / 251));
const fillWithPattern = () => pc.poke(TEXT, Array.from(new Uint8Array(PATTERN.buffer)));
const attributeOf = (cell) => PATTERN[cell] & 0xff00;
const cells = () => new Uint16Array(Uint8Array.from(pc.peek(TEXT, 0x8000)).buffer);

/** All of text memory is the pattern, but for these cells. */
function expectChanges(changes) {
  const wrong = [];
  cells().forEach((value, cell) => {
    const wanted = changes[cell] ?? PATTERN[cell];
    if (value !== wanted && wrong.length < 5) wrong.push(`cell ${cell} is ${hex(value)}, not ${hex(wanted)}`);
  });
  expect(wrong).toEqual([]);
}

/** What the pattern's window holds after moving up by `rows`, or down if that is negative. */
function scrolled([top, left, bottom, right], rows, blank, page = 0, columns = 80) {
  const changes = {};
  for (let row = top; row <= bottom; row++) {
    const isKept = row + rows >= top && row + rows <= bottom;
    for (let column = left; column <= right; column++)
      changes[cellAt(row, column, page, columns)] = isKept ? PATTERN[cellAt(row + rows, column, page, columns)] : blank;
  }
  return changes;
}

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
      [INT(0x10, { ax: 0x0004 }), 'graphics mode 04h is not simulated; only the text modes 0 to 3 are'],
      [INT(0x10, { ax: 0x0087 }), 'monochrome mode 07h is not simulated'],
      [INT(0x10, { ax: 0x4f02, bx: 0x101 }), 'a VESA graphics mode is not simulated'],
      [INT(0x10, { ax: 0x1112, bl: 0 }), 'a screen of 50 rows is not simulated'],
      [INT(0x10, { ax: 0x1111, bl: 0 }), 'a screen of 28 rows is not simulated'],
      [[OUT(GRAPHICS, 6), OUT(GRAPHICS + 1, 0x05)], "a graphics mode, set through the VGA's ports"],
      [[OUT(CRTC, 9), OUT(CRTC + 1, 0x47)], "another number of rows than 25, set through the VGA's ports"],
    ])
      expect(() => switchOn().run(code)).toThrow(message);
  });
});

describe('the cursor and pages', () => {
  test.for([
    ['an underline', 0x0607, [13, 14]],
    ['a thick underline', 0x0507, [12, 14]],
    ['a thin line in the middle', 0x0304, [13, 14]],
    ['a single line', 0x0707, [14, 14]],
    ['the lower half', 0x0407, [8, 15]],
    ['the lower half, from line 3', 0x0307, [8, 15]],
    ['a block', 0x0007, [0, 15]],
    ['a block from line 2', 0x0207, [2, 15]],
    ['a line at the top', 0x0103, [1, 3]],
    ["the VGA's own underline", 0x0d0e, [13, 14]],
  ])('01h fits %s to a cell of 16 lines, and 03h gives the shape as it was asked for', ([, shape, lines]) => {
    pc.run(OUT(CRTC, 0x0a), OUT(CRTC + 1, 9));
    video({ ah: 0x01, cx: shape });
    expect(pc.indexed(CRTC, 0x0a, 2)).toEqual(lines);
    expect(pc.word(0x460)).toBe(shape);
    video({ ah: 0x03, bh: 0 }, { cx: shape, dx: 0 });
  });

  test.for(titled([0x2000, 0x2607, 0x0100]))(
    '01h hides the cursor with CX = %s, until it is given a shape',
    ([, shape]) => {
      video({ ah: 0x01, cx: shape });
      expect(pc.cells().cursor).toBeUndefined();
      video({ ah: 0x01, cx: 0x0607 });
      expect(pc.cells().cursor).toBe(0);
    },
  );

  test("12h/34h turns the fitting of the cursor's lines off and on", () => {
    for (const [al, control, lines] of [
      [1, 0x61, [6, 7]],
      [0, 0x60, [13, 14]],
    ]) {
      video({ ah: 0x12, al, bl: 0x34 }, { al: 0x12 });
      video({ ah: 0x01, cx: 0x0607 });
      expect([pc.byte(0x487), pc.indexed(CRTC, 0x0a, 2)]).toEqual([control, lines]);
    }
  });

  test("02h and 03h keep a cursor for each page, and only the shown page's reaches the CRTC", () => {
    for (const page of range(8)) moveCursor(24 - page, 79 - 2 * page, page);
    for (const page of range(8)) video({ ah: 0x03, bh: page }, { cx: 0x0607, dh: 24 - page, dl: 79 - 2 * page });
    expect(pc.peek(0x450, 16)).toEqual(range(8).flatMap((page) => [79 - 2 * page, 24 - page]));
    expect(crtcAddress(0x0e)).toBe(1999);
  });

  test('02h hides the cursor by a row below the screen', () => {
    moveCursor(25, 0);
    expect([cursorOf(0), pc.cells().cursor]).toEqual([[25, 0], undefined]);
  });

  test('03h gives what a program has put in the data area', () => {
    pc.poke(0x452, 33, 11);
    pc.poke(0x460, word(0x0205));
    video({ ah: 0x03, bh: 1 }, { cx: 0x0205, dh: 11, dl: 33 });
  });

  test('04h says that no light pen is pressed', () => {
    video({ ah: 0x04 }, { ah: 0 });
  });

  test.for([
    [1, 3, 80],
    [7, 3, 80],
    [5, 1, 40],
  ])('05h shows page %i of mode %i, with its cursor', ([page, mode, columns]) => {
    const first = cellAt(0, 0, page, columns);
    setMode(mode);
    pc.poke(TEXT + 2 * (first + columns + 1), word(0x0758));
    moveCursor(3, 9, page);
    video({ ah: 0x05, al: page });
    expect([pc.byte(0x462), pc.word(0x44e)]).toEqual([page, 2 * first]);
    expect([crtcAddress(0x0c), crtcAddress(0x0e)]).toEqual([first, first + 3 * columns + 9]);
    expect([pc.text()[1], pc.probe('cursor.y'), pc.probe('cursor.x')]).toEqual([' X', 3, 9]);
    video({ ah: 0x0f }, { ah: columns, al: mode, bh: page });
    moveCursor(5, 5, 0);
    expect(crtcAddress(0x0e)).toBe(first + 3 * columns + 9);
  });
});

describe.for([
  ['06h', 0x06, 1],
  ['07h', 0x07, -1],
])('%s', ([, ah, direction]) => {
  const scroll = ([ch, cl, dh, dl], al) => video({ ah, al, bh: 0x1e, ch, cl, dh, dl });

  test.for([
    ['scrolls the screen by a row', [0, 0, 24, 79], 1],
    ['scrolls whole rows in a band', [3, 0, 20, 79], 4],
    ['scrolls a window', [2, 5, 9, 30], 3],
    ['scrolls all but the last column', [0, 0, 24, 78], 1],
    ['scrolls the last column alone', [1, 79, 24, 79], 2],
    ['keeps one row of a window', [2, 5, 9, 30], 7],
    ['clears a window that is scrolled by its height', [2, 5, 9, 30], 8],
    ['clears a band that is scrolled by more than its height', [2, 0, 9, 79], 12],
    ['clears a window if AL is 0', [2, 5, 9, 30], 0],
    ['clears the screen if AL is 0', [0, 0, 24, 79], 0],
    ['clears a single cell', [24, 79, 24, 79], 1],
  ])('%s', ([, window, rows]) => {
    fillWithPattern();
    moveCursor(4, 6);
    scroll(window, rows);
    expectChanges(scrolled(window, direction * (rows || 25), 0x1e20));
    expect(cursorOf(0)).toEqual([4, 6]);
  });

  test("cuts a window at the screen's edges, and does nothing with one that is inside out", () => {
    fillWithPattern();
    scroll([9, 0, 5, 79], 1);
    scroll([5, 30, 9, 20], 1);
    scroll([20, 70, 25, 80], 1);
    expectChanges(scrolled([20, 70, 24, 79], direction, 0x1e20));
  });

  test('works on the shown page, in 40 columns too', () => {
    setMode(1);
    video({ ah: 0x05, al: 3 });
    fillWithPattern();
    scroll([0, 0, 24, 79], 2);
    expectChanges(scrolled([0, 0, 24, 39], 2 * direction, 0x1e20, 3, 40));
  });
});

describe('characters', () => {
  beforeEach(() => {
    fillWithPattern();
  });

  const type = (text, page = 0) => {
    for (const al of codes(text)) video({ ah: 0x0e, al, bh: page, bl: 0x4f });
  };
  const keepingAttributes = (first, text) =>
    Object.fromEntries(codes(text).map((code, at) => [first + at, attributeOf(first + at) | code]));
  const coloured = (first, text, attribute) =>
    Object.fromEntries(codes(text).map((code, at) => [first + at, 256 * attribute + code]));

  test("08h reads the character and attribute at a page's cursor", () => {
    moveCursor(2, 3, 0);
    moveCursor(24, 79, 7);
    video({ ah: 0x08, bh: 0 }, { ax: PATTERN[cellAt(2, 3)] });
    video({ ah: 0x08, bh: 7 }, { ax: PATTERN[cellAt(24, 79, 7)] });
  });

  test.for([0, 1, 3, 300])(
    '09h writes %i cells with an attribute, on into the next row, and leaves the cursor',
    (cx) => {
      moveCursor(4, 78, 2);
      video({ ah: 0x09, al: 0x58, bh: 2, bl: 0x9e, cx });
      expectChanges(coloured(cellAt(4, 78, 2), 'X'.repeat(cx), 0x9e));
      expect(cursorOf(2)).toEqual([4, 78]);
    },
  );

  test('09h draws a control character like any other, and takes the attribute 0', () => {
    video({ ah: 0x09, al: 0x0d, bh: 0, bl: 0, cx: 1 });
    expectChanges({ 0: 0x000d });
  });

  test("0Ah writes characters and keeps each cell's attribute", () => {
    moveCursor(24, 77, 6);
    video({ ah: 0x0a, al: 0x59, bh: 6, bl: 0x9e, cx: 3 });
    expectChanges(keepingAttributes(cellAt(24, 77, 6), 'YYY'));
    expect(cursorOf(6)).toEqual([24, 77]);
  });

  test.for([
    ['writes and moves on', [3, 5], 'Hi', 'Hi', [3, 7]],
    ['draws a tab, a NUL and an escape', [3, 5], '\t\0\x1b', '\t\0\x1b', [3, 8]],
    ['reaches the last column', [3, 78], 'a', 'a', [3, 79]],
    ['wraps after the last column', [3, 79], 'ab', 'ab', [4, 1]],
    ['wraps into the last row with no scroll', [23, 79], 'a', 'a', [24, 0]],
    ['goes back with a backspace, and rubs nothing out', [3, 5], '\b', '', [3, 4]],
    ['stops a backspace at column 0', [3, 1], '\b\b', '', [3, 0]],
    ['keeps the row at a carriage return', [3, 5], '\r', '', [3, 0]],
    ['keeps the column at a line feed', [23, 5], '\n', '', [24, 5]],
    ['draws nothing for a bell', [3, 5], '\x07', '', [3, 5]],
  ])('0Eh %s', ([, from, text, drawn, to]) => {
    moveCursor(...from);
    type(text);
    expectChanges(keepingAttributes(cellAt(...from), drawn));
    expect([cursorOf(0), crtcAddress(0x0e)]).toEqual([to, cellAt(...to)]);
  });

  test('0Eh scrolls at a line feed in the last row, which takes the attribute under the cursor', () => {
    moveCursor(24, 5);
    type('\n');
    expectChanges(scrolled([0, 0, 24, 79], 1, attributeOf(cellAt(24, 5)) | 0x20));
    expect(cursorOf(0)).toEqual([24, 5]);
  });

  test.for([
    [80, 3, 0],
    [40, 1, 2],
  ])('0Eh scrolls the shown page after its last cell, in %i columns', ([columns, mode, page]) => {
    const at = (row, column) => cellAt(row, column, page, columns);
    setMode(0x80 | mode);
    video({ ah: 0x05, al: page });
    pc.poke(TEXT + 2 * at(24, 0) + 1, attributeOf(at(24, columns - 1)) >> 8);
    moveCursor(24, columns - 1, page);
    type('Z', page);
    const attribute = attributeOf(at(24, columns - 1));
    expectChanges({
      ...scrolled([0, 0, 24, columns - 1], 1, attribute | 0x20, page, columns),
      [at(23, 0)]: attribute | (PATTERN[at(24, 0)] & 0xff),
      [at(23, columns - 1)]: attribute | 0x5a,
    });
    expect(cursorOf(page)).toEqual([24, 0]);
  });

  const STRING = { ah: 0x13, bl: 0x2f, es: BUFFER.segment, bp: BUFFER.offset };

  test.for([
    [0, [0x2f61, 0x2f11, 0x2f62], [1, 2]],
    [1, [0x2f61, 0x2f11, 0x2f62], [7, 1]],
    [2, [0x1161, 0x2262, 0x3363], [1, 2]],
    [3, [0x1161, 0x2262, 0x3363], [7, 1]],
  ])('13h/%i writes a string: bit 0 moves the cursor, and bit 1 takes attributes from it', ([al, written, cursor]) => {
    pc.poke(BUFFER.address, 0x61, 0x11, 0x62, 0x22, 0x63, 0x33, 0x64, 0x44);
    moveCursor(1, 2, 3);
    video({ ...STRING, al, bh: 3, cx: 3, dh: 6, dl: 78 });
    expectChanges(Object.fromEntries(written.map((value, at) => [cellAt(6, 78, 3) + at, value])));
    expect([cursorOf(3), cursorOf(0), crtcAddress(0x0e)]).toEqual([cursor, [0, 0], 0]);
  });

  test('13h obeys control characters, and writes nothing if CX is 0', () => {
    pc.poke(BUFFER.address, codes('ab\bc\x07\r\nd'));
    video({ ...STRING, al: 0, bh: 0, cx: 0, dh: 9, dl: 9 });
    video({ ...STRING, al: 1, bh: 0, cx: 8, dh: 2, dl: 10 });
    expectChanges({ ...coloured(cellAt(2, 10), 'ac', 0x2f), ...coloured(cellAt(3, 0), 'd', 0x2f) });
    expect(cursorOf(0)).toEqual([3, 1]);
  });

  test('13h reads on from the start of ES after its last byte', () => {
    pc.poke(16 * BUFFER.segment + 0xffff, codes('a?'));
    pc.poke(16 * BUFFER.segment, codes('b'));
    video({ ...STRING, al: 0, bh: 0, bp: 0xffff, cx: 2, dx: 0 });
    expectChanges(coloured(0, 'ab', 0x2f));
  });

  test('13h scrolls at the foot of the screen', () => {
    pc.poke(BUFFER.address, codes('\nx'));
    video({ ...STRING, al: 1, bh: 0, cx: 2, dh: 24, dl: 4 });
    expectChanges({ ...scrolled([0, 0, 24, 79], 1, attributeOf(cellAt(24, 4)) | 0x20), [cellAt(24, 4)]: 0x2f78 });
  });
});

describe('colours', () => {
  const TABLE = { es: BUFFER.segment, dx: BUFFER.offset };

  test('10h/00h sets a palette register, and 10h/07h reads it', () => {
    video({ ax: 0x1000, bl: 15, bh: 0x24 });
    expect(pc.attributes(0, 16)).toEqual(PALETTE.with(15, 0x24));
    expect(pc.cells().palette[15]).toBe(0xff0000);
    video({ ax: 0x1007, bl: 15 }, { bh: 0x24 });
    video({ ax: 0x1007, bl: 6 }, { bh: 0x14 });
  });

  test('10h/01h sets the border, and 10h/08h reads it', () => {
    video({ ax: 0x1001, bh: 0x2b });
    expect(pc.attributes(0x10, 3)).toEqual([0x0c, 0x2b, 0x0f]);
    video({ ax: 0x1008 }, { bh: 0x2b });
  });

  test('10h/02h sets the 16 registers and the border from a table', () => {
    pc.poke(BUFFER.address, range(18, 0x21));
    video({ ax: 0x1002, ...TABLE });
    expect(pc.attributes(0, 19)).toEqual([...range(16, 0x21), 0x0c, 0x31, 0x0f]);
  });

  test('10h/09h reads them into 17 bytes', () => {
    pc.poke(BUFFER.address, Array(18).fill(0xee));
    video({ ax: 0x1001, bh: 0x2b });
    video({ ax: 0x1009, ...TABLE });
    expect(pc.peek(BUFFER.address, 18)).toEqual([...PALETTE, 0x2b, 0xee]);
  });

  test('10h/03h chooses between bright backgrounds and blinking', () => {
    pc.poke(TEXT, word(0x9741));
    video({ ax: 0x1003, bx: 0 });
    expect([pc.attributes(0x10), pc.cells().background[0]]).toEqual([[0x04], 9]);
    video({ ax: 0x1003, bx: 1 });
    expect([pc.attributes(0x10), pc.cells().background[0]]).toEqual([[0x0c], 1]);
  });

  test('10h/10h sets an entry of the DAC to six bits of DH, CH and CL, and 10h/15h reads it', () => {
    video({ ax: 0x1010, bx: 2, dh: 0x7f, ch: 0x91, cl: 0xe2 });
    expect(pc.dac(1, 3)).toEqual([0, 0, 42, 0x3f, 0x11, 0x22, 0, 42, 42]);
    video({ ax: 0x1015, bx: 2 }, { dh: 0x3f, ch: 0x11, cl: 0x22 });
    video({ ax: 0x1015, bx: 0x14 }, { dh: 42, ch: 21, cl: 0 });
  });

  test('10h/12h sets CX entries from BX on', () => {
    pc.poke(BUFFER.address, 1, 2, 3, 0x44, 0x85, 0xff, 7, 8, 9);
    video({ ax: 0x1012, bx: 3, cx: 2, ...TABLE });
    expect(pc.dac(2, 4)).toEqual([0, 42, 0, 1, 2, 3, 4, 5, 0x3f, 42, 0, 42]);
  });

  test('10h/17h reads CX entries from BX on', () => {
    pc.poke(BUFFER.address, Array(7).fill(0xee));
    video({ ax: 0x1017, bx: 0x3d, cx: 2, ...TABLE });
    expect(pc.peek(BUFFER.address, 7)).toEqual([63, 21, 63, 63, 63, 21, 0xee]);
  });

  test('10h/17h fills 768 bytes for the whole DAC', () => {
    pc.poke(BUFFER.address, Array(769).fill(0xee));
    video({ ax: 0x1017, bx: 0, cx: 256, ...TABLE });
    expect(pc.peek(BUFFER.address, 769).findIndex((level) => level > 63)).toBe(768);
  });

  test('10h/1Ah gives colour page 0, of four', () => {
    video({ ax: 0x101a }, { bx: 0 });
  });

  test('10h/1Bh makes greys of 30% red, 59% green and 11% blue', () => {
    pc.run(OUT(0x3c8, 1), OUT(0x3c9, 60, 0, 0, 0, 61, 0, 0, 0, 55, 63, 63, 63));
    video({ ax: 0x101b, bx: 1, cx: 4 });
    expect(pc.dac(1, 5)).toEqual([18, 18, 18, 36, 36, 36, 6, 6, 6, 63, 63, 63, 42, 0, 42]);
  });
});

describe('fonts', () => {
  const GLYPHS = { es: BUFFER.segment, bp: BUFFER.offset };
  /** The eight dots of each line, as the screen shows them. */
  const glyph = (code, attribute = 0x07) => {
    pc.poke(TEXT + 2, code, attribute);
    return pc.dots(0, 1).map((dots) => dots >> 1);
  };
  const romTable = (bh) => {
    video({ ax: 0x1130, bh }, { cx: 16, dl: 24, es: ANY, bp: ANY });
    const { es, bp } = pc.registers();
    return 16 * es + bp;
  };

  test.for(titled([0x00, 0x10]))('11h/%s loads CX glyphs from character DX on', ([, al]) => {
    const neighbours = [glyph(0x40), glyph(0x43)];
    pc.poke(BUFFER.address, range(48, 1));
    video({ ah: 0x11, al, bh: 16, bl: 0, cx: 2, dx: 0x41, ...GLYPHS });
    expect([0x41, 0x42, 0x40, 0x43].map((code) => glyph(code))).toEqual([range(16, 1), range(16, 17), ...neighbours]);
  });

  test('11h/00h takes BH bytes for each glyph, up to the last character', () => {
    pc.poke(BUFFER.address, range(28, 1));
    video({ ax: 0x1100, bh: 14, bl: 0, cx: 2, dx: 0xfe, ...GLYPHS });
    expect([glyph(0xfe).slice(0, 14), glyph(0xff).slice(0, 14)]).toEqual([range(14, 1), range(14, 15)]);
  });

  test.for([
    [1, 0x04],
    [6, 0x28],
  ])('11h/00h loads block %i, which 11h/03h gives to the bright characters', ([block, select]) => {
    const usual = glyph(0x41);
    pc.poke(BUFFER.address, range(16, 1));
    video({ ax: 0x1100, bh: 16, bl: block, cx: 1, dx: 0x41, ...GLYPHS });
    expect(glyph(0x41, 0x0f)).toEqual(usual);
    video({ ax: 0x1103, bl: select });
    expect([pc.indexed(SEQUENCER, 3), glyph(0x41, 0x0f), glyph(0x41)]).toEqual([[select], range(16, 1), usual]);
  });

  test.for(
    titled([
      [0x01, 14, 2],
      [0x02, 8, 3],
      [0x04, 16, 6],
      [0x14, 16, 6],
    ]),
  )("11h/%s loads one of the ROM's fonts, to which 11h/30h points", ([, al, height, which]) => {
    video({ ah: 0x11, al, bl: 2 });
    video({ ax: 0x1103, bl: 0x0a });
    const table = romTable(which);
    for (const code of [0x01, 0x41, 0x67]) {
      const lines = pc.peek(table + height * code, height);
      expect(glyph(code)).toEqual([...lines, ...Array(16 - height).fill(0)]);
      expect(lines.some(Boolean)).toBe(true);
    }
  });

  test("11h/30h points to the font on show, and to the 8x8 font's upper half", () => {
    const tables = [6, 2, 4, 0].map(romTable);
    expect(pc.peek(tables[0] + 16 * 0x41, 16)).toEqual(glyph(0x41));
    // DCh is the lower half of a cell, and DFh the upper.
    for (const [first, height] of [
      [tables[0] + 16 * 0xdc, 16],
      [tables[1] + 14 * 0xdc, 14],
      [tables[2] + 8 * 0x5c, 8],
      [tables[3] + 8 * 0x5c, 8],
    ]) {
      const half = (lines) => Array(height / 2).fill(lines);
      expect(pc.peek(first, height)).toEqual([...half(0), ...half(0xff)]);
      expect(pc.peek(first + 3 * height, height)).toEqual([...half(0xff), ...half(0)]);
    }
  });

  test('no glyph is blank in the 8x8 font that is not blank in the 8x16', () => {
    const blanks = (table, height) =>
      range(256).filter((code) => !pc.peek(table + height * code, height).some(Boolean));
    expect([blanks(romTable(3), 8), blanks(romTable(6), 16)]).toEqual(Array(2).fill([0x00, 0x20, 0xff]));
  });

  test('11h/30h points to empty lists of glyphs for cells of nine dots', () => {
    expect([5, 7].map((which) => pc.peek(romTable(which), 64))).toEqual([Array(64).fill(0), Array(64).fill(0)]);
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
