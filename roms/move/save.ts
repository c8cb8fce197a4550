// What lasts between games: the level reached, {Keys} and the position that STO saved.

import { array, check, type InferOutput, literal, nullable, object, pipe, string } from 'valibot';
import { parseJsonFile, wholeNumber } from '../../engines/json-lines';
import { BOX, type Board, boardOf, faultOf, MAX_SIDE } from '../../engines/move/board';
import { type Position, startOf } from '../../engines/move/rules';
import type { Json } from '../../hardware/rig/base/json';
import { isKeyList } from './key-list';

const COUNT = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const fitsLimit = (rows: string[]): boolean => rows.length <= MAX_SIDE && rows.every((row) => row.length <= MAX_SIDE);

const SAVE = object({
  format: literal('keyreel move save', 'this is not a save of MOVE'),
  version: literal(1, 'keyreel reads version 1; for a later one, upgrade keyreel'),
  level: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  solved: COUNT,
  keys: pipe(
    array(COUNT),
    check((codes) => isKeyList(codes), 'expected nine different key codes'),
  ),
  saved: nullable(
    object({
      rows: pipe(
        array(string()),
        check((rows) => fitsLimit(rows) && !faultOf(rows), 'this is not a position'),
      ),
      moves: COUNT,
      pushes: COUNT,
    }),
  ),
});

export type Save = InferOutput<typeof SAVE>;
export type Progress = Pick<Save, 'level' | 'solved' | 'saved'>;

export function parseSave(text: string): Save {
  return parseJsonFile(text, SAVE);
}

export function saveText({ level, solved, keys, saved }: Progress & Pick<Save, 'keys'>): string {
  return `${JSON.stringify({ format: 'keyreel move save', version: 1, level, solved, keys, saved })}\n`;
}

/** What a reel's pin is a digest of, so the form is frozen. */
export function pinnedSave({ level, solved, keys, saved }: Save): Json {
  const position = saved && { rows: saved.rows, moves: saved.moves, pushes: saved.pushes };
  return { format: 'keyreel move save', version: 1, level, solved, keys, saved: position };
}

/**
 * Progress never goes back: a run that is behind the stored save changes only the keys. A stored save that has
 * finished the collection is replaced as soon as a level is solved again.
 */
export function furtherSave<S extends Progress>(stored: Progress, ours: S, levelCount: number): S {
  // Earlier releases kept any level that was looked at, so one with nothing solved or saved counts for nothing.
  const reach = ({ level, solved, saved }: Progress): number =>
    (solved > 0 || saved) && level <= levelCount + 1 ? level : 0;
  const hasBegunAgain = stored.level > levelCount && ours.solved > stored.solved;
  const isBehind = ours.level !== stored.level && reach(ours) < reach(stored) && !hasBegunAgain;
  const { level, saved } = isBehind ? stored : ours;
  return { ...ours, level, saved, solved: Math.max(stored.solved, ours.solved) };
}

/** The saved position, if it is one of this board. The level may have been edited since. */
export function savedPosition({ saved }: Save, board: Board): Position | undefined {
  if (!saved) return undefined;
  const { width, height, cells, player } = boardOf(saved.rows);
  const isSameSize = width === board.width && height === board.height;
  if (!isSameSize || cells.some((cell, at) => (cell & ~BOX) !== (board.cells[at] & ~BOX))) return undefined;
  return { ...startOf({ width, height, cells, player }), moves: saved.moves, pushes: saved.pushes };
}
