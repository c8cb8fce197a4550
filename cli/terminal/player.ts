// The terminal player: routes keys and the mouse, keeps time and draws. It knows no game.

import { InputError } from '../../hardware/rig/base/input-error';
import { BUTTONS, ticksPerSecond } from '../../hardware/rig/contract/machine';
import type { Picture } from '../../hardware/rig/contract/picture';
import { clampPoint, pointerRangeOf } from '../../hardware/rig/contract/pointer';
import { pressLabel } from '../../hardware/rig/live/history';
import { HELP_KEY, HINT_KEY, keyAt, questionBefore, usesControl } from '../../hardware/rig/live/host-keys';
import { Pacer } from '../../hardware/rig/live/pacer';
import { Refreshes } from '../../hardware/rig/live/refreshes';
import { followHint } from '../../hardware/rig/live/turns';
import type { Session } from '../../hardware/rig/run/session';
import { aidsFor, withLiveControls } from '../../roms/list';
import type { Outcome } from '../host/status';
import { Display } from './display';
import type { TerminalEvent, TerminalKey, TerminalMouse } from './events';
import { helpPages, historyInBrief, keysInBrief, PREFIXED_KEYS } from './help';
import type { LiveGame } from './live-game';
import { Terminal, type TerminalListener } from './terminal';

export interface PlayerSettings {
  readonly speed: number;
  /** Does without key releases even where the terminal has them. */
  readonly plainKeyboard: boolean;
  readonly notice?: string;
}

const FRAME_MS = 16;
const SAVE_MS = 400;
const NOTICE_MS = 8000;
const MOVING = /^(Arrow|Page|Numpad|Backspace|Delete)/;
const MODIFIER = /^(Shift|Control|Alt|Meta)/;

function chained(first: Session['onEvent'], second: NonNullable<Session['onEvent']>): Session['onEvent'] {
  return (...heard) => {
    first?.(...heard);
    second(...heard);
  };
}

/** By its character, unless the layout is not a Latin one. */
function isControl({ control, code, text = '' }: TerminalKey, letter: string): boolean {
  return control && (/^[ -~]$/.test(text) ? text.toUpperCase() === letter : code === `Key${letter}`);
}

export class Player implements TerminalListener {
  private readonly session: Session;
  private readonly terminal: Terminal;
  private readonly display = new Display();
  private readonly pacer: Pacer;
  /** None in fast play. */
  private readonly refreshes?: Refreshes;
  private hasReleases = false;
  private pause?: 'paused' | 'help' | 'asking';
  /** The chord that waits for an answer. */
  private askedAbout: readonly string[] = [];
  private notice = { text: '', until: 0, isHint: false };
  private helpPage = 0;
  private advice?: string;
  private drawn = '';
  private drawnRefresh?: Picture;
  /** Whether Ctrl-] has just been pressed, for a ROM that takes every key. */
  private isPrefixed = false;
  private lastCode = '';
  private refusal?: InputError;
  private finish: (outcome: Outcome) => void = () => {};

  constructor(
    private readonly game: LiveGame,
    settings: PlayerSettings,
  ) {
    this.session = game.setup.session;
    const { machine } = this.session.rom;
    this.terminal = new Terminal({ mouse: machine.pointer !== undefined, releases: !settings.plainKeyboard }, this);
    this.pacer = new Pacer(ticksPerSecond(machine) * settings.speed);
    if (settings.speed <= 1) this.refreshes = new Refreshes();
    this.tell(settings.notice ?? '');
    this.session.onEvent = chained(this.session.onEvent, (event) => {
      if (event === 'start') this.dropHint();
    });
  }

  /** Plays until the person or the game quits. */
  async run(): Promise<Outcome> {
    const ended = new Promise<Outcome>((resolve) => {
      this.finish = resolve;
    });
    this.terminal.open();
    const timers = [
      setInterval(() => this.frame(), FRAME_MS),
      setInterval(() => this.advance(() => this.game.save()), SAVE_MS),
    ];
    const outcome = await ended;
    for (const timer of timers) clearInterval(timer);
    this.terminal.close();
    await this.game.close();
    if (this.refusal) throw this.refusal;
    return outcome;
  }

  end(outcome: Outcome): void {
    if (!this.game.isWatching) this.advance(() => this.game.catchUp());
    this.finish(outcome);
  }

  repaint(): void {
    this.display.forget();
    this.drawn = '';
  }

  event(event: TerminalEvent): void {
    if (event.kind === 'protocol') this.hasReleases = event.hasReleases;
    else if (event.kind === 'blur') this.setPause(this.pause ?? 'paused');
    else if (event.kind === 'mouse') this.mouse(event);
    else if (event.action === 'release') this.game.keyboard.release(event);
    else if (!this.playerKey(event) && !this.game.isWatching) this.gameKey(event);
  }

  private frame(): void {
    const { game, session } = this;
    const due = this.pacer.due(performance.now());
    const wasWatching = game.isWatching;
    // A peer does not wait.
    if ((!this.pause && this.display.fits) || game.setup.link) this.runDue(due);
    if (session.stop) this.finish('passed');
    else if (wasWatching && !game.isWatching) this.endWatching();
    else if (session.program.finished?.() && !game.setup.playback) this.end('passed');
    const advice = session.program.advice?.();
    if (advice && advice !== this.advice) this.tell(advice);
    this.advice = advice;
    const isNotice = this.pause === 'paused' || this.pause === 'asking' || performance.now() < this.notice.until;
    const status = isNotice ? this.notice.text : this.statusLine();
    const state = `${session.tick} ${this.pause} ${this.helpPage} ${status}`;
    const refresh = this.refreshes?.pictureAt(session, this.pacer.share);
    // Every tick is drawn, but the refreshes within it only as the terminal has time.
    if (state === this.drawn && (refresh === this.drawnRefresh || this.display.isBusy)) return;
    this.drawn = state;
    this.drawnRefresh = refresh;
    const panel = this.pause === 'help' ? this.help()[this.helpPage] : undefined;
    this.display.draw(session, { status, isNotice, panel }, refresh);
  }

  private runDue(due: number): void {
    const run = (): void => this.advance(() => this.game.run(due));
    if (this.refreshes) this.refreshes.watch(this.session, due, run);
    else run();
  }

  /** The terminal and the recording are put in order before the user is told what went wrong. */
  private advance(run: () => void): void {
    try {
      if (!this.refusal) run();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refusal = error;
      this.finish('passed');
    }
  }

  private endWatching(): void {
    const caption = this.session.program.caption?.() ?? '';
    this.setPause('paused', `The reel has ended. Press a key to take over.   ${caption}`.trimEnd());
  }

  private tell(text: string, isHint = false): void {
    this.notice = { text, isHint, until: text === '' ? 0 : performance.now() + NOTICE_MS };
  }

  /** A hint is about one position. */
  private dropHint(): void {
    if (this.notice.isHint) this.tell('');
  }

  private setPause(pause: Player['pause'], notice = 'Paused. Press a key.'): void {
    this.game.releaseAll();
    this.refreshes?.forget();
    this.pause = pause === 'paused' && this.game.setup.link ? undefined : pause;
    this.tell(this.pause && this.pause !== 'help' ? notice : '');
  }

  private statusLine(): string {
    const { link, record } = this.game.setup;
    const { program } = this.session;
    const parts = [...keysInBrief(this.session.rom, this.display.scrolls), this.game.isWatching && 'watching'];
    return [
      ...parts,
      record && 'recording',
      link?.status(),
      aidsFor(this.session.rom).figures?.(program),
      program.caption?.(),
      ...(program.idle ? historyInBrief(this.session.rom, this.game.labels) : []),
    ]
      .filter(Boolean)
      .join('   ');
  }

  private help(): string[][] {
    const { hasReleases, game, display, session } = this;
    const abilities = { hasReleases, history: game.canUndo ? game.labels : undefined, scrolls: display.scrolls };
    return helpPages(withLiveControls(session.rom, session.program), abilities, display.panelRows);
  }

  private turnHelp(): void {
    this.helpPage = this.pause === 'help' ? this.helpPage + 1 : 0;
    this.setPause(this.helpPage < this.help().length ? 'help' : undefined);
  }

  /** Says whether the key was for the player itself. */
  private playerKey(key: TerminalKey): boolean {
    if (MODIFIER.test(key.code)) return false;
    if (!this.session.rom.takesEveryKey || this.game.isWatching) return this.ownKey(key);
    const { isPrefixed, pause } = this;
    this.isPrefixed = !isPrefixed && isControl(key, ']');
    if (this.isPrefixed) this.tell(PREFIXED_KEYS);
    else if (isPrefixed) this.tell('');
    // Ctrl-C is the other way round from the rest: it quits, unless it follows the prefix.
    return this.isPrefixed || ((isPrefixed !== isControl(key, 'C') || pause !== undefined) && this.ownKey(key));
  }

  private ownKey(key: TerminalKey): boolean {
    const { rom } = this.session;
    const { pause } = this;
    if (isControl(key, 'C')) this.end('passed');
    else if (isControl(key, 'Z') && !usesControl(rom, 'KeyZ')) {
      this.game.releaseAll();
      this.game.save();
      this.terminal.suspend(true);
    } else if (key.action === 'repeat' && pause) return true;
    else if (pause === 'asking') this.answer(key);
    else if (isControl(key, 'P')) this.setPause(pause ? undefined : 'paused');
    else if (isControl(key, 'L')) this.repaint();
    else if (isControl(key, 'N') && this.display.scrolls) this.scroll();
    else if (isControl(key, 'U') && this.game.canUndo) this.wind('undo');
    else if (isControl(key, 'R') && this.game.canUndo) this.wind('redo');
    else if (key.text === HELP_KEY) this.turnHelp();
    else if (key.text === HINT_KEY && rom.hint && !this.game.isWatching) this.giveHint();
    else {
      if (pause) this.setPause(undefined);
      return pause === 'help';
    }
    return true;
  }

  private answer({ text }: TerminalKey): void {
    this.setPause(undefined);
    if (text?.toLowerCase() === 'y') this.game.queue.tap(this.askedAbout);
  }

  private scroll(): void {
    this.display.scroll();
    this.drawn = '';
  }

  /** A game that does not wait for the player is paused there. */
  private wind(way: 'undo' | 'redo'): void {
    const { game, session } = this;
    const label = game.wind(way);
    const next = historyInBrief(session.rom, game.labels);
    if (!label) this.tell(`There is nothing to ${way}.`);
    else if (session.program.idle) {
      this.setPause(undefined);
      // The status line may have no room for them.
      this.tell([aidsFor(session.rom).figures?.(session.program) ?? [], next].flat().join('   '), true);
    } else this.setPause('paused', ['Paused. Press a key.', ...next].join('   '));
    this.drawn = '';
  }

  private giveHint(): void {
    const { queue } = this.game;
    this.setPause(undefined);
    this.game.run(0);
    const beginTurn = (label: string): boolean => {
      queue.beginTurn(label);
      return true;
    };
    this.tell(followHint(this.session, queue, beginTurn), true);
  }

  private gameKey(key: TerminalKey): void {
    const { keyboard, queue, latch } = this.game;
    const chord = keyboard.chordOf(key);
    const question = questionBefore(chord, this.session);
    if (question) {
      this.askedAbout = chord;
      this.setPause('asking', `${question} Press Y, or any other key to play on.`);
      return;
    }
    const isRepeat = this.hasReleases
      ? key.action === 'repeat'
      : key.code === this.lastCode && MOVING.test(key.code) && this.game.isBehind;
    this.lastCode = key.code;
    // A person's keyboard repeats faster than such a program is given keys.
    if (chord.length === 0 || (isRepeat && this.session.rom.takesEveryKey)) return;
    this.dropHint();
    if (!MODIFIER.test(key.code)) queue.beginTurn(pressLabel(chord));
    const held = [
      key.control && 'ControlLeft',
      key.alt && 'AltLeft',
      key.shift && key.text === undefined && 'ShiftLeft',
    ];
    const modifiers = held.flatMap((code) => (code && keyAt(this.session.rom.machine, code)?.name) || []);
    if (this.hasReleases) keyboard.press(key, key.action === 'repeat');
    else if ((key.control || key.alt) && modifiers.length > 0) queue.tap([...modifiers, ...chord]);
    else if (!key.control && !latch?.press(chord[chord.length - 1])) queue.tap([...modifiers, ...chord]);
  }

  private mouse({ column, row, button, down }: TerminalMouse): void {
    const range = pointerRangeOf(this.session);
    const point = this.display.pointAt(column, row);
    if (this.pause && button && down) this.setPause(undefined);
    if (!range || !point || this.pause || this.game.isWatching) return;
    if (button && down) this.game.queue.beginTurn('click');
    const { x, y } = clampPoint(point, range);
    this.game.queue.point(x, y);
    if (button) this.game.queue.key(BUTTONS[button], down);
  }
}
