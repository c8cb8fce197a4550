// Has the firmware compile User RPL, on a spare calculator.
import { FormatError } from '../../../engines/format-error';
import { ADDRESSES, CELL, END_OF_COMPOSITE, endOf, PROLOGUE, stringObject } from '../../../engines/rpl/objects';
import { condensed, type Source } from '../../../engines/rpl/source';
import { quote } from '../../../hardware/rig/base/input-error';
import type { RplMemory } from './memory';
import { type MemoryCopy, Spare } from './spare';

/**
 * The firmware's parser. It turns a string into the object and TRUE, or else into the string, the error's position, the
 * word there and FALSE.
 */
const PARSE = 0x238a4;
const TRUE = 0x03a81;
const FALSE = 0x03ac0;
/** The addresses of the words that quote a program and a name, each with the cells that follow the quoted object. */
const QUOTES: ReadonlyMap<number, readonly number[]> = new Map([
  [0x2349c, [END_OF_COMPOSITE]],
  [0x23654, [0x23679, END_OF_COMPOSITE]],
]);
const FLAG = { radians: -17, grads: -18, comma: -51 } as const;
const NEW_LINE = 10;
const OTHER_STAND_IN = 0x5a;

export class NoRoom extends SyntaxError {}

function setModes(memory: RplMemory, { angle, fractionMark }: Source): void {
  if (fractionMark) memory.setFlag(FLAG.comma, fractionMark === ',');
  if (!angle) return;
  memory.setFlag(FLAG.radians, angle === 'R');
  memory.setFlag(FLAG.grads, angle === 'G');
}

function syntaxError(memory: RplMemory, { characters }: Source): FormatError {
  const [, word, place] = memory.levels();
  const before = characters.subarray(0, Math.max(0, memory.peek(place + CELL, CELL) - 1));
  const text = memory.viewer().show(word).slice(1, -1).trim();
  const line = before.filter((code) => code === NEW_LINE).length + 1;
  return new FormatError(`the calculator finds invalid syntax at ${text ? quote(text) : 'the end'}`, line);
}

/** The parser wraps a lone program or quoted name in a program that pushes it. This finds the object inside. */
function unquoted({ peek }: RplMemory, address: number): number {
  const inner = address + 2 * CELL;
  const closing = peek(address, CELL) === PROLOGUE.program ? QUOTES.get(peek(address + CELL, CELL)) : undefined;
  const end = closing && endOf(peek, inner, ADDRESSES);
  return end && closing.every((cell, at) => peek(end + at * CELL, CELL) === cell) ? inner : address;
}

/** `undefined` if there is too little memory. */
function compileOn(spare: Spare, source: Source): Uint8Array | undefined {
  const { memory } = spare;
  setModes(memory, source);
  const [verdict, object] = spare.call(PARSE, stringObject(source.characters));
  if (verdict === FALSE) throw syntaxError(memory, source);
  return verdict === TRUE ? memory.itemAt(unquoted(memory, object)) : undefined;
}

/** Throws a `SyntaxError`. */
export function compile(source: Source, copy: MemoryCopy): Uint8Array {
  const attempt = (characters: Uint8Array): Uint8Array | undefined => {
    const result = Spare.started(copy, false, (spare) => ({ item: compileOn(spare, { ...source, characters }) }));
    if (!result) throw new SyntaxError("the calculator's memory is too damaged for it to compile anything");
    return result.item;
  };
  const compiled = (characters: Uint8Array): Uint8Array => {
    const item = attempt(characters) ?? attempt(condensed(characters));
    if (item === undefined) throw new NoRoom('the calculator has too little memory to compile this');
    return item;
  };
  const item = compiled(source.characters);
  // An unsupported character is in a comment if changing its stand-in leaves the compiled object the same.
  const areInComments = (unsupported: Source['unsupported']): boolean => {
    const characters = source.characters.slice();
    for (const { at } of unsupported) characters[at] = OTHER_STAND_IN;
    return unsupported.length === 0 || String(compiled(characters)) === String(item);
  };
  let suspects = source.unsupported;
  if (areInComments(suspects)) return item;
  while (suspects.length > 1) {
    const firstHalf = suspects.slice(0, suspects.length >> 1);
    suspects = areInComments(firstHalf) ? suspects.slice(firstHalf.length) : firstHalf;
  }
  throw new FormatError(suspects[0].message, suspects[0].line);
}
