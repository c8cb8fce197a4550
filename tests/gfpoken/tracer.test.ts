import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rayTrace } from '../../bench/gfpoken';
import { advance, launched } from '../../engines/gfpoken/ball';
import { parseGrid, portAt } from '../../engines/gfpoken/grid';
import { fire } from '../../engines/gfpoken/tracer';
import { seededPick } from '../../engines/random';
import { expectRefusal, spawnKeyreel } from '../support/cli';
import { vector } from '../support/needs';
import { firePlainly } from './plain-tracer';
import { smallGrids, vectors } from './support';

test('all 500 trace vectors match, through the command', () => {
  const cases = vectors('trace');
  const input = cases.map(({ exits, steps, final, ...question }) => JSON.stringify(question)).join('\r\n');
  expect(cases).toHaveLength(500);
  expect(spawnKeyreel('gfpoken trace -', { input: `\ufeffMy cases\n\n${input}` }).jsonLines()).toEqual(cases);
});

test('the benchmark and its baseline give the recorded checksum', () => {
  const { pass, baseline, units } = rayTrace.prepare(readFileSync(vector('gfpoken/bench-boards.jsonl')));
  expect([units, pass() >>> 0, pass() >>> 0, baseline() >>> 0]).toEqual([12000, 1237578417, 1237578417, 1237578417]);
});

test.each([
  ['wj0/0v9', true, 1, 'loop', 9],
  ['wj0/0v9', false, 1, 6, 14],
  ['w0v/00w/v0w', true, 4, 'endless', expect.any(Number)],
  ['09/9m', false, 4, 'endless', expect.any(Number)],
])('on %s with detect %s, port %i gives %s', (grid, detect, port, exit, steps) => {
  expect(fire({ grid: parseGrid(grid), detect, ports: [port] })).toMatchObject({ exits: [exit], steps: [steps] });
});

test('the kernel agrees with the plain tracer, endless balls included', () => {
  const side = fc.integer({ min: 1, max: 20 });
  const kinds = new Set();
  fc.assert(
    fc.property(
      side,
      side,
      fc.nat(100),
      fc.boolean(),
      fc.array(fc.integer({ min: 1, max: 32 }), { minLength: 1 }),
      fc.nat(),
      (width, height, density, detect, pieces, seed) => {
        const pick = seededPick(seed);
        const codes = Uint8Array.from({ length: width * height }, () =>
          pick(100) < density ? pieces[pick(pieces.length)] : 0,
        );
        const volley = {
          grid: { width, height, codes },
          detect,
          ports: Array.from({ length: 12 }, () => pick(2 * (width + height))),
        };
        const result = fire(volley);
        expect(result).toEqual(firePlainly(volley));
        for (const exit of result.exits) kinds.add(typeof exit === 'number' ? 'port' : exit);
      },
    ),
    { numRuns: 1500 },
  );
  expect([...kinds].sort()).toEqual(['endless', 'loop', 'port', 'sink']);
});

test.each([
  ['{"w":2,"h":1,"detect":true,"grid":"000"}', /:2: a 2x1 grid has 2 digits/],
  ['{"w":21,"h":1,"detect":true,"grid":"0"}', /:2: w: expected a whole number from 1 to 20/],
  ['{"w":1,"h":1,"detect":true,"grid":"x"}', /:2: a grid has only/],
  ['{"w":1,"h":1,"detect":true,"grid":"0","ports":[4]}', /:2: ports: .* 0 to 3/],
  ['{"w":1,"h":1,"grid":"0"}', /:2: detect: it is missing/],
  ['{"w":1,', /:2: /],
])('%s is refused', (line, message) => expectRefusal(spawnKeyreel('gfpoken trace -', { input: `\n${line}` }), message));

test('a ball taken step by step ends where the tracer says, on the same grid', () => {
  fc.assert(
    fc.property(smallGrids(6), fc.nat(3), (grid, port) => {
      const { exits, steps, codes } = fire({ grid, detect: false, ports: [port] });
      let ball = launched(grid, port);
      for (let step = 0; step < steps[0]; step++) ball = advance(grid, ball);
      expect(grid.codes).toEqual(codes);
      if (exits[0] !== 'sink') expect(portAt(grid, ball) ?? 'endless').toBe(exits[0]);
    }),
    { numRuns: 1000 },
  );
});
