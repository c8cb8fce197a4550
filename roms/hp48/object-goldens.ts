// `expect stack.1 like FILE`: what an update writes there, and what it matches.
import { ascOf } from '../../engines/rpl/asc';
import { binaryFileOf, isBinaryFile } from '../../engines/rpl/binary-file';
import { CELL } from '../../engines/rpl/objects';
import { FULL_HEADER, hasHeader } from '../../engines/rpl/transfer';
import { quote } from '../../hardware/rig/base/input-error';
import { textDifference } from '../../hardware/rig/base/shown-differences';
import { decodeText } from '../../hardware/rig/base/text';
import { unlessItThrows } from '../../hardware/rig/base/unless-it-throws';
import type { OwnExpectation } from '../../hardware/rig/contract/own-statement';
import { compilesTo, EMPTY, encoded, matchesWord, shown, textToCompare } from './object-matching';
import type { Hp48Program } from './program';
import { holdsObject } from './rpl/holds-object';
import { complaintAbout, parseObjectFile } from './rpl/object-file';
import type { ObjectReader, Place } from './rpl/object-reader';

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

export function like(name: string, place: Place, file: string): OwnExpectation<Hp48Program> {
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
