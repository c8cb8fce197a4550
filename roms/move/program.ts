// MOVE as a whole: play, the pause on a solved board, the stack with its menu, and loading.

import { boardOf } from '../../engines/move/board';
import type { Collection } from '../../engines/move/level';
import { ON_CODE } from '../../hardware/hp48sx/devices/keys';
import type { Hp48sx } from '../../hardware/hp48sx/hp48sx';
import type { Json } from '../../hardware/rig/base/json';
import type { Program, Report, Usage } from '../../hardware/rig/contract/rom';
import { Attempt } from './attempt';
import { ACTIONS, isKeyList, LOOK_KEY } from './key-list';
import { type HostKind, LevelLoader } from './level-loader';
import { LevelMemory, type MemoryKind } from './level-memory';
import { NO_PROGRESS, ProgressKeeper } from './progress';
import { type Save, savedPosition, saveText } from './save';
import { type Item, type Shift, Stack } from './stack';
import { MENU_LABELS, StackView, stackLines } from './stack-view';

export const MODES = ['play', 'solved', 'stack', 'loading'] as const;
export const LAST_LEVEL = 9_999_999;

/** Our choice, three quarters of a second: the original's timing is unknown. */
const SOLVED_TICKS = 48;

export interface Setup {
  readonly levels: Collection;
  readonly level: number;
  readonly keys: readonly number[];
  readonly memory: MemoryKind;
  readonly serial: HostKind;
  readonly save?: Save;
}

interface MoveState {
  mode: (typeof MODES)[number];
  /** Ticks left of showing the solved board. */
  pause: number;
  level: number;
  solved: number;
  last: { moves: number; pushes: number };
  keys: number[];
}

function isLevelNumber(item: Item | undefined): item is number {
  return typeof item === 'number' && item >= 1 && item <= LAST_LEVEL;
}

export class MoveProgram implements Program {
  readonly state: MoveState;
  readonly stateful: readonly object[];
  readonly attempt: Attempt;
  readonly stack: Stack = new Stack();
  readonly levels: LevelMemory;
  private readonly stackView: StackView;
  private readonly loader: LevelLoader;
  private readonly progress: ProgressKeeper;

  constructor(
    readonly machine: Hp48sx,
    { levels, level, keys, memory, serial, save }: Setup,
    private readonly report: Report,
  ) {
    const solved = save?.solved ?? 0;
    this.state = { mode: 'play', pause: 0, level, solved, last: { moves: 0, pushes: 0 }, keys: [...keys] };
    this.stackView = new StackView(machine);
    this.attempt = new Attempt(machine, this.stackView.menu.end, report);
    this.levels = new LevelMemory(levels, memory, level);
    this.loader = new LevelLoader(machine, this.levels, serial, report);
    this.progress = new ProgressKeeper(save ?? NO_PROGRESS, levels.levels.length);
    const { attempt, stack, loader } = this;
    this.stateful = [
      this.state,
      attempt.state,
      attempt.view.origin,
      stack.state,
      this.levels.state,
      this.progress.state,
      ...loader.stateful,
    ];
    this.play(save?.level === level ? save : undefined);
  }

  tick(): void {
    const { state } = this;
    const { firmware } = this.machine;
    this.loader.serve();
    if (!firmware.state.awake) return;
    if (state.mode === 'play') this.attempt.tick();
    else if (state.mode === 'solved' && --state.pause === 0) this.nextLevel();
    else if (state.mode === 'loading') this.load();
    for (let code = firmware.keys.take(); code !== 0; code = firmware.keys.take()) this.press(code);
  }

  caption(): string {
    const { level } = this.state;
    const listed = this.levels.collection.levels[level - 1];
    // A host on the cable may have sent a level that the collection lacks.
    if (!listed && !this.attempt.state.start) return 'Past the last level';
    const title = listed?.title ?? String(level);
    return `Level ${level}${title === String(level) ? '' : `: ${title}`}`;
  }

  idle(): boolean {
    const { mode } = this.state;
    return (mode === 'play' || mode === 'stack') && this.attempt.state.flash === 0 && this.machine.serial.isQuiet;
  }

  describe(): Json {
    const { mode, pause, level, solved, last, keys } = this.state;
    const { items, line = null, cursor, editing, shift } = this.stack.state;
    const stack = { items, line, cursor, editing, shift };
    const on = this.machine.firmware.state.awake;
    return {
      on,
      mode,
      pause,
      level,
      solved,
      last,
      ...this.attempt.describe(),
      keys,
      stack,
      memory: this.levels.describe(),
    };
  }

  usage(option: string): Usage | undefined {
    return option === 'levels' ? this.levels.usage() : undefined;
  }

  text(): readonly string[] {
    const { mode } = this.state;
    const isShown = this.machine.lcd.isOn && (mode === 'stack' || mode === 'loading');
    return isShown ? [...stackLines(this.stack.state), MENU_LABELS.join(' ')] : [];
  }

  keep(): Record<string, string> {
    return { save: saveText({ ...this.progress.state.kept, keys: this.state.keys }) };
  }

  private press(code: number): void {
    // A key cuts the pause short and is not lost, so solutions can follow each other in a reel with no wait.
    if (this.state.mode === 'solved') this.nextLevel();
    if (this.state.mode === 'play') this.pressInPlay(code);
    else if (this.state.mode === 'stack') this.pressOnStack(code);
    else if (code === ON_CODE) {
      this.loader.cancel();
      this.exit('LdLvl cancelled');
    }
  }

  private pressInPlay(code: number): void {
    const { attempt } = this;
    const action = ACTIONS[this.state.keys.indexOf(code)];
    if (action === undefined) {
      if (code === LOOK_KEY) attempt.toggleLook();
    } else if (action === 'u' || action === 'd' || action === 'l' || action === 'r') {
      if (attempt.walk(action)) this.win();
    } else {
      attempt.settle();
      this.report(action);
      if (action === 'quit') this.exit();
      else if (action === 'off') this.machine.firmware.powerOff();
      else attempt[action]();
      if (action === 'save') this.progress.noteSaved(this.state.level, attempt.describe().saved);
      else if (action === 'restart') this.progress.noteRestart(this.state.level);
    }
  }

  private win(): void {
    const { state } = this;
    const { moves = 0, pushes = 0 } = this.attempt.state.position ?? {};
    state.mode = 'solved';
    state.pause = SOLVED_TICKS;
    state.solved++;
    state.last = { moves, pushes };
    this.progress.noteSolved(state.level);
    this.report('solved', state.level);
  }

  private nextLevel(): void {
    this.levels.purge(this.state.level);
    this.state.pause = 0;
    this.goTo(this.state.level + 1, true);
  }

  private goTo(level: number, afterWin = false): void {
    this.state.level = level;
    this.attempt.discard();
    const isPastTheEnd = this.loader.host === 'builtin' && level > this.levels.collection.levels.length;
    if (afterWin && isPastTheEnd) this.exitWithLevel('That was the last level.', 'All garbage collected!');
    else this.play();
  }

  private play(save?: Save): void {
    const { state, attempt } = this;
    if (attempt.state.start) attempt.restore();
    else {
      const level = this.levels.find(state.level);
      if (!level || level.error) {
        const [what, remedy] = level ? ['is damaged', 'GtoLvl to go on'] : ['not found', 'LdLvl to fetch it'];
        this.exitWithLevel(`Level ${state.level} ${what}.`, `Use ${remedy}.`);
        return;
      }
      const board = boardOf(level.rows);
      attempt.begin(board, save && savedPosition(save, board));
    }
    state.mode = 'play';
    this.report('start', state.level);
  }

  private exitWithLevel(...message: string[]): void {
    this.stack.push(this.state.level);
    this.report('missing', this.state.level);
    this.exit(...message);
  }

  private exit(...message: string[]): void {
    this.state.mode = 'stack';
    this.stack.say(...message);
    this.stackView.show(this.stack.state);
  }

  private pressOnStack(code: number): void {
    const request = this.stack.press(code);
    this.stackView.show(this.stack.state);
    if (request === 'off') this.machine.firmware.powerOff();
    else if (request) this.runMenu(MENU_LABELS[request.menu], request.shift);
  }

  private runMenu(label: (typeof MENU_LABELS)[number] | undefined, shift: Shift): void {
    const { stack } = this;
    const top = stack.peek();
    if (label === undefined) return;
    if (label === 'PLAY') this.play();
    else if (label === 'Keys' && shift !== 'left') {
      stack.push([...this.state.keys]);
      this.exit();
    } else if (top === undefined) this.exit(`${label} Error:`, 'Too Few Arguments');
    else if (label === 'Keys' && typeof top !== 'number' && isKeyList(top)) {
      this.state.keys = [...top];
      stack.drop();
      this.exit();
    } else if (label === 'GtoLvl' && isLevelNumber(top)) {
      stack.drop();
      this.goTo(top);
    } else if (label === 'LdLvl' && isLevelNumber(top)) this.startLoading(top);
    else this.exit(`${label} Error:`, 'Bad Argument Value');
  }

  /** With two numbers on the stack, they are the first and last level. */
  private startLoading(top: number): void {
    const below = this.stack.peek(2);
    const other = isLevelNumber(below) ? below : top;
    this.stack.drop(isLevelNumber(below) ? 2 : 1);
    this.exit('Loading from host', 'Press ON to cancel');
    this.state.mode = 'loading';
    this.loader.start(Math.min(other, top), Math.max(other, top));
  }

  private load(): void {
    const message = this.loader.tick();
    if (message) this.exit(...message);
  }
}
