// Between solutions in LURD notation and reels.
import type { Direction } from '../../engines/move/rules';
import type { Verdict } from '../../engines/move/solution';
import { asValue } from '../../hardware/rig/reel/words';
import { pressLines } from '../../hardware/rig/reel/write';
import type { ProbeValue } from '../../hardware/rig/rom';
import { keyFor } from './key-list';

function* keysOf(lurd: string): Generator<string> {
  for (const letter of lurd) yield keyFor(letter.toLowerCase() as Direction);
}

/** A reel that solves one level and checks its counts. Without a file, the level is a built-in one. */
export function solutionReel(level: number, { lurd, moves, pushes }: Verdict, file?: string): string {
  const header = ['reel 1', 'rom move', ...(file ? [`set levels ${asValue(file)}`] : []), `set level ${level}`];
  const checks = ['expect solved = 1', `expect last.moves = ${moves}`, `expect last.pushes = ${pushes}`];
  return [...header, '', ...pressLines(keysOf(lurd)), ...checks, ''].join('\n');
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
