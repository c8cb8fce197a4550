// The probes `stack.N` and `var.NAME`, which give any object as one line of text.
import { ascOf } from '../../engines/rpl/asc';
import { characterOf, codeOf } from '../../engines/rpl/characters';
import { TYPE_NAMES } from '../../engines/rpl/show';
import { withSigns } from '../../engines/rpl/source';
import { FULL_HEADER, withoutSpellings } from '../../engines/rpl/transfer';
import { quote } from '../../hardware/rig/base/input-error';
import { isBinary, textDifference } from '../../hardware/rig/base/shown-differences';
import { decodeText } from '../../hardware/rig/base/text';
import type { OwnExpectation } from '../../hardware/rig/contract/own-statement';
import type { Expected, Probe, ProbeFamily, ProbeValue } from '../../hardware/rig/contract/rom';
import type { Hp48Program } from './program';
import { holdsObject } from './rpl/object-export';
import { complaintAbout, parseObjectFile } from './rpl/object-file';
import type { ObjectReader, Place } from './rpl/object-reader';

const EMPTY = 'empty';
const LARGEST_EXACT_EXPONENT = 300;
const REAL = /^-?[\d.]+(?:E-?(\d+))?$/;

const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
const shown = (objects: ObjectReader, place: Place): string =>
  objects.text(place) ?? objects.summary(place)?.type ?? EMPTY;

/** A real is a number, so that .5 and 0.5 are the same, unless it is beyond a double's range. */
function valueAt(objects: ObjectReader, place: Place): ProbeValue {
  const text = shown(objects, place);
  const real = objects.summary(place)?.type === 'real' ? REAL.exec(text) : null;
  return real && Number(real[1] ?? 0) <= LARGEST_EXACT_EXPONENT ? Number(text) : text;
}

/** An object goes by its text, its type's name, and its brief. The firmware is asked only if the other two do not decide. */
function equals(objects: ObjectReader, place: Place, { value, isBare, number }: Expected): boolean {
  const isWord = (word: string): boolean => (isBare ? word.toLowerCase() === value.toLowerCase() : word === value);
  const summary = objects.summary(place);
  if (!summary) return isWord(EMPTY);
  const { type, brief } = summary;
  if (isWord(type) || brief === value) return true;
  if (type === 'real') return valueAt(objects, place) === number || isWord(brief);
  if (!Number.isNaN(number) || [EMPTY, ...TYPE_NAMES].some(isWord)) return false;
  const text = objects.text(place);
  if (text === undefined)
    throw new SyntaxError(
      `the calculator has too little memory for the text of this ${type}; expect it like a binary file`,
    );
  // The stack shows a unit without its quotes.
  const texts = type === 'unit' ? [text, text.slice(1, -1)] : [text];
  return texts.includes(value) || texts.includes(withSigns(withoutSpellings(value)));
}

/** The object's text, or →ASC if that would leave something out, as `Code` does. */
function goldenOf(objects: ObjectReader, place: Place): Uint8Array | undefined {
  const summary = objects.summary(place);
  if (!summary || summary.isSimple) return encoded(`${shown(objects, place)}\n`);
  const object = objects.nibbles(place);
  const text = objects.text(place);
  const isWhole = object && text && holdsObject(encoded(text.replaceAll('\\', '\\\\')), object, objects.copy, true);
  return object && encoded(isWhole ? `${text}\n` : `${FULL_HEADER}\n${ascOf(object)}\n`);
}

function like(name: string, place: Place, file: string): OwnExpectation<Hp48Program> {
  const miss = ({ objects }: Hp48Program, golden: Uint8Array = new Uint8Array()): string | undefined => {
    const wanted = decodeText(golden).replaceAll('\r\n', '\n').trim();
    const isBinaryFile = isBinary(golden) && wanted.startsWith('HPHP');
    const isText = !isBinaryFile && !/^%%HP:/i.test(wanted) && !wanted.includes('\ufffd');
    const object = objects.nibbles(place);
    const number = wanted === '' ? Number.NaN : Number(wanted);
    if (isText && equals(objects, place, { value: wanted, isBare: false, number })) return undefined;
    try {
      if (!isText) parseObjectFile(golden);
      if (object && holdsObject(golden, object, objects.copy)) return undefined;
    } catch (error) {
      throw new SyntaxError(complaintAbout(file, error));
    }
    const actual = shown(objects, place);
    if (!isText) return `expected ${name} like ${file}, but it is another object: ${quote(actual)}`;
    return [`expected ${name} like ${file}, but it differs`, ...textDifference(wanted, actual)].join('\n');
  };
  return { golden: { file, actual: ({ objects }) => goldenOf(objects, place) }, miss };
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
