// Tells a real slowdown from noise.

import { array, minValue, number, object, optional, pipe, string } from 'valibot';
import { parseJsonFile } from '../engines/json-lines';
import type { Result } from './harness';

export type Saved = Pick<Result, 'name' | 'best' | 'checksum'> & { readonly spread?: number };

/** Two quiet runs on one machine differ by up to about this much. */
const LEAST_ALLOWANCE = 0.15;
const MOST_ALLOWANCE = 0.4;

export function parseSaved(text: string): Saved[] {
  const row = object({
    name: string(),
    best: pipe(number(), minValue(1e-9)),
    checksum: number(),
    spread: optional(number()),
  });
  return parseJsonFile(text, object({ results: array(row) })).results;
}

/** Compares the best samples, which noise affects least. The allowance widens with the spread of both runs. */
export function isSlower(now: Pick<Result, 'best' | 'spread'>, before: Saved): boolean {
  const allowance = Math.min(MOST_ALLOWANCE, LEAST_ALLOWANCE + now.spread + (before.spread ?? 0));
  return now.best < before.best * (1 - allowance);
}
