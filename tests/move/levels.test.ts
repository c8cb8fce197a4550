import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, GOAL, WALL } from '../../engines/move/board';
import { parseCollection } from '../../engines/move/collection';
import { verify } from '../../engines/move/solution';
import { walksFrom } from '../../engines/move/walk';
import { VIEW_COLUMNS, VIEW_ROWS } from '../../roms/move/board-view';
import { builtInLevels } from '../../roms/move/options';
import { ROOT, sample } from '../support/needs';

const LESSONS = 6;
const { levels } = builtInLevels();

/** The floor and goals, the same however the level is turned, mirrored or decorated, and wherever its boxes are. */
function roomOf({ rows }) {
  const board = boardOf(rows);
  const floor = [...walksFrom(board, WALL).keys()];
  const views = Array.from({ length: 8 }, (_, view) => {
    const points = floor.map((cell) => {
      const point = [(cell % board.width) * (view & 1 ? -1 : 1), Math.floor(cell / board.width) * (view & 2 ? -1 : 1)];
      return view & 4 ? point.reverse() : point;
    });
    const [left, top] = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis])));
    const codes = points.map(([x, y], at) => ((y - top) * 256 + x - left) * 4 + (board.cells[floor[at]] & GOAL));
    return Int32Array.from(codes).sort().join();
  });
  return views.sort()[0];
}

test('there are fifty, each with a title and a room of its own', () => {
  expect(levels).toHaveLength(50);
  expect(new Set(levels.map(({ title }) => title.replace(/^\d+$/, levels[0].title))).size).toBe(50);
  expect(new Set(levels.map(roomOf)).size).toBe(50);
});

test('each fits the panel, and its solution solves it', () => {
  for (const { title, width, height, rows, solutions } of levels) {
    expect(width, title).toBeLessThanOrEqual(VIEW_COLUMNS);
    expect(height, title).toBeLessThanOrEqual(VIEW_ROWS);
    expect(verify(boardOf(rows), solutions[0]).result, title).toBe('solved');
  }
});

test('after the lessons, the recorded difficulty never falls', () => {
  const text = readFileSync(join(ROOT, 'levels/move.sok'), 'utf8');
  const recorded = [...text.matchAll(/^Difficulty: (\d+)/gm)].map(([, points]) => Number(points)).slice(LESSONS);
  expect(recorded).toHaveLength(50 - LESSONS);
  expect(recorded).toEqual(recorded.toSorted((one, other) => one - other));
});

test('none has the room of a published level', (context) => {
  const folder = sample(context, 'sokoban');
  const sizeOf = ({ width, height, boxes }) => [Math.min(width, height), Math.max(width, height), boxes];
  const isNearOurs = (level) =>
    levels.some((ours) => sizeOf(ours).every((size, at) => Math.abs(size - sizeOf(level)[at]) <= (at < 2 ? 2 : 0)));
  const published = readdirSync(folder)
    .filter((name) => /\.(sok|xsb|slc|txt)$/.test(name))
    .flatMap((name) => parseCollection(readFileSync(join(folder, name), 'utf8')).levels)
    .filter((level) => !level.error && isNearOurs(level));
  expect(published.length).toBeGreaterThan(500);
  const rooms = new Set(published.map(roomOf));
  expect(levels.filter((level) => rooms.has(roomOf(level))).map(({ title }) => title)).toEqual([]);
});
