// Coverage over a whole suite: its sums, LCOV's tracefile, and a summary.

import { relative } from 'node:path';
import { decodeText, grouped, onOneLine } from '../../hardware/rig/base/text';
import type { ProgramCoverage } from '../../roms/dos/debug/coverage';
import type { Claim } from '../host/safe-write';
import { table } from './table';

interface LineCounts {
  runs: number;
  /** For each of its conditional jumps, how often it was taken and how often not. */
  readonly branches: [taken: number, passed: number][];
}

export interface FileCoverage {
  readonly file: string;
  /** In order of line. */
  readonly lines: ReadonlyMap<number, LineCounts>;
  readonly routines: ReadonlyMap<string, { readonly line: number; runs: number }>;
}

export interface Share {
  readonly hit: number;
  readonly found: number;
}

export type Shares = Readonly<Record<'lines' | 'branches' | 'routines', Share>>;

interface OpenFile extends FileCoverage {
  readonly lines: Map<number, LineCounts>;
  readonly routines: Map<string, { readonly line: number; runs: number }>;
}

/** The flag's file is easily left out, and then the next word is a path that was meant to be tested. */
export const TRACEFILE: Claim = {
  as: 'own',
  what: 'an LCOV file',
  isOurs: (old) => /^(TN:|SF:|$)/.test(decodeText(old.subarray(0, 8))),
};

const KINDS = ['lines', 'branches', 'routines'] as const;

/** A line has run as often as its busiest instruction. */
function addProgram(files: Map<string, OpenFile>, { sites, runs, taken }: ProgramCoverage): void {
  const own = new Map<LineCounts, { runs: number; branches: number }>();
  let entries = { line: 0, runs: 0 };
  for (const [at, { file: path, line, isBranch, routine, restarts }] of sites.entries()) {
    const file = files.get(path) ?? { file: path, lines: new Map(), routines: new Map() };
    const counts = file.lines.get(line) ?? { runs: 0, branches: [] };
    const seen = own.get(counts) ?? { runs: 0, branches: 0 };
    files.set(path, file);
    file.lines.set(line, counts);
    own.set(counts, seen);
    seen.runs = Math.max(seen.runs, runs[at]);
    if (routine !== undefined) {
      entries = file.routines.get(routine) ?? { line, runs: 0 };
      entries.runs += runs[at];
      file.routines.set(routine, entries);
    }
    if (restarts) entries.runs -= isBranch ? taken[at] : runs[at];
    if (!isBranch) continue;
    const [jumped, passed] = counts.branches[seen.branches] ?? [0, 0];
    counts.branches[seen.branches++] = [jumped + taken[at], passed + runs[at] - taken[at]];
  }
  for (const [counts, seen] of own) counts.runs += seen.runs;
}

export class CoverageSums {
  private readonly programs = new Map<string, ProgramCoverage>();

  add(coverage: ProgramCoverage): void {
    const sums = this.programs.get(coverage.key);
    if (!sums) this.programs.set(coverage.key, coverage);
    for (let at = 0; sums && at < sums.sites.length; at++) {
      sums.runs[at] += coverage.runs[at];
      sums.taken[at] += coverage.taken[at];
    }
  }

  get warnings(): string[] {
    if (this.programs.size === 0) return ['keyreel: warning: no reel has run a DOS program, so the coverage is empty'];
    return [...this.programs.values()].flatMap(({ warnings }) => warnings);
  }

  files(): FileCoverage[] {
    const files = new Map<string, OpenFile>();
    for (const program of this.programs.values()) {
      // Reels in different folders may come to one source by different ways.
      const paths = new Map(program.sites.map(({ file }) => [file, file]));
      for (const path of paths.keys()) paths.set(path, relative('.', path));
      addProgram(files, {
        ...program,
        sites: program.sites.map((site) => ({ ...site, file: paths.get(site.file) as string })),
      });
    }
    const inOrder = (file: OpenFile): FileCoverage => ({
      ...file,
      lines: new Map([...file.lines].sort(([a], [b]) => a - b)),
    });
    return [...files.values()].sort((a, b) => (a.file < b.file ? -1 : 1)).map(inOrder);
  }
}

function shareOf(counts: readonly number[]): Share {
  return { hit: counts.filter((count) => count > 0).length, found: counts.length };
}

export function sharesOf(files: readonly FileCoverage[]): Shares {
  const lines = files.flatMap((file) => [...file.lines.values()]);
  return {
    lines: shareOf(lines.map(({ runs }) => runs)),
    branches: shareOf(lines.flatMap(({ branches }) => branches.flat())),
    routines: shareOf(files.flatMap(({ routines }) => [...routines.values()].map(({ runs }) => runs))),
  };
}

export function* lcovReport(files: readonly FileCoverage[]): Generator<string> {
  for (const file of files) {
    const shares = sharesOf([file]);
    const [lines, routines] = [[...file.lines], [...file.routines]];
    const branches = lines.flatMap(([line, counts]) =>
      counts.branches.flatMap((ways, jump) =>
        ways.map((count, way) => `BRDA:${line},${jump},${way},${ways[0] + ways[1] > 0 ? count : '-'}`),
      ),
    );
    const records = [
      ['TN:', `SF:${onOneLine(file.file)}`],
      routines.map(([name, { line }]) => `FN:${line},${name}`),
      routines.map(([name, { runs }]) => `FNDA:${runs},${name}`),
      [`FNF:${shares.routines.found}`, `FNH:${shares.routines.hit}`],
      branches,
      [`BRF:${shares.branches.found}`, `BRH:${shares.branches.hit}`],
      lines.map(([line, { runs }]) => `DA:${line},${runs}`),
      [`LF:${shares.lines.found}`, `LH:${shares.lines.hit}`, 'end_of_record', ''],
    ];
    yield records.flat().join('\n');
  }
}

const MOST_RANGES = 6;

/** As in `12-15, 31`. A range goes over lines with no code. */
function linesNeverRun({ lines }: FileCoverage): string {
  const ranges: number[][] = [];
  let isOpen = false;
  for (const [line, { runs }] of lines) {
    if (runs === 0 && isOpen) ranges[ranges.length - 1][1] = line;
    else if (runs === 0) ranges.push([line]);
    isOpen = runs === 0;
  }
  return [
    ...ranges.slice(0, MOST_RANGES).map((range) => range.join('-')),
    ...(ranges.length > MOST_RANGES ? ['...'] : []),
  ].join(', ');
}

/** It rounds down, so that only all is 100%. */
function shareText({ hit, found }: Share): string {
  return found === 0 ? '-' : `${grouped(hit)}/${grouped(found)} ${(Math.floor((1000 * hit) / found) / 10).toFixed(1)}%`;
}

export function coverageSummary(files: readonly FileCoverage[]): string {
  const row = (name: string, some: readonly FileCoverage[]): string[] => {
    const shares = sharesOf(some);
    return [onOneLine(name), ...KINDS.map((kind) => shareText(shares[kind]))];
  };
  const rows = files.map((file) => [...row(file.file, [file]), linesNeverRun(file)]);
  return table(
    [['coverage', ...KINDS, 'never run'], ...rows, ...(files.length === 1 ? [] : [row('all', files)])],
    'lrrrl',
  );
}
