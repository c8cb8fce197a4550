// Puts a file's object on the stack of a sleeping calculator.
import { OF_NO_TYPE } from '../../../engines/rpl/binary-file';
import { CELL, peekInto, typeNameOf } from '../../../engines/rpl/objects';
import { condensed } from '../../../engines/rpl/source';
import { GX } from '../../../hardware/hp48sx/models';
import { grouped } from '../../../hardware/rig/base/text';
import { compile, NoRoom } from './compiler';
import type { RplMemory } from './memory';
import type { ObjectFile } from './object-file';
import type { MemoryCopy } from './spare';

/** The file could not be loaded whatever was in the memory, so it is bad input. */
export class Unloadable extends SyntaxError {}

const bytesIn = (nibbles: number): string => `${grouped(Math.ceil(nibbles / 2))} bytes`;

function refuseTooLarge(memory: RplMemory, what: string, nibbles: number): void {
  if (nibbles <= memory.mostNibbles) return;
  const { model } = memory.machine;
  const remedy = `${model === GX ? '' : 'a GX has 128 KB, and '}a card adds to it with "set card1 128" and 1 MERGE`;
  throw new Unloadable(
    `this ${what} is too large for memory: it has ${bytesIn(nibbles)}, and this ${model.name} has room for ${bytesIn(memory.mostNibbles)} at most; ${remedy}`,
  );
}

/** A pointer must lead to an object of the firmware's. One of machine code has its own address in place of a prologue. */
function checked(memory: RplMemory, object: Uint8Array): Uint8Array {
  const cell = peekInto(object)(0, CELL);
  const pointed = memory.peek(cell, CELL);
  const isPointer = memory.isFirmware(cell) && (typeNameOf(pointed) !== undefined || pointed === cell + CELL);
  if (!typeNameOf(cell) && !isPointer) throw new Unloadable(OF_NO_TYPE);
  refuseTooLarge(memory, typeNameOf(cell) ?? 'object', object.length);
  return object;
}

/** Throws a `SyntaxError`. */
export function pushFile(memory: RplMemory, file: ObjectFile, copyNow: () => MemoryCopy): void {
  if (!memory.isSound)
    throw new SyntaxError('the calculator has no stack to put it on; after a cold start, "press f" clears its memory');
  if ('source' in file) refuseTooLarge(memory, 'text', 2 * condensed(file.source.characters).length);
  const object = 'object' in file ? checked(memory, file.object) : compile(file.source, copyNow());
  if (memory.push(object)) return;
  throw new NoRoom(
    `there is no room for it: it has ${bytesIn(object.length)}, and the calculator has ${bytesIn(memory.freeNibbles)} free`,
  );
}
