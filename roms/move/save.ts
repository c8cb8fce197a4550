// What lasts between games: the level reached, {Keys} and the position that STO saved.
import { array, check, type InferOutput, literal, nullable, object, pipe, string } from 'valibot';
import { validated, wholeNumber } from '../../engines/json-lines';
import { BOX, type Board, boardOf, faultOf, MAX_SIDE } from '../../engines/move/board';
import { type Position, startOf } from '../../engines/move/rules';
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

export function parseSave(text: string): Save {
  return validated(SAVE, JSON.parse(text.replace(/^[^{]*(?=\{)/, '')));
}

export function saveText(progress: Record<Exclude<keyof Save, 'format' | 'version'>, unknown>): string {
  return `${JSON.stringify({ format: 'keyreel move save', version: 1, ...progress })}\n`;
}

/** The saved position, if it is one of this board. The level may have been edited since. */
export function savedPosition({ saved }: Save, board: Board): Position | undefined {
  if (!saved) return undefined;
  const { width, height, cells, player } = boardOf(saved.rows);
  const isSameSize = width === board.width && height === board.height;
  if (!isSameSize || cells.some((cell, at) => (cell & ~BOX) !== (board.cells[at] & ~BOX))) return undefined;
  return { ...startOf({ width, height, cells, player }), moves: saved.moves, pushes: saved.pushes };
}
