import { statusOf } from './status';
import { STDERR, StandardStream } from './streams';

const SIGNAL_CHECK_MS = 30;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

let hasThreads = false;
process.once('worker', () => {
  hasThreads = true;
});

function stop(signal: NodeJS.Signals): void {
  new StandardStream(STDERR).write('keyreel: interrupted\n');
  // Node 24 aborts if it exits while a thread is parsing a module. So once all is tidy, the signal itself ends us.
  if (hasThreads) process.on('exit', () => process.removeAllListeners(signal).kill(process.pid, signal));
  process.exit(statusOf(signal));
}

/** Two turns of the event loop, since one may not pass the point at which signals are heard. */
async function letSignalsIn(): Promise<void> {
  for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
}

/** Has a signal wait for the event loop, and not end the process at once. Gives the function that calls that off. */
function deferSignals(): () => Promise<void> {
  for (const signal of SIGNALS) process.on(signal, stop);
  return async () => {
    // One that is still waiting would go with its listener.
    await letSignalsIn();
    for (const signal of SIGNALS) process.off(signal, stop);
  };
}

/** Has `tidy` called if a signal or an error ends the process. Gives the function that calls that off. */
export function beforeExit(tidy: () => void): () => Promise<void> {
  // The latest goes first, so that a child is ended before its folder is removed.
  process.prependListener('exit', tidy);
  const callOff = deferSignals();
  return () => {
    process.off('exit', tidy);
    return callOff();
  };
}

/** Runs a loop of short steps so that a signal ends it between two of them, and never halfway through a file. */
export async function interruptibly<T>(items: Iterable<T>, step: (item: T) => void): Promise<void> {
  const callOff = deferSignals();
  try {
    let checkedAt = Date.now();
    for (const item of items) {
      step(item);
      if (Date.now() < checkedAt + SIGNAL_CHECK_MS) continue;
      await letSignalsIn();
      checkedAt = Date.now();
    }
  } finally {
    await callOff();
  }
}
