// The process's own standard output and standard error.
import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';

export interface Stream {
  readonly isTerminal: boolean;
  /** Its reader has seen enough, as `head` does. The command still runs to its end, and to its true status. */
  readonly isClosed: boolean;
  write(content: string | Uint8Array): void;
}

export const STDOUT = 1;
export const STDERR = 2;
const RETRY_MS = 2;

export class StandardStream implements Stream {
  readonly isTerminal: boolean;
  isClosed = false;

  constructor(private readonly descriptor: typeof STDOUT | typeof STDERR) {
    this.isTerminal = isatty(descriptor);
  }

  /** Blocks until all is written, so that a slow reader holds a long run back and memory stays flat. */
  write(content: string | Uint8Array): void {
    const { descriptor } = this;
    // Only Node's own streams can give a Windows console more than ASCII.
    if (this.isTerminal) {
      (descriptor === STDOUT ? process.stdout : process.stderr).write(content);
      return;
    }
    let bytes = typeof content === 'string' ? Buffer.from(content) : content;
    while (bytes.length > 0 && !this.isClosed) {
      try {
        bytes = bytes.subarray(writeSync(descriptor, bytes));
      } catch (error) {
        const { code = '' } = error as NodeJS.ErrnoException;
        if (code === 'EAGAIN') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
        else if (descriptor === STDERR || ['EPIPE', 'ECONNRESET', 'EOF'].includes(code)) this.isClosed = true;
        else throw error;
      }
    }
  }
}
