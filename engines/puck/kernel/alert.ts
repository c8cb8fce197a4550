// How near a ship's nearest enemy is.
import { Alert } from '../codes';
import { Ship } from './ship';
import { firstOf, world } from './world';

const RED_ALERT_RANGE: f64 = 10000;
const YELLOW_ALERT_RANGE: f64 = 14285;

/** Worked out only when asked for, since nothing but the dashboard and self-destruction depends on it. */
export function alertOf(ship: Ship): Alert {
  let closest = YELLOW_ALERT_RANGE;
  for (let slots = world.inUse; slots; slots &= slots - 1) {
    const other = firstOf(slots);
    if (!other.isAlive || !other.isEnemyOf(ship.team, ship.hostile)) continue;
    closest = min(closest, ship.distanceTo(other.x, other.y));
  }
  if (closest < RED_ALERT_RANGE) return Alert.red;
  return closest < YELLOW_ALERT_RANGE ? Alert.yellow : Alert.green;
}
