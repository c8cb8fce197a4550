import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeGrob, encodeGrob, GROB_FORMAT } from '../../hardware/hp48sx/devices/grob';
import { sample } from '../support/needs';
import { rowsOfPicture } from '../support/rig';

const BINARY = Buffer.from('4850485034382d451e2bf001000400c000007200570272000000', 'hex');

test('the worked example, in both forms', () => {
  const grob = decodeGrob(Buffer.from('\ufeff%%HP: T(3)A(D)F(.);\r\n\r\ngrob 12 4 27007520\n 27000000\n'));
  expect(rowsOfPicture(grob)).toEqual(['.#..###.....', '###.#.#..#..', '.#..###.....', '............']);
  expect(Buffer.from(encodeGrob(grob, 'binary'))).toEqual(BINARY);
  expect(Buffer.from(encodeGrob(grob, 'ascii')).toString()).toContain('GROB 12 4 2700752027000000\r\n');
});

test('published GROBs decode to their pictures', (context) => {
  const expected = Object.entries(JSON.parse(readFileSync(sample(context, 'grob/expected.json'), 'utf8')));
  expect(expected).toHaveLength(5);
  for (const [name, { rows }] of expected)
    expect(rowsOfPicture(decodeGrob(readFileSync(sample(context, `grob/${name}`))))).toEqual(rows);
});

test('any picture survives both forms', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 40 }),
      fc.integer({ min: 1, max: 5 }),
      fc.infiniteStream(fc.nat(1)),
      (width, height, bits) => {
        const grob = { width, height, pixels: Uint8Array.from(bits.take(width * height)) };
        for (const form of ['ascii', 'binary']) expect(decodeGrob(encodeGrob(grob, form))).toEqual(grob);
      },
    ),
  );
});

test.each([
  [BINARY.subarray(0, 22), /cut short/],
  [Buffer.from(BINARY).fill(0xff, 11, 12), /length disagrees/],
  [Buffer.from('GROB 12 4 2700'), /16 hexadecimal digits/],
  [Buffer.from('GROB 999999 999999 00'), /GROB is 999999x999999, but the screen is 12x4/],
])('a bad GROB is refused', (bytes, message) => expect(() => GROB_FORMAT.decode(bytes, 12, 4)).toThrow(message));
