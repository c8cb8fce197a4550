// The statements of a reel's body.

import { fromBase64 } from '@exodus/bytes/base64.js';
import type { Digests } from '../base/digest';
import { lookUp, quote, unknownName } from '../base/input-error';
import { counted, grouped } from '../base/text';
import type { FileRole } from '../contract/host';
import type { Input, Model } from '../contract/machine';
import type { OwnAction, OwnExpectation } from '../contract/own-statement';
import type { Program, Rom } from '../contract/rom';
import { type Condition, parseCondition } from './condition';
import {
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
import { parseScreenText, type ScreenText } from './screen-text';
import { argumentsOf, splitHead, wholeValue, wordsOf } from './words';

export type Expectation =
  | { readonly kind: 'probe'; readonly condition: Condition }
  | { readonly kind: 'event'; readonly event: string }
  | ({ readonly kind: 'text' } & ScreenText)
  | { readonly kind: 'own'; readonly own: OwnExpectation<Program> }
  | { readonly kind: 'invariants' }
  | { readonly kind: 'frame'; readonly file: string }
  | ({ readonly kind: 'check' } & Digests);

/** What can be told at any tick, and so be waited for. */
export type Goal = Extract<Expectation, { kind: 'probe' | 'text' }>;

/** A golden frame to wait for. */
export type FrameGoal = Extract<Expectation, { kind: 'frame' }>;

/** A screen that has not changed for this many ticks. */
export interface Stillness {
  readonly kind: 'still';
  readonly ticks: number;
}

export interface WaitUntil<G> {
  readonly kind: 'until';
  readonly goal: G;
  readonly ticks: number;
}

export type Statement =
  | { readonly kind: 'input'; readonly inputs: readonly Input[] }
  | { readonly kind: 'gestures'; readonly gestures: readonly Gesture[]; readonly isPaced?: boolean }
  | { readonly kind: 'action'; readonly own: OwnAction<Program> }
  | { readonly kind: 'wait'; readonly ticks: number }
  | WaitUntil<Goal | Stillness>
  | WaitUntil<FrameGoal>
  | Expectation;

/** What can be carried out with no golden file. */
export type PlainAction = Exclude<Statement, Expectation | WaitUntil<FrameGoal>>;

const NO_NAMES: readonly never[] = [];
/** Before one of these, even a word such as `frame` is the name of a probe. */
const COMPARISON = /^[=!<>]/;
const STILL_USAGE = 'wait until still for TIME within TIME';
const FRAME_USAGE = 'wait until frame FILE.png within TIME';

const MILLISECONDS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  second: 1000,
  seconds: 1000,
  min: 60_000,
};

/** Ticks, or machine time rounded up to ticks. Whole-number arithmetic keeps 0.3s from becoming four tenths. */
export function parseTime(text: string, { rate }: Model): number {
  const parts = /^(?=\.?\d)(\d{0,30})(?:\.(\d{1,30}))?\s*([a-z]*)$/i.exec(text);
  if (!parts) throw new SyntaxError(`expected ticks or a time, as in "12" or "1.5s", found ${quote(text)}`);
  const [, whole, fraction = '', unit] = parts;
  if (/^(ticks?)?$/i.test(unit)) {
    if (fraction !== '') throw new SyntaxError(`ticks are whole; for seconds write ${whole}.${fraction}s`);
    return Number(whole);
  }
  const above = BigInt(whole + fraction) * BigInt(lookUp('unit', unit, MILLISECONDS) * rate.ticks);
  const below = 10n ** BigInt(fraction.length) * BigInt(MILLISECONDS.s * rate.seconds);
  return Number((above + below - 1n) / below);
}

export function parseDigest(word: string): string {
  if (!/^[0-9a-f]{16}$/i.test(word)) throw new SyntaxError(`a digest is 16 hexadecimal digits, found ${quote(word)}`);
  return word.toLowerCase();
}

function parseGoal(text: string, rom: Rom): Goal {
  const [subject, rest] = splitHead(text);
  if (subject === 'text' && !COMPARISON.test(rest))
    return { kind: 'text', ...parseScreenText(rest, 'wait until text') };
  const [second, words] = splitHead(rest);
  if (subject === 'no' && second === 'text')
    return { kind: 'text', ...parseScreenText(words, 'no text'), isAbsent: true };
  return { kind: 'probe', condition: parseCondition(text, rom) };
}

/** Parts a `wait until` into what comes before `within TIME`, and that, which is empty if it is left out. */
export function splitLimit(text: string): [before: string, limit: string] {
  const at = text.search(/\swithin\s[^"”]*$|$/i);
  const before = text.slice(0, at).trimEnd();
  return [before, text.slice(before.length)];
}

function parseStillness(text: string, limit: number, model: Model): Stillness {
  const [word, time] = splitHead(text);
  if (word !== 'for' || time === '') throw new SyntaxError(`expected ${STILL_USAGE}`);
  const ticks = parseTime(time, model);
  if (ticks === 0) throw new SyntaxError('every screen is still for 0 ticks, so this could never fail');
  if (ticks > limit) {
    throw new SyntaxError(
      `the screen cannot be still for ${counted(ticks, 'tick')} within ${grouped(limit)}, so this could never hold`,
    );
  }
  return { kind: 'still', ticks };
}

function parseUntil(text: string, rom: Rom): Statement {
  const [goal, limit] = splitLimit(text);
  const [subject, rest] = splitHead(goal);
  const isFrame = subject === 'frame' && !COMPARISON.test(rest);
  const isStill = subject === 'still' && !COMPARISON.test(rest);
  if (isFrame && (rest === '' || limit === '')) throw new SyntaxError(`expected ${FRAME_USAGE}`);
  if (limit === '')
    throw new SyntaxError(`expected ${isStill ? STILL_USAGE : 'wait until PROBE OP VALUE within TIME'}`);
  const ticks = parseTime(splitHead(limit.trim())[1], rom.machine);
  if (isFrame) return { kind: 'until', goal: { kind: 'frame', file: wholeValue(rest) }, ticks };
  return { kind: 'until', goal: isStill ? parseStillness(rest, ticks, rom.machine) : parseGoal(goal, rom), ticks };
}

function parseWait(text: string, rom: Rom): Statement {
  const [first, rest] = splitHead(text);
  return first === 'until' ? parseUntil(rest, rom) : { kind: 'wait', ticks: parseTime(text, rom.machine) };
}

function parseOwn(keywords: string, text: string, { statements = {} }: Rom): Statement | undefined {
  if (!Object.hasOwn(statements, keywords)) return undefined;
  const own = statements[keywords].parse(text);
  return 'act' in own ? { kind: 'action', own } : { kind: 'own', own };
}

export function parseBytes(name: string, base64: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch {
    throw new SyntaxError(`the data of ${quote(name)} is not base64`);
  }
}

function parseExpectation(text: string, rom: Rom): Statement {
  const [subject, rest] = splitHead(text);
  const own = parseOwn(`expect ${subject}`, rest, rom);
  if (own) return own;
  const isProbe = subject !== 'frame' && Object.hasOwn(rom.probes, subject);
  if (COMPARISON.test(rest) || /[=!<>[]/.test(subject) || isProbe) {
    return { kind: 'probe', condition: parseCondition(text, rom) };
  }
  if (subject === 'invariants' && rest === '') return { kind: 'invariants' };
  if (subject === 'text') return { kind: 'text', ...parseScreenText(rest, 'expect text') };
  if (subject === 'no') return parseGoal(text, rom);
  if (subject === 'frame') {
    if (rest === '') throw new SyntaxError('expected expect frame FILE.png');
    return { kind: 'frame', file: wholeValue(rest) };
  }
  const owned = Object.keys(rom.statements ?? {}).flatMap((keywords) => /^expect (.*)/.exec(keywords)?.[1] ?? []);
  lookUp('probe', subject, {
    ...rom.probes,
    ...Object.fromEntries(owned.map((name) => [name, true])),
    event: true,
    text: true,
    frame: true,
    invariants: true,
  });
  if (subject !== 'event') throw new SyntaxError(`expected nothing after expect ${subject}`);
  const words = argumentsOf(rest, 'expect event NAME [ARGUMENT...]', 1, Number.POSITIVE_INFINITY);
  lookUp('event', words[0], rom.events ?? {});
  return { kind: 'event', event: words.join(' ').toLowerCase() };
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
  wait: parseWait,
  expect: parseExpectation,
  check: (text) => {
    const [game, screen] = argumentsOf(text, 'check GAME SCREEN, which "keyreel stamp" writes', 2).map(parseDigest);
    return { kind: 'check', game, screen };
  },
};

/** A statement that every ROM has, or one of this ROM's own. `others` are further keywords to suggest. */
export function parseStatement(keyword: string, text: string, rom: Rom, others: readonly string[] = []): Statement {
  if (Object.hasOwn(STATEMENTS, keyword)) return STATEMENTS[keyword](text, rom);
  const own = parseOwn(keyword, text, rom);
  if (own) return own;
  const owned = Object.keys(rom.statements ?? {}).map((keywords) => keywords.split(' ')[0]);
  throw unknownName('statement', keyword, new Set([...others, ...Object.keys(STATEMENTS), ...owned]));
}

/** Whether it gives input or lets time pass, and does not merely look. */
export function isAction(statement: Statement): statement is Exclude<Statement, Expectation> {
  const { kind } = statement;
  return kind === 'input' || kind === 'wait' || kind === 'gestures' || kind === 'until' || kind === 'action';
}

export function isFrameWait(statement: Statement): statement is WaitUntil<FrameGoal> {
  return statement.kind === 'until' && statement.goal.kind === 'frame';
}

/** The files that a statement names. */
export function filesOf(statement: Statement): readonly (readonly [name: string, role: FileRole])[] {
  if (statement.kind === 'frame') return [[statement.file, 'golden']];
  if (isFrameWait(statement)) return [[statement.goal.file, 'golden']];
  if (statement.kind === 'own' && statement.own.golden) return [[statement.own.golden.file, 'golden']];
  return statement.kind === 'action' ? (statement.own.files ?? []).map((name) => [name, 'input']) : NO_NAMES;
}

/** The most ticks that a statement can take, less any wait for a ROM to be ready. */
export function ticksOf(statement: Statement): number {
  if (statement.kind === 'wait' || statement.kind === 'until') return statement.ticks;
  if (statement.kind !== 'gestures') return 0;
  return statement.gestures.reduce((sum, { beats, times }) => sum + beats.length * times, 0);
}
