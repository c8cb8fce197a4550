import { onOneLine } from '../base/text';
import { type Origin, placeOf } from '../reel/origin';
import type { Session } from './session';

/** An exception from a ROM, with the place in the reel that led to it. */
export class Fault extends Error {
  override readonly name = 'Fault';

  /** The message without its place. */
  readonly summary: string;

  /** `session` is as the exception left it. There is none if the ROM did not boot. */
  constructor(
    reelName: string,
    readonly origin: Origin,
    readonly tick: number,
    cause: unknown,
    readonly session?: Session,
  ) {
    const summary = onOneLine(`crashed: ${String(cause)}`);
    super(`${placeOf(reelName, origin)}: tick ${tick}: ${summary}`, { cause });
    this.summary = summary;
  }

  /** The message, then the ROM's own stack. */
  report(): string {
    const stack = this.cause instanceof Error ? (this.cause.stack ?? '') : '';
    return [this.message, ...stack.split('\n').filter((line) => /^\s+at /.test(line))].join('\n');
  }
}
