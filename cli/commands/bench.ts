import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { isSlower, parseSaved, type Saved, savedFor } from '../../bench/compare';
import { measure, type Result } from '../../bench/harness';
import { GAME_WORKLOADS } from '../../bench/list';
import { pngExport } from '../../bench/png';
import { prepareReplay } from '../../bench/replay';
import { SNAPSHOT_WORKLOADS } from '../../bench/snapshots';
import type { Workload } from '../../bench/workload';
import { inFile, lookUp } from '../../hardware/rig/input-error';
import type { Rom } from '../../hardware/rig/rom';
import { grouped } from '../../hardware/rig/text';
import { displayName, parseFile, readBytes, STANDARD_INPUT } from '../files';
import { addCommand, maxTicksFlag, refuse } from '../flags';
import { encodePng } from '../images/png';
import { print, printJson, STATUS, showProgress, table, warn } from '../output';
import { loadReel } from '../reels';
import { loadRoms, romModuleFlag } from '../rom-modules';

interface Flags {
  readonly input?: string;
  readonly json?: boolean;
  readonly compare?: string;
  readonly romModule?: readonly string[];
  readonly maxTicks?: number;
}

const WORKLOADS: readonly Workload[] = [...GAME_WORKLOADS, ...SNAPSHOT_WORKLOADS, pngExport(encodePng)];
const BY_NAME: Readonly<Record<string, Workload>> = Object.fromEntries(
  WORKLOADS.map((workload) => [workload.name, workload]),
);

function workloadNamed(name: string, roms: readonly Rom[], { maxTicks }: Flags): Workload {
  const isReel =
    !Object.hasOwn(BY_NAME, name) && (name === STANDARD_INPUT || /\.reel$/i.test(name) || existsSync(name));
  if (!isReel) return inFile('bench', () => lookUp('benchmark', name, BY_NAME));
  const { reel, host } = loadReel(name, roms, maxTicks);
  if (reel.ticks === 0) refuse(`${reel.name}: no time passes in this reel, so there is nothing to measure`);
  return { name, summary: reel.name, unit: 'ticks/s', prepare: () => prepareReplay(reel, host) };
}

function siNumber(value: number): string {
  const thousands = Math.max(0, Math.min(3, Math.floor(Math.log10(value) / 3)));
  return `${(value / 1000 ** thousands).toPrecision(3).replace('1.00e+3', '1000')} ${' kMG'[thousands]}`;
}

function multiple(rate: number, reference: number | undefined): string {
  if (reference === undefined) return '-';
  const ratio = rate / reference;
  return `${ratio < 100 ? ratio.toFixed(1) : grouped(Number(ratio.toPrecision(3)))}x`;
}

interface Compared extends Result {
  /** The best rate over the saved one. */
  readonly change?: number;
  readonly slower?: boolean;
}

const MOST_ROUNDS = 3;

/** Noise only ever slows a run down, so a slowdown counts when it shows every time. */
function measureAgainst(saved: readonly Saved[], run: () => Result): Compared {
  let result = run();
  const before = savedFor(result, saved);
  if (!before) {
    if (saved.length > 0) warn(`${result.name}: not compared, since no saved result has this name and checksum`);
    return result;
  }
  for (let round = 1; round < MOST_ROUNDS && isSlower(result, before); round++) result = run();
  return { ...result, change: result.best / before.best, slower: isSlower(result, before) };
}

function resultTable(results: readonly Compared[]): string {
  const rows = results.map(({ name, unit, rate, spread, realTime, baseline, change, slower }) => [
    name,
    siNumber(rate),
    unit,
    `±${(50 * spread).toFixed(1)}%`,
    multiple(rate, realTime),
    multiple(rate, baseline),
    change === undefined ? '' : `${change.toFixed(2)}x`,
    slower ? 'SLOWER' : '',
  ]);
  return table(
    [
      [
        'benchmark',
        'rate',
        '',
        'spread',
        'vs real time',
        'vs TypeScript',
        results.some(({ change }) => change) ? 'vs saved' : '',
      ],
      ...rows,
    ],
    'lrlrrrr',
  );
}

async function bench(names: string[], flags: Flags): Promise<void> {
  const roms = await loadRoms(flags.romModule);
  const saved = flags.compare === undefined ? [] : parseFile(flags.compare, parseSaved);
  const workloads =
    names.length > 0
      ? names.map((name) => workloadNamed(name, roms, flags))
      : WORKLOADS.filter(({ name }) => !flags.compare || saved.some((row) => row.name === name));
  if (flags.compare && !workloads.some(({ name }) => saved.some((row) => row.name === name)))
    refuse(`${flags.compare} has no result for any of these benchmarks`);
  const { input } = flags;
  if (input !== undefined && (names.length === 0 || workloads.some((workload) => !workload.input))) {
    const takers = WORKLOADS.filter((workload) => workload.input).map(({ name }) => name);
    refuse(`--input needs the name of a benchmark that takes one: ${takers.join(', ')}`);
  }
  const bytes = input === undefined ? undefined : readBytes(input);
  const results = workloads.map(({ name, unit, prepare }) => {
    const prepared = inFile(displayName(input ?? name), () => prepare(bytes));
    showProgress(`measuring ${name}`);
    const result = measureAgainst(saved, () => measure(name, unit, prepared));
    showProgress();
    return result;
  });
  if (flags.json) printJson({ results });
  else print(resultTable(results));
  if (results.some(({ slower }) => slower)) process.exitCode = STATUS.failed;
}

export function addBench(program: Command): void {
  const list = (): string =>
    table(
      WORKLOADS.map(({ name, summary, input }) => ['', name, input ? `${summary}; --input takes ${input}` : summary]),
    );
  addCommand(
    program,
    'bench [names-or-reels...]',
    'time the core loops, or the replay of a reel',
    'bench ray-trace my.reel',
  )
    .addHelpText('before', () => `Benchmarks:\n${list()}\n`)
    .option('--input <file>', 'another workload for the benchmark named')
    .option('--json', 'print the results as JSON')
    .option('--compare <file>', 'hold the results against saved --json output, and fail on a real slowdown')
    .addOption(romModuleFlag())
    .addOption(maxTicksFlag())
    .action(bench);
}
