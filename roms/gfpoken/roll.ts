// The visible ball. A test takes effect at once, so the animation runs on a copy of the grid as it was.
import { advance, launched } from '../../engines/gfpoken/ball';
import type { Ball, Grid, Size } from '../../engines/gfpoken/grid';

/** A ball rolls a square a tick, or faster if it would otherwise take longer than this: about ten seconds. */
export const LONGEST_ROLL = 180;

export interface Roll {
  readonly codes: Uint8Array;
  readonly colour: number;
  readonly stride: number;
  readonly isEaten: boolean;
  ball: Ball;
  stepsLeft: number;
}

export function startRoll(before: Grid, port: number, steps: number, isEaten: boolean, colour: number): Roll {
  const stride = Math.ceil(steps / LONGEST_ROLL);
  return { codes: before.codes, colour, stride, isEaten, ball: launched(before, port), stepsLeft: steps };
}

export function rollOn({ width, height }: Size, roll: Roll): void {
  const grid = { width, height, codes: roll.codes };
  for (let step = 0; step < roll.stride && roll.stepsLeft > 0; step++, roll.stepsLeft--)
    roll.ball = advance(grid, roll.ball);
}
