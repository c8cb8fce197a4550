// Between solutions in LURD notation and reels.

import type { Direction } from '../../engines/move/rules';
import type { Verdict } from '../../engines/move/solution';
import { grouped } from '../../hardware/rig/base/text';
import type { ProbeValue } from '../../hardware/rig/contract/rom';
import { dataLine } from '../../hardware/rig/record/recorder';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import { asValue } from '../../hardware/rig/reel/words';
import { eachPressLine } from '../../hardware/rig/reel/write';
import { keyFor } from './key-list';

function* keysOf(lurd: string): Generator<string> {
  for (const letter of lurd) yield keyFor(letter.toLowerCase() as Direction);
}

export function pushesText(pushes: number): string {
  return `${grouped(pushes)} push${pushes === 1 ? '' : 'es'}`;
}

/**
 * The lines of a reel that solves one level and checks its counts. Without a file, the level is a built-in one. A file
 * whose bytes are given is carried.
 */
export function* solutionLines(
  level: number,
  { lurd, moves, pushes }: Verdict,
  file?: string,
  bytes?: Uint8Array,
): Generator<string> {
  yield `${VERSION_LINE}\nrom move\n${file ? `set levels ${asValue(file)}\n` : ''}set level ${level}\n`;
  yield file && bytes ? `${dataLine(file, bytes)}\n\n` : '\n';
  for (const line of eachPressLine(keysOf(lurd))) yield `${line}\n`;
  yield `expect solved = 1\nexpect last.moves = ${moves}\nexpect last.pushes = ${pushes}\n`;
}

/** Follows a run's events, and keeps the moves that count: none that was blocked or taken back. */
export class MoveLog {
  readonly attempts: { level: number; lurd: string; solved: boolean }[] = [];
  private saved = '';

  hear(event: string, [argument]: readonly ProbeValue[]): void {
    const attempt = this.attempts.at(-1);
    if (event === 'start' && (!attempt || attempt.solved || attempt.level !== argument)) {
      this.attempts.push({ level: Number(argument), lurd: '', solved: false });
      this.saved = '';
      return;
    }
    if (!attempt) return;
    if (event === 'moved') attempt.lurd += argument;
    else if (event === 'pushed') attempt.lurd += String(argument).toUpperCase();
    else if (event === 'solved') attempt.solved = true;
    else if (event === 'save') this.saved = attempt.lurd;
    else if (event === 'restart') this.saved = '';
    if (event === 'start' || event === 'restore' || event === 'restart') attempt.lurd = this.saved;
  }
}
