// A binary file: `HPHP48-`, the letter of the revision that wrote it, and one object, packed low nibble first.
import { bytesOfNibbles, CELL, crcOf, endOf, nibblesOfBytes, PROLOGUE, peekInto, typeNameOf } from './objects';

const SIGNATURE = 'HPHP48-';
const HEADER_BYTES: number = SIGNATURE.length + 1;
export const OF_NO_TYPE = 'the object is damaged: it is of no type that the HP48 has';

function openingOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, SIGNATURE.length));
}

/** Also for another model's, so that it can be refused by name. */
export function isBinaryFile(bytes: Uint8Array): boolean {
  return /^HPHP\d\d/.test(openingOf(bytes));
}

/** A library ends with its CRC, and the calculator looks at that only when it next starts. */
function checkedObject(object: Uint8Array): Uint8Array {
  if (peekInto(object)(0, CELL) !== PROLOGUE.library || crcOf(object.subarray(CELL)) === 0) return object;
  throw new SyntaxError('the library is damaged: its checksum is wrong');
}

/** The letter in the header. Tools on other computers write any. */
export const revisionOfFile = (bytes: Uint8Array): string => String.fromCharCode(bytes[SIGNATURE.length]);

/** The object's nibbles, one a byte. What follows the object is padding. A built-in command is only its address. */
export function parseBinaryFile(bytes: Uint8Array): Uint8Array {
  const model = openingOf(bytes).slice('HP'.length, -1);
  if (bytes.length < HEADER_BYTES + CELL / 2) throw new SyntaxError('the file is cut off before its object');
  if (model !== 'HP48') throw new SyntaxError(`this object is for the ${model}, and not for the HP48`);
  const nibbles = nibblesOfBytes(bytes.subarray(HEADER_BYTES));
  const peek = peekInto(nibbles);
  const type = typeNameOf(peek(0, CELL));
  if ((!type && nibbles.length > CELL + 1) || openingOf(bytes) !== SIGNATURE) throw new SyntaxError(OF_NO_TYPE);
  const end = endOf(peek, 0, nibbles.length);
  if (end === undefined) throw new SyntaxError(`the ${type} in this file is damaged or cut off`);
  return checkedObject(nibbles.subarray(0, end));
}

export function binaryFileOf(object: ArrayLike<number>, revision: string): Uint8Array {
  const body = bytesOfNibbles(object);
  const file = new Uint8Array(HEADER_BYTES + body.length);
  file.set(new TextEncoder().encode(SIGNATURE + revision));
  file.set(body, HEADER_BYTES);
  return file;
}
