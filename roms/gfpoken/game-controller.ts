// The game in front of the player: what may be done to it now, and what the player and the peer are told of it.
import {
  applyEdit,
  BALL_COLOURS,
  checkGame,
  conclude,
  type Edit,
  type GameState,
  layerOf,
  newGame,
  type Outcome,
  type Position,
  piecesInTray,
  rollThrough,
  startingPosition,
  stepMark,
  swapGrids,
  testHidden,
} from '../../engines/gfpoken/game';
import type { Grid, Point } from '../../engines/gfpoken/grid';
import type { Play } from '../../engines/gfpoken/network/messages';
import { type LocalGame, NetworkGame } from '../../engines/gfpoken/network/network-game';
import type { TurnAction } from '../../engines/gfpoken/network/turns';
import type { Line } from '../../hardware/rig/contract/line';
import type { Report } from '../../hardware/rig/contract/rom';
import type { Setup } from './options';
import { type Roll, rollOn, startRoll } from './roll';
import { verdictText } from './wording';

interface ControllerState {
  game: GameState;
  /** Games begun, so that others can tell when the board is a new one. */
  games: number;
  roll: Roll | null;
  /** Where the last visible ball came out. */
  resting: (Point & { readonly colour: number }) | null;
  message: string;
}

export class GameController implements LocalGame {
  readonly state: ControllerState;
  readonly match?: NetworkGame;

  constructor(
    position: Position,
    private readonly setup: Pick<Setup, 'rules' | 'link' | 'boards'>,
    private readonly line: Line,
    private readonly report: Report,
  ) {
    this.state = { game: newGame(position, setup.rules), games: 1, roll: null, resting: null, message: '' };
    if (setup.link !== 'none')
      this.match = new NetworkGame(setup.link, setup.boards, this, (bytes) => line.write(bytes));
    this.match?.call();
  }

  get game(): GameState {
    return this.state.game;
  }

  /** Whether a peer is there, or is being waited for. */
  get isLinked(): boolean {
    return this.match !== undefined && this.match.state.phase !== 'idle';
  }

  /** Whether a game for two is yet to begin. */
  get isSettingUp(): boolean {
    return !['idle', 'playing', 'closing'].includes(this.match?.state.phase ?? 'idle');
  }

  isRolling(): boolean {
    return this.state.roll !== null;
  }

  tick(): void {
    const { state, line } = this;
    const { roll } = state;
    if (roll) rollOn(state.game, roll);
    if (roll?.stepsLeft === 0) {
      state.resting = roll.isEaten ? null : { x: roll.ball.x, y: roll.ball.y, colour: roll.colour };
      state.roll = null;
    }
    this.match?.tick(line.read(), line.takeHangup());
  }

  open(position: Position): void {
    const { state } = this;
    state.game = newGame(position, this.setup.rules);
    state.games++;
    state.roll = null;
    state.resting = null;
    state.message = '';
    this.report('start');
  }

  say(message: string): void {
    this.state.message = message;
  }

  /** Whether the player may do this now. If not, the screen says why. */
  allows(action: TurnAction): boolean {
    if (this.isRolling()) return false;
    const objection = this.game.outcome === 'playing' ? this.match?.objection(action) : 'the game is over';
    if (objection) this.report('refused');
    if (this.game.outcome === 'playing') this.say(objection ? `Not now: ${objection}.` : '');
    return !objection;
  }

  edit(edit: Edit): void {
    if (!this.allows('edit') || !this.change(edit)) return;
    this.match?.played(edit);
  }

  /** Marks are private notes, so they need no turn. */
  mark(cell: number): void {
    if (!this.isRolling() && this.game.outcome === 'playing') stepMark(this.game, cell);
  }

  fire(port: number): void {
    if (this.game.outcome === 'playing' ? !this.allows('test') : this.isRolling()) return;
    const steps = this.launch(port);
    this.match?.played({ action: 'test', port }, steps);
  }

  check(): void {
    if (!this.allows('check')) return;
    if (piecesInTray(this.game) > 0) {
      this.say('Place every piece in the tray before you check.');
      return;
    }
    const judgement = checkGame(this.game);
    this.state.resting = null;
    this.say(verdictText(judgement));
    this.report('check', judgement.verdict);
    this.match?.checked(this.game.outcome);
  }

  get canSwap(): boolean {
    return this.game.outcome !== 'playing' && this.game.judgement?.verdict !== 'identical';
  }

  swap(): void {
    if (!this.canSwap || this.isRolling()) return;
    swapGrids(this.game);
    this.state.resting = null;
  }

  endTurn(): void {
    if (this.match?.state.phase === 'playing' && this.allows('end')) this.match.endTurn();
  }

  // `LocalGame`: what the network game calls.

  begin(hidden: Grid): void {
    this.open(startingPosition(hidden));
  }

  playForPeer(play: Play): boolean {
    if (play.action !== 'test') return this.change(play);
    this.launch(play.port);
    return true;
  }

  endByPeerCheck(outcome: Outcome): void {
    conclude(this.game, outcome);
    this.state.resting = null;
    this.say(
      outcome === 'won'
        ? 'You win! The other player checked a wrong grid.'
        : 'You lose. The other player found the grid.',
    );
    this.report('concluded', outcome);
  }

  interrupt(reason: string): void {
    this.say(`Play on alone: ${reason}.`);
    this.report('interrupted');
  }

  private change(edit: Edit): boolean {
    const isMade = applyEdit(this.game, edit);
    if (isMade) this.report(edit.action);
    return isMade;
  }

  /** After the check, a ball rolls through the grid on show and through no other. Gives its steps. */
  private launch(port: number): number {
    const { game, state } = this;
    const before = { ...layerOf(game, 'player'), codes: game.player.slice() };
    const { exit, steps } = rollThrough(game, 'player', port);
    state.roll = startRoll(before, port, steps, exit === 'eaten', game.tests % BALL_COLOURS);
    state.resting = null;
    if (game.outcome === 'playing') this.report('test', port, testHidden(game, port).exit);
    return steps;
  }
}
