import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOX, boardOf, rowsOf } from '../../engines/move/board';
import { parseCollection } from '../../engines/move/collection';
import { rate } from '../../engines/move/difficulty';
import { generate, placeBoxes } from '../../engines/move/generator';
import { verify } from '../../engines/move/solution';
import { reverseSearch, solve } from '../../engines/move/solver';
import { expectRefusal, keyreel, scratch, spawnKeyreel } from '../support/cli';

const boardIn = (text) => boardOf(parseCollection(text).levels[0].rows);
const QUICK = { breadth: 30, tries: 10, nodes: 300 };
const HALL = '9#|#@6-#|#7-#|#--*-*--#|#7-#|#7-#|9#';

test('a level has the size and boxes asked for, reads back from its text, and its solution solves it', () => {
  const between = (min, max) => fc.integer({ min, max });
  const shapes = fc.record({ width: between(7, 12), height: between(7, 10), boxes: between(1, 4) });
  fc.assert(
    fc.property(shapes, fc.nat(), fc.boolean(), (shape, seed, symmetric) => {
      const { board, solution } = generate(shape, { ...QUICK, seed, symmetric });
      const [level] = parseCollection(rowsOf(board).join('\n')).levels;
      expect(level).toMatchObject({ ...shape, error: undefined });
      expect(board.cells).toContain(BOX);
      expect(verify(boardOf(level.rows), { line: 1, text: solution.lurd }).result).toBe('solved');
    }),
    { numRuns: 25 },
  );
});

test('every position that pulling gives can be solved', () => {
  const placements = reverseSearch(boardIn(HALL), (cell) => cell, 20, 1);
  expect(placements.length).toBeGreaterThan(3);
  for (const board of placements) expect(solve(board).result).toBe('solved');
});

test('a room with boxes placed keeps its walls and goals, and more tries never make it easier', () => {
  const room = boardIn(HALL);
  const [plain, worked] = [0, 60].map((tries) => placeBoxes(room, { ...QUICK, seed: 3, tries }));
  const withoutBoxes = ({ cells }) => cells.map((cell) => cell & ~BOX);
  expect(withoutBoxes(worked.board)).toEqual(withoutBoxes(room));
  expect(worked.difficulty).toBeGreaterThanOrEqual(plain.difficulty);
  expect(placeBoxes(boardIn('5#|#@*-#|5#'), { ...QUICK, seed: 1 })).toBeUndefined();
});

test('difficulty is ten points for each doubling of the search and two for each line', () => {
  // Each box goes home in one move, which is one line.
  expect(rate(boardIn('9#|#.-$@$-.#|9#'), 100)).toMatchObject({ nodes: 2, lines: 2, difficulty: 14 });
  expect(rate(boardIn('9#|#.-$@$-.#|9#'), 1)).toBeUndefined();
});

test('move generate repeats for a seed, and prints a collection that verifies', async () => {
  const command = 'move generate --width 8 --height 7 --tries 10 --breadth 50 --nodes 500';
  const { stdout, status } = await keyreel(`${command} --seed 7 --count 2`);
  expect(status).toBe(0);
  const [first, second] = parseCollection(stdout).levels;
  expect(second.rows).not.toEqual(first.rows);
  expect((await keyreel(`${command} --seed 8 --json`)).json().rows).toEqual(second.rows);
  expect((await scratch({ 'new.sok': stdout }).run('move verify new.sok --require-all')).status).toBe(0);
});

test('move generate refuses more boxes than the room can hold', async () => {
  expectRefusal(await keyreel('move generate --width 6 --height 6 --boxes 5'), /too many for 6x6 cells; the most is 4/);
});

test('move rate gives each level its difficulty, or says why not', () => {
  const { stdout, status } = spawnKeyreel('move rate -', { input: '9#|#.-$@$-.#|9#\n\n6#|#$@-.#|6#' });
  expect(stdout).toBe('level 1: 14 (2 positions, 2 lines)\nlevel 2: not rated, no solution was found\n');
  expect(status).toBe(1);
});
