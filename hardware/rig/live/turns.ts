import type { Program } from '../contract/rom';
import type { Session } from '../run/session';
import type { PlayerAids } from './aids';
import type { InputQueue } from './input-queue';

const COUNTDOWN_SPEED = 12;

/** The ticks that are due to a player who has no peer to keep time with. */
export function paced(due: number, program: Program, aids: PlayerAids): number {
  return aids.isCountingDown?.(program) ? due * COUNTDOWN_SPEED : due;
}

/**
 * Runs the ticks that are due. A game of turns stands still while it is idle, so that its reel has no pauses in it, and
 * takes waiting input at once.
 */
export function runDue(due: number, program: Program, queue: InputQueue, tick: () => void): void {
  for (let left = due; program.idle?.() ? !queue.isEmpty : left > 0; left--) tick();
}

/**
 * Presses the keys that a hint gives, as one turn, and returns its message. Input that still waits would make it out of
 * date. `beginTurn` says whether keys may be pressed.
 */
export function followHint(
  { rom, program }: Pick<Session, 'rom' | 'program'>,
  queue: InputQueue,
  beginTurn: (label: string) => boolean,
): string {
  if (!rom.hint || !queue.isEmpty) return '';
  const { message, keys = [] } = rom.hint(program);
  if (keys.length > 0 && beginTurn('hint')) for (const key of keys) queue.tap([key]);
  return message;
}
