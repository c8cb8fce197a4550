import { expect, test } from 'vitest';
import { isSlower } from '../../bench/compare';
import { allWorkloads, WORKLOADS_BY_ROM } from '../../bench/list';
import { pngExport } from '../../bench/png';
import { encodePng } from '../../cli/images/png';
import { ROMS } from '../../roms/list';
import { scratch } from '../support/cli';

/** As release 1 gave them. A saved result is compared only while its checksum stays. */
const RELEASED = {
  'ray-trace': 2261759567,
  'move-replay': 2220552578,
  'puck-decay': 161773773,
  'puck-match': 2795551912,
  'puck-replay': 3687496255,
  'snipe-move': 2637887038,
  'snipes-replay': 1819142516,
  snapshot: 1918293711,
  restore: 1918293711,
};

test.for(allWorkloads(encodePng))(
  '$name gives its checksum on every pass, and so does its baseline',
  ({ name, prepare }) => {
    const { pass, baseline = pass, units } = prepare();
    const first = pass() >>> 0;
    expect([first, pass() >>> 0, baseline() >>> 0]).toEqual(Array(3).fill(RELEASED[name] ?? first));
    expect(units).toBeGreaterThan(0);
  },
);

test("png-export's checksum changes with one pixel", () => {
  const spoilt = (picture) => encodePng({ ...picture, pixels: picture.pixels.with(99, picture.pixels[99] ^ 1) });
  expect(pngExport(spoilt).prepare().pass()).not.toBe(pngExport(encodePng).prepare().pass());
});

test('a comparison with saved results allows for noise', () => {
  const saved = { best: 100, spread: 0.02 };
  expect(
    [
      [90, 0.02],
      [75, 0.02],
      [75, 0.2],
      [50, 5],
    ].map(([best, spread]) => isSlower({ best, spread }, saved)),
  ).toEqual([false, true, false, true]);
});

test("a game's name stands for its benchmarks, even beside a folder of that name", async () => {
  const box = scratch({ 'snipes/a.txt': '' });
  const { results } = (await box.run('bench snipes --json')).json();
  expect(results.map(({ name }) => name)).toEqual(['snipe-move', 'snipes-replay']);
  expect(Object.keys(WORKLOADS_BY_ROM).sort()).toEqual(ROMS.map(({ name }) => name).sort());
});
