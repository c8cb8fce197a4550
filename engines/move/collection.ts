import { FormatError } from '../format-error';
import { type Board, boardOf } from './board';
import type { Collection, Level } from './level';
import { parseSlcCollection } from './slc-collection';
import { parseTextCollection } from './text-collection';

/** Reads any supported level file. An invalid level carries its error, and the rest still load. */
export function parseCollection(text: string): Collection {
  const collection = /^\s*</.test(text) ? parseSlcCollection(text) : parseTextCollection(text);
  if (collection.levels.length > 0) return collection;
  throw new FormatError(
    'there is no level here; boards use # @ + $ * . (other alphabets, boards quoted with > and variants such as Hexoban are not supported)',
    1,
  );
}

export function levelNumbered({ levels }: Collection, number: number): Level {
  const level = levels[number - 1];
  if (!level) throw new SyntaxError(`there is no level ${number}; the collection ends at ${levels.length}`);
  return level;
}

export function playableBoard({ number, rows, error, line }: Level): Board {
  if (error) throw new FormatError(`level ${number} cannot be played: ${error}`, line);
  return boardOf(rows);
}
