// Has the firmware turn an object into text, on a spare calculator.
import { latin1toString } from '@exodus/bytes/single-byte.js';
import { bytesOfNibbles, CELL, PROLOGUE } from '../../../engines/rpl/objects';
import { BASE_FLAGS, WORD_SIZE_FLAGS } from './memory';
import { type MemoryCopy, Spare } from './spare';

const ROUTINES = {
  /** As →STR. It breaks lines only between a program's words and a matrix's rows. */
  toRead: 0x14088,
  /** As the editor and the transfer of a file. It breaks lines anywhere, and counts a string that has a quote in it. */
  toCompile: 0x15a0e,
} as const;
/** Clear, these give rectangular coordinates, the format STD, a point for the fraction mark, and no needless brackets. */
const MODE_FLAGS: readonly number[] = [-15, -16, -49, -50, -51, -53];

type Purpose = keyof typeof ROUTINES;

function decompileOn(
  spare: Spare,
  item: Uint8Array,
  purpose: Purpose,
  base: readonly boolean[],
): Uint8Array | undefined {
  const { memory } = spare;
  for (const flag of MODE_FLAGS) memory.setFlag(flag, false);
  for (const flag of WORD_SIZE_FLAGS) memory.setFlag(flag, true);
  for (const [at, flag] of BASE_FLAGS.entries()) memory.setFlag(flag, base[at]);
  const [text] = spare.call(ROUTINES[purpose], item);
  if (text === undefined || memory.peek(text, CELL) !== PROLOGUE.string) return undefined;
  return bytesOfNibbles(memory.nibbles(text + 2 * CELL, text + CELL + memory.peek(text + CELL, CELL)));
}

/** In the calculator's characters, with every digit and all 64 bits. `undefined` if there is too little memory. */
export function decompile(item: Uint8Array, purpose: Purpose, copy: MemoryCopy): Uint8Array | undefined {
  const base = Spare.asleep(copy, (memory) => BASE_FLAGS.map((flag) => memory.isFlagSet(flag)));
  const attempt = (isCleared: boolean): Uint8Array | undefined =>
    Spare.started(copy, isCleared, (spare) => decompileOn(spare, item, purpose, base));
  const withLibraries = attempt(false);
  if (withLibraries) return withLibraries;
  // An empty memory has more room, but cannot name a library's commands.
  const text = attempt(true);
  return text && !latin1toString(text).includes('XLIB ') ? text : undefined;
}
