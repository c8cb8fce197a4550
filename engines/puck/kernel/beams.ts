// Tractors and pressors at work.
import { Flag, WARP } from '../codes';
import { floatsOf, toFloats, truncated } from './lanes';
import { BEAM, Ship } from './ship';
import { shipAt } from './world';

const BEAM_COST: i32 = 20;
const BEAM_HEAT: i32 = 5;
const LEAST_DISTANCE: v128 = floatsOf(1);

/** Quirk: this is worked out in 32-bit floats. The lanes are the ship's x and y, and then the target's. */
function pull(ship: Ship, target: Ship, distance: f32): void {
  const places = i32x4(ship.x, ship.y, target.x, target.y);
  const offsets = toFloats(i32x4.sub(i64x2.shuffle(places, places, 1, 0), places));
  const strength = f32x4.splat(<f32>((ship.has(Flag.pressing) ? -WARP : WARP) * ship.beamStrength));
  const forces = f32x4.mul(f32x4.div(offsets, f32x4.pmax(f32x4.splat(distance), LEAST_DISTANCE)), strength);
  const masses = toFloats(i64x2.shuffle(i32x4.splat(ship.mass), i32x4.splat(target.mass), 0, 2));
  const shifted = truncated(f32x4.add(toFloats(places), f32x4.div(forces, masses)));
  ship.moveTo(i32x4.extract_lane(shifted, 0), i32x4.extract_lane(shifted, 1));
  target.moveTo(i32x4.extract_lane(shifted, 2), i32x4.extract_lane(shifted, 3));
}

/**
 * A beam moves both ships, each by the inverse of its mass, and changes no speed. Neither is in orbit: `startBeam` takes
 * both out, and `enterOrbit` refuses a ship that is held, and drops its own beam.
 */
export function workBeam(ship: Ship): void {
  const target = shipAt(ship.beamTarget);
  const distance = <f32>ship.distanceTo(target.x, target.y);
  if (<f64>distance >= ship.beamRange || ship.fuel <= BEAM_COST || ship.has(Flag.enginesHot) || !target.isAlive) {
    ship.clear(BEAM);
    return;
  }
  ship.fuel -= BEAM_COST;
  ship.engineHeat += BEAM_HEAT;
  pull(ship, target, distance);
}
