// Puck on the Netrek machine: commands and keys in, the match, and messages out.

import { BoxScore } from '../../../engines/puck/box-score';
import { describeMatch } from '../../../engines/puck/canonical';
import { ANNOUNCER, Call, Order, PUCK, ShipClass, Team } from '../../../engines/puck/codes';
import { mentionsHelp } from '../../../engines/puck/mail';
import { type Listener, Match, type MatchView } from '../../../engines/puck/match';
import { EMPTY_RINK, type Scene } from '../../../engines/puck/scene';
import { type Audience, EVERYONE, type Message } from '../../../hardware/netrek/messages';
import type { Netrek } from '../../../hardware/netrek/netrek';
import { printable, TEAMS, type TeamName } from '../../../hardware/netrek/slots';
import type { Json } from '../../../hardware/rig/base/json';
import { Pool } from '../../../hardware/rig/base/pool';
import type { Command } from '../../../hardware/rig/contract/machine';
import type { Program, Report } from '../../../hardware/rig/contract/rom';
import { Announcer } from '../commentary/announcer';
import { HELP_HINT } from '../commentary/wording';
import { MESSAGE_LINES } from '../controls/layout';
import { LocalPlayer } from '../controls/local-player';
import { clientOf } from '../screen/client';
import type { PuckView } from '../screen/puck-view';
import { reportCall } from './events';
import { rulesOf, type Settings } from './options';

const SECONDS_TO_GET_READY = 3;
const ROBOT_NAMES: Readonly<Record<number, string>> = { [PUCK]: 'Puck', [ANNOUNCER]: 'Announcer' };
const matches = new Pool(() => new Match());

export class PuckProgram implements Program, PuckView {
  private readonly engine: Match = matches.take();
  /** The match, live and read-only. */
  readonly match: MatchView = this.engine;
  readonly boxScore: BoxScore = new BoxScore(this.match);
  readonly announcer: Announcer;
  readonly localPlayer: LocalPlayer;
  readonly state = {
    /** The scene's next cue. */
    cue: 0,
    /** The last messages to reach the followed slot. */
    inbox: [] as Message[],
  };
  readonly stateful: readonly object[];
  private readonly scene: Scene;

  constructor(
    readonly machine: Netrek,
    settings: Settings,
    private readonly report: Report,
  ) {
    this.scene = settings.scene ?? EMPTY_RINK;
    this.announcer = new Announcer(machine, this.match, this.boxScore, settings.follow);
    this.localPlayer = new LocalPlayer(machine, this.match, settings.follow, (command) => this.carryOut(command));
    this.stateful = [this.engine.state, this.state, this.boxScore.state, this.announcer.state, this.localPlayer.state];
    this.engine.start(rulesOf(settings), settings.seed, this.scene);
    for (const { slot, team } of this.match.shipsInUse()) {
      machine.slots.seat(slot, team, ROBOT_NAMES[slot] ?? 'guest');
    }
    machine.client = clientOf(this, settings.display === 'clear');
    this.catchUp();
  }

  tick(): void {
    const { engine, machine, state } = this;
    state.cue = engine.giveCues(this.scene.inputs, state.cue, machine.state.tick);
    for (const command of machine.state.commands) this.carryOut(command);
    this.localPlayer.tick();
    engine.tick();
    this.catchUp();
  }

  describe(): Json {
    return describeMatch(this.match);
  }

  /** Whether the wait for a faceoff may be hurried: not while the player has something to read, or is typing. */
  isCountingDown(): boolean {
    const { faceoff, persec, isHockey } = this.match.world;
    const { headline, bulletin } = this.announcer;
    if (headline || bulletin.length > 0 || this.localPlayer.state.mode !== 'flying') return false;
    return isHockey !== 0 && faceoff > SECONDS_TO_GET_READY * persec;
  }

  finished(): boolean {
    return this.scene.hockey !== null && !this.match.world.isHockey;
  }

  dispose(): void {
    matches.give(this.engine);
  }

  private readonly hear: Listener = (call, first, second, third) => {
    this.boxScore.hear(call, first, second, third);
    this.announcer.hear(call, first, second, third);
    reportCall(this.report, call, first, second, third);
    if (call === Call.result) this.boxScore.reset();
    else if (call === Call.leave || call === Call.eject) this.machine.slots.free(first);
    else if (call === Call.shutdown) for (const slot of [PUCK, ANNOUNCER]) this.machine.slots.free(slot);
  };

  /** Acts on the referee's calls, and delivers the tick's messages to the followed slot. */
  private catchUp(): void {
    const { messages } = this.machine;
    const { inbox } = this.state;
    this.engine.drain(this.hear);
    for (const message of messages.posted) {
      if (messages.reaches(message, this.localPlayer.slot) && inbox.push(message) > MESSAGE_LINES) inbox.shift();
    }
  }

  private carryOut({ slot, command, args }: Command): void {
    const { engine } = this;
    const [first, second, third] = args;
    const team = this.match.ships[slot].team;
    if (command === 'join') this.join(slot, TEAMS[first as TeamName], String(second), classOf(third));
    else if (command === 'robot') this.admit(slot, Team.independent, 'Robot', engine.admitRobot(slot));
    else if (command === 'leave') engine.leave(slot);
    else if (command === 'shutdown') engine.shutDown();
    else if (command === 'say') this.write(slot, { audience: 'slot', to: PUCK }, String(first));
    else if (command === 'tell') this.write(slot, { audience: 'slot', to: Number(first) }, String(second));
    else if (command === 'team') this.write(slot, { audience: 'team', to: team }, String(first));
    else if (command === 'all') this.write(slot, EVERYONE, String(first));
    else engine.order(slot, Order[command as keyof typeof Order], typeof first === 'string' ? classOf(first) : first);
    engine.drain(this.hear);
  }

  private join(slot: number, team: Team, name: string, kind: ShipClass): void {
    const isSamePlayer = this.machine.slots.occupant(slot)?.name === printable(name);
    this.admit(slot, team, name, this.engine.join(slot, team, kind, isSamePlayer));
  }

  /** Seats the new player after `leave` is announced and before `join` is, so that each message has the right name. */
  private admit(slot: number, team: Team, name: string, isAdmitted: boolean): void {
    if (!isAdmitted) return;
    let arrival: Parameters<Listener> | undefined;
    this.engine.drain((...heard) => {
      if (heard[0] === Call.join) arrival = heard;
      else this.hear(...heard);
    });
    this.machine.slots.seat(slot, team, name);
    if (arrival) this.hear(...arrival);
  }

  private write(slot: number, audience: Audience, text: string): void {
    if (this.match.ships[slot].team === Team.independent) return;
    this.machine.messages.post(slot, audience, text);
    if (!this.match.world.isHockey) return;
    if (audience.audience === 'slot' && audience.to === PUCK) this.engine.writeToPuck(slot, text);
    else if (audience.audience === 'all' && mentionsHelp(text)) this.announcer.tell(slot, HELP_HINT);
  }
}

function classOf(name: string | number): ShipClass {
  return ShipClass[name as keyof typeof ShipClass];
}
