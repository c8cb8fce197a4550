// What the clear display adds for someone who has never seen Netrek: whose puck it is, and which way to shoot.
import { Flag, PUCK, Status, Team } from '../../../engines/puck/codes';
import { distance, netOf, opponentsOf } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import { CELL_HEIGHT, CELL_WIDTH, Colour, type Shape } from '../../../hardware/netrek/display-list';
import type { Message } from '../../../hardware/netrek/messages';
import { isAboutPossession, teamName } from '../commentary/wording';
import type { Camera } from '../controls/layout';
import { centred, colourOf } from './art';
import type { PuckView } from './puck-view';

type Lettering = Extract<Shape, { 0: 'text' }>;

const BANNER_HEIGHT = 28;
/** In pixels from the player's ship: the arrow's tail, the base of its head, its tip and its lettering. */
const ARROW = { tail: 62, neck: 84, tip: 102, word: 122, shaft: 3, head: 10 } as const;
const MOST_LINES_MOVED = 6;

const isInPlay = ({ world }: MatchView): boolean => world.isHockey !== 0 && world.faceoff === 0;

/** As the referee judges it: the nearest skater, if their beam is on the puck. */
export function holderOf(match: MatchView): Ship | undefined {
  const gap = (ship: Ship): number => Math.floor(distance(ship, match.puck));
  const alive = isInPlay(match) ? match.skaters().filter(({ status }) => status === Status.alive) : [];
  const [nearest] = alive.sort((a, b) => gap(a) - gap(b) || a.slot - b.slot);
  return nearest && nearest.flags & Flag.beamOn && nearest.beamTarget === PUCK ? nearest : undefined;
}

export function possession({ match, localPlayer, machine: { slots } }: PuckView): { text: string; colour: Colour } {
  const holder = holderOf(match);
  if (!holder) return { text: isInPlay(match) ? 'LOOSE PUCK' : '', colour: Colour.yellow };
  const name = slots.occupant(holder.slot)?.name ?? slots.callSign(holder.slot);
  const text = holder === localPlayer.ship ? 'YOUR PUCK' : `${teamName(holder.team).toUpperCase()}' PUCK: ${name}`;
  return { text, colour: colourOf(holder.team) };
}

export function banner(program: PuckView, width: number): Shape[] {
  const { text, colour } = possession(program);
  if (text === '') return [];
  return [['box', colour, 0, 0, width, BANNER_HEIGHT], centred(Colour.panel, width / 2, 7, text, 2)];
}

export function halo(match: MatchView, camera: Camera, radius: number): Shape[] {
  const holder = holderOf(match);
  return holder ? [0, 1, 2].map((step) => ['ring', Colour.yellow, ...camera.at(holder), radius + step]) : [];
}

function targetOf({ localPlayer: { ship }, match }: PuckView): ReturnType<typeof netOf> | undefined {
  const isSkating = match.world.isHockey && ship.status === Status.alive && ship.team !== Team.independent;
  return isSkating ? netOf(opponentsOf(ship.team)) : undefined;
}

/** An arrow beside the player's ship, toward the net to score in. */
export function arrowToGoal(program: PuckView, camera: Camera): Shape[] {
  const net = targetOf(program);
  if (!net) return [];
  const { ship } = program.localPlayer;
  const [x, y] = camera.at(ship);
  const length = distance(ship, net) || 1;
  const dx = (net.x - ship.x) / length;
  const dy = (net.y - ship.y) / length;
  const at = (ahead: number, aside: number): [number, number] => [
    Math.round(x + dx * ahead - dy * aside),
    Math.round(y + dy * ahead + dx * aside),
  ];
  const { tail, neck, tip, word, shaft, head } = ARROW;
  const side = (sign: number): number[][] => [at(tail, sign * shaft), at(neck, sign * shaft), at(neck, sign * head)];
  const corners = [...side(1), at(tip, 0), ...side(-1).reverse()].flat();
  return [['polygon', Colour.white, ...corners], centred(Colour.white, ...at(word, 0), 'GOAL')];
}

export function goalSign(program: PuckView, camera: Camera): Shape[] {
  const net = targetOf(program);
  if (!net) return [];
  const [x, y] = camera.at(net);
  return [centred(Colour.white, x, y < camera.size / 2 ? y + CELL_HEIGHT : y - 2 * CELL_HEIGHT, 'SHOOT HERE')];
}

/** Lettering goes on top. What would cover earlier lettering moves down a line at a time; grey names give way to all. */
export function withoutOverlaps(shapes: readonly Shape[]): Shape[] {
  const placed: Lettering[] = [];
  const texts = shapes.filter((shape): shape is Lettering => shape[0] === 'text');
  const isFaint = ([, colour]: Shape): boolean => colour === Colour.grey;
  for (const [kind, colour, x, y, scale, text] of texts.sort((a, b) => Number(isFaint(a)) - Number(isFaint(b)))) {
    const isClear = (top: number): boolean =>
      placed.every(
        ([, , otherX, otherY, , other]) =>
          Math.abs(otherY - top) >= CELL_HEIGHT ||
          otherX >= x + (text.length + 1) * CELL_WIDTH ||
          x >= otherX + (other.length + 1) * CELL_WIDTH,
      );
    const tops = Array.from({ length: colour === Colour.grey ? 1 : MOST_LINES_MOVED }, (_, at) => y + at * CELL_HEIGHT);
    const top = tops.find(isClear);
    if (top !== undefined) placed.push([kind, colour, x, top, scale, text]);
  }
  return [...shapes.filter(([kind]) => kind !== 'text'), ...placed];
}

/** Remarks on who has the puck go stale while they are still on show, and the banner says it better. */
export function lastingMessages(inbox: readonly Message[]): readonly Message[] {
  return inbox.filter(({ from, text }) => from !== PUCK || !isAboutPossession(text));
}
