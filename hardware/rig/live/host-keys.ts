// From the keys of a person's own keyboard to those of the machine.

import type { Model } from '../contract/machine';
import type { Program, Rom } from '../contract/rom';
import type { Session } from '../run/session';
import type { Latching } from './aids';
import { chordFor, type HostKey, isComposed, isShortcut, keyAt, namesAt } from './host-chords';
import { HostModifiers, isModifier, SHIFT_CODES } from './host-modifiers';
import type { InputQueue } from './input-queue';

export { type HostKey, keyAt };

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
  /** By each place that is held, the machine's keys that are down for it, without modifiers. */
  private readonly down = new Map<string, readonly string[]>();
  /** The character that was pressed last, while it is held. Only that one repeats, so Shift is as it needs. */
  private typing?: { readonly code: string; readonly needsShift: boolean };
  private readonly model: Model;
  private readonly modifiers: HostModifiers;
  private readonly shifts: readonly string[];

  constructor(
    private readonly session: Pick<Session, 'rom' | 'program'>,
    private readonly queue: InputQueue,
    private readonly latching?: Latching<Program>,
  ) {
    this.model = session.rom.machine;
    this.modifiers = new HostModifiers(this.model, queue);
    this.shifts = namesAt(this.model, ...SHIFT_CODES);
  }

  /** Empty if the key is to be ignored. */
  chordOf(key: HostKey): readonly string[] {
    return chordFor(this.session.rom, key);
  }

  press(key: HostKey, isRepeat: boolean): void {
    // A game of turns hears each repeat, as it would from a plain terminal.
    if (isRepeat && !this.queue.takesTurns && this.down.has(key.code)) return;
    const chord = isModifier(key.code) ? [] : this.shapedChordOf(key);
    const keys = chord.filter((name) => !this.shifts.includes(name));
    // Two places may share a key of the machine, as ; and : do on a German keyboard, and it must go down for each.
    for (const [code, held] of this.down)
      if (code === key.code || held.some((name) => keys.includes(name))) this.lift(code);
    const isTapped = isComposed(this.model, chord);
    const isCharacter = Boolean(key.text?.trim()) && !isShortcut(key) && !isTapped;
    this.typing = isCharacter ? { code: key.code, needsShift: keys.length < chord.length } : undefined;
    this.modifiers.notePress(key);
    this.modifiers.send(this.typing?.needsShift);
    if (isTapped) this.queue.tap(chord);
    else this.hold(key.code, keys);
  }

  release(key: HostKey): void {
    this.lift(key.code);
    if (this.typing?.code === key.code) this.typing = undefined;
    this.modifiers.noteRelease(key);
    this.modifiers.send(this.typing?.needsShift);
  }

  releaseAll(): void {
    this.down.clear();
    this.typing = undefined;
    this.modifiers.forget();
    this.queue.releaseAll();
  }

  /** Keys that make a shape under the hand, such as a diamond for firing, go by their place whatever the layout. */
  private shapedChordOf(key: HostKey): readonly string[] {
    const { latching, session } = this;
    const chord = this.chordOf(key);
    if (!latching?.applies(session.program) || key.control) return chord;
    const shape = Object.values(latching.bursts).flat();
    const placed = namesAt(this.model, key.code);
    return placed.some((name) => shape.includes(name)) ? placed : chord.filter((name) => !shape.includes(name));
  }

  private hold(code: string, keys: readonly string[]): void {
    this.down.set(code, keys);
    for (const name of keys) this.queue.key(name, true);
  }

  private lift(code: string): void {
    for (const name of this.down.get(code) ?? []) this.queue.key(name, false);
    this.down.delete(code);
  }
}
