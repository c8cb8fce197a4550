import { onOneLine } from '../base/text';

/** An exception from a ROM, with the place in the reel that led to it. */
export class Fault extends Error {
  override readonly name = 'Fault';

  constructor(
    reelName: string,
    readonly line: number,
    readonly tick: number,
    cause: unknown,
  ) {
    super(onOneLine(`${reelName}:${line}: tick ${tick}: crashed: ${String(cause)}`), { cause });
  }

  /** The message, then the ROM's own stack. */
  report(): string {
    const stack = this.cause instanceof Error ? (this.cause.stack ?? '') : '';
    return [this.message, ...stack.split('\n').filter((line) => /^\s+at /.test(line))].join('\n');
  }
}
