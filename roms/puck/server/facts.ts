// The state of the game as packets, and the sending of only those that a client has not had yet.

import { Alert, Flag, Flight, NOBODY, PhaserResult, Status } from '../../../engines/puck/codes';
import { encode } from '../../../hardware/netrek/protocol/server-packets';
import type { PhaserReport } from '../screen/puck-view';
import { ALL_TEAMS, type ProjectileReport, type ServerView, type ShipReport } from './view';

const BEAM_IS_ON = 0x40;
/** Others are told only which square of this size a cloaked ship is in. */
const BLUR = 4000;

export interface Fact {
  /** Tells the packet from others of its type and of other types, and stays the same while its content changes. */
  readonly key: number;
  readonly packet: string;
  /** What to send when the ship or projectile is gone. */
  readonly retraction: string;
  /** The slot of the ship that it describes. */
  readonly ship?: number;
  /** What all but this team are told instead. */
  readonly secret?: { readonly team: number; readonly packet: string };
}

function fact(index: number, packet: string, retraction = '', ship?: number): Fact {
  return { key: (index << 8) | packet.charCodeAt(0), packet, retraction, ship };
}

function beamOf({ beamTarget }: ShipReport): number {
  return beamTarget === NOBODY ? 0 : beamTarget + BEAM_IS_ON;
}

export function statusFact(slot: number, status: Status): Fact {
  return fact(slot, encode('status', { slot, status }), encode('status', { slot, status: Status.free }), slot);
}

function positionFact(ship: ShipReport): Fact {
  const exact = fact(ship.slot, encode('position', ship), '', ship.slot);
  if (!(ship.flags & Flag.cloaked) || ship.status !== Status.alive) return exact;
  const [x, y] = [ship.x, ship.y].map((place) => (Math.floor(place / BLUR) + 0.5) * BLUR);
  return { ...exact, secret: { team: ship.team, packet: encode('position', { ...ship, x, y, dir: 0, speed: 0 }) } };
}

export function seenBy(team: number | undefined, facts: readonly Fact[]): Fact[] {
  return facts.map((each) =>
    each.secret && each.secret.team !== team ? { ...each, packet: each.secret.packet } : each,
  );
}

/** The status is last, so that a client knows all about a ship by the time that it is told to draw it. */
function shipFacts(ship: ShipReport): Fact[] {
  const { slot, war, flags } = ship;
  const packets = [
    encode('names', ship),
    encode('identity', ship),
    encode('hostility', { slot, war, hostile: war }),
    encode('kills', ship),
    encode('flags', { slot, flags, beam: beamOf(ship) }),
  ];
  return [...packets.map((packet) => fact(slot, packet, '', slot)), positionFact(ship), statusFact(slot, ship.status)];
}

function projectileFacts(kind: 'torpedo' | 'plasma', projectile: ProjectileReport): Fact[] {
  const { index } = projectile;
  const free = encode(`${kind}Status`, { index, war: 0, status: Flight.free });
  return [fact(index, encode(`${kind}Position`, projectile)), fact(index, encode(`${kind}Status`, projectile), free)];
}

/** The place of a ship that is struck is left out: a client tracks it, and would draw a new phaser at each change. */
function phaserFact(phaser: PhaserReport): Fact {
  const place = phaser.result === PhaserResult.plasma ? {} : { x: 0, y: 0 };
  const shown = { ...phaser, ...place, target: Math.max(0, phaser.target) };
  return fact(phaser.slot, encode('phaser', shown), encode('phaser', { ...shown, result: PhaserResult.off }));
}

export function factsOf({ planets, ships, torpedoes, plasmas, phasers }: ServerView): Fact[] {
  const facts: Fact[] = [];
  for (const [index, { x, y, name, owner, flags, armies }] of planets.entries()) {
    facts.push(
      fact(index, encode('planetPlace', { index, x, y, name })),
      fact(index, encode('planetState', { index, owner, flags, armies, knownTo: ALL_TEAMS })),
    );
  }
  for (const ship of ships) facts.push(...shipFacts(ship));
  for (const torpedo of torpedoes) facts.push(...projectileFacts('torpedo', torpedo));
  for (const plasma of plasmas) facts.push(...projectileFacts('plasma', plasma));
  return [...facts, ...phasers.map(phaserFact)];
}

/** A client's own slot and dashboard. Clients use the killer as an index, so there is always one. */
export function dashboard(slot: number, ship: ShipReport | undefined): string {
  if (ship) return encode('you', { ...ship, hostile: ship.war, beam: beamOf(ship), killer: Math.max(0, ship.killer) });
  const gauges = { damage: 0, shield: 0, fuel: 0, engineHeat: 0, weaponHeat: 0 };
  return encode('you', { ...gauges, slot, hostile: 0, war: 0, beam: 0, flags: Alert.green, cause: 0, killer: 0 });
}

/** What one client has been told. */
export class SentFacts {
  private readonly told = new Map<number, { fact: Fact; round: number }>();
  private round = 0;

  /** The packets that bring the client to these facts. */
  update(facts: readonly Fact[], isInFull: boolean): string {
    const round = ++this.round;
    let packets = '';
    for (const fact of facts) {
      const entry = this.told.get(fact.key);
      if (isInFull || entry?.fact.packet !== fact.packet) {
        packets += fact.packet;
        this.told.set(fact.key, { fact, round });
      } else entry.round = round;
    }
    for (const entry of this.told.values()) {
      if (entry.round === round) continue;
      packets += entry.fact.retraction;
      this.told.delete(entry.fact.key);
    }
    return packets;
  }
}
