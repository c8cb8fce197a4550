// What the screen says in words, apart from the messages. The picture and the text show the same ones.
import { Flag, PERIOD_SECONDS, PUCK, Status, Team } from '../../../engines/puck/codes';
import { upIce } from '../../../engines/puck/geometry';
import type { Ship } from '../../../engines/puck/records';
import type { Headline } from '../commentary/announcer';
import { minutesAndSeconds, teamName } from '../commentary/wording';
import type { PuckView } from './puck-view';

export function periodAndClock({ match: { world } }: PuckView): [period: string, clock: string] {
  if (!world.isHockey) return ['No hockey', '--:--'];
  const left = Math.max(0, Math.ceil(PERIOD_SECONDS - world.clock / world.persec));
  return [`Period ${world.period}`, minutesAndSeconds(left)];
}

export function headline({ announcer, match: { world } }: PuckView): Omit<Headline, 'until'> | null {
  if (announcer.headline || world.faceoff === 0) return announcer.headline;
  const text = `FACEOFF IN ${Math.ceil(world.faceoff / world.persec)}`;
  return { text, detail: 'The puck will drop on the red line', team: Team.independent };
}

/** Two lines on what the keys will do now. */
export function prompt({ localPlayer, machine }: PuckView): [string, string] {
  const { mode, recipient, draft, isManned } = localPlayer.state;
  const classes = 's scout  d destroyer  c cruiser  b battleship  a assault  g galaxy';
  if (mode === 'refitting') return ['Refit to which class?', classes];
  if (mode === 'addressing') return ['Message to whom?', "Enter Puck   A all   T team   or a slot's digit or letter"];
  if (mode === 'writing') {
    const to = typeof recipient === 'string' ? recipient : machine.slots.callSign(recipient);
    return [`Message to ${recipient === PUCK ? 'Puck' : to}: Enter sends it, Escape drops it`, `${draft}_`];
  }
  if (localPlayer.isInEntryWindow) {
    return [
      `Press ENTER to play for the ${teamName(localPlayer.team)} (left/right: the other team)`,
      `or pick: ${classes}`,
    ];
  }
  const keys = 'arrows steer  a chase  g grab  n face net  SPACE shoot  x let go  h help';
  if (!isManned) return [`Press ENTER to play in place of ${machine.slots.callSign(localPlayer.slot)}`, keys];
  const end = upIce(localPlayer.ship.team, 0) === 0 ? 'BOTTOM' : 'TOP';
  return [`Get the puck into the ${end} goal. It can be shot when it has a ring.`, keys];
}

export type Gauge = readonly [name: string, value: number, limit: number];

export function gauges(ship: Ship): Gauge[] {
  return [
    ['Warp', ship.speed, ship.maxSpeed],
    ['Fuel', Math.max(0, ship.fuel), ship.maxFuel],
    ['Shield', ship.shield, ship.maxShield],
    ['Hull', Math.max(0, ship.maxDamage - ship.damage), ship.maxDamage],
    ['E-temp', Math.floor(ship.engineHeat / 10), ship.maxEngineHeat / 10],
    ['W-temp', Math.floor(ship.weaponHeat / 10), ship.maxWeaponHeat / 10],
  ];
}

const LAMPS: readonly (readonly [flags: number, word: string])[] = [
  [Flag.shields, 'shields'],
  [Flag.cloaked, 'cloak'],
  [Flag.repairing, 'repair'],
  [Flag.orbiting, 'orbit'],
  [Flag.shipLock | Flag.planetLock, 'lock'],
  [Flag.enginesHot, 'ENGINES HOT'],
  [Flag.weaponsHot, 'WEAPONS HOT'],
];

export function lamps({ match }: PuckView, ship: Ship): string[] {
  if (ship.status !== Status.alive) return [Status[ship.status]];
  const beam = ship.flags & Flag.pressing ? 'pressor' : 'tractor';
  return [
    ...LAMPS.filter(([flags]) => ship.flags & flags).map(([, word]) => word),
    ship.flags & Flag.beamOn ? beam : '',
    match.cards[ship.slot].sittingOut ? 'sitting out' : '',
    ship.refitTimer > 0 ? 'refitting' : '',
    ship.quitTimer > 0 ? `SELF-DESTRUCT ${Math.ceil(ship.quitTimer / 10)}` : '',
  ].filter(Boolean);
}
