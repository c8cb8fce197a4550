// For tests of INT 10h. `video(given, results)` also expects that no other register or flag changes.
import { expect } from 'vitest';
import { ANY, hex, range } from '../caller';
import { pc } from './support';

export const [TEXT, CRTC, SEQUENCER, GRAPHICS] = [0xb8000, 0x3d4, 0x3c4, 0x3ce];
export const BLANK = 0x0720;
export const PALETTE = [0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3a, 0x3b, 0x3c, 0x3d, 0x3e, 0x3f];

export const video = (given, results) => pc.expectInt(0x10, given, results);
export const setMode = (mode) => video({ ah: 0x00, al: mode }, { al: ANY });
export const moveCursor = (row, column, page = 0) => video({ ah: 0x02, bh: page, dh: row, dl: column });

/** No two cells are alike, none is blank, and neighbours differ in attribute. */
export const PATTERN = Uint16Array.from(
  range(0x4000),
  (cell) => ((cell * 7) % 251) * 256 + 0x80 + Math.floor(cell / 251),
);
export const fillWithPattern = () => pc.poke(TEXT, Array.from(new Uint8Array(PATTERN.buffer)));
export const cells = () => new Uint16Array(Uint8Array.from(pc.peek(TEXT, 0x8000)).buffer);

/** All of text memory is the pattern, but for these cells. */
export function expectChanges(changes) {
  const wrong = [];
  cells().forEach((value, cell) => {
    const wanted = changes[cell] ?? PATTERN[cell];
    if (value !== wanted && wrong.length < 5) wrong.push(`cell ${cell} is ${hex(value)}, not ${hex(wanted)}`);
  });
  expect(wrong).toEqual([]);
}
