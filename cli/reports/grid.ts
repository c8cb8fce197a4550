// The table of `test --each`: a row for each file, and a column for each reel.
import { onOneLine } from '../../hardware/rig/base/text';
import type { ReelResult } from './result';

/** A suite's results fill it row by row. */
export interface Grid {
  /** The option that each file is given as. */
  readonly name: string;
  readonly files: readonly string[];
  readonly reels: readonly string[];
  /** Of what has no row, or no meaning. */
  readonly warnings: readonly string[];
}

export interface Row {
  readonly file: string;
  /** The place of its first run among the results. */
  readonly first: number;
  /** Nothing for one that was not made, after a bail. */
  readonly runs: readonly (ReelResult | undefined)[];
  readonly passed: number;
}

export function* rowsOf({ files, reels }: Grid, results: readonly ReelResult[]): Generator<Row> {
  for (const [row, file] of files.entries()) {
    const first = row * reels.length;
    const runs = reels.map((_, column) => results.at(first + column));
    yield { file, first, runs, passed: runs.filter((run) => run?.status === 'passed').length };
  }
}

export function cellOf(run: ReelResult | undefined): string {
  return run ? (run.cause ?? 'passed') : 'skipped';
}

/** With its header. */
export function gridTable(grid: Grid, results: readonly ReelResult[]): string[][] {
  const rows = Array.from(rowsOf(grid, results), ({ file, runs, passed }) => [file, ...runs.map(cellOf), `${passed}`]);
  return [[grid.name, ...grid.reels, 'passed'], ...rows].map((row) => row.map(onOneLine));
}
