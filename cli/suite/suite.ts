// Runs many reels. The results, and their order, are the same however many threads share the work.

import { availableParallelism } from 'node:os';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { Context } from '../host/context';
import { Scratch } from '../host/scratch';
import { openPool } from '../host/threads';
import { modulesOf } from '../reels/rom-modules';
import type { ReelResult } from '../reports/result';
import { type Examination, examine } from './examine';
import type { Chunk } from './examine.worker';

export interface SuiteSettings {
  readonly examination: Examination;
  readonly romModules?: readonly string[];
  /** Without it, threads are started only if the work left would repay them. */
  readonly jobs?: number;
  readonly bail?: boolean;
  /** Whether this process has run the suite before. Any modules must then be loaded afresh, as only a new thread does. */
  readonly isRepeat?: boolean;
}

/** How long the suite runs alone to learn its pace, and how much must then be left. Threads start cold. */
const TRIAL_MS = 400;
const WORTH_THREADS_MS = 3000;
const CHUNKS_A_THREAD = 16;
const LARGEST_CHUNK = 100;
const PROGRESS_MS = 100;

async function* inThreads(
  paths: readonly string[],
  threads: number,
  { examination, romModules }: SuiteSettings,
  hasModules: boolean,
): AsyncGenerator<ReelResult> {
  const size = Math.min(LARGEST_CHUNK, Math.ceil(paths.length / (threads * CHUNKS_A_THREAD)));
  const scratch = hasModules ? new Scratch() : undefined;
  const pool = await openPool('examine', Math.min(threads, paths.length), scratch?.env);
  const chunks: Promise<ReelResult[]>[] = [];
  for (let at = 0; at < paths.length; at += size) {
    chunks.push(pool.run({ paths: paths.slice(at, at + size), examination, romModules } satisfies Chunk));
  }
  // After a bail nobody waits for the rest, and ending the pool rejects them.
  for (const chunk of chunks) chunk.catch(() => {});
  try {
    for (const chunk of chunks) yield* await chunk;
  } finally {
    pool.cancelPendingTasks();
    await pool.destroy();
    await scratch?.close();
  }
}

async function* results(
  context: Context,
  paths: readonly string[],
  roms: readonly Rom[],
  settings: SuiteSettings,
): AsyncGenerator<ReelResult> {
  const threads = settings.jobs ?? availableParallelism();
  const hasModules = modulesOf(context, roms).length > 0;
  const began = performance.now();
  for (let done = 0; done < paths.length; done++) {
    const elapsed = performance.now() - began;
    const left = paths.length - done;
    const pays = settings.jobs !== undefined || (elapsed > TRIAL_MS && (elapsed / done) * left > WORTH_THREADS_MS);
    // A thread has no standard input.
    if (((settings.isRepeat && hasModules) || (threads > 1 && left > 1 && pays)) && !paths.includes('-', done))
      return yield* inThreads(paths.slice(done), threads, settings, hasModules);
    yield examine(context, paths[done], roms, settings.examination);
  }
}

export async function runSuite(
  context: Context,
  paths: readonly string[],
  roms: readonly Rom[],
  settings: SuiteSettings,
): Promise<ReelResult[]> {
  const all: ReelResult[] = [];
  let shownAt = 0;
  for await (const result of results(context, paths, roms, settings)) {
    all.push(result);
    if (settings.bail && result.status !== 'passed') break;
    if (performance.now() < shownAt + PROGRESS_MS) continue;
    shownAt = performance.now();
    context.output.showProgress(`${all.length}/${paths.length} ${result.name}`);
  }
  context.output.showProgress();
  return all;
}
