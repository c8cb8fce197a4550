// One side of a game for two: the handshake, the turns and the ending. Bytes come in and go out tick by tick.
import type { GameState, Outcome } from '../game';
import { type Grid, LAST_CODE, MAX_SIDE } from '../grid';
import {
  CALL,
  CODES_A_LINE,
  CONNECTED,
  GAME_TYPES,
  type GameType,
  GREETING,
  HANG_UP,
  LONGEST_LINE,
  type Message,
  type Play,
  parseMessage,
  playLine,
  playOf,
  QUIT,
  VERSION,
} from './messages';
import { drain, emptyOutbox, isDrained, type Outbox } from './outbox';
import { endTurn, firstTurns, objection, type TurnAction, type Turns } from './turns';

export type Role = 'client' | 'server';

/** From `greeting` to `board`, a phase is named after what it waits for. */
export const PHASES = [
  'idle',
  'calling',
  'greeting',
  'version',
  'type',
  'size',
  'board',
  'offering',
  'playing',
  'closing',
] as const;
type Phase = (typeof PHASES)[number];

/** The game on our own screen. */
export interface LocalGame {
  readonly game: GameState;
  /** Whether a ball is rolling. The peer's lines wait for it. */
  isRolling(): boolean;
  begin(hidden: Grid): void;
  /** Says whether the play could be made. */
  playForPeer(play: Play): boolean;
  endByPeerCheck(outcome: Outcome): void;
  /** The match has ended with no result, and the board stays as it is. */
  interrupt(reason: string): void;
}

interface MatchState {
  phase: Phase;
  type: GameType;
  turns: Turns;
  inbox: string;
  hasHungUp: boolean;
  outbox: Outbox;
  /** For a reply that the peer's program owes us. */
  ticksAwaitingReply: number;
  /** For the other player to choose a board or end a turn, with nothing received. */
  ticksAwaitingPlayer: number;
  download: { width: number; height: number; codes: number[] };
}

/** Thirty seconds. A turn, and the server's choice of a board, are up to a person and have no limit. */
const REPLY_TIMEOUT_TICKS = 547;
const ANSWER_PHASES: readonly Phase[] = ['greeting', 'version', 'type', 'board'];
const LONGEST_INBOX = 4096;
const MOST_QUEUED = 256;
/** Nothing signals the end of the original's animation, which takes about a tick a step. We allow it twice that. */
const restAfterBall = (steps: number): number => Math.min(2 * steps + 6, REPLY_TIMEOUT_TICKS);

/** Short and plain enough for a message of one row. */
const excerptOf = (line: string): string => line.slice(0, 12).replace(/[^ -~]/g, '?');

/** Every match starts from this, since state left over once crashed the original's second game. */
function freshState(phase: Phase, type: GameType): MatchState {
  const download = { width: 0, height: 0, codes: [] };
  const turns = firstTurns(type, false);
  return {
    phase,
    type,
    turns,
    inbox: '',
    hasHungUp: false,
    outbox: emptyOutbox(),
    ticksAwaitingReply: 0,
    ticksAwaitingPlayer: 0,
    download,
  };
}

export class NetworkGame {
  readonly state: MatchState;

  constructor(
    readonly role: Role,
    type: GameType,
    private readonly local: LocalGame,
    private readonly send: (bytes: string) => void,
  ) {
    this.state = freshState('idle', type);
  }

  call(): void {
    this.reset('calling');
    this.send(CALL);
  }

  /** Whole minutes for which we have waited on the other player's choice without a word. */
  get quietMinutes(): number {
    return Math.floor(this.state.ticksAwaitingPlayer / (2 * REPLY_TIMEOUT_TICKS));
  }

  /** Why we may not do this now, if we may not. */
  objection(action: TurnAction): string | undefined {
    const { phase, turns, outbox } = this.state;
    if (phase === 'idle' || phase === 'closing') return undefined;
    if (phase !== 'playing') return 'the game has not begun';
    return outbox.requests.length < MOST_QUEUED ? objection(turns, 'us', action) : 'the other player is catching up';
  }

  /** Tells of a play that we have made. `steps` is the length of the ball's way through the player's grid. */
  played(play: Play, steps = 0): void {
    const { phase, type, turns } = this.state;
    if (phase !== 'playing') return;
    if (play.action === 'test') turns.us = 'tested';
    if (type === 'shared') this.request(playLine(this.local.game, play), steps && restAfterBall(steps));
  }

  endTurn(): void {
    this.request('D');
    endTurn(this.state.turns, this.state.type, 'us');
  }

  /** The protocol has no word for an undecided check, so that is told as quitting: nobody wins. */
  checked(outcome: Outcome): void {
    if (this.state.phase !== 'playing') return;
    if (outcome === 'won') this.tell('W');
    else if (outcome === 'lost') this.tell('L');
    else this.tell(QUIT);
    this.state.phase = 'closing';
  }

  /** Quirk: the original does not notice a closed socket, so it must be told. */
  quit(lastLine: string = QUIT): void {
    const { phase, outbox } = this.state;
    if (phase === 'idle' || phase === 'closing') return;
    this.state.outbox = { ...emptyOutbox(), gap: outbox.gap };
    if (phase !== 'calling') this.tell(lastLine);
    this.state.phase = 'closing';
  }

  /** The last line to send if the program ends this instant, so that the peer learns of it. */
  bytesOwedAtExit(): string {
    const { phase, outbox } = this.state;
    if (phase === 'idle' || phase === 'calling') return '';
    const last = phase === 'closing' ? outbox.requests.at(-1)?.line : QUIT;
    return last ? `${last}\n` : '';
  }

  tick(received: string, hasHungUp: boolean): void {
    const { state } = this;
    if (state.phase === 'idle') return;
    this.receive(received);
    if (state.phase === 'calling') return;
    state.hasHungUp ||= hasHungUp;
    this.readLines();
    const isAnswerDue = state.outbox.isAwaited || ANSWER_PHASES.includes(state.phase);
    state.ticksAwaitingReply = isAnswerDue ? state.ticksAwaitingReply + 1 : 0;
    const isPersonDue = state.phase === 'size' || (state.phase === 'playing' && state.turns.us === 'waiting');
    state.ticksAwaitingPlayer = isPersonDue && received === '' ? state.ticksAwaitingPlayer + 1 : 0;
    if (state.inbox.length > LONGEST_INBOX) this.abandon('the other player sent too much at once');
    else if (state.hasHungUp && !state.inbox.includes('\n')) this.drop('the connection was lost');
    else if (state.ticksAwaitingReply > REPLY_TIMEOUT_TICKS)
      this.abandon('the other player has not answered for 30 seconds');
    this.send(drain(state.outbox));
    if (state.phase === 'closing' && isDrained(state.outbox) && state.outbox.gap === 0) this.close();
  }

  private receive(bytes: string): void {
    const { state } = this;
    if (state.phase !== 'calling') state.inbox += bytes;
    else if (bytes.includes(CONNECTED)) {
      state.inbox = bytes.slice(bytes.indexOf(CONNECTED) + 1);
      state.phase = this.role === 'server' ? 'version' : 'greeting';
      if (this.role === 'server') this.tell(GREETING);
    }
  }

  private readLines(): void {
    const { state } = this;
    while (!this.local.isRolling()) {
      const end = state.inbox.indexOf('\n');
      if ((end < 0 ? state.inbox.length : end) > LONGEST_LINE) this.abandon('the other player sent too long a line');
      if (end < 0 || state.inbox === '') return;
      const line = state.inbox.slice(0, end).trim();
      state.inbox = state.inbox.slice(end + 1);
      const fault = line && this.hear(line);
      if (fault) this.abandon(`the peer sent "${excerptOf(line)}", but ${fault}`);
    }
  }

  /** Acts on a line, or gives what is wrong with it. */
  private hear(line: string): string | undefined {
    const { state } = this;
    if (line === 'A') {
      if (state.outbox.isAwaited) state.ticksAwaitingReply = 0;
      state.outbox.isAwaited = false;
      if (state.phase === 'offering' && isDrained(state.outbox)) state.phase = 'playing';
    } else if (state.phase === 'closing' || state.phase === 'idle') return undefined;
    else if (line === QUIT) this.drop('the other player has quit');
    else if (line.startsWith(`${QUIT} `)) this.drop(`the other player does not speak version ${VERSION}`);
    else if (state.phase === 'version') this.offer(line);
    else if (state.phase === 'greeting' && line === GREETING) {
      this.tell(`V ${VERSION}`);
      state.phase = 'type';
      state.ticksAwaitingReply = 0;
    } else {
      const message = parseMessage(line);
      if (!message) return 'that is not GFingerPoken';
      if (state.outbox.acknowledgements >= MOST_QUEUED) return 'it does not wait for answers';
      state.outbox.acknowledgements++;
      return state.phase === 'playing' ? this.hearPlay(message) : this.hearOffer(message);
    }
    return undefined;
  }

  private offer(reply: string): void {
    const { state } = this;
    if (reply !== `V ${VERSION}`) {
      this.abandon(`the other player does not speak version ${VERSION}`, `${QUIT} ${VERSION}`);
      return;
    }
    const { width, height, hidden } = this.local.game;
    this.local.begin({ width, height, codes: hidden });
    this.request(`C ${GAME_TYPES.indexOf(state.type) + 1}`);
    this.request(`S ${width} ${height}`);
    for (let at = 0; at < hidden.length; at += CODES_A_LINE)
      this.request(`B ${hidden.subarray(at, at + CODES_A_LINE).join(' ')}`);
    state.phase = 'offering';
    state.turns = firstTurns(state.type, true);
    state.ticksAwaitingReply = 0;
  }

  private hearOffer({ letter, numbers }: Message): string | undefined {
    const { state } = this;
    const { width, height, codes } = state.download;
    const are = (count: number, min: number, max: number): boolean =>
      numbers.length === count && numbers.every((number) => number >= min && number <= max);
    state.ticksAwaitingReply = 0;
    if (state.phase === 'type' && letter === 'C' && are(1, 1, GAME_TYPES.length)) {
      state.phase = 'size';
      state.type = GAME_TYPES[numbers[0] - 1];
    } else if (state.phase === 'size' && letter === 'S' && are(2, 1, MAX_SIDE)) {
      state.phase = 'board';
      state.download = { width: numbers[0], height: numbers[1], codes };
    } else if (
      state.phase === 'board' &&
      letter === 'B' &&
      are(Math.min(CODES_A_LINE, width * height - codes.length), 0, LAST_CODE)
    ) {
      if (codes.push(...numbers) < width * height) return undefined;
      // Quirk: the original's client acknowledges the last line of the board twice.
      state.outbox.acknowledgements++;
      state.phase = 'playing';
      state.turns = firstTurns(state.type, false);
      this.local.begin({ width, height, codes: Uint8Array.from(codes) });
    } else return 'that does not set up a game';
    return undefined;
  }

  /** Quirk: a claim to have won is believed, since Debian's release never sends its edits and its grid is unknown. */
  private hearPlay(message: Message): string | undefined {
    const { type, turns } = this.state;
    const bare = message.numbers.length === 0 ? message.letter : '';
    const play = type === 'shared' ? playOf(this.local.game, message) : undefined;
    if (!play && !/^[DWL]$/.test(bare)) return 'there is no such play';
    // On individual boards the peer's ball is never sent, so its `D` is judged as a check is, which needs no ball.
    let action: TurnAction = 'check';
    if (play) action = play.action === 'test' ? 'test' : 'edit';
    else if (bare === 'D' && type === 'shared') action = 'end';
    const broken = objection(turns, 'peer', action);
    if (broken) return turns.peer === 'waiting' ? 'it is not their turn' : broken;
    if (play) {
      if (play.action === 'test') turns.peer = 'tested';
      return this.local.playForPeer(play) ? undefined : 'the board does not allow it';
    }
    if (bare === 'D') endTurn(turns, type, 'peer');
    else {
      this.close();
      this.local.endByPeerCheck(bare === 'W' ? 'lost' : 'won');
    }
    return undefined;
  }

  private request(line: string, rest = 0): void {
    this.state.outbox.requests.push({ line, isAcknowledged: true, rest });
  }

  private tell(line: string): void {
    this.state.outbox.requests.push({ line, isAcknowledged: false, rest: 0 });
  }

  /** Leaves a peer that is at fault. */
  private abandon(reason: string, lastLine?: string): void {
    this.state.inbox = '';
    if (this.state.phase === 'closing') this.close();
    else {
      this.quit(lastLine);
      this.local.interrupt(reason);
    }
  }

  /** The peer has gone, so there is nobody to tell. */
  private drop(reason: string): void {
    if (this.state.phase !== 'closing' && this.state.phase !== 'idle') this.local.interrupt(reason);
    this.close();
  }

  private close(): void {
    this.reset('idle');
    this.send(HANG_UP);
  }

  /** In place, since snapshots hold `state` by reference. */
  private reset(phase: Phase): void {
    Object.assign(this.state, freshState(phase, this.state.type));
  }
}
