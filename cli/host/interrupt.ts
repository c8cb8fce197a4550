import { statusOf } from './status';
import { STDERR, StandardStream } from './streams';

const SIGNAL_CHECK_MS = 30;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function stop(signal: NodeJS.Signals): void {
  new StandardStream(STDERR).write('keyreel: interrupted\n');
  process.exit(statusOf(signal));
}

/** Has `tidy` called if a signal or an error ends the process. Gives the function that calls that off. */
export function beforeExit(tidy: () => void): () => void {
  // The latest goes first, so that a child is ended before its folder is removed.
  process.prependListener('exit', tidy);
  for (const signal of SIGNALS) process.on(signal, stop);
  return () => {
    process.off('exit', tidy);
    for (const signal of SIGNALS) process.off(signal, stop);
  };
}

/** Two turns of the event loop, since one may not pass the point at which signals are heard. */
async function letSignalsIn(): Promise<void> {
  for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
}

/** Runs a loop of short steps so that a signal ends it between two of them, and never halfway through a file. */
export async function interruptibly<T>(items: Iterable<T>, step: (item: T) => void): Promise<void> {
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    let checkedAt = Date.now();
    for (const item of items) {
      step(item);
      if (Date.now() < checkedAt + SIGNAL_CHECK_MS) continue;
      await letSignalsIn();
      checkedAt = Date.now();
    }
    await letSignalsIn();
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
