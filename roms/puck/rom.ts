import { Flag, PERIOD_SECONDS, PUCK, ShipClass, SKATER_SLOTS, Status, Team } from '../../engines/puck/codes';
import type { Card, Ship } from '../../engines/puck/records';
import { GALAXY } from '../../engines/puck/rink';
import { namesOf } from '../../engines/puck/scene';
import { CLASSES } from '../../hardware/netrek/commands';
import { LONGEST_LINE } from '../../hardware/netrek/messages';
import { netrek } from '../../hardware/netrek/netrek';
import { defineRom, type Probe, type Rom } from '../../hardware/rig/contract/rom';
import type { PlayerAids } from '../../hardware/rig/live/aids';
import { Bots } from './bots/bots';
import { CONTROLS } from './controls/bindings';
import { EVENTS } from './game/events';
import { OPTIONS } from './game/options';
import { PuckProgram } from './game/program';

type Probes = Record<string, Probe<PuckProgram>>;
type ShipProbe = readonly [
  name: string,
  help: string,
  read: (ship: Ship, card: Card) => number | string,
  values?: string[],
];

const MOTION: readonly ShipProbe[] = [
  ['x', 'x, from 0 at the left to 100000', (ship) => ship.x],
  ['y', 'y, from 0 at the top to 100000', (ship) => ship.y],
  ['dir', 'heading: 0 is up, 64 right', (ship) => ship.dir],
  ['speed', 'warp', (ship) => ship.speed],
  ['status', 'status', (ship) => Status[ship.status], namesOf(Status)],
  ['damage', 'hull damage', (ship) => ship.damage],
];

const SKATER: readonly ShipProbe[] = [
  ...MOTION,
  ['fuel', 'fuel', (ship) => ship.fuel],
  ['shield', 'shield strength', (ship) => ship.shield],
  ['team', 'team', (ship) => Team[ship.team], namesOf(Team)],
  ['class', 'class, as shown', (ship) => ShipClass[ship.kind], [...CLASSES]],
  ['goals', 'goals', (_, card) => card.goals],
  ['assists', 'assists', (_, card) => card.assists],
];

function addShipProbes(probes: Probes, prefix: string, owner: string, slot: number, kinds: readonly ShipProbe[]): void {
  for (const [name, help, read, values] of kinds) {
    probes[`${prefix}.${name}`] = {
      help: `${owner}'s ${help}`,
      type: values ? 'text' : 'integer',
      values,
      read: ({ match }) => read(match.ships[slot], match.cards[slot]),
    };
  }
}

function allProbes(): Probes {
  const probes: Probes = {
    klingons: { help: "the Klingons' goals", type: 'integer', read: ({ match }) => match.klingons.goals },
    orions: { help: "the Orions' goals", type: 'integer', read: ({ match }) => match.orions.goals },
    period: { help: 'the period, from 1 to 3', type: 'integer', read: ({ match }) => match.world.period },
    clock: {
      help: 'seconds played in this period',
      type: 'integer',
      read: ({ match: { world } }) => Math.floor(world.clock / world.persec),
    },
    faceoff: {
      help: 'seconds until the drop, or 0',
      type: 'integer',
      read: ({ match: { world } }) => Math.ceil(world.faceoff / world.persec),
    },
    games: { help: 'games finished', type: 'integer', read: ({ match }) => match.world.games },
    skaters: { help: 'slots that players hold', type: 'integer', read: ({ match }) => match.skaters().length },
    hockey: {
      help: 'whether Puck is running',
      values: ['on', 'off'],
      read: ({ match }) => (match.world.isHockey ? 'on' : 'off'),
    },
  };
  addShipProbes(probes, 'puck', 'the puck', PUCK, MOTION);
  for (let slot = 0; slot < SKATER_SLOTS; slot++) addShipProbes(probes, `ship.${slot}`, `ship ${slot}`, slot, SKATER);
  return probes;
}

function randomStatement(pick: (below: number) => number): string {
  const oneOf = (...words: (string | number)[]): string | number => words[pick(words.length)];
  const target = oneOf(PUCK, PUCK, pick(SKATER_SLOTS));
  const command = oneOf(
    `join ${oneOf('klingon', 'orion', 'klingon', 'orion', 'romulan')} P${pick(3)} ${oneOf(...CLASSES)}`,
    `${oneOf('enter', 'enter', 'refit')} ${oneOf(...CLASSES)}`,
    `speed ${pick(13)}`,
    `${oneOf('course', 'torp', 'phaser', 'plasma')} ${pick(256)}`,
    `${oneOf('lockship', 'tractor', 'pressor')} ${target}`,
    `${oneOf('shields', 'repair', 'cloak', 'orbit')} ${pick(2)}`,
    oneOf('det', 'beamoff', `detown ${pick(8)}`, `lockplanet ${pick(40)}`, 'quit', 'leave', 'robot'),
    `${oneOf('say', 'say', 'all', 'team')} "${oneOf('help', 'stat', 'sitout', 'GOALIE', 'UNGOALIE', 'newgame', `eject ${pick(4)}`)}"`,
  );
  return `send ${pick(1 + pick(SKATER_SLOTS + 1))} ${command}\nwait ${oneOf(0, 1, 1, 3, 20)}`;
}

function everyLivingShip(holds: (ship: Ship) => boolean): (program: PuckProgram) => boolean {
  return ({ match }) => match.ships.every((ship) => ship.status !== Status.alive || holds(ship));
}

/** A resurrection can put a ship this far outside the galaxy, until its next step bounces it back. */
const OVERSHOOT = 16000;

export const puck: Rom = defineRom({
  name: 'puck',
  summary: 'Puck (1993): Netrek hockey',
  machine: netrek,
  options: OPTIONS,
  boot: (machine, settings, report): PuckProgram => new PuckProgram(machine, settings, report),
  pilot: (program, { bots, balance }) => (bots > 0 ? new Bots(program, bots, balance) : undefined),
  probes: allProbes(),
  events: EVENTS,
  invariants: {
    'ships keep to the galaxy': everyLivingShip(({ x, y }) => Math.min(x, y, GALAXY - x, GALAXY - y) > -OVERSHOOT),
    'directions are from 0 to 255': everyLivingShip(({ dir, wantDir }) => (dir | wantDir) >>> 8 === 0),
    'no ship orbits and works a beam': everyLivingShip(
      ({ flags, speed }) => !(flags & Flag.orbiting) || (speed === 0 && !(flags & Flag.beamOn)),
    ),
    'only Klingons and Orions skate, in their twelve slots': ({ match }) =>
      !match.world.isHockey || match.skaters().every(({ slot, team }) => slot < SKATER_SLOTS && team >= Team.klingon),
    'a slot has an occupant just when it has a ship': ({ match, machine }) =>
      match.ships.every(({ slot, status }) => (status === Status.free) === (machine.slots.occupant(slot) === null)),
    'the clock stops at the end of the period': ({ match: { world } }) =>
      world.clock <= PERIOD_SECONDS * world.persec + 1,
    'messages fit their line': ({ machine }) =>
      machine.messages.posted.every(({ text }) => [...text].length <= LONGEST_LINE),
  },
  aim: "Get near the puck and press G to grab it, then Space to shoot it into the other team's net.",
  controls: CONTROLS,
  // Five bots leave the sixth place for the player.
  liveSettings: { bots: '5', balance: 'on', follow: '5', display: 'clear' },
  randomStatement,
  commandLine: { flags: { l: { help: 'shut down after one game', set: { games: '1' } } } },
});

export const PUCK_AIDS: PlayerAids<PuckProgram> = { isCountingDown: (program) => program.isCountingDown() };
