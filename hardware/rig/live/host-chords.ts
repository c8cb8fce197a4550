// Which keys of the machine one key of a person's own keyboard stands for.

import type { Key, Model } from '../contract/machine';
import type { Rom } from '../contract/rom';

export interface HostKey {
  /** Its place on the keyboard, as `KeyboardEvent.code` names it. */
  readonly code: string;
  /** The character that it types. It is empty for a dead key, whose character comes with the next. */
  readonly text?: string;
  /** The modifiers that are down, if that is known. One that only served to make the character is not down. */
  readonly shift?: boolean;
  readonly control?: boolean;
  readonly alt?: boolean;
}

/** A key's text already has these in it, so on the machine they would count twice. */
const LOCKS: readonly string[] = ['CapsLock', 'NumLock'];

const WITHOUT_NUM_LOCK: Readonly<Record<string, string>> = {
  Numpad0: 'Insert',
  Numpad1: 'End',
  Numpad2: 'ArrowDown',
  Numpad3: 'PageDown',
  Numpad4: 'ArrowLeft',
  Numpad5: 'Numpad5',
  Numpad6: 'ArrowRight',
  Numpad7: 'Home',
  Numpad8: 'ArrowUp',
  Numpad9: 'PageUp',
  NumpadDecimal: 'Delete',
};

export function keyAt(model: Model, code: string): Key | undefined {
  return model.keys.find(({ host }) => host?.includes(code));
}

/** The names of the keys that the machine has in these places. */
export function namesAt(model: Model, ...codes: string[]): string[] {
  return codes.flatMap((code) => keyAt(model, code)?.name ?? []);
}

/** Whether it is a letter with Ctrl or Alt, which means the same in either case. */
export function isShortcut({ text = '', control, alt }: HostKey): boolean {
  return Boolean(control || alt) && /\p{L}/u.test(text);
}

/** Whether the machine makes the character with Alt, as the PC does from its number. Such a chord cannot be held. */
export function isComposed(model: Model, chord: readonly string[]): boolean {
  return chord.length > 1 && chord[0] === keyAt(model, 'AltLeft')?.name;
}

/** For a user's program. The machine's Num Lock stays off, so there a digit needs Shift. */
function keypadChord(model: Model, { code, text, control, alt }: HostKey): readonly string[] {
  // The grey keys move with Shift too.
  if (!text) return namesAt(model, WITHOUT_NUM_LOCK[code]);
  if (control || alt) return namesAt(model, code);
  // On some layouts the decimal point is a comma.
  return /[\d.]/.test(text) ? namesAt(model, 'ShiftLeft', code) : (model.spell(text) ?? []);
}

/** By what the key types, if the machine can type that. The Shift, Ctrl or Alt that the person holds is not part of it. */
export function chordFor({ machine, controls, takesEveryKey }: Rom, key: HostKey): readonly string[] {
  const { code, text, control, alt } = key;
  const placed = namesAt(machine, code);
  if (LOCKS.includes(code) && !text) return placed.filter((name) => controls.some(({ keys }) => keys.includes(name)));
  if (takesEveryKey && code in WITHOUT_NUM_LOCK) return keypadChord(machine, key);
  if (text === undefined || (code.startsWith('Numpad') && placed.length > 0)) return placed;
  const spelt = text === '' ? undefined : machine.spell(isShortcut(key) ? text.toLowerCase() : text);
  if (control || alt) return spelt && !isComposed(machine, spelt) ? spelt : placed;
  // A game is played by place on any layout, but a user's program would get a character that nobody typed.
  return spelt ?? (takesEveryKey ? [] : placed);
}
