// Writes input as the statements that a person would have typed.

import { toBase64 } from '@exodus/bytes/base64.js';
import { BUTTONS, type Input } from '../contract/machine';
import { asWord, quoted } from './words';

const LINE_WIDTH = 100;

/** `press` lines for these keys or chords, with repeats folded: `press right*3 up`. */
export function* eachPressLine(keys: Iterable<string>): Generator<string> {
  let line = '';
  for (const word of foldRepeats(keys)) {
    if (line !== '' && line.length + 1 + word.length > LINE_WIDTH) {
      yield line;
      line = '';
    }
    line = `${line || 'press'} ${word}`;
  }
  if (line !== '') yield line;
}

function* foldRepeats(keys: Iterable<string>): Generator<string> {
  let last = '';
  let times = 0;
  const word = (): string => (times > 1 ? `${last}*${times}` : last);
  for (const key of keys) {
    if (times > 0 && key !== last) yield word();
    times = key === last ? times + 1 : 1;
    last = key;
  }
  if (times > 0) yield word();
}

export function pressLines(keys: Iterable<string>): string[] {
  return [...eachPressLine(keys)];
}

/** The statement that gives one input and lets no time pass. */
export function inputLine(input: Input): string {
  switch (input.kind) {
    case 'key':
      return `${input.down ? 'hold' : 'release'} ${input.key}`;
    case 'point':
      return `point ${input.x} ${input.y}`;
    case 'send':
      return ['send', input.slot, input.command, ...input.args.map((arg) => asWord(String(arg)))].join(' ');
    case 'receive':
      return `receive ${quoted(input.bytes)}`;
    case 'drop':
      return `drop ${asWord(input.name)} ${toBase64(input.bytes) || '""'}`;
    case 'hangup':
    case 'mark':
      return input.kind;
  }
}

const LEAST_PATIENCE_SECONDS = 60;
const TIMES_SLOWER = 10;

/** Waits for a condition that took this long to come, with room for a much slower program. */
export function waitUntilLine(condition: string, seconds = 0): string {
  return `wait until ${condition} within ${Math.max(LEAST_PATIENCE_SECONDS, Math.ceil(TIMES_SLOWER * seconds))}s`;
}

/** The input that arrives before one tick. */
export interface Moment {
  readonly tick: number;
  readonly inputs: Input[];
  /** For a paced ROM: whether a `press` here would have gone through at once, and for one tick. */
  readonly isReady?: boolean;
}

type KeyInput = Input & { kind: 'key' };

/** The chord that ends this moment, if the next moment does nothing but let it go. */
function tappedChord(moment: Moment, next: Moment | undefined): string[] {
  const released = next?.tick === moment.tick + 1 ? next.inputs : [];
  const pressed = moment.inputs.slice(-released.length);
  const isTap = released.every((up, at) => {
    const down: Input | undefined = pressed[at];
    return up.kind === 'key' && !up.down && down?.kind === 'key' && down.down && down.key === up.key;
  });
  return isTap ? released.map((up) => (up as KeyInput).key) : [];
}

function clickLine(before: Input | undefined, chord: readonly string[]): string | undefined {
  const button = Object.entries(BUTTONS).find(([, key]) => key === chord.join())?.[0];
  if (!button || before?.kind !== 'point') return undefined;
  return `click ${before.x} ${before.y}${button === 'left' ? '' : ` ${button}`}`;
}

/** The statements that take a run from one tick to another. Every moment must be before the last tick. */
export function statementsFor(moments: readonly Moment[], from: number, to: number, isPaced = false): string[] {
  const lines: string[] = [];
  const taps: string[] = [];
  const add = (line: string): void => {
    lines.push(...pressLines(taps.splice(0)));
    const [verb] = /^(hold|release) /.exec(line) ?? [];
    lines.push(verb && lines.at(-1)?.startsWith(verb) ? `${lines.pop()} ${line.slice(verb.length)}` : line);
  };
  let tick = from;
  for (let at = 0; at < moments.length; at++) {
    const moment = moments[at];
    if (moment.tick > tick) add(`wait ${moment.tick - tick}`);
    const tapped = tappedChord(moment, moments[at + 1]);
    const chord = !isPaced || (moment.isReady && tapped.length === moment.inputs.length) ? tapped : [];
    const before = moment.inputs.slice(0, moment.inputs.length - chord.length);
    const click = clickLine(before.at(-1), chord);
    for (const input of click ? before.slice(0, -1) : before) add(inputLine(input));
    if (click) add(click);
    else if (chord.length > 0) taps.push(chord.join('+'));
    tick = moment.tick + (chord.length > 0 ? 2 : 0);
    if (chord.length > 0) at++;
  }
  if (to > tick) add(`wait ${to - tick}`);
  return [...lines, ...pressLines(taps)];
}
