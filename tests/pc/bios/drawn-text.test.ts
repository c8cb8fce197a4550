import { expect, test } from 'vitest';
import { seededPick } from '../../../engines/random';
import { alphabetOf, drawnText } from '../../../hardware/pc/bios/drawn-text';

test('shapes with the same hash are told apart', () => {
  const pick = seededPick(1);
  const fonts = Array.from({ length: 600 }, () => {
    const bytes = Uint8Array.from({ length: 256 * 8 }, () => pick(256));
    return (code) => bytes.subarray(8 * code, 8 * code + 8);
  });
  const alphabet = alphabetOf(8, ...fonts);
  const twins = [...alphabet.glyphs.values()].filter((alike) => alike.length > 1).flat();
  expect(twins.length).toBeGreaterThan(0);
  for (const { lines, character } of twins) {
    const pixels = Uint8Array.from({ length: 64 }, (_, at) => (lines[at >> 3] >> (7 - (at & 7))) & 1);
    expect(drawnText({ width: 8, height: 8, pixels, palette: [0, 0xffffff] }, alphabet)).toEqual([character]);
  }
});
