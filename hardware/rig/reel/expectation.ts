// What follows `expect` and `wait until`.

import type { Digests } from '../base/digest';
import { lookUp } from '../base/input-error';
import { counted, grouped } from '../base/text';
import type { Model } from '../contract/machine';
import type { OwnAction, OwnExpectation } from '../contract/own-statement';
import { probeNamed } from '../contract/probes';
import type { Program, Rom } from '../contract/rom';
import { type Condition, parseCondition } from './condition';
import { parseScreenText, type ScreenText } from './screen-text';
import { parseTime } from './time';
import { argumentsOf, fileName, refuseOtherQuotes, refuseRunOn, splitHead } from './words';

export type Expectation =
  | { readonly kind: 'probe'; readonly condition: Condition }
  | { readonly kind: 'event'; readonly event: string }
  | ({ readonly kind: 'text' } & ScreenText)
  | { readonly kind: 'own'; readonly own: OwnExpectation<Program> }
  | { readonly kind: 'invariants' }
  | { readonly kind: 'frame'; readonly file: string }
  | { readonly kind: 'wholeText'; readonly file: string }
  | ({ readonly kind: 'check' } & Digests);

/** What can be told at any tick with no golden file, and so be waited for. */
export type Goal = Extract<Expectation, { kind: 'probe' | 'text' | 'own' }>;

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

/** A statement that a ROM has declared. */
export type Declared =
  Extract<Expectation, { kind: 'own' }> | { readonly kind: 'action'; readonly own: OwnAction<Program> };

/** Before one of these, even a word such as `frame` is the name of a probe. */
const COMPARISON = /^[=!<>]/;
const NO_WAIT = 'this cannot be waited for; wait for something else, and then expect it';
const STILL_USAGE = 'wait until still for TIME within TIME';
const FRAME_USAGE = 'wait until frame FILE.png within TIME';

export function parseDeclared(keywords: string, text: string, { statements = {} }: Rom): Declared | undefined {
  if (!Object.hasOwn(statements, keywords)) return undefined;
  const own = statements[keywords].parse(text);
  return 'act' in own ? { kind: 'action', own } : { kind: 'own', own };
}

/** The words that follow `lead` in the keywords of the ROM's own statements. */
function declaredAfter(lead: string, { statements = {} }: Rom): string[] {
  return Object.keys(statements).flatMap((keywords) =>
    keywords.startsWith(`${lead} `) ? splitHead(keywords.slice(lead.length + 1))[0] : [],
  );
}

function parseAbsence(text: string, lead: string, rom: Rom): Declared | Goal {
  const [subject, rest] = splitHead(text);
  refuseOtherQuotes(rest);
  if (subject === 'text')
    return { kind: 'text', ...parseScreenText(rest, `${lead} no text`, rom.machine), isAbsent: true };
  const declared = parseDeclared(`expect no ${subject}`, rest, rom);
  if (declared) return declared;
  const subjects = ['text', ...declaredAfter('expect no', rom)];
  throw new SyntaxError(`expected ${subjects.join(' or ')} after "${lead} no"; for a probe, compare it with !=`);
}

function parseGoal(text: string, rom: Rom): Goal {
  const [subject, rest] = splitHead(text);
  const isNamed = (word: string): boolean => subject === word && !COMPARISON.test(rest);
  if (splitHead(rest)[0] === 'like' && (isNamed('text') || subject.includes('.'))) throw new SyntaxError(NO_WAIT);
  if (isNamed('text')) return { kind: 'text', ...parseScreenText(rest, 'wait until text', rom.machine) };
  const declared = Object.hasOwn(rom.probes, subject) ? undefined : parseDeclared(`expect ${subject}`, rest, rom);
  const goal = declared ?? (isNamed('no') ? parseAbsence(rest, 'wait until', rom) : undefined);
  if (!goal) return { kind: 'probe', condition: parseCondition(text, rom) };
  if (goal.kind === 'action' || (goal.kind === 'own' && goal.own.golden)) throw new SyntaxError(NO_WAIT);
  return goal;
}

/** Parts a `wait until` into what comes before `within TIME`, and that, which is empty if it is left out. */
export function splitLimit(text: string): [before: string, limit: string] {
  const at = text.search(/\swithin\s[^"”/]*$|$/i);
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

export function parseUntil(text: string, rom: Rom): WaitUntil<Goal | Stillness> | WaitUntil<FrameGoal> {
  const [goal, limit] = splitLimit(text);
  const [subject, rest] = splitHead(goal);
  const isFrame = subject === 'frame' && !COMPARISON.test(rest);
  const isStill = subject === 'still' && !COMPARISON.test(rest);
  if (isFrame && limit === '') throw new SyntaxError(`expected ${FRAME_USAGE}`);
  const form = /^(no|text|output|file)$/.test(subject) ? goal : 'PROBE OP VALUE';
  if (limit === '') throw new SyntaxError(`expected ${isStill ? STILL_USAGE : `wait until ${form} within TIME`}`);
  const ticks = parseTime(splitHead(limit.trim())[1], rom.machine);
  if (isFrame) return { kind: 'until', goal: { kind: 'frame', file: fileName(rest, FRAME_USAGE) }, ticks };
  return { kind: 'until', goal: isStill ? parseStillness(rest, ticks, rom.machine) : parseGoal(goal, rom), ticks };
}

function parseText(text: string, model: Model): Expectation {
  const [first, rest] = splitHead(text);
  if (COMPARISON.test(text))
    throw new SyntaxError('expected expect text "TEXT", or expect text like FILE.golden for all of it');
  if (first === 'like') return { kind: 'wholeText', file: fileName(rest, 'expect text like FILE.golden') };
  return { kind: 'text', ...parseScreenText(text, 'expect text', model) };
}

function parseEvent(text: string, rom: Rom): Expectation {
  refuseRunOn(text);
  const words = argumentsOf(text, 'expect event NAME [ARGUMENT...]', 1, Number.POSITIVE_INFINITY);
  lookUp('event', words[0], rom.events ?? {});
  return { kind: 'event', event: words.join(' ').toLowerCase() };
}

/** Nothing if the text is not `PROBE like FILE`, of a probe that has that form. */
function parseLike(text: string, rom: Rom): Expectation | undefined {
  const [, name, file = ''] = /^(\S+\.\S+)\s+like(?:\s+(.*))?$/i.exec(text) ?? [];
  const own = name && probeNamed(name, rom).like?.(fileName(file, `expect ${name} like FILE.golden`));
  return own ? { kind: 'own', own } : undefined;
}

export function parseExpectation(text: string, rom: Rom): Expectation | Declared {
  const [subject, rest] = splitHead(text);
  const declared = parseDeclared(`expect ${subject}`, rest, rom) ?? parseLike(text, rom);
  if (declared) return declared;
  const isProbe = subject !== 'frame' && Object.hasOwn(rom.probes, subject);
  if (subject === 'text' && !isProbe) return parseText(rest, rom.machine);
  if (COMPARISON.test(rest) || /[=!<>[]/.test(subject) || isProbe) {
    return { kind: 'probe', condition: parseCondition(text, rom) };
  }
  if (subject === 'invariants' && rest === '') return { kind: 'invariants' };
  if (subject === 'no') return parseAbsence(rest, 'expect', rom);
  if (subject === 'frame') return { kind: 'frame', file: fileName(rest, 'expect frame FILE.png') };
  if (subject === 'event') return parseEvent(rest, rom);
  const subjects = [...declaredAfter('expect', rom), 'event', 'text', 'frame', 'invariants'];
  lookUp('probe', subject, { ...rom.probes, ...Object.fromEntries(subjects.map((name) => [name, true])) });
  throw new SyntaxError(`expected nothing after expect ${subject}`);
}
