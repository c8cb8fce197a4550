// A quick proof that two grids are equivalent, however many states they have. It follows every path that a ball could
// ever take, and checks that the two grids act alike on each square of it.
import { cellAhead, launched } from './ball';
import { allPorts, type Ball, cellAt, type Grid, HEADINGS, isOnBoard, pointOf, rolled } from './grid';
import { FLOOR, isChanger, isMover, kindOf, phasesOf, SINK } from './pieces';
import { turned } from './tracer';

/** Every code that each square might ever hold. A mover might go anywhere that floor and other movers lead to. */
function possibleCodes(grid: Grid): Set<number>[] {
  const { codes } = grid;
  const possible = Array.from(codes, (code) => new Set(isChanger(code) ? phasesOf(kindOf(code)) : [code]));
  const movers = [...codes.entries()].filter(([, code]) => isMover(code));
  for (const [cell, mover] of movers) {
    possible[cell].add(FLOOR);
    for (const heading of HEADINGS) {
      const ahead = cellAhead(grid, { ...pointOf(grid, cell), heading });
      if (ahead === undefined || possible[ahead].has(mover)) continue;
      if (codes[ahead] !== FLOOR && !isMover(codes[ahead])) continue;
      possible[ahead].add(mover);
      movers.push([ahead, mover]);
    }
  }
  return possible;
}

/** Whether two pieces do the same to this ball, now and for ever. */
function actAlike(code: number, other: number, heading: number): boolean {
  const isFixed = (piece: number): boolean => piece !== SINK && !isChanger(piece) && !isMover(piece);
  return code === other || (isFixed(code) && isFixed(other) && turned(code, heading) === turned(other, heading));
}

/** True is a proof, under exact loop detection. False proves nothing. */
export function isProvablyEquivalent(some: Grid, other: Grid): boolean {
  const possible = possibleCodes(some);
  const blocksAlike = (cell: number): boolean => {
    const code = some.codes[cell];
    const otherCode = other.codes[cell];
    return code === otherCode || [code, otherCode].every((piece) => piece !== FLOOR && !isMover(piece));
  };
  const visited = new Set<number>();
  const balls: Ball[] = allPorts(some).map((port) => launched(some, port));
  for (const ball of balls) {
    const cell = cellAt(some, ball);
    const visit = HEADINGS.length * cell + ball.heading;
    if (!isOnBoard(some, ball) || visited.has(visit)) continue;
    visited.add(visit);
    if (!actAlike(some.codes[cell], other.codes[cell], ball.heading)) return false;
    for (const code of possible[cell]) {
      const ahead = isMover(code) ? cellAhead(some, ball) : undefined;
      if (ahead !== undefined && !blocksAlike(ahead)) return false;
      if (code !== SINK) balls.push(rolled(ball, turned(code, ball.heading)));
    }
  }
  return true;
}
