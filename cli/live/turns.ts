import type { Program } from '../../hardware/rig/rom';
import type { InputQueue } from './input-queue';

/**
 * Runs the ticks that are due. A game of turns stands still while it is idle, so that its reel has no pauses in it, and
 * takes waiting input at once.
 */
export function runDue(due: number, program: Program, queue: InputQueue, tick: () => void): void {
  for (let left = due; program.idle?.() ? !queue.isEmpty : left > 0; left--) tick();
}
