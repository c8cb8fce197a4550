// The probes `stack.N` and `var.NAME`, which give any object as one line of text.
import { ascOf } from '../../engines/rpl/asc';
import { binaryFileOf, isBinaryFile } from '../../engines/rpl/binary-file';
import { characterOf, codeOf } from '../../engines/rpl/characters';
import { CELL } from '../../engines/rpl/objects';
import { TYPE_NAMES } from '../../engines/rpl/show';
import { withSigns } from '../../engines/rpl/source';
import { FULL_HEADER, hasHeader, withoutSpellings } from '../../engines/rpl/transfer';
import { quote } from '../../hardware/rig/base/input-error';
import { textDifference } from '../../hardware/rig/base/shown-differences';
import { decodeText } from '../../hardware/rig/base/text';
import { unlessItThrows } from '../../hardware/rig/base/unless-it-throws';
import type { OwnExpectation } from '../../hardware/rig/contract/own-statement';
import type { Expected, Probe, ProbeFamily, ProbeValue } from '../../hardware/rig/contract/rom';
import { comparable, LARGEST_EXACT_EXPONENT } from '../../hardware/rig/reel/condition';
import type { Hp48Program } from './program';
import { NoRoom } from './rpl/compiler';
import { holdsObject } from './rpl/holds-object';
import { complaintAbout, parseObjectFile } from './rpl/object-file';
import type { ObjectReader, Place } from './rpl/object-reader';

const EMPTY = 'empty';
const REAL = /^-?[\d.]+(?:E-?(\d+))?$/;
const IN_BRACKETS = /^(\{.*\}|\[.*\]|\(.*\)|«.*»|'.*')$/s;

const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
const shown = (objects: ObjectReader, place: Place): string =>
  objects.text(place) ?? objects.summary(place)?.type ?? EMPTY;

/** A real is a number, so that .5 and 0.5 are the same, unless it is beyond a double's range. */
function valueAt(objects: ObjectReader, place: Place): ProbeValue {
  const text = shown(objects, place);
  const real = objects.summary(place)?.type === 'real' ? REAL.exec(text) : null;
  return real && Number(real[1] ?? 0) <= LARGEST_EXACT_EXPONENT ? Number(text) : text;
}

/** Whether it is the object's number, or the name of its type. Nothing if it is neither a number nor such a name. */
function matchesWord(objects: ObjectReader, place: Place, { value, isBare, number }: Expected): boolean | undefined {
  const isWord = (word: string): boolean => (isBare ? word.toLowerCase() === value.toLowerCase() : word === value);
  const summary = objects.summary(place);
  if (!summary) return isWord(EMPTY);
  if (isWord(summary.type)) return true;
  if (!Number.isNaN(number)) {
    const [found, wanted] = comparable(summary.brief, value);
    return summary.type === 'real' && found === wanted;
  }
  return [EMPTY, ...TYPE_NAMES].some(isWord) ? false : undefined;
}

/** A check that cannot see must not pass, as `!=` would. */
function textToCompare(objects: ObjectReader, place: Place): string {
  const text = objects.text(place);
  if (text !== undefined) return text;
  const type = objects.summary(place)?.type;
  throw new SyntaxError(
    `the calculator has too little memory for the text of this ${type}; expect it like a binary file`,
  );
}

/** For a text that is not the object's own. If there is no room to compile it, then it simply differs. */
function compilesTo(objects: ObjectReader, place: Place, text: Uint8Array): boolean {
  try {
    return objects.isLike(place, text);
  } catch (error) {
    if (error instanceof NoRoom) return false;
    throw error;
  }
}

/** An object goes by its type, its brief, its text, and any other text in brackets that compiles to it. The quickest come first. */
function equals(objects: ObjectReader, place: Place, expected: Expected): boolean {
  const { value } = expected;
  const summary = objects.summary(place);
  const verdict = summary?.brief === value || matchesWord(objects, place, expected);
  if (verdict !== undefined) return verdict;
  const text = textToCompare(objects, place);
  const signed = withSigns(withoutSpellings(value));
  // The stack shows a unit without its quotes.
  if (text === value || text === signed || (summary?.type === 'unit' && text === `'${value}'`)) return true;
  const isComposite = IN_BRACKETS.test(signed) && !/name|string/.test(summary?.type ?? '');
  return isComposite && compilesTo(objects, place, encoded(value));
}

/** A golden file is read as `load` would read it, so a backslash is written twice. */
const asLine = (text: string): string => text.replaceAll('\\', '\\\\');

/** The object's text, or a form with every nibble if that would leave something out, as `Code` does. */
function goldenOf({ objects, image }: Hp48Program, place: Place): Uint8Array | undefined {
  const summary = objects.summary(place);
  const object = objects.nibbles(place);
  if (!summary || !object) return summary ? undefined : new Uint8Array();
  const text = objects.text(place) ?? '';
  const line = encoded(`${asLine(text)}\n`);
  const isWhole = (): boolean =>
    summary.isSimple || unlessItThrows(() => holdsObject(line, object, objects.copy, true)) === true;
  if (!text.includes('\r') && isWhole()) return line;
  return object.length === CELL ? binaryFileOf(object, image.revision) : encoded(`${FULL_HEADER}\n${ascOf(object)}\n`);
}

function likeMiss(objects: ObjectReader, place: Place, golden: Uint8Array): string[] | undefined {
  const wanted = decodeText(golden).replaceAll('\r\n', '\n').trim();
  const isLine = !isBinaryFile(golden) && !hasHeader(wanted);
  if (isLine) {
    const number = /^[-+.\d]/.test(wanted) ? Number(wanted) : Number.NaN;
    const verdict = matchesWord(objects, place, { value: wanted || EMPTY, isBare: false, number });
    if (verdict ?? (asLine(textToCompare(objects, place)) === wanted || compilesTo(objects, place, golden)))
      return undefined;
    return ['it differs', ...textDifference(wanted, asLine(shown(objects, place)))];
  }
  // A damaged file is bad input, and not another object.
  parseObjectFile(golden);
  return objects.isLike(place, golden) ? undefined : [`it is another object: ${quote(shown(objects, place))}`];
}

function like(name: string, place: Place, file: string): OwnExpectation<Hp48Program> {
  const miss = ({ objects }: Hp48Program, golden: Uint8Array = new Uint8Array()): string | undefined => {
    try {
      const lines = likeMiss(objects, place, golden);
      return lines && `expected ${name} like ${file}, but ${lines.join('\n')}`;
    } catch (error) {
      throw new SyntaxError(complaintAbout(file, error));
    }
  };
  return { golden: { file, actual: (program) => goldenOf(program, place) }, miss };
}

function objectProbe(name: string, place: Place, help: string): Probe<Hp48Program> {
  return {
    name,
    help,
    type: 'mixed',
    read: ({ objects }) => valueAt(objects, place),
    equals: ({ objects }, expected) => equals(objects, place, expected),
    like: (file) => like(name, place, file),
  };
}

export const LEVELS: ProbeFamily<Hp48Program> = {
  help: `level N, as one line of the calculator's own text, or "${EMPTY}"; its type's name matches too`,
  find: (name) => {
    if (!name.startsWith('stack.')) return undefined;
    const level = Number(/^stack\.(\d{1,5})$/.exec(name)?.[1]);
    if (!(level >= 1)) throw new SyntaxError(`expected a level from 1 up, as in stack.1, found ${quote(name)}`);
    return objectProbe(name, level, LEVELS.help);
  },
};

/** In the calculator's own characters, however it was written. Nothing if it has one that no name can have. */
export function variableNamed(written: string): string | undefined {
  const bare = withSigns(withoutSpellings(written.normalize().replace(/^'(.*)'$/, '$1')));
  const codes = Array.from(bare.matchAll(/x̄|./gsu), ([character]) => codeOf(character));
  const name = codes.includes(undefined) ? '' : codes.map((code) => characterOf(code as number)).join('');
  return name === '' || /(^|\/)([\d.]|\/|$)|[-\s"#'()*+,:;<=>@[\]^_{}«»]/.test(name) ? undefined : name;
}

export const VARIABLES: ProbeFamily<Hp48Program> = {
  help: 'the same for a variable, in the current directory or one above it; or by its path, as in var.HOME/GAME/BEST',
  find: (name, written) => {
    if (!name.startsWith('var.')) return undefined;
    const variable = variableNamed(written.slice('var.'.length));
    if (!variable) throw new SyntaxError(`expected the name of a variable, as in var.X, found ${quote(written)}`);
    return objectProbe(`var.${variable}`, variable, VARIABLES.help);
  },
};
