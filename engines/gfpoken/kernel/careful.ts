// The careful tracer: cell by cell, with the whole loop rule and a search for endless balls. It takes the few balls
// that the quick one gives up on.
import {
  detect,
  ENDLESS,
  grid,
  headingIn,
  height,
  isOnBoard,
  LOOPED,
  MAX_CELLS,
  portAt,
  portX,
  portY,
  resultOf,
  SUNK,
  width,
} from './board';
import { FIRST_MOVER, FLOOR, nextOf, SINK, stepX, stepY, turned, turnsOf } from './pieces';
import { clearSeen, flipPhase, startSeen, wasSeen } from './seen';

/** A ball that is still rolling after this many steps counts as endless. */
const STEP_LIMIT: u32 = 1 << 20;

/** A ball with its own copy of the grid, which follows these fields in memory. */
@unmanaged
class Roll {
  x: i32 = 0;
  y: i32 = 0;
  heading: u32 = 0;
}

const ROLL_FIELDS: usize = 12;
const HARE = memory.data(<i32>ROLL_FIELDS + MAX_CELLS, 16);
const TORTOISE = memory.data(<i32>ROLL_FIELDS + MAX_CELLS, 16);

function cellAt(roll: Roll, x: i32, y: i32): usize {
  return changetype<usize>(roll) + ROLL_FIELDS + y * width + x;
}

function launch(address: usize, port: i32): Roll {
  const roll = changetype<Roll>(address);
  roll.heading = headingIn(port);
  roll.x = portX(port) + stepX(roll.heading);
  roll.y = portY(port) + stepY(roll.heading);
  memory.copy(address + ROLL_FIELDS, grid, width * height);
  return roll;
}

function advance(roll: Roll): void {
  const cell = cellAt(roll, roll.x, roll.y);
  const code: u32 = load<u8>(cell);
  const aheadX = roll.x + stepX(roll.heading);
  const aheadY = roll.y + stepY(roll.heading);
  if (code >= FIRST_MOVER && isOnBoard(aheadX, aheadY) && <u32>load<u8>(cellAt(roll, aheadX, aheadY)) === FLOOR) {
    store<u8>(cellAt(roll, aheadX, aheadY), code);
    store<u8>(cell, FLOOR);
  } else store<u8>(cell, nextOf(code));
  roll.heading = turned(turnsOf(code), roll.heading);
  roll.x += stepX(roll.heading);
  roll.y += stepY(roll.heading);
}

function haveMet(): bool {
  return load<u64>(HARE) === load<u64>(TORTOISE) && memory.compare(HARE, TORTOISE, ROLL_FIELDS + width * height) === 0;
}

function finish(exit: u32, steps: u32): u32 {
  memory.copy(grid, HARE + ROLL_FIELDS, width * height);
  clearSeen();
  return resultOf(exit, steps);
}

/** Rolls again, one cycle apart, to stop the ball where it first repeats. */
function finishAtFirstRepeat(port: i32, cycle: u32): u32 {
  const hare = launch(HARE, port);
  const tortoise = launch(TORTOISE, port);
  let steps: u32 = 0;
  for (; steps < cycle; steps++) advance(hare);
  for (; !haveMet(); steps++) {
    advance(hare);
    advance(tortoise);
  }
  return finish(ENDLESS, steps);
}

/** Cycles are found by Brent's method: the tortoise waits at each power of two for the hare to come round. */
export function traceCarefully(port: i32): u32 {
  const hare = launch(HARE, port);
  launch(TORTOISE, port);
  if (detect) startSeen();
  let lap: u32 = 0;
  let lapLimit: u32 = 1;
  let lapIsWatched = false;
  for (let steps: u32 = 1; steps <= STEP_LIMIT; steps++) {
    const code: u32 = load<u8>(cellAt(hare, hare.x, hare.y));
    if (code === SINK) return finish(SUNK, steps);
    // Quirk: the loop rule does not watch movers, so a cycle among them alone is endless even with it on.
    if (detect && code !== FLOOR && code < FIRST_MOVER) {
      if (wasSeen(hare.y * width + hare.x, hare.heading)) return finish(LOOPED, steps);
      flipPhase(hare.y * width + hare.x, code);
      lapIsWatched = true;
    }
    advance(hare);
    if (!isOnBoard(hare.x, hare.y)) return finish(portAt(hare.x, hare.y), steps);
    lap++;
    if (!lapIsWatched && haveMet()) return finishAtFirstRepeat(port, lap);
    if (lap === lapLimit) {
      memory.copy(TORTOISE, HARE, ROLL_FIELDS + width * height);
      lapLimit *= 2;
      lap = 0;
      lapIsWatched = false;
    }
  }
  return finish(ENDLESS, STEP_LIMIT);
}
