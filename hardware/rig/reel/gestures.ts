// Turns the arguments of press, type, hold, click and drag into input, tick by tick.
import { lookUp, quote, unknownName } from '../base/input-error';
import { BUTTONS, type Input, type Model } from '../contract/machine';
import { parseInteger } from '../contract/options';

/** Each beat is the input for one tick. */
export interface Gesture {
  readonly beats: readonly (readonly Input[])[];
  readonly times: number;
}

const LONGEST_WORD = 1000;
const keyNames = new WeakMap<Model, Map<string, string>>();

/** A key's proper name, from any of its names in any case. */
function keyNamed(word: string, model: Model): string {
  let names = keyNames.get(model);
  if (!names) {
    names = new Map(model.keys.flatMap(({ name, aliases = [] }) => [name, ...aliases].map((alias) => [alias, name])));
    keyNames.set(model, names);
  }
  const key = names.get(word.toLowerCase());
  if (key === undefined) throw unknownName('key', word, new Set([...names.values(), ...names.keys()]));
  return key;
}

export function beatsIn(gestures: readonly Gesture[]): number {
  return gestures.reduce((sum, { beats, times }) => sum + beats.length * times, 0);
}

export function changeKeys(keys: readonly string[], down: boolean): Input[] {
  return keys.map((key) => ({ kind: 'key', key, down }));
}

function stroke(keys: readonly string[], times: number): Gesture {
  return { beats: [changeKeys(keys, true), changeKeys(keys, false)], times };
}

/** The words of a key list, one at a time, since a line may hold millions. Commas make no difference. */
function* keyWords(text: string): Generator<string> {
  const parts = /[^\s,+*]+|[+*]/g;
  let word = '';
  for (let part = parts.exec(text)?.[0]; part !== undefined; part = parts.exec(text)?.[0]) {
    // Spaces around + and * do not end a word.
    const isJoined = part === '+' || part === '*' || word === '' || word.endsWith('+') || word.endsWith('*');
    if (!isJoined) yield word;
    word = isJoined ? word + part : part;
    if (word.length > LONGEST_WORD) throw new SyntaxError(`${quote(word)} is too long for a key or a chord`);
  }
  if (word === '') throw new SyntaxError('expected at least one key');
  yield word;
}

function chordOf(word: string, model: Model): string[] {
  const names = word.split('+');
  if (names.includes('')) throw new SyntaxError(`${quote(word)} lacks a key; spell + and * as "plus" and "times"`);
  return names.map((name) => keyNamed(name, model));
}

export function parseKeys(text: string, model: Model): string[] {
  return [...new Set(keyWords(text))].flatMap((word) => chordOf(word, model));
}

/** Makes each distinct gesture once, so that a line of a million keys stays small. */
function gesturesFor(words: Iterable<string>, make: (word: string) => Gesture): Gesture[] {
  const made = new Map<string, Gesture>();
  return Array.from(words, (word) => {
    const gesture = made.get(word) ?? make(word);
    made.set(word, gesture);
    return gesture;
  });
}

export function parsePresses(text: string, model: Model): Gesture[] {
  return gesturesFor(keyWords(text), (word) => {
    const star = word.indexOf('*');
    if (star < 0) return stroke(chordOf(word, model), 1);
    return stroke(chordOf(word.slice(0, star), model), parseInteger(word.slice(star + 1), 1, Number.MAX_SAFE_INTEGER));
  });
}

export function parseTyping(text: string, model: Model): Gesture[] {
  return gesturesFor(text, (character) => {
    const keys = model.spell(character);
    if (!keys) throw new SyntaxError(`no key of the ${model.name} types ${quote(character)}`);
    return stroke(keys, 1);
  });
}

export function strokesOf(chords: readonly (readonly string[])[]): Gesture[] {
  return gesturesFor(
    chords.map((chord) => chord.join('+')),
    (word) => stroke(word.split('+'), 1),
  );
}

export function parsePoint([x = '', y = '']: readonly string[], { pointer, name }: Model): Input {
  if (!pointer) throw new SyntaxError(`the ${name} has no pointer`);
  return { kind: 'point', x: parseInteger(x, 0, pointer.width - 1), y: parseInteger(y, 0, pointer.height - 1) };
}

export function parseClick(words: readonly string[], model: Model): Gesture {
  const point = parsePoint(words, model);
  const [down, up] = stroke([lookUp('button', words[2] ?? 'left', BUTTONS)], 1).beats;
  return { beats: [[point, ...down], up], times: 1 };
}

export function parseDrag(words: readonly string[], model: Model): Gesture {
  const [down, up] = stroke([BUTTONS.left], 1).beats;
  return { beats: [[parsePoint(words, model), ...down], [parsePoint(words.slice(2), model)], up], times: 1 };
}
