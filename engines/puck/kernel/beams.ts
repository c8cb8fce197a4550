// Tractors and pressors at work.
import { Flag, WARP } from '../codes';
import { BEAM, Ship } from './ship';
import { shipAt } from './world';

const BEAM_COST: i32 = 20;
const BEAM_HEAT: i32 = 5;

/** Quirk: a beam is worked out in 32-bit floats. */
function shifted(coordinate: i32, force: f32, mass: i32): i32 {
  return <i32>(<f32>coordinate + force / <f32>mass);
}

/**
 * A beam moves both ships, each by the inverse of its mass, and changes no speed. Neither is in orbit: `startBeam` takes
 * both out, and `enterOrbit` refuses a ship that is held, and drops its own beam.
 */
export function workBeam(ship: Ship): void {
  const target = shipAt(ship.beamTarget);
  const distance = <f32>ship.distanceTo(target.x, target.y);
  const isAble = ship.fuel > BEAM_COST && !ship.has(Flag.enginesHot);
  if (!isAble || !target.isAlive || <f64>distance >= ship.beamRange) {
    ship.clear(BEAM);
    return;
  }
  ship.fuel -= BEAM_COST;
  ship.engineHeat += BEAM_HEAT;
  const pull = <f32>((ship.has(Flag.pressing) ? -WARP : WARP) * ship.beamStrength);
  const forceX = (<f32>(target.x - ship.x) / max<f32>(distance, 1)) * pull;
  const forceY = (<f32>(target.y - ship.y) / max<f32>(distance, 1)) * pull;
  ship.moveTo(shifted(ship.x, forceX, ship.mass), shifted(ship.y, forceY, ship.mass));
  target.moveTo(shifted(target.x, -forceX, target.mass), shifted(target.y, -forceY, target.mass));
}
