// A free shot's speed at each tick. It depends on the rules alone, and not on where the puck is, so all shots share it.
import { SHOT_SPEED, TICKS_A_SECOND } from '../codes';
import { loadPuckStats } from './classes';
import { SHIPS_BYTES } from './columns';
import { throttle } from './drive';
import { decayedSpeed, MOST_SHOT_TICKS } from './flight';
import { maskOf } from './lanes';
import { Quad, Ship } from './ship';

/** A stretch of ticks between two of the referee's calls. `speed` is `UNEVEN` if it changes within it. */
@unmanaged
export class Leg {
  start: i32 = 0;
  ticks: i32 = 0;
  speed: i32 = 0;
}

export const UNEVEN: i32 = -1;
/** A leg with a bounce in it is walked tick by tick, so long legs are cut short. */
const LONGEST_LEG: i32 = 20;

const SPEEDS: usize = memory.data(MOST_SHOT_TICKS);
const LEGS: usize = memory.data(MOST_SHOT_TICKS * offsetof<Leg>());
const model: Ship = changetype<Ship>(memory.data(<i32>SHIPS_BYTES, 16));

export let legs: i32 = 0;
export let ticksACall: i32 = 0;
export let ticksToRest: i32 = 0;

export function speedAt(tick: i32): i32 {
  return load<u8>(SPEEDS + tick);
}

export function legAt(index: i32): Leg {
  return changetype<Leg>(LEGS + index * offsetof<Leg>());
}

function addCall(speed: i32): void {
  const isMoreOfSame = legs > 0 && legAt(legs - 1).speed === speed && legAt(legs - 1).ticks < LONGEST_LEG;
  if (!isMoreOfSame) {
    const leg = legAt(legs++);
    leg.start = ticksToRest;
    leg.ticks = 0;
    leg.speed = speed;
  }
  legAt(legs - 1).ticks += ticksACall;
  ticksToRest += ticksACall;
}

/** Runs a puck through the match's own throttle and decay. */
export function planFlight(persec: i32): void {
  if (ticksACall * persec === TICKS_A_SECOND) return;
  ticksACall = TICKS_A_SECOND / persec;
  legs = ticksToRest = 0;
  loadPuckStats(model);
  model.fillUp();
  model.speed = model.wantSpeed = SHOT_SPEED;
  for (let call = 1; model.wantSpeed > 0; call++) {
    let isEven = true;
    for (let tick = ticksToRest; tick < ticksToRest + ticksACall; tick++) {
      throttle(changetype<Quad>(model), maskOf(1, 0));
      store<u8>(SPEEDS + tick, model.speed);
      isEven = isEven && model.speed === speedAt(ticksToRest);
    }
    addCall(isEven ? model.speed : UNEVEN);
    model.speed = model.wantSpeed = decayedSpeed(call, persec);
  }
}
