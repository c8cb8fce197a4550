// The Sokoban solver on whole published collections.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { boardOf } from '../../engines/move/board';
import { parseCollection } from '../../engines/move/collection';
import { solve } from '../../engines/move/solver';
import { sample } from '../support/needs';

const boardsOf = (context, name) =>
  parseCollection(readFileSync(sample(context, `sokoban/${name}`), 'utf8')).levels.map(({ rows }) => boardOf(rows));

test.for([
  ['Microban_155.xsb', 10_000, 150],
  ['boxoban_hard_003.txt', 20_000, 332],
  ['XSokoban_90.xsb', 2000, 30],
])('%s, with %i positions each, has %i solved and none called unsolvable', ([name, nodes, least], context) => {
  const results = boardsOf(context, name).map((board) => solve(board, { nodes }).result);
  expect(results).not.toContain('unsolvable');
  expect(results.filter((result) => result === 'solved').length).toBeGreaterThanOrEqual(least);
});
