import { warn } from './output';

const BREATH_MS = 30;
const INTERRUPTED = 130;

function stop(): void {
  warn('keyreel: interrupted');
  process.exit(INTERRUPTED);
}

/** Runs a long loop of short steps so that Ctrl-C ends it between two of them, and never halfway through a file. */
export async function interruptibly<T>(items: Iterable<T>, step: (item: T) => void): Promise<void> {
  let breathedAt: number | undefined;
  for (const item of items) {
    if (breathedAt === undefined) process.on('SIGINT', stop);
    step(item);
    if (breathedAt !== undefined && Date.now() < breathedAt + BREATH_MS) continue;
    await new Promise(setImmediate);
    breathedAt = Date.now();
  }
  process.off('SIGINT', stop);
}
