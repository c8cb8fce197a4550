// The keys of a workstation's keyboard, in the US layout, and the three buttons of its mouse.
import { BUTTONS, type Key } from '../rig/contract/machine';

export interface WorkstationKey extends Key {
  /** The character that it types, then the one with shift. */
  readonly types: string;
}

export const SHIFT = 'shift';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const ABOVE_DIGITS = ')!@#$%^&*(';

const OTHERS: readonly (readonly [names: string, types: string, host: string])[] = [
  ['space', '  ', 'Space'],
  ['minus', '-_', 'Minus'],
  ['equals', '=+', 'Equal'],
  ['leftbracket', '[{', 'BracketLeft'],
  ['rightbracket', ']}', 'BracketRight'],
  ['backslash', '\\|', 'Backslash'],
  ['semicolon', ';:', 'Semicolon'],
  ['quote', '\'"', 'Quote'],
  ['backquote', '`~', 'Backquote'],
  ['comma', ',<', 'Comma'],
  ['period dot', '.>', 'Period'],
  ['slash', '/?', 'Slash'],
  ['enter return', '\n\n', 'Enter NumpadEnter'],
  ['backspace', '', 'Backspace'],
  ['escape esc', '', 'Escape'],
  ['up', '', 'ArrowUp'],
  ['down', '', 'ArrowDown'],
  ['left', '', 'ArrowLeft'],
  ['right', '', 'ArrowRight'],
  [SHIFT, '', 'ShiftLeft ShiftRight'],
];

export const KEYS: readonly WorkstationKey[] = [
  ...Array.from(LETTERS, (name) => ({ name, types: name + name.toUpperCase(), host: [`Key${name.toUpperCase()}`] })),
  ...Array.from(ABOVE_DIGITS, (above, n) => ({ name: `${n}`, types: n + above, host: [`Digit${n}`, `Numpad${n}`] })),
  ...OTHERS.map(([names, types, host]) => {
    const [name, ...aliases] = names.split(' ');
    return { name, aliases, types, host: host.split(' ') };
  }),
  ...Object.values(BUTTONS).map((name) => ({ name, types: '' })),
];

export function spell(character: string): string[] | undefined {
  const key = KEYS.find(({ types }) => types.includes(character));
  return key && (key.types[0] === character ? [key.name] : [SHIFT, key.name]);
}

/** The character that a key types, or its name if it types none. */
export function symbolOf(name: string, isShifted: boolean): string {
  return KEYS.find((key) => key.name === name)?.types[Number(isShifted)] ?? name;
}
