import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { isSlower, parseSaved, type Saved } from '../../bench/compare';
import { measure, type Result } from '../../bench/harness';
import { allWorkloads, WORKLOADS_BY_ROM } from '../../bench/list';
import { prepareReplay } from '../../bench/replay';
import type { Prepared, Workload } from '../../bench/workload';
import { inFile, lookUp, quote, refuse } from '../../hardware/rig/base/input-error';
import { grouped } from '../../hardware/rig/base/text';
import type { Rom } from '../../hardware/rig/contract/rom';
import { OtherBuild, repeated } from '../compare/other-build';
import { benchInPairs, type Side } from '../compare/paired-bench';
import type { Context } from '../host/context';
import { statsOf } from '../host/files';
import { displayName, STANDARD_STREAM } from '../host/paths';
import { encodePng } from '../images/png';
import { loadReel, type ReelFlags } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import { table } from '../reports/table';
import { addCommand, allowFlag, maxTicksFlag, romModuleFlag } from './flags/common';

interface Flags extends ReelFlags {
  readonly input?: string;
  readonly json?: boolean;
  readonly compare?: string;
  readonly otherBuild?: string;
  readonly threshold?: number;
  readonly romModule?: readonly string[];
}

const WORKLOADS: readonly Workload[] = allWorkloads(encodePng);
const USUAL_THRESHOLD = 10;
const BY_NAME: Readonly<Record<string, Workload>> = Object.fromEntries(
  WORKLOADS.map((workload) => [workload.name, workload]),
);

function parsePercent(text: string): number {
  const percent = /^\d{1,2}(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : 0;
  if (percent === 0) refuse(`--threshold: expected a percentage above 0 and below 100, found ${quote(text)}`);
  return percent;
}

/** By the name of a benchmark, a game or a reel. */
function workloadsNamed(context: Context, name: string, roms: readonly Rom[], flags: Flags): readonly Workload[] {
  const known = { ...WORKLOADS_BY_ROM, ...BY_NAME };
  const isFile = name === STANDARD_STREAM || /\.reel$/i.test(name) || existsSync(name);
  const isGame = Object.hasOwn(WORKLOADS_BY_ROM, name.toLowerCase()) && !statsOf(name)?.isFile();
  if (Object.hasOwn(BY_NAME, name) || isGame || !isFile)
    return [inFile('bench', () => lookUp<Workload | readonly Workload[]>('benchmark or game', name, known))].flat();
  const { reel, host } = loadReel(context, name, roms, flags);
  if (reel.ticks === 0) refuse(`${reel.name}: no time passes in this reel, so there is nothing to measure`);
  return [{ name, summary: reel.name, unit: 'ticks/s', prepare: () => prepareReplay(reel, host) }];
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
  /** With another checksum it did other work, so the rates say nothing about each other. */
  readonly checksumChanged?: boolean;
}

const MOST_ROUNDS = 3;

/** Noise only ever slows a run down, so a slowdown counts when it shows every time. */
function measureAgainst(context: Context, saved: readonly Saved[], run: () => Result): Compared {
  let result = run();
  const before = saved.find(({ name }) => name === result.name);
  if (!before) {
    if (saved.length > 0) context.output.warn(`${result.name}: not compared, since no saved result has this name`);
    return result;
  }
  if (before.checksum !== result.checksum) {
    context.output.warn(`${result.name}: the checksum is ${result.checksum}, but the saved one is ${before.checksum}`);
    return { ...result, checksumChanged: true };
  }
  for (let round = 1; round < MOST_ROUNDS && isSlower(result, before); round++) result = run();
  return { ...result, change: result.best / before.best, slower: isSlower(result, before) };
}

/** A benchmark that was not asked for by name is left out if the other build does not have it. */
async function measureBoth(
  context: Context,
  workloads: readonly Workload[],
  areNamed: boolean,
  path: string,
  roms: readonly Rom[],
  flags: Flags,
): Promise<Compared[]> {
  const { input, romModule = [], threshold = USUAL_THRESHOLD } = flags;
  if ([input, ...workloads.map(({ name }) => name)].includes(STANDARD_STREAM))
    refuse('--other-build reads its input many times, so it cannot come from standard input');
  const ours = new OtherBuild(__dirname, 'this build');
  const theirs = new OtherBuild(path);
  const help = await theirs.helpOf('bench');
  const modules = romModule.map((module) => resolve(module));
  const common = [
    'bench',
    '--json',
    ...(input ? ['--input', resolve(input)] : []),
    ...repeated('--rom-module', modules),
  ];
  const sideOf = async (build: OtherBuild, name: string): Promise<Side> => {
    const call = Object.hasOwn(BY_NAME, name)
      ? { args: [name] }
      : await build.callFor(loadReel(context, name, roms, flags), flags);
    return { build, call: { ...call, args: [...common, ...call.args] } };
  };
  const results: Compared[] = [];
  for (const { name } of workloads) {
    if (!areNamed && !help.includes(` ${name} `)) {
      context.output.warn(`${name}: not compared, since the other build does not have it`);
      continue;
    }
    context.output.showProgress(`measuring ${name} in both builds`);
    results.push({
      ...(await benchInPairs(await sideOf(ours, name), await sideOf(theirs, name), threshold / 100)),
      name,
    });
    context.output.showProgress();
  }
  if (results.length === 0) refuse(`${path} has none of these benchmarks`);
  return results;
}

function warningOf({ slower, checksumChanged }: Pick<Compared, 'slower' | 'checksumChanged'>): string {
  if (slower) return 'SLOWER';
  return checksumChanged ? 'CHECKSUM CHANGED' : '';
}

function resultTable(results: readonly Compared[], against: string): string {
  const rows = results.map(({ name, unit, rate, spread, realTime, baseline, change, slower, checksumChanged }) => [
    name,
    siNumber(rate),
    unit,
    `±${(50 * spread).toFixed(1)}%`,
    multiple(rate, realTime),
    multiple(rate, baseline),
    change === undefined ? '' : `${change.toFixed(2)}x`,
    warningOf({ slower, checksumChanged }),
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
        results.some(({ change }) => change) ? `vs ${against}` : '',
      ],
      ...rows,
    ],
    'lrlrrrr',
  );
}

async function bench(context: Context, names: string[], flags: Flags): Promise<void> {
  const roms = await loadRoms(context, flags.romModule);
  const saved = flags.compare === undefined ? [] : context.inputs.parse(flags.compare, parseSaved);
  const workloads =
    names.length > 0
      ? names.flatMap((name) => workloadsNamed(context, name, roms, flags))
      : WORKLOADS.filter(({ name }) => !flags.compare || saved.some((row) => row.name === name));
  if (flags.compare && !workloads.some(({ name }) => saved.some((row) => row.name === name)))
    refuse(`${flags.compare} has no result for any of these benchmarks`);
  const { input } = flags;
  if (input !== undefined && (names.length === 0 || workloads.some((workload) => !workload.input))) {
    const takers = WORKLOADS.filter((workload) => workload.input).map(({ name }) => name);
    refuse(`--input needs the name of a benchmark that takes one: ${takers.join(', ')}`);
  }
  const bytes = input === undefined ? undefined : context.inputs.read(input);
  if (flags.threshold !== undefined && !flags.otherBuild) refuse('--threshold needs --other-build');
  const prepared = ({ name, prepare }: Workload): Prepared => inFile(displayName(input ?? name), () => prepare(bytes));
  const measureHere = (workload: Workload): Compared => {
    const ready = prepared(workload);
    context.output.showProgress(`measuring ${workload.name}`);
    const result = measureAgainst(context, saved, () => measure(workload.name, workload.unit, ready));
    context.output.showProgress();
    return result;
  };
  // Bad input is then this build's own complaint.
  if (flags.otherBuild) for (const workload of workloads) prepared(workload);
  const results = flags.otherBuild
    ? await measureBoth(context, workloads, names.length > 0, flags.otherBuild, roms, flags)
    : workloads.map(measureHere);
  if (flags.json) context.output.printJson({ results });
  else context.output.print(resultTable(results, flags.otherBuild ? 'other' : 'saved'));
  if (results.some(({ slower, checksumChanged }) => slower || checksumChanged)) context.status.note('failed');
}

export function addBench(context: Context, program: Command): void {
  const list = (): string =>
    table(
      WORKLOADS.map(({ name, summary, input }) => ['', name, input ? `${summary}; --input takes ${input}` : summary]),
    );
  addCommand(
    program,
    'bench [names-or-reels...]',
    "time the core loops, a game's alone, or the replay of a reel",
    'bench snipes ray-trace my.reel',
  )
    .addHelpText('before', () => `Benchmarks:\n${list()}\n`)
    .option('--input <file>', 'another workload for the benchmark named')
    .option('--json', 'print the results as JSON')
    .option('--compare <file>', 'hold the results against saved --json output, and fail on a real slowdown')
    .addOption(
      new Option(
        '--other-build <path>',
        'time another keyreel in turn with this one, and fail on a slowdown',
      ).conflicts('compare'),
    )
    .option('--threshold <percent>', `how much slower this build may be (default: ${USUAL_THRESHOLD})`, parsePercent)
    .addOption(romModuleFlag())
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action((names, flags) => bench(context, names, flags));
}
