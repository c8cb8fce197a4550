// From the keys of a person's own keyboard to those of the machine.

import type { Key, Model } from '../contract/machine';
import type { Program, Rom } from '../contract/rom';
import type { Session } from '../run/session';
import type { Latching } from './aids';
import type { InputQueue } from './input-queue';

export interface HostKey {
  /** Its place on the keyboard, as `KeyboardEvent.code` names it. */
  readonly code: string;
  /** The character that it types. */
  readonly text?: string;
}

export const HELP_KEY = '?';
export const HINT_KEY = '!';

const HOST_LABELS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ControlLeft: 'Ctrl',
  ShiftLeft: 'Shift',
  Quote: "'",
  BracketLeft: '[',
  BracketRight: ']',
  Minus: '-',
  Equal: '=',
  Period: '.',
  Comma: ',',
  Slash: '/',
  Backquote: '`',
  NumpadMultiply: '*',
};

export function keyAt(model: Model, code: string): Key | undefined {
  return model.keys.find(({ host }) => host?.includes(code));
}

export function hostLabel(model: Model, name: string): string {
  const code = model.keys.find((key) => key.name === name)?.host?.[0];
  if (code === undefined) return name.replace(/button$/, ' click');
  return HOST_LABELS[code] ?? code.replace(/^(Key|Digit)/, '');
}

/** Each control as a person would press it, and what it does. */
export function bindingsOf({ controls, machine }: Rom): [keys: string, does: string][] {
  return controls.map(({ keys, does }) => [keys.map((name) => hostLabel(machine, name)).join(' '), does]);
}

/** Whether the game itself has a use for this key with Ctrl. */
export function usesControl({ controls, machine }: Rom, code: string): boolean {
  const chord = ['ControlLeft', code].map((host) => keyAt(machine, host)?.name ?? '');
  return controls.some(({ keys }) => chord.every((name) => keys.includes(name)));
}

/** The question to ask before this chord reaches the game, if there is one. */
export function questionBefore(chord: readonly string[], { rom, program }: Session): string | undefined {
  return rom.controls.find(({ asks, keys }) => asks && keys.some((key) => chord.includes(key)))?.asks?.(program);
}

export class HostKeyboard {
  private readonly down = new Map<string, readonly string[]>();
  private readonly model: Model;
  private readonly shifts: readonly string[];

  constructor(
    private readonly session: Pick<Session, 'rom' | 'program'>,
    private readonly queue: InputQueue,
    private readonly latching?: Latching<Program>,
  ) {
    this.model = session.rom.machine;
    this.shifts = ['ShiftLeft', 'ShiftRight'].flatMap((code) => keyAt(this.model, code)?.name ?? []);
  }

  /** By what the key types if the machine can type that, and otherwise by its place. The keypad is the same everywhere. */
  chordOf({ code, text }: HostKey): readonly string[] {
    const placed = keyAt(this.model, code)?.name;
    const isTyped = text !== undefined && !(placed && code.startsWith('Numpad'));
    return (isTyped ? this.model.spell(text) : undefined) ?? (placed === undefined ? [] : [placed]);
  }

  /** Keys that make a shape under the hand, such as a diamond for firing, go by their place whatever the layout. */
  private shapedChordOf(key: HostKey): readonly string[] {
    const { latching, session } = this;
    const chord = this.chordOf(key);
    if (!latching?.applies(session.program) || this.down.has('ControlLeft') || this.down.has('ControlRight'))
      return chord;
    const shape = Object.values(latching.bursts).flat();
    const placed = this.chordOf({ code: key.code });
    return placed.some((name) => shape.includes(name)) ? placed : chord.filter((name) => !shape.includes(name));
  }

  press(key: HostKey, isRepeat: boolean): void {
    // A game of turns hears each repeat, as it would from a plain terminal.
    if (isRepeat && this.queue.takesTurns) this.release(key);
    const chord = this.down.get(key.code) ?? this.shapedChordOf(key);
    this.down.set(key.code, chord);
    // Another layout may need Shift for a character that the machine's does not.
    const isUnshifted = key.text?.trim() && !chord.some((name) => this.shifts.includes(name));
    if (isUnshifted) for (const name of this.shifts) this.queue.key(name, false);
    for (const name of chord) this.queue.key(name, true);
  }

  release({ code }: HostKey): void {
    const chord = this.down.get(code) ?? [];
    this.down.delete(code);
    const stillHeld = [...this.down.values()].flat();
    for (const name of chord) if (!stillHeld.includes(name)) this.queue.key(name, false);
  }

  releaseAll(): void {
    this.down.clear();
    this.queue.releaseAll();
  }
}
