import { readFileSync } from 'node:fs';
import { boardOf } from '../../engines/move/board';
import { parseCollection } from '../../engines/move/collection';
import { sample } from '../support/needs';

/** The levels of a published collection. */
export const boardsOf = (context, name) =>
  parseCollection(readFileSync(sample(context, `sokoban/${name}`), 'utf8')).levels.map(({ rows }) => boardOf(rows));
