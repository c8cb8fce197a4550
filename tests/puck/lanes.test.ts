import asc from 'assemblyscript/asc';
import { beforeAll, expect, test } from 'vitest';
import { Match } from '../../engines/puck/match';
import { seededPick } from '../../engines/random';

let lanes;

beforeAll(async () => {
  let binary;
  const flags = '--outFile probe.wasm --runtime stub --noAssert --enable simd --use abort='.split(' ');
  const writeFile = (_, contents) => {
    binary = contents;
  };
  const { error, stderr } = await asc.main(['tests/puck/kernel/lanes-probe.ts', ...flags], { writeFile });
  if (error) throw new Error(stderr.toString());
  lanes = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;
}, 60_000);

const upTo = (count) => Array.from({ length: count }, (_, at) => at);

test('thousands are exact over the whole of their range', () => {
  const isWrong = (value) => {
    const thousands = lanes.thousandsIn(value);
    return thousands !== Math.floor(value / 1000) || lanes.lessThousands(value, thousands) !== value % 1000;
  };
  expect(upTo(470_001).filter(isWrong)).toEqual([]);
});

test('halving is a shift to the right', () => {
  const pick = seededPick(1);
  const values = [1, 2 ** 22 - 1, ...upTo(500).map(() => 1 + pick(600_000))];
  for (let times = 0; times <= 40; times++) {
    expect(values.map((value) => lanes.halved(value, times))).toEqual(
      values.map((value) => value >> Math.min(times, 31)),
    );
  }
});

test('floats are truncated toward zero, or rounded to the nearest', () => {
  const pick = seededPick(2);
  const floats = upTo(5000).map((at) => Math.fround((pick(2 ** 23) - 2 ** 22 + 1) / 3 ** (1 + (at % 14))));
  expect(floats.map((value) => lanes.truncated(value))).toEqual(floats.map((value) => value | 0));
  expect(floats.filter((value) => Math.abs(lanes.rounded(value) - value) > 0.5)).toEqual([]);
});

test('a mask negates only the lanes that it picks', () => {
  expect([-7, 0, 7].map((value) => lanes.negatedWhere(value, -1))).toEqual([7, 0, -7]);
  expect([-7, 0, 7].map((value) => lanes.negatedWhere(value, 0))).toEqual([-7, 0, 7]);
});

test('a set is walked quad by quad, with a mask for each quad that has any of it', () => {
  const pick = seededPick(3);
  for (const set of [1, 1 << 31, -1, ...upTo(300).map(() => pick(2 ** 32) & pick(2 ** 32) & pick(2 ** 32))]) {
    const walked = [];
    for (let rest = set; rest; rest = lanes.laterQuadsOf(rest))
      walked.push(lanes.throughMask(rest, lanes.firstQuadOf(rest)));
    const quads = upTo(8).map((quad) => set & (15 << (4 * quad)));
    expect(walked).toEqual(quads.filter(Boolean));
    expect(upTo(8).map((quad) => lanes.isAnyIn(set, 4 * quad))).toEqual(quads.map((slots) => Number(slots !== 0)));
  }
});

test("a bearing is the original's arctangent, even beside the mark between two directions", () => {
  const match = new Match();
  const pick = seededPick(4);
  const near = upTo(81 * 81).map((at) => [(at % 81) - 40, Math.floor(at / 81) - 40]);
  const far = upTo(50_000).map(() => [pick(200_001) - 100_000, pick(200_001) - 100_000]);
  const marginal = upTo(256 * 200).map((at) => {
    const angle = (((at % 256) + 0.5 + (pick(4001) - 2000) / 1e6) * Math.PI) / 128;
    const length = 20_000 + pick(80_000);
    return [Math.round(length * Math.sin(angle)) | 0, Math.round(length * Math.cos(angle)) | 0];
  });
  const plain = (dx, dy) => Math.round((Math.atan2(dx, 0 - dy) / Number('3.14159')) * 128) & 255;
  expect([...near, ...far, ...marginal].filter(([dx, dy]) => match.bearing(dx, dy) !== plain(dx, dy))).toEqual([]);
});
