// INT 10h: the cursor, pages, scrolling and characters.
import { beforeEach, describe, expect, test } from 'vitest';
import { BUFFER, OUT, range, titled, word } from '../caller';
import { pc, switchOnAnew } from './support';
import { CRTC, expectChanges, fillWithPattern, moveCursor, PATTERN, setMode, TEXT, video } from './video-support';

beforeEach(switchOnAnew);

const cursorOf = (page) => pc.peek(0x450 + 2 * page, 2).reverse();
const crtcAddress = (register) => pc.indexed(CRTC, register, 2).reduce((high, low) => 256 * high + low);
const codes = (text) => [...Buffer.from(text, 'latin1')];
const attributeOf = (cell) => PATTERN[cell] & 0xff00;
/** Cells are numbered from the start of text memory. */
const cellAt = (row, column, page = 0, columns = 80) => page * (columns === 80 ? 2048 : 1024) + row * columns + column;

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
