// All that a server tells its clients about one tick, as plain data in the protocol's own numbers.

import { FIRST_PLASMA, Flag, type Flight, NOBODY, Team, TORPEDOES_A_SHIP } from '../../../engines/puck/codes';
import { PLANET_NAMES } from '../../../engines/puck/planet-names';
import { type Planet, picked, type Ship } from '../../../engines/puck/records';
import type { Message } from '../../../hardware/netrek/messages';
import type { PhaserReport, PuckView } from '../screen/puck-view';
import { phaserReport } from '../screen/puck-view';

// biome-ignore format: related fields share a line
const SHIP_FIELDS = [
  'slot', 'status', 'team', 'kind', 'x', 'y', 'dir', 'speed',
  'fuel', 'shield', 'damage', 'engineHeat', 'weaponHeat', 'kills', 'cause', 'killer',
] as const;
const ROBOT = 0x80;
const SELF_DESTRUCTING = 0x400;
export const ALL_TEAMS = 0xf;

/** `kills` is in hundredths. `killer` is a slot, or a planet if that is the `cause`, or -1. */
export interface ShipReport extends Pick<Ship, (typeof SHIP_FIELDS)[number]> {
  readonly name: string;
  /** With the bits for robots, self-destruction and the alert. */
  readonly flags: number;
  /** The mask of the teams that it is hostile to. */
  readonly war: number;
  /** A slot, or -1. */
  readonly beamTarget: number;
}

export interface ProjectileReport {
  /** Slot * 8 + tube for a torpedo, and the slot for a plasma. */
  readonly index: number;
  readonly owner: number;
  readonly status: Flight;
  readonly x: number;
  readonly y: number;
  readonly dir: number;
  readonly war: number;
}

/** Only what is in use is listed: whatever has gone from a list since the last tick is now free. */
export interface ServerView {
  readonly tick: number;
  readonly ships: readonly ShipReport[];
  readonly torpedoes: readonly ProjectileReport[];
  readonly plasmas: readonly ProjectileReport[];
  readonly phasers: readonly PhaserReport[];
  readonly planets: readonly (Planet & { readonly name: string })[];
  readonly messages: readonly Message[];
}

function warOf({ team, hostile }: Pick<Ship, 'team' | 'hostile'>): number {
  return hostile ? ALL_TEAMS & ~team : 0;
}

function shipReport({ match, machine }: PuckView, ship: Ship): ShipReport {
  const extras = (ship.team === Team.independent ? ROBOT : 0) | (ship.quitTimer > 0 ? SELF_DESTRUCTING : 0);
  return {
    ...picked(ship, SHIP_FIELDS),
    name: machine.slots.occupant(ship.slot)?.name ?? '',
    flags: ship.flags | extras | match.alertAt(ship.slot),
    war: warOf(ship),
    beamTarget: ship.flags & Flag.beamOn ? ship.beamTarget : NOBODY,
  };
}

export function serverView(program: PuckView): ServerView {
  const { match, machine } = program;
  const ships = match.shipsInUse();
  const inUse = match.projectilesInUse();
  const projectile = (number: number, index: number, owner: number): ProjectileReport => {
    const found = match.projectiles[number];
    return { index, owner, ...picked(found, ['status', 'x', 'y', 'dir']), war: warOf(found) };
  };
  return {
    tick: machine.state.tick,
    ships: ships.map((ship) => shipReport(program, ship)),
    torpedoes: inUse.filter((n) => n < FIRST_PLASMA).map((n) => projectile(n, n, Math.floor(n / TORPEDOES_A_SHIP))),
    plasmas: inUse.filter((n) => n >= FIRST_PLASMA).map((n) => projectile(n, n - FIRST_PLASMA, n - FIRST_PLASMA)),
    phasers: ships.filter(({ phaserBusy }) => phaserBusy > 0).map((ship) => phaserReport(program, ship)),
    planets: match.planets.slice(0, match.world.planets).map((planet, index) => ({
      name: PLANET_NAMES[index],
      ...picked(planet, ['x', 'y', 'owner', 'flags', 'armies']),
    })),
    messages: machine.messages.posted,
  };
}
