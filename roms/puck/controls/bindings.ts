// What each key does for a living ship: Netrek's usual bindings, and a few for playing hockey without a mouse.
import { Flag, PUCK, Status, TORPEDOES_A_SHIP } from '../../../engines/puck/codes';
import { distance, least, netOf, opponentsOf, type Place, turnBetween } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import { BUTTONS } from '../../../hardware/rig/contract/machine';
import type { Control } from '../../../hardware/rig/contract/rom';

export type Send = (command: string, ...args: (string | number)[]) => void;

export interface KeyContext {
  readonly match: MatchView;
  readonly ship: Ship;
  /** Where on the rink the pointer is, if it is over a view. */
  readonly pointer?: Place;
  readonly send: Send;
}

type Binding = (context: KeyContext) => void;

function toward({ match, ship }: KeyContext, { x, y }: Place): number {
  return match.bearing(x - ship.x, y - ship.y);
}

/** Without a pointer, weapons fire dead ahead, and beams and locks take the puck. */
function aimed(command: string): Binding {
  return (context) => context.send(command, context.pointer ? toward(context, context.pointer) : context.ship.dir);
}

function shipAtPointer({ match, ship, pointer }: KeyContext): number {
  if (!pointer) return PUCK;
  const others = match.ships.filter((other) => other !== ship && other.status === Status.alive);
  return least(others, (other) => distance(other, pointer))?.slot ?? PUCK;
}

function planetAtPointer({ match, ship, pointer }: KeyContext): number {
  return match.planets.indexOf(least(match.planets, (planet) => distance(planet, pointer ?? ship)) ?? match.planets[0]);
}

function lockOnNearest(context: KeyContext): void {
  const { match, pointer, send } = context;
  const slot = shipAtPointer(context);
  const planet = planetAtPointer(context);
  if (pointer && distance(match.planets[planet], pointer) < distance(match.ships[slot], pointer))
    send('lockplanet', planet);
  else send('lockship', slot);
}

function beam(command: string, target: (context: KeyContext) => number): Binding {
  return (context) => {
    context.send('beamoff');
    context.send(command, target(context));
  };
}

function toggledBeam(command: string): Binding {
  return (context) =>
    context.ship.flags & Flag.beamOn ? context.send('beamoff') : context.send(command, shipAtPointer(context));
}

function toggled(command: string, flag: Flag): Binding {
  return ({ ship, send }) => send(command, ship.flags & flag ? 0 : 1);
}

function warp(speed: (ship: Ship) => number): Binding {
  return ({ ship, send }) => send('speed', Math.min(speed(ship), ship.maxSpeed));
}

const TURN_STEP = 8;
/** The course may run only so far ahead of the ship, or the short way round would become the other way. */
const MOST_LEAD = 64;

function turned(step: number): Binding {
  return ({ ship, send }) => {
    const lead = turnBetween(ship.dir, ship.wantDir);
    send('course', (ship.dir + Math.max(-MOST_LEAD, Math.min(lead + step, MOST_LEAD))) & 255);
  };
}

function cancelTorpedoes({ send }: KeyContext): void {
  for (let tube = 0; tube < TORPEDOES_A_SHIP; tube++) send('detown', tube);
}

const CHASING_WARP = 6;

function chase({ ship, send }: KeyContext): void {
  send('lockship', PUCK);
  if (ship.wantSpeed === 0) send('speed', CHASING_WARP);
}

const BINDINGS: Readonly<Record<string, Binding>> = {
  left: turned(-TURN_STEP),
  right: turned(TURN_STEP),
  up: warp((ship) => ship.wantSpeed + 1),
  down: warp((ship) => ship.wantSpeed - 1),
  a: chase,
  g: beam('tractor', () => PUCK),
  n: (context) => context.send('course', toward(context, netOf(opponentsOf(context.ship.team)))),
  ' ': beam('pressor', () => PUCK),
  x: ({ send }) => send('beamoff'),

  '>': warp((ship) => ship.wantSpeed + 1),
  '<': warp((ship) => ship.wantSpeed - 1),
  ')': warp(() => 10),
  '!': warp(() => 11),
  '@': warp(() => 12),
  '%': warp((ship) => ship.maxSpeed),
  '#': warp((ship) => Math.ceil(ship.maxSpeed / 2)),
  k: aimed('course'),
  t: aimed('torp'),
  p: aimed('phaser'),
  f: aimed('plasma'),
  [BUTTONS.left]: aimed('torp'),
  [BUTTONS.middle]: aimed('phaser'),
  [BUTTONS.right]: aimed('course'),
  T: toggledBeam('tractor'),
  y: toggledBeam('pressor'),
  _: beam('tractor', shipAtPointer),
  '^': beam('pressor', shipAtPointer),
  $: ({ send }) => send('beamoff'),
  s: toggled('shields', Flag.shields),
  u: toggled('shields', Flag.shields),
  c: toggled('cloak', Flag.cloaked),
  R: ({ send }) => send('repair', 1),
  o: ({ send }) => send('orbit', 1),
  l: lockOnNearest,
  ';': (context) => context.send('lockplanet', planetAtPointer(context)),
  d: ({ send }) => send('det'),
  D: cancelTorpedoes,
  Q: ({ send }) => send('quit'),
};

export function bindingOf(symbol: string): Binding | undefined {
  return /^\d$/.test(symbol) ? warp(() => Number(symbol)) : BINDINGS[symbol];
}

/** The keys that act again on every tick while they are held. */
export const REPEATING: readonly string[] = ['left', 'right', 'up', 'down'];

export const CONTROLS: readonly Control[] = [
  { keys: ['enter'], does: 'get onto the ice' },
  { keys: ['left', 'right'], does: 'turn' },
  { keys: ['up', 'down'], does: 'faster, slower' },
  { keys: ['a'], does: 'go after the puck' },
  { keys: ['g'], does: 'grab the puck with the tractor' },
  { keys: ['n'], does: 'turn toward the net' },
  { keys: ['space'], does: 'shoot, with the pressor' },
  { keys: ['x'], does: 'let go' },
  { keys: [...'0123456789'], does: 'set the warp' },
  { keys: ['k', BUTTONS.right], does: 'set course to the pointer' },
  { keys: ['t', BUTTONS.left], does: 'torpedo' },
  { keys: ['p', BUTTONS.middle], does: 'phaser' },
  { keys: ['f', 'd'], does: 'plasma; detonate torpedoes' },
  { keys: ['s', 'c'], does: 'shields; cloak' },
  { keys: ['l', 'o'], does: 'lock on; orbit' },
  { keys: ['y'], does: 'pressor at the pointer' },
  { keys: ['shift'], does: 'with T tractor, R repair, Q self-destruct' },
  { keys: ['h'], does: 'ask Puck for help' },
  { keys: ['m', 'escape'], does: 'write a message; cancel it' },
];
