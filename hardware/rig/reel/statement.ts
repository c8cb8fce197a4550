// The statements of a reel's body.
import { lookUp, quote } from '../input-error';
import type { Input, Model } from '../machine';
import { parseInteger } from '../options';
import type { Rom } from '../rom';
import type { Digests } from '../session';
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
} from './gestures';
import { splitHead, wholeValue, wordsOf } from './words';

export type Expectation =
  | { readonly kind: 'probe'; readonly condition: Condition }
  | { readonly kind: 'event'; readonly event: string }
  | { readonly kind: 'text'; readonly text: string; readonly at?: { readonly column: number; readonly row: number } }
  | { readonly kind: 'invariants' }
  | { readonly kind: 'frame'; readonly file: string }
  | ({ readonly kind: 'check' } & Digests);

export type Statement =
  | { readonly kind: 'input'; readonly inputs: readonly Input[] }
  | { readonly kind: 'gestures'; readonly gestures: readonly Gesture[] }
  | { readonly kind: 'wait'; readonly ticks: number }
  | { readonly kind: 'until'; readonly condition: Condition; readonly ticks: number }
  | Expectation;

const FARTHEST_CELL = 9999;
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

/** The words of a statement that takes from `least` to `most` of them. */
export function argumentsOf(text: string, usage: string, least: number, most: number = least): string[] {
  const words = wordsOf(text);
  if (words.length < least || words.length > most) throw new SyntaxError(`expected ${usage}`);
  return words;
}

function parseWait(text: string, rom: Rom): Statement {
  const [first, rest] = splitHead(text);
  if (first !== 'until') return { kind: 'wait', ticks: parseTime(text, rom.machine) };
  const within = rest.toLowerCase().search(/\swithin\s[^"]*$/);
  if (within < 0) throw new SyntaxError('expected wait until PROBE OP VALUE within TIME');
  const condition = parseCondition(rest.slice(0, within).trim(), rom);
  return { kind: 'until', condition, ticks: parseTime(splitHead(rest.slice(within).trim())[1], rom.machine) };
}

function parseExpectedText(text: string): Expectation {
  const usage = 'expect text "TEXT" [at COLUMN ROW]';
  const [wanted, ...place] = argumentsOf(text, usage, 1, 4);
  if (wanted === '') throw new SyntaxError('the text to expect is empty');
  if (place.length === 0) return { kind: 'text', text: wanted };
  if (place.length !== 3 || place[0].toLowerCase() !== 'at') throw new SyntaxError(`expected ${usage}`);
  const [column, row] = place.slice(1).map((word) => parseInteger(word, 0, FARTHEST_CELL));
  return { kind: 'text', text: wanted, at: { column, row } };
}

function parseExpectation(text: string, rom: Rom): Expectation {
  const [subject, rest] = splitHead(text);
  if (/^[=!<>]/.test(rest) || /[=!<>]/.test(subject) || Object.hasOwn(rom.probes, subject)) {
    return { kind: 'probe', condition: parseCondition(text, rom) };
  }
  if (subject === 'invariants' && rest === '') return { kind: 'invariants' };
  if (subject === 'text') return parseExpectedText(rest);
  if (subject === 'frame') {
    if (rest === '') throw new SyntaxError('expected expect frame FILE.png');
    return { kind: 'frame', file: wholeValue(rest) };
  }
  lookUp('probe', subject, { ...rom.probes, event: true, text: true, frame: true, invariants: true });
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

export const STATEMENTS: Readonly<Record<string, (text: string, rom: Rom) => Statement>> = {
  press: (text, { machine }) => gestures(parsePresses(text, machine)),
  type: (text, { machine }) => gestures(parseTyping(argumentsOf(text, 'type "TEXT"', 1)[0], machine)),
  hold: (text, { machine }) => input(changeKeys(parseKeys(text, machine), true)),
  release: (text, { machine }) => input(changeKeys(parseKeys(text, machine), false)),
  point: (text, { machine }) => input([parsePoint(argumentsOf(text, 'point X Y', 2), machine)]),
  click: (text, { machine }) => gestures([parseClick(argumentsOf(text, 'click X Y [right|middle]', 2, 3), machine)]),
  drag: (text, { machine }) => gestures([parseDrag(argumentsOf(text, 'drag X Y X Y', 4), machine)]),
  send: (text, { machine }) => input([parseCommand(text, machine)]),
  receive: (text, { machine }) =>
    fromPeer({ kind: 'receive', bytes: argumentsOf(text, 'receive "BYTES"', 1)[0] }, machine),
  hangup: (text, { machine }) => {
    argumentsOf(text, 'nothing after hangup', 0);
    return fromPeer({ kind: 'hangup' }, machine);
  },
  wait: parseWait,
  expect: parseExpectation,
  check: (text) => {
    const [game, screen] = argumentsOf(text, 'check GAME SCREEN, which "keyreel stamp" writes', 2).map(parseDigest);
    return { kind: 'check', game, screen };
  },
};

/** The most ticks that a statement can take. */
export function ticksOf(statement: Statement): number {
  if (statement.kind === 'wait' || statement.kind === 'until') return statement.ticks;
  if (statement.kind !== 'gestures') return 0;
  return statement.gestures.reduce((sum, { beats, times }) => sum + beats.length * times, 0);
}
