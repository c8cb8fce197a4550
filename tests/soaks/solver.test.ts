// The Sokoban solver on whole published collections.

import { expect, test } from 'vitest';
import { solve } from '../../engines/move/solver';
import { boardsOf } from '../move/support';

test.for([
  ['Microban_155.xsb', 10_000, 150],
  ['boxoban_hard_003.txt', 20_000, 332],
  ['XSokoban_90.xsb', 2000, 30],
])('%s, with %i positions each, has %i solved and none called unsolvable', ([name, nodes, least], context) => {
  const results = boardsOf(context, name).map((board) => solve(board, { nodes }).result);
  expect(results).not.toContain('unsolvable');
  expect(results.filter((result) => result === 'solved').length).toBeGreaterThanOrEqual(least);
});
