// A binary file: `HPHP48-`, the letter of the revision that wrote it, and one object, packed low nibble first.
import { CELL, endOf, nibblesOfBytes, peekInto, typeNameOf } from './objects';

const SIGNATURE = 'HPHP48-';
const HEADER_BYTES: number = SIGNATURE.length + 1;

function openingOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, SIGNATURE.length));
}

/** Also for another model's, so that it can be refused by name. */
export function isBinaryFile(bytes: Uint8Array): boolean {
  return /^HPHP\d\d/.test(openingOf(bytes));
}

/** The object's nibbles, one a byte. What follows the object is padding. */
export function parseBinaryFile(bytes: Uint8Array): Uint8Array {
  const model = openingOf(bytes).slice('HP'.length, -1);
  if (bytes.length < HEADER_BYTES + CELL / 2) throw new SyntaxError('the file is cut off before its object');
  if (model !== 'HP48') throw new SyntaxError(`this object is for the ${model}, and not for the HP48`);
  const nibbles = nibblesOfBytes(bytes.subarray(HEADER_BYTES));
  const peek = peekInto(nibbles);
  const type = typeNameOf(peek(0, CELL));
  if (!type || openingOf(bytes) !== SIGNATURE)
    throw new SyntaxError('the object is damaged: it is of no type that the S and SX have');
  const end = endOf(peek, 0, nibbles.length);
  if (end === undefined) throw new SyntaxError(`the ${type} in this file is damaged or cut off`);
  return nibbles.subarray(0, end);
}
