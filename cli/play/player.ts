// The terminal player: routes keys and the mouse, keeps time and draws. It knows no game.
import { BUTTONS, ticksPerSecond } from '../../hardware/rig/machine';
import type { Session } from '../../hardware/rig/session';
import { bindingsOf, HELP_KEY, HINT_KEY, hostLabel, keyAt, usesControl } from '../live/host-keys';
import { clampPoint } from '../live/input-queue';
import { Pacer } from '../live/pacer';
import { followHint } from '../live/turns';
import { table } from '../output';
import { Display } from './display';
import type { LiveGame } from './live-game';
import { Terminal, type TerminalListener } from './terminal';
import type { TerminalEvent, TerminalKey, TerminalMouse } from './terminal-input';

export interface PlayerSettings {
  readonly speed: number;
  /** Does without key releases even where the terminal has them. */
  readonly plainKeyboard: boolean;
  readonly notice?: string;
}

const FRAME_MS = 16;
const SAVE_MS = 400;
const NOTICE_MS = 8000;
const MODIFIER = /^(Shift|Control|Alt|Meta)/;

export class Player implements TerminalListener {
  private readonly session: Session;
  private readonly terminal: Terminal;
  private readonly display = new Display();
  private readonly pacer: Pacer;
  private hasReleases = false;
  private pause?: 'paused' | 'help';
  private notice = { text: '', until: 0 };
  private drawn = '';
  private finish: (status: number) => void = () => {};

  constructor(
    private readonly game: LiveGame,
    settings: PlayerSettings,
  ) {
    this.session = game.setup.session;
    const { machine } = this.session.rom;
    this.terminal = new Terminal({ mouse: machine.pointer !== undefined, releases: !settings.plainKeyboard }, this);
    this.pacer = new Pacer(ticksPerSecond(machine) * settings.speed);
    this.tell(settings.notice ?? '');
  }

  /** Plays until the person or the game quits. Gives the exit status. */
  async run(): Promise<number> {
    const ended = new Promise<number>((resolve) => {
      this.finish = resolve;
    });
    this.terminal.open();
    const timers = [setInterval(() => this.frame(), FRAME_MS), setInterval(() => this.game.save(), SAVE_MS)];
    const status = await ended;
    for (const timer of timers) clearInterval(timer);
    this.terminal.close();
    await this.game.close();
    return status;
  }

  end(status: number): void {
    // What was typed just before still counts.
    if (!this.game.isWatching) this.game.run(0);
    this.finish(status);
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
    if ((!this.pause && this.display.fits) || game.setup.link) game.run(due);
    if (wasWatching && !game.isWatching) this.endWatching();
    else if (session.program.finished?.() && !game.setup.playback) this.end(0);
    const isNotice = this.pause === 'paused' || performance.now() < this.notice.until;
    const status = isNotice ? this.notice.text : this.statusLine();
    const state = `${session.tick} ${this.pause} ${status}`;
    if (state === this.drawn) return;
    this.drawn = state;
    this.display.draw(session.machine, { status, isNotice, panel: this.pause === 'help' ? this.help() : undefined });
  }

  private endWatching(): void {
    const caption = this.session.program.caption?.() ?? '';
    this.setPause('paused', `The reel has ended. Press a key to take over.   ${caption}`.trimEnd());
  }

  private tell(text: string): void {
    this.notice = { text, until: text === '' ? 0 : performance.now() + NOTICE_MS };
  }

  private setPause(pause: Player['pause'], notice = 'Paused. Press a key.'): void {
    this.game.releaseAll();
    this.pause = pause === 'paused' && this.game.setup.link ? undefined : pause;
    this.tell(this.pause === 'paused' ? notice : '');
  }

  private statusLine(): string {
    const { link, record } = this.game.setup;
    const parts = [
      `${HELP_KEY} keys`,
      this.session.rom.hint && `${HINT_KEY} hint`,
      'Ctrl-C quit',
      this.game.isWatching && 'watching',
    ];
    return [...parts, record && 'recording', link?.status(), this.session.program.caption?.()]
      .filter(Boolean)
      .join('   ');
  }

  private help(): string[] {
    const { rom } = this.session;
    const own = [rom.hint && [HINT_KEY, 'a hint'], ['Ctrl-P', 'pause'], ['Ctrl-C', 'quit']].filter(
      (row) => row !== undefined,
    );
    const latching =
      rom.latching && !this.hasReleases
        ? [
            '',
            'Without key releases, moving sticks',
            `until the opposite key or "${hostLabel(rom.machine, rom.latching.stop)}".`,
            `${hostLabel(rom.machine, rom.latching.toggle)} switches on and off.`,
            `${Object.keys(rom.latching.bursts).join(' ')} hold for a moment.`,
          ]
        : [];
    return [rom.summary, '', ...table([...bindingsOf(rom), ...own]).split('\n'), ...latching];
  }

  /** Says whether the key was for the player itself. */
  private playerKey(key: TerminalKey): boolean {
    const { rom } = this.session;
    const { pause } = this;
    if (MODIFIER.test(key.code)) return false;
    if (key.control && key.code === 'KeyC') this.end(0);
    else if (key.control && key.code === 'KeyZ' && !usesControl(rom, key.code)) {
      this.game.releaseAll();
      this.game.save();
      this.terminal.suspend(true);
    } else if (key.action === 'repeat' && pause) return true;
    else if (key.control && key.code === 'KeyP') this.setPause(pause ? undefined : 'paused');
    else if (key.control && key.code === 'KeyL') this.repaint();
    else if (key.text === HELP_KEY) this.setPause(pause === 'help' ? undefined : 'help');
    else if (key.text === HINT_KEY && rom.hint && !this.game.isWatching) this.giveHint();
    else {
      if (pause) this.setPause(undefined);
      return pause === 'help';
    }
    return true;
  }

  private giveHint(): void {
    const { rom, program } = this.session;
    this.setPause(undefined);
    this.game.run(0);
    this.tell(followHint(rom, program, this.game.queue));
  }

  private gameKey(key: TerminalKey): void {
    const { keyboard, queue, latch } = this.game;
    const chord = keyboard.chordOf(key);
    const control = key.control ? keyAt(this.session.rom.machine, 'ControlLeft') : undefined;
    if (this.hasReleases) keyboard.press(key, key.action === 'repeat');
    else if (control) queue.tap([control.name, ...chord]);
    else if (chord.length > 0 && !key.control && !latch?.press(chord[chord.length - 1])) queue.tap(chord);
  }

  private mouse({ column, row, button, down }: TerminalMouse): void {
    const { pointer } = this.session.rom.machine;
    const point = this.display.pointAt(column, row);
    if (this.pause && button && down) this.setPause(undefined);
    if (!pointer || !point || this.pause || this.game.isWatching) return;
    this.game.queue.point(...clampPoint(point, pointer));
    if (button) this.game.queue.key(BUTTONS[button], down);
  }
}
