// One step of a ball, for whatever needs its path and not only its exit.
import { type Ball, ballAtPort, cellAt, type Grid, isOnBoard, rolled, type Size } from './grid';
import { FLOOR, isMover, nextOf } from './pieces';
import { turned } from './tracer';

/** A ball on its first square. */
export function launched(size: Size, port: number): Ball {
  const ball = ballAtPort(size, port);
  return rolled(ball, ball.heading);
}

/** The square into which this ball would push a mover, if that is on the board. */
export function cellAhead(size: Size, ball: Ball): number | undefined {
  const ahead = rolled(ball, ball.heading);
  return isOnBoard(size, ahead) ? cellAt(size, ahead) : undefined;
}

/** Lets the piece under the ball act, which changes the grid, and gives the ball a square further on. */
export function advance(grid: Grid, ball: Ball): Ball {
  const { codes } = grid;
  const cell = cellAt(grid, ball);
  const code = codes[cell];
  const ahead = isMover(code) ? cellAhead(grid, ball) : undefined;
  if (ahead !== undefined && codes[ahead] === FLOOR) {
    codes[ahead] = code;
    codes[cell] = FLOOR;
  } else codes[cell] = nextOf(code);
  return rolled(ball, turned(code, ball.heading));
}
