// The bytes of the instruction that is being decoded.

import { peek } from './memory';
import { addressOf } from './segments';
import { Instruction } from './state';
import { Operand, Width } from './terms';

/** Its offset in CS. */
let start: i32 = 0;

/** How many bytes of the last instruction that was decoded come before each of its constants. */
@unmanaged
export class Places {
  displacement!: i32;
  immediate!: i32;
}

export const places: Places = changetype<Places>(memory.data(offsetof<Places>(), 4));

export function startAt(offset: i32): void {
  start = offset;
}

export function addressOfByte(number: i32): i32 {
  return addressOf(Operand.Cs, start + number);
}

export function takeByte(into: Instruction): i32 {
  const address = addressOfByte(into.length++);
  return inline.always(peek(address));
}

export function take(into: Instruction, width: i32): i32 {
  let value = takeByte(into);
  if (width !== Width.Byte) value |= takeByte(into) << 8;
  if (width === Width.Dword) value |= take(into, Width.Word) << 16;
  return value;
}

export function takeSignedByte(into: Instruction): i32 {
  return i32(i8(takeByte(into)));
}

/** A width of 0 takes none. */
export function takeDisplacement(into: Instruction, width: i32): void {
  places.displacement = into.length;
  if (width !== 0) into.displacement = width === Width.Byte ? takeSignedByte(into) : take(into, width);
  places.immediate = into.length;
}
