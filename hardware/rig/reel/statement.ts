// The statements of a reel's body.

import { fromBase64 } from '@exodus/bytes/base64.js';
import { quote, unknownName } from '../base/input-error';
import type { FileRole } from '../contract/host';
import type { Input, Model } from '../contract/machine';
import type { Rom } from '../contract/rom';
import {
  type Declared,
  type Expectation,
  type FrameGoal,
  type Goal,
  parseDeclared,
  parseExpectation,
  parseUntil,
  type Stillness,
  splitLimit,
  type WaitUntil,
} from './expectation';
import {
  beatsIn,
  changeKeys,
  type Gesture,
  parseClick,
  parseDrag,
  parseKeys,
  parsePoint,
  parsePresses,
  parseTyping,
  strokesOf,
} from './gestures';
import { type MaskChange, parseMask } from './masks';
import { parseTime } from './time';
import { argumentsOf, asWord, commentStart, splitHead, wholeValue, wordsOf } from './words';

export type Statement =
  | { readonly kind: 'input'; readonly inputs: readonly Input[] }
  | { readonly kind: 'gestures'; readonly gestures: readonly Gesture[]; readonly isPaced?: boolean }
  | Declared
  | { readonly kind: 'mask'; readonly change: MaskChange }
  | { readonly kind: 'wait'; readonly ticks: number }
  | WaitUntil<Goal | Stillness>
  | WaitUntil<FrameGoal>
  | Expectation;

/** What can be carried out with no golden file. */
export type PlainAction = Exclude<Statement, Expectation | WaitUntil<FrameGoal>>;

const ACTIONS: readonly Statement['kind'][] = ['input', 'wait', 'gestures', 'until', 'action', 'mask'];
const NO_NAMES: readonly never[] = [];

export function parseDigest(word: string): string {
  if (!/^[0-9a-f]{16}$/i.test(word)) throw new SyntaxError(`a digest is 16 hexadecimal digits, found ${quote(word)}`);
  return word.toLowerCase();
}

function parseWait(text: string, rom: Rom): Statement {
  const [first, rest] = splitHead(text);
  return first === 'until' ? parseUntil(rest, rom) : { kind: 'wait', ticks: parseTime(text, rom.machine) };
}

export function parseBytes(name: string, base64: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch {
    throw new SyntaxError(`the data of ${quote(name)} is not base64`);
  }
}

function parseCommand(text: string, model: Model): Input {
  if (!model.command) throw new SyntaxError(`the ${model.name} has no player slots`);
  return model.command(wordsOf(text));
}

function fromPeer(input: Input, model: Model): Statement {
  if (!model.peer) throw new SyntaxError(`the ${model.name} has no line to a peer`);
  if (input.kind === 'receive' && /[\u0100-\uffff]/.test(input.bytes)) {
    throw new SyntaxError('each character is one byte, so none may be above \\u00ff');
  }
  return { kind: 'input', inputs: [input] };
}

const input = (inputs: readonly Input[]): Statement => ({ kind: 'input', inputs });
const gestures = (list: readonly Gesture[]): Statement => ({ kind: 'gestures', gestures: list });

const keystrokes = (list: readonly Gesture[], { pacing }: Rom): Statement => ({
  kind: 'gestures',
  gestures: list,
  isPaced: pacing !== undefined,
});

/** As between keys, commas make no difference between coordinates. */
const withoutCommas = (text: string): string => text.replaceAll(',', ' ');

export const STATEMENTS: Readonly<Record<string, (text: string, rom: Rom) => Statement>> = {
  press: (text, rom) => keystrokes(parsePresses(text, rom.machine), rom),
  type: (text, rom) => {
    const [typed] = argumentsOf(text, 'type "TEXT"', 1);
    return keystrokes(rom.pacing?.spell ? strokesOf(rom.pacing.spell(typed)) : parseTyping(typed, rom.machine), rom);
  },
  hold: (text, { machine }) => input(changeKeys(parseKeys(text, machine), true)),
  release: (text, { machine }) => input(changeKeys(parseKeys(text, machine), false)),
  point: (text, { machine }) => input([parsePoint(argumentsOf(withoutCommas(text), 'point X Y', 2), machine)]),
  click: (text, { machine }) =>
    gestures([parseClick(argumentsOf(withoutCommas(text), 'click X Y [right|middle]', 2, 3), machine)]),
  drag: (text, { machine }) => gestures([parseDrag(argumentsOf(withoutCommas(text), 'drag X Y X Y', 4), machine)]),
  send: (text, { machine }) => input([parseCommand(text, machine)]),
  receive: (text, { machine }) =>
    fromPeer({ kind: 'receive', bytes: argumentsOf(text, 'receive "BYTES"', 1)[0] }, machine),
  hangup: (text, { machine }) => {
    argumentsOf(text, 'nothing after hangup', 0);
    return fromPeer({ kind: 'hangup' }, machine);
  },
  drop: (text, { machine }) => {
    if (!machine.takesFiles) throw new SyntaxError('this ROM takes no files while it runs');
    const [name, base64] = argumentsOf(text, 'drop NAME BASE64', 2);
    return input([Object.freeze({ kind: 'drop', name, bytes: parseBytes(name, base64) })]);
  },
  mark: (text, { machine }) => {
    if (!machine.countsClocks) throw new SyntaxError('this ROM has no processor whose clocks could be counted');
    argumentsOf(text, 'nothing after mark', 0);
    return input([{ kind: 'mark' }]);
  },
  mask: (text, { machine }) => ({ kind: 'mask', change: parseMask(withoutCommas(text), machine) }),
  wait: parseWait,
  expect: parseExpectation,
  check: (text) => {
    const [game, screen] = argumentsOf(text, 'check GAME SCREEN, which "keyreel stamp" writes', 2).map(parseDigest);
    return { kind: 'check', game, screen };
  },
};

/** One of this ROM's own statements, or one that every ROM has. `others` are further keywords to suggest. */
export function parseStatement(keyword: string, text: string, rom: Rom, others: readonly string[] = []): Statement {
  const declared = parseDeclared(keyword, text, rom);
  if (declared) return declared;
  if (Object.hasOwn(STATEMENTS, keyword)) return STATEMENTS[keyword](text, rom);
  const owned = Object.keys(rom.statements ?? {}).map((keywords) => keywords.split(' ')[0]);
  throw unknownName('statement', keyword, new Set([...others, ...Object.keys(STATEMENTS), ...owned]));
}

/** Whether it gives input, lets time pass or sets a mask, and does not merely look. */
export function isAction(statement: Statement): statement is Exclude<Statement, Expectation> {
  return ACTIONS.includes(statement.kind);
}

export function isFrameWait(statement: Statement): statement is WaitUntil<FrameGoal> {
  return statement.kind === 'until' && statement.goal.kind === 'frame';
}

/** The files that a statement names. */
export function filesOf(statement: Statement): readonly (readonly [name: string, role: FileRole])[] {
  if (statement.kind === 'frame' || statement.kind === 'wholeText') return [[statement.file, 'golden']];
  if (isFrameWait(statement)) return [[statement.goal.file, 'golden']];
  if (statement.kind === 'own' && statement.own.golden) return [[statement.own.golden.file, 'golden']];
  return statement.kind === 'action' ? (statement.own.files ?? []).map((name) => [name, 'input']) : NO_NAMES;
}

/** A statement's line, as a reel in another folder must have it. A file's name ends its statement, but for a wait's limit or a suffix. */
export function withFilesRenamed(line: string, statement: Statement, rename: (name: string) => string): string {
  const bare = line.slice(0, commentStart(line)).trim();
  const file = filesOf(statement).at(-1)?.[0];
  if (file === undefined || rename(file) === file) return bare;
  const suffix = statement.kind === 'action' ? (statement.own.suffix ?? '') : '';
  const limit = isFrameWait(statement) ? splitLimit(bare)[1] : suffix;
  const text = bare.slice(0, bare.length - limit.length).trimEnd();
  const start = text.endsWith(file) ? text.length - file.length : text.search(/["“][^"“]*["”]$/);
  if (start < 0 || wholeValue(text.slice(start)) !== file)
    throw new SyntaxError(`this line cannot serve in another folder, since it does not end with ${quote(file)}`);
  return text.slice(0, start) + asWord(rename(file)) + limit;
}

/** The most ticks that a statement can take, less any wait for a ROM to be ready. */
export function ticksOf(statement: Statement): number {
  if (statement.kind === 'wait' || statement.kind === 'until') return statement.ticks;
  if (statement.kind === 'action') return statement.own.ticks ?? 0;
  return statement.kind === 'gestures' ? beatsIn(statement.gestures) : 0;
}
