import { InputError } from './input-error';
import { onOneLine } from './text';

/** A user's program has asked for something that its machine does not do. It ends the run as bad input does. */
export class Refusal extends InputError {
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && 'isRefusal' in value;
  }

  readonly isRefusal = true;
}

/** An exception from a ROM, with the place in the reel that led to it. */
export class Crash extends Error {
  override readonly name = 'Crash';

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
