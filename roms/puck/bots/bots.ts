// The bots as a whole: which slots they hold, and when they think. They are players, and act only by commands.
import { ShipClass, SKATER_SLOTS, Status, Team } from '../../../engines/puck/codes';
import { opponentsOf } from '../../../engines/puck/geometry';
import type { Input } from '../../../hardware/rig/contract/machine';
import type { Pilot } from '../../../hardware/rig/contract/rom';
import { usualTeam } from '../controls/local-player';
import type { PuckProgram } from '../game/program';
import { Skater } from './skater';
import { type Side, sideOf, skate } from './tactics';

// biome-ignore format: a Klingon and an Orion in turn
const NAMES: readonly string[] = [
  'Deke', 'Biscuit', 'Slapshot', 'Dangle', 'Crease', 'Icing', 'Saucer', 'Toedrag', 'Pylon', 'Barn', 'Twig', 'Celly',
];
/** The two teams fly the same classes. */
const LINE_UP: readonly ShipClass[] = [
  ShipClass.ca,
  ShipClass.ga,
  ShipClass.ca,
  ShipClass.dd,
  ShipClass.bb,
  ShipClass.sc,
];
/** Twice a second, and just ahead of a tick in which Puck looks at the game even at its slowest. */
const TICKS_BETWEEN_THOUGHTS = 5;
const NOT_SEATED = -1;

const classFor = (slot: number): string => ShipClass[LINE_UP[slot >> 1]];

/** Bots take the first slots that are free at the start. One gives way to anybody who joins there, until they leave. */
export class Bots implements Pilot {
  /** By slot: the machine's count of admissions when its bot joined. If that has risen, someone else has the slot. */
  private readonly admissions = new Array<number>(SKATER_SLOTS).fill(NOT_SEATED);
  private readonly benched: number[] = [];
  readonly stateful: readonly object[] = [this.admissions, this.benched];
  private readonly skaters: readonly Skater[];
  private send: (input: Input) => void = () => {};

  constructor(
    private readonly program: PuckProgram,
    count: number,
    private readonly keepsTeamsEven: boolean,
  ) {
    const { match } = program;
    const free = match.ships.slice(0, SKATER_SLOTS).filter(({ status }) => status === Status.free);
    this.skaters = free
      .slice(0, count)
      .map(
        ({ slot }) => new Skater(match, slot, (command, ...args) => this.send({ kind: 'send', slot, command, args })),
      );
  }

  /** Keeps a slot's bot from coming back. Only a server may do this: it records what the bots did, and a reel does not. */
  bench(slot: number): void {
    this.benched.push(slot);
  }

  act(send: (input: Input) => void): void {
    const { machine, match } = this.program;
    const tick = machine.state.tick + 1;
    if ((tick !== 1 && tick % TICKS_BETWEEN_THOUGHTS !== 0) || !match.world.isHockey) return;
    this.send = send;
    const living = match.skaters().filter(({ status }) => status === Status.alive);
    const claimed = machine.state.pending.filter(({ command }) => command === 'join').map(({ slot }) => slot);
    const sides: Side[] = [];
    const available = this.skaters.filter(
      ({ ship: { slot } }) => !claimed.includes(slot) && !this.benched.includes(slot),
    );
    const spare = this.keepsTeamsEven ? this.spareAmong(available) : undefined;
    for (const skater of available) {
      const { slot, status, team } = skater.ship;
      if (status === Status.free) this.join(skater, usualTeam(slot));
      else if (!this.isOurs(slot)) this.admissions[slot] = NOT_SEATED;
      else if (skater === spare) this.join(skater, opponentsOf(team));
      else if (status === Status.waiting) skater.send('enter', classFor(slot));
      else if (status === Status.alive) {
        sides[team] ??= sideOf(match, team, living);
        skate(skater, sides[team]);
      }
    }
  }

  private join(skater: Skater, team: Team): void {
    const { slot } = skater.ship;
    this.admissions[slot] = this.program.machine.slots.state.admissions[slot] + 1;
    skater.send('join', Team[team], NAMES[slot], classFor(slot));
  }

  /** The last bot of a team that has at least two skaters more than the other. */
  private spareAmong(bots: readonly Skater[]): Skater | undefined {
    const skaters = this.program.match.skaters();
    const sizeOf = (team: Team): number => skaters.filter((ship) => ship.team === team).length;
    return bots.findLast(
      ({ ship: { slot, team } }) => this.isOurs(slot) && sizeOf(team) - sizeOf(opponentsOf(team)) >= 2,
    );
  }

  private isOurs(slot: number): boolean {
    const { machine, localPlayer } = this.program;
    if (slot === localPlayer.slot && localPlayer.state.isManned) return false;
    return this.admissions[slot] === machine.slots.state.admissions[slot];
  }
}
