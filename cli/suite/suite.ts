// Runs many reels. The results, and their order, are the same however many threads share the work.

import { availableParallelism } from 'node:os';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { Scratch } from '../host/scratch';
import { openPool } from '../host/threads';
import { modulesOf } from '../reels/rom-modules';
import type { CoverageSums } from '../reports/coverage';
import type { ReelResult } from '../reports/result';
import { type Examination, examineTask, type Task } from './examine';
import type { Chunk } from './examine.worker';

export interface SuiteSettings {
  readonly examination: Examination;
  readonly romModules?: readonly string[];
  /** Without it, threads are started only if the work left would repay them. */
  readonly jobs?: number;
  readonly bail?: boolean;
  /** Whether this process has run the suite before. Any modules must then be loaded afresh, as only a new thread does. */
  readonly isRepeat?: boolean;
  /** Takes each result's coverage, as it comes. */
  readonly coverage?: CoverageSums;
  /** Gives what to keep of each result, as it comes. */
  keep?(result: ReelResult): ReelResult;
}

/** How long the suite runs alone to learn its pace, and how much must then be left. Threads start cold. */
const TRIAL_MS = 400;
const WORTH_THREADS_MS = 3000;
const CHUNKS_A_THREAD = 16;
const LARGEST_CHUNK = 50;
/** Results wait for those before them, so a thread may get only this far ahead. */
const CHUNKS_AHEAD = 16;
/** A run keeps little, so a larger young generation would only hold garbage. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };
const PROGRESS_MS = 100;

async function* inThreads(
  tasks: readonly Task[],
  threads: number,
  { examination, romModules }: SuiteSettings,
  hasModules: boolean,
): AsyncGenerator<ReelResult> {
  const size = Math.min(LARGEST_CHUNK, Math.ceil(tasks.length / (threads * CHUNKS_A_THREAD)));
  const scratch = hasModules ? new Scratch() : undefined;
  const pool = await openPool('examine', Math.min(threads, tasks.length), {
    env: scratch?.env,
    resourceLimits: LIMITS,
  });
  const chunks: Promise<ReelResult[]>[] = [];
  try {
    for (let at = 0; at < tasks.length || chunks.length > 0; ) {
      for (; at < tasks.length && chunks.length < threads * CHUNKS_AHEAD; at += size) {
        const chunk = pool.run({ tasks: tasks.slice(at, at + size), examination, romModules } satisfies Chunk);
        // After a bail nobody waits for the rest, and ending the pool rejects them.
        chunk.catch(() => {});
        chunks.push(chunk);
      }
      yield* await (chunks.shift() as Promise<ReelResult[]>);
    }
  } finally {
    pool.cancelPendingTasks();
    await pool.destroy();
    await scratch?.close();
  }
}

async function* results(
  context: Context,
  tasks: readonly Task[],
  roms: readonly Rom[],
  settings: SuiteSettings,
): AsyncGenerator<ReelResult> {
  const threads = settings.jobs ?? availableParallelism();
  const hasModules = modulesOf(context, roms).length > 0;
  // A thread has no standard input.
  const lastOnInput = tasks.findLastIndex(({ path }) => path === STANDARD_STREAM);
  const began = performance.now();
  for (let done = 0; done < tasks.length; done++) {
    const elapsed = performance.now() - began;
    const left = tasks.length - done;
    const pays = settings.jobs !== undefined || (elapsed > TRIAL_MS && (elapsed / done) * left > WORTH_THREADS_MS);
    if (((settings.isRepeat && hasModules) || (threads > 1 && left > 1 && pays)) && done > lastOnInput)
      return yield* inThreads(tasks.slice(done), threads, settings, hasModules);
    yield examineTask(context, tasks[done], roms, settings.examination);
  }
}

export async function runSuite(
  context: Context,
  tasks: readonly Task[],
  roms: readonly Rom[],
  settings: SuiteSettings,
): Promise<ReelResult[]> {
  const all: ReelResult[] = [];
  let shownAt = 0;
  for await (const { coverage = [], ...result } of results(context, tasks, roms, settings)) {
    for (const program of coverage) settings.coverage?.add(program);
    all.push(settings.keep?.(result) ?? result);
    if (settings.bail && result.status !== 'passed') break;
    if (performance.now() < shownAt + PROGRESS_MS) continue;
    shownAt = performance.now();
    context.output.showProgress(`${all.length}/${tasks.length} ${result.name}`);
  }
  context.output.showProgress();
  return all;
}
