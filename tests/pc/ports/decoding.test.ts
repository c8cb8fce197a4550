// Which ports answer. The XT's board ignores some address lines, so no echo of a chip below 80h is asked about.
import { expect, test } from 'vitest';
import { CLI, IN, OUT, SAVE, switchOn } from '../caller';

/** Beside the VGA; the joystick, serial, parallel and monochrome ports; and the chips' low bytes again. */
const EMPTY = [0xff, 0x120, 0x121, 0x140, 0x143, 0x160, 0x161, 0x201, 0x2d5, 0x2f8, 0x378, 0x3ba, 0x3bf, 0x3db, 0x3f8];

test('a port with nothing behind it reads FFh, whatever is written there', () => {
  const notes = switchOn().run(EMPTY.map((port) => [IN(port), OUT(port, 0), IN(port)]));
  expect(notes).toEqual(Array(2 * EMPTY.length).fill(0xff));
});

test('a write to such a port reaches no chip', () => {
  const pc = switchOn();
  pc.run(CLI, OUT(0x21, 0xa4), OUT(0x43, 0xb6), OUT(0x42, 0, 4), OUT(0x61, 3), OUT(0x3d4, 0x0a));
  const notes = pc.run(
    [...EMPTY, 0x142].map((port) => OUT(port, 0x10, 0x10)),
    IN(0x21),
    IN(0x3d5),
  );
  expect([notes, Math.round(pc.tone())]).toEqual([[0xa4, 0x0d], 1165]);
});

test('a write to one chip reaches none of the others', () => {
  const pc = switchOn();
  pc.run(CLI, OUT(0x21, 0xa4), OUT(0x61, 3), OUT(0x43, 0xb6), OUT(0x42, 0, 4));
  const notes = pc.run(OUT(0x43, 0x54), OUT(0x41, 18), OUT(0x20, 0x0a), OUT(0x3d4, 0x0f), OUT(0x3d5, 0), IN(0x21));
  expect([notes, Math.round(pc.tone())]).toEqual([[0xa4], 1165]);
});

test('an IN of a word reads two ports in a row', () => {
  const pc = switchOn();
  // in ax,dx
  pc.run(OUT(0x3d4, 0x0b), 0xed, SAVE);
  expect(pc.registers().ax).toBe(0x0e0b);
});
