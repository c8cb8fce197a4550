import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { measure, type Result } from '../../bench/harness';
import { WORKLOADS } from '../../bench/list';
import { prepareReplay } from '../../bench/replay';
import type { Workload } from '../../bench/workload';
import { inFile, lookUp } from '../../hardware/rig/input-error';
import { grouped } from '../../hardware/rig/text';
import { ROMS } from '../../roms/list';
import { displayName, readBytes, STANDARD_INPUT } from '../files';
import { addCommand, maxTicksFlag, refuse } from '../flags';
import { print, printJson, showProgress, table } from '../output';
import { loadReel } from '../reels';

interface Flags {
  readonly input?: string;
  readonly json?: boolean;
  readonly maxTicks?: number;
}

const BY_NAME: Readonly<Record<string, Workload>> = Object.fromEntries(
  WORKLOADS.map((workload) => [workload.name, workload]),
);

function workloadNamed(name: string, { maxTicks }: Flags): Workload {
  const isReel =
    !Object.hasOwn(BY_NAME, name) && (name === STANDARD_INPUT || /\.reel$/i.test(name) || existsSync(name));
  if (!isReel) return inFile('bench', () => lookUp('benchmark', name, BY_NAME));
  const { reel, host } = loadReel(name, ROMS, maxTicks);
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

function resultTable(results: readonly Result[]): string {
  const rows = results.map(({ name, unit, rate, spread, realTime, baseline }) => [
    name,
    siNumber(rate),
    unit,
    `±${(50 * spread).toFixed(1)}%`,
    multiple(rate, realTime),
    multiple(rate, baseline),
  ]);
  return table([['benchmark', 'rate', '', 'spread', 'vs real time', 'vs TypeScript'], ...rows], 'lrlrrr');
}

function bench(names: string[], flags: Flags): void {
  const workloads = names.length > 0 ? names.map((name) => workloadNamed(name, flags)) : WORKLOADS;
  const { input } = flags;
  if (input !== undefined && (names.length === 0 || workloads.some((workload) => !workload.input))) {
    const takers = WORKLOADS.filter((workload) => workload.input).map(({ name }) => name);
    refuse(`--input needs the name of a benchmark that takes one: ${takers.join(', ')}`);
  }
  const bytes = input === undefined ? undefined : readBytes(input);
  const results = workloads.map(({ name, unit, prepare }) => {
    const prepared = inFile(displayName(input ?? name), () => prepare(bytes));
    showProgress(`measuring ${name}`);
    const result = measure(name, unit, prepared);
    showProgress();
    return result;
  });
  if (flags.json) printJson({ results });
  else print(resultTable(results));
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
    .addOption(maxTicksFlag())
    .action(bench);
}
