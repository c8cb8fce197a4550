// Keeps the machine's Shift, Ctrl and Alt in step with a person's own.

import type { Model } from '../contract/machine';
import { type HostKey, namesAt } from './host-chords';
import type { InputQueue } from './input-queue';

export const SHIFT_CODES: readonly string[] = ['ShiftLeft', 'ShiftRight'];

/** Each flag of a `HostKey`, and the places of its left and right keys. */
const MODIFIERS: readonly (readonly ['shift' | 'control' | 'alt', readonly string[]])[] = [
  ['shift', SHIFT_CODES],
  ['control', ['ControlLeft', 'ControlRight']],
  ['alt', ['AltLeft', 'AltRight']],
];

export function isModifier(code: string): boolean {
  return MODIFIERS.some(([, codes]) => codes.includes(code));
}

export class HostModifiers {
  /** The places of those that the person holds. */
  private readonly held = new Set<string>();
  /** The names of those that were put down from here. Any other is an on-screen keyboard's, and is left alone. */
  private sent: readonly string[] = [];

  constructor(
    private readonly model: Model,
    private readonly queue: InputQueue,
  ) {}

  /** A key's flags tell of modifiers whose own presses and releases were not heard. */
  notePress(key: HostKey): void {
    this.dropReleased(key);
    // One modifier does not bring another, which may yet turn out to be making a character.
    if (isModifier(key.code)) {
      this.held.add(key.code);
      return;
    }
    for (const [flag, codes] of MODIFIERS)
      if (key[flag] && !codes.some((code) => this.held.has(code))) this.held.add(codes[0]);
  }

  noteRelease(key: HostKey): void {
    this.dropReleased(key);
    this.held.delete(key.code);
  }

  /** Gives the machine what the person holds, but Shift as a character needs it, since layouts differ in that. */
  send(needsShift?: boolean): void {
    let codes = [...this.held];
    if (needsShift === false) codes = codes.filter((code) => !SHIFT_CODES.includes(code));
    if (needsShift && !codes.some((code) => SHIFT_CODES.includes(code))) codes.push(SHIFT_CODES[0]);
    const wanted = namesAt(this.model, ...codes);
    for (const name of this.sent) if (!wanted.includes(name)) this.queue.key(name, false);
    for (const name of wanted) this.queue.key(name, true);
    this.sent = wanted;
  }

  forget(): void {
    this.held.clear();
    this.sent = [];
  }

  private dropReleased(key: HostKey): void {
    for (const [flag, codes] of MODIFIERS) if (key[flag] === false) for (const code of codes) this.held.delete(code);
  }
}
