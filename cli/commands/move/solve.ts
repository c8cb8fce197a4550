import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { levelNumbered, playableBoard } from '../../../engines/move/collection';
import type { Level } from '../../../engines/move/level';
import type { Answer } from '../../../engines/move/solver';
import { inFile } from '../../../hardware/rig/base/input-error';
import { counted, grouped } from '../../../hardware/rig/base/text';
import { pushesText } from '../../../roms/move/solution-reel';
import type { Context } from '../../host/context';
import { displayName } from '../../host/paths';
import { openPool } from '../../host/threads';
import { addCommand, integerFlag, secondsFlag } from '../flags/common';
import { encodingFlag, readCollection, solutionWriter } from './collection';
import { type Task, work } from './solve.worker';

interface Flags {
  readonly level?: number;
  readonly seconds?: number;
  readonly nodes?: number;
  readonly memory: number;
  readonly jobs?: number;
  readonly json?: boolean;
  readonly reel?: string;
  readonly encoding?: string;
}

type Finish = (level: Level, answer: Answer) => void;

const DEFAULT_SECONDS = 60;
const PROGRESS_MS = 100;
/** In megabytes: what Node takes before any search, what each thread adds, and the least that is worth a thread. */
const MEMORY = { process: 72, thread: 32, share: 128, least: 80, usual: 512 } as const;
const GAVE_UP = {
  time: 'out of time (--seconds)',
  nodes: 'out of positions (--nodes)',
  memory: 'out of memory (--memory)',
  size: 'the level is too large to search',
} as const;

function taskFor(level: Level, { seconds, nodes }: Flags, megabytes: number): Task {
  // A budget of positions alone leaves the clock out of it, so that the run can be repeated.
  return { board: playableBoard(level), nodes, megabytes, seconds: seconds ?? (nodes ? undefined : DEFAULT_SECONDS) };
}

function solveHere(context: Context, levels: readonly Level[], flags: Flags, finish: Finish): void {
  let shownAt = performance.now();
  for (const level of levels) {
    const answer = work(taskFor(level, flags, flags.memory - MEMORY.process), (nodes) => {
      if (performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      context.output.showProgress(`level ${level.number}: ${counted(nodes, 'position')} tried`);
    });
    finish(level, answer);
  }
}

async function solveInThreads(
  context: Context,
  levels: readonly Level[],
  flags: Flags,
  threads: number,
  finish: Finish,
): Promise<void> {
  const megabytes = Math.floor((flags.memory - MEMORY.process) / threads) - MEMORY.thread;
  const pool = await openPool('solve', threads);
  const waiting = levels.values();
  const running = new Set<number>();
  let done = 0;
  const show = (): void =>
    context.output.showProgress(
      `${grouped(done)} of ${grouped(levels.length)} done; on level ${[...running].join(', ')}`,
    );
  const takeLevels = async (): Promise<void> => {
    for (const level of waiting) {
      running.add(level.number);
      show();
      finish(level, await pool.run(taskFor(level, flags, megabytes)));
      running.delete(level.number);
      done++;
      show();
    }
  };
  try {
    await Promise.all(Array.from({ length: threads }, takeLevels));
  } finally {
    await pool.destroy();
  }
}

function report(context: Context, level: number, answer: Answer, json?: boolean): void {
  const { result, nodes } = answer;
  context.output.showProgress();
  if (answer.result === 'solved') {
    const { lurd, moves, pushes } = answer.solution;
    const counts = `${counted(moves, 'move')}, ${pushesText(pushes)}`;
    if (json) context.output.printJson({ level, result, lurd, moves, pushes, nodes });
    else context.output.print(`level ${level}: solved, ${counts}\n${lurd}`);
    return;
  }
  const reason = answer.result === 'gave-up' ? GAVE_UP[answer.limit] : undefined;
  if (json) context.output.printJson({ level, result, lurd: null, nodes, reason });
  else context.output.print(`level ${level}: ${reason ? `gave up, ${reason}` : result}`);
}

/** One level that cannot be played is bad input. Among others it is reported, and they are still solved. */
function playable(context: Context, levels: readonly Level[], name: string, json?: boolean): Level[] {
  if (levels.every(({ error }) => error)) inFile(name, () => playableBoard(levels[0]));
  for (const { number, line, error } of levels) {
    if (!error) continue;
    context.output.warn(`${name}:${line}: level ${number} cannot be played: ${error}`);
    if (json)
      context.output.printJson({
        level: number,
        result: 'gave-up',
        lurd: null,
        nodes: 0,
        reason: `the level is invalid: ${error}`,
      });
  }
  return levels.filter(({ error }) => !error);
}

async function solveAll(context: Context, path: string | undefined, flags: Flags): Promise<void> {
  const name = displayName(path ?? 'the built-in levels');
  const collection = readCollection(context, path, flags.encoding);
  const { level: only, jobs = availableParallelism() } = flags;
  const chosen = only === undefined ? collection.levels : [inFile(name, () => levelNumbered(collection, only))];
  const writeReel = flags.reel === undefined ? undefined : solutionWriter(context, flags.reel, chosen.length, path);
  const levels = playable(context, chosen, name, flags.json);
  let solved = 0;
  const finish: Finish = ({ number }, answer) => {
    report(context, number, answer, flags.json);
    if (answer.result !== 'solved') return;
    solved++;
    writeReel?.(number, answer.solution);
  };
  const threads = Math.min(jobs, levels.length, Math.floor((flags.memory - MEMORY.process) / MEMORY.share));
  if (threads > 1) await solveInThreads(context, levels, flags, threads, finish);
  else solveHere(context, levels, flags, finish);
  context.output.showProgress();
  if (!flags.json && chosen.length > 1)
    context.output.print(`${grouped(solved)} of ${counted(chosen.length, 'level')} solved`);
  if (solved < chosen.length) context.status.note('failed');
}

export function addSolve(context: Context, game: Command): void {
  const description = 'find solutions to a collection, or to the built-in one';
  addCommand(game, 'solve [file]', description, 'move solve puzzles.xsb --level 3 --reel level3.reel')
    .option('--level <number>', 'only this level', integerFlag(1))
    .option(
      '--seconds <seconds>',
      `for each level (default: ${DEFAULT_SECONDS}, or no limit with --nodes)`,
      secondsFlag,
    )
    .option('--nodes <count>', 'positions to try for each level; unlike time, it repeats exactly', integerFlag(1))
    .option('--memory <megabytes>', 'for the whole run', integerFlag(MEMORY.least), MEMORY.usual)
    .option('--jobs <count>', 'levels to solve at once (default: one for each core)', integerFlag(1))
    .option('--reel <path>', 'write solutions as reels: into a folder, or one into a .reel file')
    .option('--json', 'print a line of JSON as each level ends')
    .addOption(encodingFlag())
    .action((path, flags) => solveAll(context, path, flags));
}
