// The engine passes over an order that it cannot carry out. A player at a real client expects to be told why.
import { Flag, Status, TORPEDOES_A_SHIP } from '../../../engines/puck/codes';
import type { Ship } from '../../../engines/puck/records';

const FASTEST_INTO_ORBIT = 2;
const ALL_TORPEDO_TUBES: number = (1 << TORPEDOES_A_SHIP) - 1;

function whyUnableToFire(ship: Ship, cost: number): string | undefined {
  if (ship.flags & Flag.weaponsHot) return 'The weapons are too hot to fire.';
  if (ship.flags & Flag.repairing) return 'You cannot fire during repairs.';
  if (ship.cloakPhase > 0) return 'You cannot fire while cloaked.';
  return ship.fuel < cost ? 'There is not enough fuel to fire.' : undefined;
}

/** Why a weapon will not fire in the next tick, if it will not. */
export function weaponRefusal(command: string, ship: Ship): string | undefined {
  if (ship.status !== Status.alive) return undefined;
  if (command === 'phaser') return whyUnableToFire(ship, ship.phaserCost);
  if (command === 'torp') {
    const isEmpty = (ship.tubes & ALL_TORPEDO_TUBES) === ALL_TORPEDO_TUBES;
    return isEmpty ? 'All of your torpedoes are in flight.' : whyUnableToFire(ship, ship.torpedoCost);
  }
  if (command !== 'plasma') return undefined;
  if (!ship.hasPlasma) return 'This ship has no plasma: refit after two kills, into a class that carries it.';
  return ship.tubes >> TORPEDOES_A_SHIP ? 'Only one plasma can be in flight.' : whyUnableToFire(ship, ship.plasmaCost);
}

/** Call after the tick in which the ship asked to orbit. */
export function orbitRefusal(ship: Ship): string | undefined {
  if (ship.status !== Status.alive || ship.flags & Flag.orbiting) return undefined;
  if (ship.speed > FASTEST_INTO_ORBIT) return `Too fast to orbit: slow down to warp ${FASTEST_INTO_ORBIT}.`;
  return 'You cannot orbit: no planet is in range, or a beam holds you.';
}
