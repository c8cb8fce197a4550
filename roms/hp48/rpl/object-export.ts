// Objects as files for a real calculator.
import { binaryFileOf } from '../../../engines/rpl/binary-file';
import { bytesOfNibbles, CELL, PROLOGUE, peekInto } from '../../../engines/rpl/objects';
import { transferOf } from '../../../engines/rpl/transfer';
import { NoRoom } from './compiler';
import { decompile } from './decompiler';
import { holdsObject } from './holds-object';
import type { ObjectReader, Place } from './object-reader';
import type { MemoryCopy } from './spare';

export type FileForm = 'binary' | 'text';

export const formForName = (name: string): FileForm => (/\.(rpl|txt)$/i.test(name) ? 'text' : 'binary');

/** In this form a string cannot be taken for →ASC. */
function countedString(object: Uint8Array): Uint8Array {
  const characters = bytesOfNibbles(object.subarray(2 * CELL));
  return Uint8Array.from([...new TextEncoder().encode(`C$ ${characters.length} `), ...characters]);
}

/** The firmware has a text for everything, but of code it is only `Code`. So the text is tried, by compiling it. */
function textFileOf(object: Uint8Array, copy: MemoryCopy): Uint8Array | undefined {
  const text = decompile(object, 'toCompile', copy);
  if (!text) throw new NoRoom();
  const isString = peekInto(object)(0, CELL) === PROLOGUE.string;
  const files = [text, ...(isString ? [countedString(object)] : [])].map(transferOf);
  return files.find((file) => holdsObject(file, object, copy, true));
}

/** Throws a `SyntaxError` that says why there is no such file. */
export function objectFileOf(objects: ObjectReader, place: Place, form: FileForm, revision: string): Uint8Array {
  const type = objects.summary(place)?.type;
  const object = objects.nibbles(place);
  if (!type) throw new SyntaxError('the stack is empty');
  if (!object) throw new SyntaxError(`the ${type} is damaged`);
  if (form === 'binary') return binaryFileOf(object, revision);
  try {
    const file = textFileOf(object, objects.copy);
    if (file) return file;
  } catch (error) {
    if (!(error instanceof NoRoom)) throw error;
    throw new SyntaxError(`the calculator has too little memory for the text of this ${type}; take it as binary`);
  }
  throw new SyntaxError(`this ${type} has no text that would give it back; take it as binary`);
}
