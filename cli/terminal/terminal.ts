// Owns the terminal's modes, and puts them back on every way out.

import type { Outcome } from '../host/status';
import type { TerminalEvent } from './events';
import { TerminalDecoder } from './terminal-input';

export interface TerminalListener {
  event(event: TerminalEvent): void;
  /** The window has another size, or has been in other hands. */
  repaint(): void;
  /** A signal has asked us to end. */
  end(outcome: Outcome): void;
}

const CSI = '\x1b[';
/** The alternate screen, focus reports and the keypad's own codes; no cursor and no wrapping. */
const ENTER = `${CSI}?1049h${CSI}?1004h\x1b=${CSI}?25l${CSI}?7l`;
const LEAVE = `${CSI}0m${CSI}?7h${CSI}?25h\x1b>${CSI}?1004l${CSI}?1049l`;
const MOUSE_ON = `${CSI}?1003h${CSI}?1006h`;
const MOUSE_OFF = `${CSI}?1006l${CSI}?1003l`;
/** Pushes the kitty keyboard flags, then asks which took hold. A terminal without them ignores both. */
const RELEASES_ON = `${CSI}>15u${CSI}?u`;
const RELEASES_OFF = `${CSI}<u`;
/** Over a slow line, the parts of an arrow's sequence can come 100 ms apart. */
const ESCAPE_WAIT_MS = 150;
const HAS_JOB_CONTROL: boolean = process.platform !== 'win32';
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export class Terminal {
  private readonly decoder = new TerminalDecoder();
  private escapeTimer?: NodeJS.Timeout;
  private isEntered = false;

  constructor(
    private readonly wants: { readonly mouse: boolean; readonly releases: boolean },
    private readonly listener: TerminalListener,
  ) {}

  open(): void {
    process.stdin.setEncoding('utf8').on('data', (chunk: string) => this.hear(chunk));
    for (const event of ['end', 'error']) process.stdin.on(event, () => this.listener.end('SIGHUP'));
    process.stdout.on('error', () => this.listener.end('SIGHUP'));
    process.stdout.on('resize', () => this.listener.repaint());
    for (const signal of ENDING_SIGNALS) process.on(signal, () => this.listener.end(signal));
    if (HAS_JOB_CONTROL) process.on('SIGTSTP', () => this.suspend());
    // The monitor runs before Node prints a crash, so that the report is not lost with the alternate screen.
    process.on('uncaughtExceptionMonitor', () => this.leave()).on('exit', () => this.leave());
    this.enter();
  }

  close(): void {
    this.leave();
    clearTimeout(this.escapeTimer);
    process.stdin.destroy();
  }

  /** Stops the whole job, as Ctrl-Z does. The call returns when the shell continues it. */
  suspend(wholeJob = false): void {
    if (!HAS_JOB_CONTROL) return;
    this.leave();
    const listeners = process.listeners('SIGTSTP');
    process.removeAllListeners('SIGTSTP').kill(wholeJob ? 0 : process.pid, 'SIGTSTP');
    for (const listener of listeners) process.on('SIGTSTP', listener);
    this.enter();
  }

  private enter(): void {
    const { mouse, releases } = this.wants;
    this.isEntered = true;
    process.stdin.setRawMode(true);
    process.stdout.write(ENTER + (mouse ? MOUSE_ON : '') + (releases ? RELEASES_ON : ''));
    this.listener.repaint();
  }

  private leave(): void {
    if (!this.isEntered) return;
    const { mouse, releases } = this.wants;
    this.isEntered = false;
    try {
      process.stdout.write((releases ? RELEASES_OFF : '') + (mouse ? MOUSE_OFF : '') + LEAVE);
      process.stdin.setRawMode(false);
    } catch {
      // The terminal has gone, and there is nothing left to put back.
    }
  }

  private hear(chunk: string): void {
    clearTimeout(this.escapeTimer);
    const pass = (events: readonly TerminalEvent[]): void => {
      for (const event of events) this.listener.event(event);
    };
    pass(this.decoder.decode(chunk));
    if (this.decoder.isWaiting) this.escapeTimer = setTimeout(() => pass(this.decoder.flush()), ESCAPE_WAIT_MS);
  }
}
