import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { spawnKeyreel } from '../support/cli';
import { vector } from '../support/needs';

const casesOf = (name) =>
  readFileSync(vector(`puck/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const asLines = (cases) => cases.map((item) => JSON.stringify(item)).join('\n');

test.each([
  ['motion', 13],
  ['beams', 10],
  ['puck', 16],
  ['weapons', 6],
  ['rules', 15],
  ['bench-match', 1],
])('puck simulate matches the original on %s', (name, count) => {
  const cases = casesOf(name);
  const input = asLines(cases.map(({ rows, events, hashes, final, ...setUp }) => setUp));
  const results = spawnKeyreel('puck simulate -', { input }).jsonLines();
  expect(results).toHaveLength(count);
  for (const [at, item] of cases.entries()) expect(results[at], item.id).toEqual(item);
});

test('puck shots matches the original on 2,048 shots', () => {
  const shots = casesOf('shots');
  const input = asLines(shots.map(({ x, y, dir }) => ({ x, y, dir })));
  expect(shots).toHaveLength(2048);
  expect(spawnKeyreel('puck shots -', { input }).jsonLines()).toEqual(shots);
});
