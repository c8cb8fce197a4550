// GFingerPoken as a whole: its screens, its commands, and what lasts between runs.
import { layerOf, type Position, startingPosition } from '../../engines/gfpoken/game';
import { generate, hasWeight, NO_WEIGHT, type Settings } from '../../engines/gfpoken/generator';
import { gridText } from '../../engines/gfpoken/grid';
import { numbersOf, preferencesText, settingsOf } from '../../engines/gfpoken/preferences';
import { type Random, seededRandom } from '../../engines/gfpoken/random';
import { parseSave, saveText } from '../../engines/gfpoken/save';
import type { KeyEvent } from '../../hardware/pc/bios/key-reader';
import type { MouseEvent } from '../../hardware/pc/devices/mouse';
import type { Pc } from '../../hardware/pc/pc';
import type { Json } from '../../hardware/rig/base/json';
import type { Program, Report } from '../../hardware/rig/contract/rom';
import { BoardInput } from './board-input';
import { BoardView } from './board-view';
import { buttonAt, buttonsOf, drawButtons, type Screen } from './buttons';
import { ink, YELLOW } from './colours';
import { drawForm, type Form, pointInForm, pressInForm } from './configuration';
import { GameController } from './game-controller';
import { BUTTON_ROW, MESSAGE_ROW } from './layout';
import { drawLegend } from './legend';
import type { Setup } from './options';
import { Painter } from './painter';

interface ProgramState {
  screen: Screen;
  /** For the next board. */
  settings: Settings;
  random: Random;
  form: Form | null;
  /** The text of the preferences file, once there is one. */
  preferences: string | null;
  /** The text of the last save made with F2. */
  saved: string | null;
}

/** A held key moves the cursor or a slider on, but must not fire, flip or answer again. */
const REPEATING: readonly string[] = ['up', 'down', 'left', 'right', 'pageup', 'pagedown'];

export class GfpokenProgram implements Program {
  readonly state: ProgramState;
  readonly stateful: readonly object[];
  readonly controller: GameController;
  readonly boardInput: BoardInput;
  private readonly painter: Painter;

  constructor(
    private readonly machine: Pc,
    readonly setup: Setup,
    private readonly report: Report,
  ) {
    if (setup.grid && setup.load) throw new SyntaxError('grid and load each give the first board; leave one out');
    const settings = settingsOf(numbersOf(setup));
    const preferences = setup.preferences ? preferencesText(setup.preferences) : null;
    const saved = setup.save ? saveText(setup.save) : null;
    this.state = { screen: 'board', settings, random: seededRandom(setup.seed), form: null, preferences, saved };
    const position = setup.load ?? (setup.grid ? startingPosition(setup.grid) : this.generated());
    this.controller = new GameController(position, setup, machine.line, report);
    this.boardInput = new BoardInput(this.controller, setup['click-to-place']);
    this.painter = new Painter(machine.vga, setup.font);
    const { match } = this.controller;
    this.stateful = [
      this.state,
      this.controller.state,
      this.boardInput.state,
      this.painter.state,
      ...(match ? [match.state] : []),
    ];
    this.boardInput.settle();
    this.draw();
  }

  tick(): void {
    const { controller, boardInput } = this;
    const wasIdle = this.idle();
    const wasLinked = controller.isLinked;
    const from = controller.state.roll?.ball;
    controller.tick();
    if (wasLinked) boardInput.settle();
    const hasInput = this.readInput();
    if (wasIdle && !hasInput) return;
    const isBallAlone = !hasInput && !wasLinked && this.state.screen === 'board' && !boardInput.state.lifted;
    if (from && isBallAlone && controller.state.roll?.stride === 1)
      new BoardView(this.painter, controller, boardInput).drawStep(from);
    else this.draw();
  }

  idle(): boolean {
    return !this.controller.isRolling() && !this.controller.isLinked;
  }

  finished(): boolean {
    return this.state.screen === 'off' && !this.controller.isLinked;
  }

  advice(): string | undefined {
    const match = this.controller.match?.state;
    if (match?.phase !== 'playing' || match.type !== 'shared') return undefined;
    return 'Shared board: the original gfpoken never sends its edits, so make them all here.';
  }

  bytesOwedAtExit(): string {
    return this.controller.match?.bytesOwedAtExit() ?? '';
  }

  /** A game for one that has been begun and not ended is kept apart from the save, so that neither replaces the other. */
  keep(): Record<string, string> {
    const { preferences, saved } = this.state;
    const { game, match } = this.controller;
    const isBegun = this.setup.load || game.tests > 0 || game.player.some(Boolean) || game.marks.some(Boolean);
    const load = isBegun && !match && game.outcome === 'playing' ? saveText(game) : null;
    return { ...(preferences && { preferences }), ...(load && { load }), ...(saved && { save: saved }) };
  }

  describe(): Json {
    const { screen, settings, form, saved } = this.state;
    const { game, roll } = this.controller.state;
    const { cursor, kind, lifted } = this.boardInput.state;
    const match = this.controller.match?.state;
    const [hidden, player, marks] = (['hidden', 'player', 'marks'] as const).map((layer) =>
      gridText(layerOf(game, layer)),
    );
    return {
      rules: game.rules,
      hidden,
      player,
      marks,
      tray: game.tray,
      tests: game.tests,
      history: game.history.map((arrows) => [arrows.in, arrows.out]),
      ball: roll && [roll.ball.x, roll.ball.y, roll.ball.heading],
      outcome: game.outcome,
      verdict: game.judgement?.verdict ?? null,
      swapped: game.swapped,
      screen,
      cursor: [cursor.x, cursor.y],
      kind,
      lifted: lifted && (lifted.from === 'tray' ? ['tray', lifted.kind] : ['board', lifted.cell]),
      settings: numbersOf(settings),
      form: form && [form.field, ...form.numbers],
      saved,
      match: match ? [match.phase, match.type, match.turns.us, match.turns.peer] : null,
    };
  }

  /** Says whether there was any. */
  private readInput(): boolean {
    const { keys, mouse } = this.machine;
    let hasInput = false;
    for (let event = keys.next(); event; event = keys.next()) {
      if (!event.down || (event.repeat && !REPEATING.includes(event.key))) continue;
      this.press(event);
      this.boardInput.settle();
      hasInput = true;
    }
    for (let event = mouse.next(); event; event = mouse.next()) {
      this.useMouse(event);
      this.boardInput.settle();
      hasInput = true;
    }
    return hasInput;
  }

  private generated(): Position {
    return startingPosition(generate(this.state.settings, this.setup.rules, this.state.random));
  }

  private press({ key: name, character, shift }: Pick<KeyEvent, 'key' | 'character' | 'shift'>): void {
    const { state } = this;
    const key = name === 'kpenter' ? 'enter' : name;
    if (state.screen === 'board') this.pressOnBoard(key, shift);
    else if (state.screen === 'quitting' && key === 'y') this.quit();
    else if (state.form && key === 'enter') this.accept(settingsOf(state.form.numbers));
    else if (state.form && key !== 'esc') pressInForm(state.form, key, character);
    else if (state.screen !== 'off') this.show('board');
  }

  private pressOnBoard(key: string, shift: boolean): void {
    const { controller } = this;
    if (key === 'c') controller.check();
    else if (key === 's') controller.swap();
    else if (key === 'e') controller.endTurn();
    else if (key === 'l' || key === 'f1') this.show('legend');
    else if (key === 'q') this.show('quitting');
    else if (!['n', 'f2', 'f3'].includes(key)) this.boardInput.press(key, shift);
    else if (controller.isLinked) controller.say('Not now: a game for two is on. Q leaves it.');
    else if (key === 'f2') this.save();
    else if (key === 'f3') this.open();
    else if (controller.match?.role === 'client') this.callAgain();
    else this.show('configuration');
  }

  private useMouse(event: MouseEvent): void {
    const { screen, form } = this.state;
    const isClick = event.kind === 'down' && event.button === 'left';
    if (isClick && event.y === BUTTON_ROW) {
      const button = buttonAt(buttonsOf(screen, this.controller), event.x);
      if (button) this.press({ key: button.key, character: '', shift: false });
    } else if (screen === 'board') this.boardInput.useMouse(event);
    else if (form && (isClick || (event.kind === 'move' && this.machine.mouse.state.held.left)))
      pointInForm(form, event);
    else if (screen === 'legend' && isClick) this.show('board');
  }

  private show(screen: Screen): void {
    const { state } = this;
    if (state.form || screen === 'configuration') this.controller.say('');
    state.screen = screen;
    state.form = screen === 'configuration' ? { numbers: numbersOf(state.settings), field: 0, isTyping: false } : null;
    this.boardInput.letGo();
  }

  private accept(settings: Settings): void {
    if (!hasWeight(settings.weights)) {
      this.controller.say(`Not yet: ${NO_WEIGHT}.`);
      return;
    }
    this.state.settings = settings;
    this.state.preferences = preferencesText(settings);
    this.show('board');
    this.controller.open(this.generated());
    this.callAgain();
  }

  private callAgain(): void {
    this.controller.say('');
    this.controller.match?.call();
  }

  private save(): void {
    this.state.saved = saveText(this.controller.game);
    this.controller.say('Saved. F3 comes back to this, now or in a later run.');
    this.report('save');
  }

  private open(): void {
    const { saved } = this.state;
    const position = saved ? parseSave(saved) : this.setup.load;
    if (position) this.controller.open(position);
    else this.controller.say('There is no save to open. F2 makes one.');
    if (saved) this.report('open');
  }

  /** Leaving a game for two keeps its board on the screen, so that another can follow. */
  private quit(): void {
    const { match } = this.controller;
    const isLeaving = match !== undefined && this.controller.isLinked && match.state.phase !== 'closing';
    match?.quit();
    if (isLeaving) this.controller.say('You have left the game for two. N starts another, and Q quits.');
    this.show(isLeaving ? 'board' : 'off');
  }

  private draw(): void {
    const { painter, controller } = this;
    const { screen, form } = this.state;
    const question = controller.isLinked ? 'Leave the game for two?' : 'Quit GFingerPoken?';
    if (screen === 'legend') drawLegend(painter);
    else {
      if (form) drawForm(painter, form);
      else new BoardView(painter, controller, this.boardInput).draw();
      painter.text(0, MESSAGE_ROW, screen === 'quitting' ? question : controller.state.message, ink(YELLOW));
    }
    drawButtons(painter, buttonsOf(screen, controller));
  }
}
