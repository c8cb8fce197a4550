import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BOX, boardOf, GOAL, rowsOf, WALL } from '../../engines/move/board';
import { parseCollection } from '../../engines/move/collection';
import { solve } from '../../engines/move/solver';
import { seededPick } from '../../engines/random';
import { boardsOf } from './support';

const boardIn = (text) => boardOf(parseCollection(text).levels[0].rows);
const resultOf = (text, limits) => solve(boardIn(text), limits).result;

/** Breadth-first search over single steps, which knows nothing but the rules. A cell's number must fit in six bits. */
function canBeSolved({ cells, width, player }) {
  const keyOf = ([mover, boxes]) => boxes.reduce((key, box) => 64 * key + box, mover);
  const start = [player, [...cells.keys()].filter((cell) => cells[cell] & BOX)];
  const reached = new Map([[keyOf(start), start]]);
  for (const [mover, boxes] of reached.values()) {
    for (const stride of [-1, 1, -width, width]) {
      const [to, beyond] = [mover + stride, mover + 2 * stride];
      const isPush = boxes.includes(to);
      if (cells[to] === WALL || (isPush && (cells[beyond] === WALL || boxes.includes(beyond)))) continue;
      const next = [to, isPush ? boxes.map((box) => (box === to ? beyond : box)).sort((a, b) => a - b) : boxes];
      if (isPush && next[1].every((box) => cells[box] & GOAL)) return true;
      if (!reached.has(keyOf(next))) reached.set(keyOf(next), next);
    }
  }
  return false;
}

/** Boxes keep off the edge more often than not, so that the losses are not all plain at a glance. */
function randomBoard(seed) {
  const pick = seededPick(seed);
  const [width, height] = [6 + pick(2), 5 + pick(3)];
  const cellAt = (margin) => (margin + pick(height - 2 * margin)) * width + margin + pick(width - 2 * margin);
  const isInside = (at) => at % width > 0 && at % width < width - 1 && at > width && at < (height - 1) * width;
  const cells = Uint8Array.from({ length: width * height }, (_, at) => (isInside(at) && pick(8) ? 0 : WALL));
  const player = cellAt(1);
  cells[player] = 0;
  for (let boxes = 1 + pick(4); boxes > 0; boxes--) {
    const box = cellAt(pick(4) ? 2 : 1);
    const goal = pick(4) ? cellAt(1) : box;
    if (box === player || cells[box] & BOX || cells[goal] & GOAL) continue;
    cells[box] = (cells[box] & GOAL) | BOX;
    cells[goal] = (cells[goal] & BOX) | GOAL;
  }
  return { width, height, cells, player };
}

describe('the solver', () => {
  test('agrees with breadth-first search on which small levels can be solved, whichever of its searches run', () => {
    const seen = { solved: 0, unsolvable: 0 };
    fc.assert(
      fc.property(fc.noBias(fc.integer()), (seed) => {
        const board = randomBoard(seed);
        const expected = canBeSolved(board) ? 'solved' : 'unsolvable';
        seen[expected]++;
        for (const opening of [undefined, 0])
          expect(solve(board, { opening }).result, rowsOf(board).join('\n')).toBe(expected);
      }),
      { numRuns: 400 },
    );
    expect(Math.min(seen.solved, seen.unsolvable)).toBeGreaterThan(60);
  });

  test('takes the short way on a small level', () => {
    expect(solve(boardIn('7#|#@-$-.#|#5-#|7#')).solution.lurd).toBe('rRR');
  });

  test('disturbs and restores a level that starts solved, if that can be done', () => {
    expect(solve(boardIn('7#|#5-#|#@*3-#|#5-#|7#')).solution.pushes).toBe(2);
    expect(resultOf('6#|#@*--#|6#')).toBe('unsolvable');
    expect(resultOf('5#|#@-*#|5#')).toBe('unsolvable');
  });

  test('takes boxes out of reach for decoration, unless they have work left', () => {
    expect(resultOf('7#|#@$.#*#|7#')).toBe('solved');
    expect(resultOf('8#|#@$.#$.#|8#')).toBe('unsolvable');
    expect(resultOf('5#|#@#*#|5#')).toBe('unsolvable');
  });

  test('crosses the largest board, with any number of boxes walled off', () => {
    const { solution } = solve(boardIn('255#|#@252-#|#-$251-#|20(#253-#|)#252-.#|255#|229(255*|)'));
    expect(solution.pushes).toBe(251 + 21);
  });

  test('gives up at once on more boxes than it can search', () => {
    const crowd = boardIn('255#|#@$.250-#|100(#126(-*)-#|#253-#|)255#');
    expect(solve(crowd)).toEqual({ result: 'gave-up', limit: 'size', nodes: 0 });
  });
});

describe('on published levels', () => {
  test('an answer does not depend on what was solved before, and each limit is named', (context) => {
    const boards = boardsOf(context, 'XSokoban_90.xsb');
    const first = solve(boards[1]);
    expect(solve(boards[28], { nodes: 3000 })).toEqual({ result: 'gave-up', limit: 'nodes', nodes: 3000 });
    expect(solve(boards[28], { megabytes: 2 }).limit).toBe('memory');
    expect(solve(boards[28], { shouldStop: () => true }).limit).toBe('time');
    expect(solve(boards[1])).toEqual(first);
    expect(solve(boards[1], { nodes: first.nodes })).toEqual(first);
  });
});
