// Snipes on the PC: scancodes in, a frame of the engine, and the screen and speaker out.
import { DECIDED } from '../../engines/snipes/game';
import { isLevelName, type Level, levelNamed } from '../../engines/snipes/levels';
import { type RandomState, stateOfSeed } from '../../engines/snipes/seed';
import { Gauge, Life } from '../../engines/snipes/terms';
import { KEY_CODE, RELEASED, REPEATED } from '../../hardware/pc/bios/key-reader';
import { NO_SCANCODE } from '../../hardware/pc/devices/keyboard';
import { KEY_BY_CODE } from '../../hardware/pc/devices/keys';
import { builtInFont } from '../../hardware/pc/fonts/built-in';
import type { Json } from '../../hardware/rig/base/json';
import type { Program, Report } from '../../hardware/rig/contract/rom';
import { Controls } from './controls';
import { describeGame } from './describe';
import { DISPLAYS } from './displays';
import { loadDoublewide } from './doublewide';
import { reportAll } from './events';
import type { SnipesPc } from './machine';
import { PAUSED, PLAY_AGAIN, printAtFoot, printMessage, verdictOf } from './messages';
import type { Settings } from './options';
import { ShownGame } from './shown-game';
import { TONE_SHIFT } from './terms';

/** `over` asks whether to play again, and `choosing` at what level, which only the DOS game does. */
export const MODES = ['playing', 'paused', 'over', 'choosing', 'quit'] as const;
type Mode = (typeof MODES)[number];

interface State {
  mode: Mode;
  level: string;
  /** Games begun, and frames played in the latest. */
  games: number;
  frames: number;
  /** True for the one tick between a game's last whole frame and the original's noticing that it has ended. */
  isEnding: boolean;
  /** The level being typed. */
  typed: string;
  hasSound: boolean;
  hasShotSounds: boolean;
}

export class SnipesProgram implements Program {
  readonly game: ShownGame;
  readonly state: State;
  readonly stateful: readonly object[];
  private readonly controls = new Controls();
  private readonly isDos: boolean;
  /** The game's own screen, while a message is written over it. */
  private readonly underMessage: Uint8Array;

  constructor(
    readonly machine: SnipesPc,
    readonly settings: Settings,
    private readonly report: Report,
  ) {
    const { level, quiet, font = builtInFont() } = settings;
    const display = DISPLAYS[settings.display];
    const isDoublewide = display.width < display.columns;
    this.isDos = settings.rules === 'dos';
    this.game = new ShownGame(display, machine.kernel);
    this.underMessage = new Uint8Array(this.game.screen.length);
    this.state = {
      mode: 'playing',
      level,
      games: 0,
      frames: 0,
      isEnding: false,
      typed: '',
      hasSound: !quiet,
      hasShotSounds: false,
    };
    this.stateful = [this.state, this.controls.state, this.game.memory, this.underMessage];
    // With nine dots, a gap would split every doublewide character.
    machine.vga.setMode({ columns: display.columns, dots: isDoublewide ? 8 : 9, font });
    machine.vga.hideCursor();
    if (isDoublewide) loadDoublewide(machine.vga, font, this.game.pairs);
    this.start(stateOfSeed(settings.seed));
  }

  get level(): Level {
    const { rules, 'skewed-shots': skewedShots, 'slow-vertical': slowVertical } = this.settings;
    return levelNamed(this.state.level, rules, { skewedShots, slowVertical });
  }

  tick(): void {
    const { state } = this;
    if (state.mode === 'quit') return;
    if (state.mode !== 'playing') this.game.screen.set(this.underMessage);
    if (state.isEnding && this.game.outcome === 'lost') this.game.playOutLoss();
    state.isEnding = false;
    const { games } = state;
    this.readKeys();
    // A new game shows its first frame for a tick, as the first game does.
    if (state.mode === 'playing' && state.games === games) this.playFrame();
    else this.machine.timer.sound(0);
    if (state.mode !== 'playing') this.showMessage();
  }

  describe(): Json {
    const { level, mode } = this.state;
    return { rules: this.settings.rules, level, mode, ...describeGame(this.game) };
  }

  /** A recording stops a tick before the 1982 screen gives the verdict. */
  caption(): string {
    return this.game.outcome === 'playing' ? '' : verdictOf(this.game.outcome);
  }

  finished(): boolean {
    return this.state.mode === 'quit';
  }

  private start(random: RandomState): void {
    const { state, game } = this;
    game.start(this.level, random);
    game.openView(state.level, this.settings.jenny);
    game.compose();
    state.games++;
    state.frames = 0;
    this.enter('playing');
    this.report('start', state.level);
  }

  private playFrame(): void {
    const { state, game, controls } = this;
    const input = controls.input();
    // Under the Linux rules a tap is kept until a frame looks at the keys, but not while the player is dead.
    if (this.isDos || game.takesInput || game.read(Gauge.Life) !== Life.Alive) controls.forgetTaps();
    const played = game.playShownFrame(input, state.hasShotSounds);
    const happenings = played & ((1 << TONE_SHIFT) - 1);
    state.frames++;
    this.machine.timer.sound(state.hasSound ? played >> TONE_SHIFT : 0);
    if (happenings !== 0 && this.report.isHeard?.() !== false) reportAll(happenings, this.report);
    if (happenings & DECIDED) {
      this.enter('over');
      state.isEnding = true;
    }
  }

  private showMessage(): void {
    const { vga } = this.machine;
    const { mode, isEnding, level, typed } = this.state;
    if (mode === 'quit') return;
    this.underMessage.set(this.game.screen);
    const verdict = verdictOf(this.game.outcome);
    if (mode === 'paused') printMessage(vga, PAUSED);
    else if (!this.isDos) printMessage(vga, `${verdict} ${PLAY_AGAIN}`);
    else if (mode === 'choosing') printAtFoot(vga, [verdict, `Level, then Enter (${level} if blank): ${typed}_`]);
    else if (!isEnding) printAtFoot(vga, [verdict, PLAY_AGAIN]);
  }

  /** No key stays held from one mode to the next. */
  private enter(mode: Mode, event?: string): void {
    this.state.mode = mode;
    this.state.typed = '';
    this.controls.releaseAll();
    if (event) this.report(event);
  }

  private readKeys(): void {
    const { keys } = this.machine;
    for (let stroke = keys.nextStroke(); stroke !== NO_SCANCODE; stroke = keys.nextStroke()) {
      const code = stroke & KEY_CODE;
      if (stroke & RELEASED) this.controls.release(code);
      else if (stroke & REPEATED || (this.state.mode === 'playing' && this.controls.press(code))) continue;
      else this.obey(KEY_BY_CODE.get(code)?.name ?? '', keys.isDown('ctrl') || keys.isDown('rightctrl'));
    }
  }

  private obey(key: string, withCtrl: boolean): void {
    const { state } = this;
    const { mode } = state;
    const isInGame = mode === 'playing' || mode === 'paused';
    if (mode === 'quit') return;
    if (withCtrl && key === 'c') {
      if (isInGame) this.giveUp();
      this.enter('quit', 'quit');
    } else if (withCtrl && key === 'z') {
      if (mode === 'playing') this.enter('paused', 'pause');
    } else if (key === 'f1') state.hasSound = !state.hasSound;
    else if (key === 'f2') state.hasShotSounds = !state.hasShotSounds;
    else if (isInGame && key === 'esc') this.giveUp();
    else if (mode === 'paused' && isEnter(key)) this.enter('playing', 'resume');
    else if (mode === 'over') this.answer(key);
    else if (mode === 'choosing') this.typeLevel(key);
  }

  private giveUp(): void {
    this.game.giveUp();
    this.enter('over', 'lost');
  }

  private answer(key: string): void {
    if (key === 'n') this.enter('quit', 'quit');
    else if (key === 'y' && this.isDos) this.enter('choosing');
    else if (key === 'y') this.start(this.game.random);
  }

  /** Takes only keys that lead to a level's name. */
  private typeLevel(key: string): void {
    const { state } = this;
    const typed = state.typed + (/^(?:kp)?(.)$/.exec(key)?.[1].toUpperCase() ?? '?');
    if (isLevelName(typed) || (typed.length === 1 && isLevelName(`${typed}1`))) state.typed = typed;
    else if (key === 'backspace') state.typed = state.typed.slice(0, -1);
    else if (key === 'esc') this.enter('over');
    else if (isEnter(key) && state.typed.length !== 1) {
      state.level = state.typed || state.level;
      this.start(this.game.random);
    }
  }
}

function isEnter(key: string): boolean {
  return key === 'enter' || key === 'kpenter';
}
