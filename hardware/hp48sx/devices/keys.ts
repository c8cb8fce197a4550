// The 49 keys: their names, their places on the calculator and their wiring.
import type { Key } from '../../rig/contract/machine';

export interface CalculatorKey extends Key {
  /** Row times ten plus column, as programs name it. */
  readonly code: number;
  /** The OUT line that drives it and the IN line that senses it. */
  readonly out: number;
  readonly in: number;
  /** What it types: a letter in alpha mode, or a digit or sign. */
  readonly types: string;
}

export const ON_CODE = 91;
/** ON is outside the matrix. It has an IN line of its own, whatever OUT holds. */
export const ON_LINE = 15;

type Row = [code: number, names: string, label: string, out: number, in_: number, types: string, host: string];

const TABLE: readonly Row[] = [
  [11, 'a f1', 'A', 1, 4, 'a', 'KeyA'],
  [12, 'b f2', 'B', 8, 4, 'b', 'KeyB'],
  [13, 'c f3', 'C', 8, 3, 'c', 'KeyC'],
  [14, 'd f4', 'D', 8, 2, 'd', 'KeyD'],
  [15, 'e f5', 'E', 8, 1, 'e', 'KeyE'],
  [16, 'f f6', 'F', 8, 0, 'f', 'KeyF'],
  [21, 'mth', 'MTH', 2, 4, 'g', 'KeyG'],
  [22, 'prg', 'PRG', 7, 4, 'h', 'KeyH'],
  [23, 'cst', 'CST', 7, 3, 'i', 'KeyI'],
  [24, 'var', 'VAR', 7, 2, 'j', 'KeyJ'],
  [25, 'up', '▲', 7, 1, 'k', 'ArrowUp KeyK'],
  [26, 'nxt', 'NXT', 7, 0, 'l', 'KeyL'],
  [31, "quote '", "'", 0, 4, 'm', 'Quote KeyM Home'],
  [32, 'sto', 'STO', 6, 4, 'n', 'KeyN'],
  [33, 'eval', 'EVAL', 6, 3, 'o', 'KeyO'],
  [34, 'left', '◀', 6, 2, 'p', 'ArrowLeft KeyP'],
  [35, 'down', '▼', 6, 1, 'q', 'ArrowDown KeyQ'],
  [36, 'right', '▶', 6, 0, 'r', 'ArrowRight KeyR'],
  [41, 'sin', 'SIN', 3, 4, 's', 'KeyS'],
  [42, 'cos', 'COS', 5, 4, 't', 'KeyT'],
  [43, 'tan', 'TAN', 5, 3, 'u', 'KeyU'],
  [44, 'sqrt', '√x', 5, 2, 'v', 'KeyV'],
  [45, 'power', 'yˣ', 5, 1, 'w', 'KeyW'],
  [46, 'inverse 1/x', '1/x', 5, 0, 'x', 'KeyX'],
  [51, 'enter', 'ENTER', 4, 4, '\n', 'Enter NumpadEnter'],
  [52, 'chs', '+/-', 4, 3, 'y', 'KeyY'],
  [53, 'eex', 'EEX', 4, 2, 'z', 'KeyZ'],
  [54, 'del delete', 'DEL', 4, 1, '', 'Delete'],
  [55, 'backspace', '⬅', 4, 0, '', 'Backspace'],
  [61, 'alpha', 'α', 3, 5, '', 'Backquote'],
  [62, '7', '7', 3, 3, '7', 'Digit7 Numpad7'],
  [63, '8', '8', 3, 2, '8', 'Digit8 Numpad8'],
  [64, '9', '9', 3, 1, '9', 'Digit9 Numpad9'],
  [65, 'divide', '÷', 3, 0, '/', 'Slash NumpadDivide'],
  [71, 'leftshift left-shift lshift orange gold', '↰', 2, 5, '', 'BracketLeft'],
  [72, '4', '4', 2, 3, '4', 'Digit4 Numpad4'],
  [73, '5', '5', 2, 2, '5', 'Digit5 Numpad5'],
  [74, '6', '6', 2, 1, '6', 'Digit6 Numpad6'],
  [75, 'times', '×', 2, 0, '*', 'NumpadMultiply Backslash'],
  [81, 'rightshift right-shift rshift blue', '↱', 1, 5, '', 'BracketRight'],
  [82, '1', '1', 1, 3, '1', 'Digit1 Numpad1'],
  [83, '2', '2', 1, 2, '2', 'Digit2 Numpad2'],
  [84, '3', '3', 1, 1, '3', 'Digit3 Numpad3'],
  [85, 'minus', '−', 1, 0, '-', 'Minus NumpadSubtract'],
  [ON_CODE, 'on attn', 'ON', -1, ON_LINE, '', 'Escape'],
  [92, '0', '0', 0, 3, '0', 'Digit0 Numpad0'],
  [93, 'period dot point', '.', 0, 2, '.', 'Period NumpadDecimal'],
  [94, 'spc space', 'SPC', 0, 1, ' ', 'Space'],
  [95, 'plus', '+', 0, 0, '+', 'Equal NumpadAdd'],
];

/** What is printed above each key, for the left shift and then for the right. */
type ShiftedLabels = Readonly<Record<string, string>>;

// biome-ignore format: a line a row of keys
const S_LABELS: ShiftedLabels = {
  mth: 'PRINT;', prg: 'I/O;', cst: 'MODES;', var: 'MEMORY;', up: 'LIBRARY;', nxt: 'PREV;',
  quote: 'UP;HOME', sto: 'DEF;RCL', eval: '→Q;→NUM', left: 'GRAPH;', down: 'REVIEW;', right: 'SWAP;',
  sin: 'ASIN;∂', cos: 'ACOS;∫', tan: 'ATAN;Σ', sqrt: 'x²;ˣ√y', power: '10ˣ;LOG', inverse: 'eˣ;LN',
  enter: 'EQUATION;MATRIX', chs: 'EDIT;VISIT', eex: '2D;3D', del: 'PURGE;', backspace: 'DROP;CLR',
  alpha: 'USR;ENTRY', 7: 'SOLVE;', 8: 'PLOT;', 9: 'ALGEBRA;', divide: '( );#',
  4: 'TIME;', 5: 'STAT;', 6: 'UNITS;', times: '[ ];_',
  1: 'RAD;POLAR', 2: 'STACK;ARG', 3: 'CMD;MENU', minus: '« »;" "',
  on: 'CONT;OFF', 0: '=;→', period: ',;↵', spc: 'π;∡', plus: '{ };::',
};

// biome-ignore format: a line a row of keys
const G_LABELS: ShiftedLabels = {
  ...S_LABELS,
  mth: 'RAD;POLAR', prg: ';CHARS', cst: ';MODES', var: ';MEMORY', up: ';STACK', nxt: 'PREV;MENU',
  eval: '→NUM;UNDO', left: 'PICTURE;', down: 'VIEW;',
  chs: 'EDIT;CMD', eex: 'PURG;ARG', del: 'CLEAR;', backspace: 'DROP;',
  alpha: 'USER;ENTRY', 7: ';SOLVE', 8: ';PLOT', 9: ';SYMBOLIC',
  4: ';TIME', 5: ';STAT', 6: ';UNITS',
  1: ';I/O', 2: ';LIBRARY', 3: ';EQ LIB',
};

/** How a model's keys are printed. */
export interface Keyboard {
  readonly labels: ShiftedLabels;
  readonly shiftColours: Readonly<Record<string, string>>;
}

export const S_KEYBOARD: Keyboard = { labels: S_LABELS, shiftColours: { leftshift: '#e8862a', rightshift: '#4aa3d8' } };
export const G_KEYBOARD: Keyboard = { labels: G_LABELS, shiftColours: { leftshift: '#b79ae0', rightshift: '#4fc4b0' } };

export function keysOf({ labels, shiftColours }: Keyboard): CalculatorKey[] {
  return TABLE.map(([code, names, label, out, sense, types, host]) => {
    const [name, ...others] = names.split(' ');
    const letter = /[g-z]/.test(types) ? [types] : [];
    const shifted = (labels[name] ?? ';').split(';');
    const printed = { label, shifted, letter: letter[0]?.toUpperCase() };
    const cap = { row: Math.floor(code / 10), ...printed, wide: name === 'enter', colour: shiftColours[name] };
    const aliases = [...others, ...letter, `k${code}`];
    return { name, aliases, host: host.split(' '), cap, code, out, in: sense, types };
  });
}

export const KEYS: readonly CalculatorKey[] = keysOf(S_KEYBOARD);
export const KEY_BY_NAME: ReadonlyMap<string, CalculatorKey> = new Map(KEYS.map((key) => [key.name, key]));
export const KEY_BY_CODE: ReadonlyMap<number, CalculatorKey> = new Map(KEYS.map((key) => [key.code, key]));
