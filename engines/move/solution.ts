// Solutions in LURD notation.

import { FormatError } from '../format-error';
import { filledLines } from '../lines';
import type { Board } from './board';
import { type Direction, isSolved, startOf, step } from './rules';
import { expand, expandedLength } from './run-length';

export const MAX_MOVES = 10_000_000;

/** A sequence of moves as it stands in a file, not yet expanded. */
export interface Solution {
  readonly line: number;
  readonly text: string;
  /** A game saved halfway makes no claim to solve the level. */
  readonly isSavedGame?: boolean;
}

export interface Verdict {
  readonly result: 'solved' | 'unsolved' | 'illegal';
  /** The counts, and the moves in their right case, of the part that is legal. */
  readonly moves: number;
  readonly pushes: number;
  readonly lurd: string;
  readonly reason?: string;
}

/** The moves on a line, without spaces, if it is a line of moves. */
export function movesOn(line: string): string | undefined {
  const moves = line.replace(/^\s*solution\s*:/i, '').replace(/\s+/g, '');
  return /[lurd]/i.test(moves) && !/[^lurd\d()[\]{}*]/i.test(moves) ? moves : undefined;
}

/** The one sequence in a `.sol` file. Lines of text around it, such as a heading, are passed over. */
export function parseSolutionFile(text: string): Solution {
  const filled = [...filledLines(text)];
  const lines = filled.map((line) => line.text.trim());
  const first = lines.findIndex((line) => movesOn(line) !== undefined);
  if (first < 0) throw new FormatError('there is no solution here; expected moves such as "3rUl"', 1);
  // Lines wrap anywhere, so one may hold nothing but part of a count or a bracket.
  const parts = lines.map((line) => movesOn(line) ?? (/^[\d()]*$/.test(line) ? line : undefined));
  const last = lines.findLastIndex((line) => movesOn(line) !== undefined || /^\)+$/.test(line));
  const stray = parts.indexOf(undefined, first);
  if (stray >= 0 && stray < last)
    throw new FormatError('this line is in the middle of the moves, but is not moves', filled[stray].number);
  return { line: filled[first].number, text: parts.slice(first, last + 1).join('') };
}

/** Case is unreliable in real files, so pushes are found by playing. Throws if the solution is past the limit. */
export function verify(board: Board, { line, text }: Solution): Verdict {
  const refusal = (reason: string): Verdict => ({ result: 'illegal', moves: 0, pushes: 0, lurd: '', reason });
  if (/[[\]{}]/.test(text)) return refusal('reverse play and changes of player are not supported');
  const length = expandedLength(text);
  if (length === undefined) return refusal('its counts or brackets are wrong');
  if (length > MAX_MOVES) throw new FormatError('the solution is longer than the limit of 10 million moves', line);
  // What follows a star is a saved game's redo history.
  const [moves] = expand(text.toLowerCase()).split('*', 1);
  const position = startOf(board);
  const letters = new TextEncoder().encode(moves);
  let reason: string | undefined;
  for (let at = 0; at < moves.length && !reason; at++) {
    const outcome = step(position, moves[at] as Direction);
    if (outcome === 'pushed') letters[at] = moves[at].toUpperCase().charCodeAt(0);
    else if (outcome === 'blocked') reason = `step ${at + 1} is blocked`;
  }
  const resultIfLegal = isSolved(position) ? 'solved' : 'unsolved';
  const result = reason ? 'illegal' : resultIfLegal;
  const lurd = new TextDecoder().decode(letters.subarray(0, position.moves));
  return { result, moves: position.moves, pushes: position.pushes, lurd, reason };
}
