// Puts a decoded instruction in its slot, with the routine that is to run it.

import { decodeAt } from '../chip/decode';
import { widthOf } from '../chip/fields';
import { Instruction } from '../chip/state';
import { Field, Op, Register, Routine } from '../chip/terms';
import { isSteady, noteCode, pageOf } from './cache';
import { slotAt } from './slot';

/** The nibbles that a slot's constant holds. */
const LONGEST_CONSTANT: u32 = 8;

/** Whether the quick core and the translator have it. */
export function isQuick(it: Instruction, address: u32): bool {
  const last = address + it.length - 1;
  if (pageOf(last) !== pageOf(address) && !(isSteady(address) && isSteady(last))) return false;
  switch (it.op) {
    case Op.AddConstant:
    case Op.SubtractConstant:
      // On a single nibble it has a quirk.
      return widthOf(it.field, 0) > 1;
    case Op.LoadConstant:
      return widthOf(it.field, 0) <= LONGEST_CONSTANT;
    case Op.SetPointer:
    case Op.ExchangePointer:
      return it.field === Field.A;
    default:
      return it.op < Op.Rtnsxm;
  }
}

// biome-ignore format: a line an operation
function routineForFieldA(op: Op): i32 {
  switch (op) {
    case Op.Add: return Routine.AddA;
    case Op.Subtract: return Routine.SubtractA;
    case Op.Increment: return Routine.IncrementA;
    case Op.Decrement: return Routine.DecrementA;
    case Op.Copy: return Routine.CopyA;
    case Op.Exchange: return Routine.ExchangeA;
    case Op.Load: return Routine.LoadA;
    case Op.Store: return Routine.StoreA;
    case Op.IfEqual: return Routine.IfEqualA;
    case Op.IfUnequal: return Routine.IfUnequalA;
    case Op.IfLess: return Routine.IfLessA;
    case Op.IfAtMost: return Routine.IfAtMostA;
    default: return op;
  }
}

export function decodeAndKeep(address: u32): Instruction {
  const it = decodeAt(address);
  const slot = slotAt(address);
  // A copy or an exchange with a scratch register is longer than the short cuts take it to be.
  const isShort =
    it.field === Field.A && it.target < Register.R0 && (it.source < Register.R0 || it.source === Register.Zero);
  const routine = isShort ? routineForFieldA(it.op) : it.op;
  slot.routine = u8(isQuick(it, address) ? routine : Routine.Plain);
  slot.cycles = u8(it.cycles);
  slot.length = u8(it.length);
  slot.target = u8(it.target);
  slot.source = u8(it.source);
  slot.field = u8(it.field);
  slot.constant = it.constant;
  slot.destination = it.destination;
  noteCode(address);
  const lastPage = pageOf(address + it.length - 1);
  if (lastPage !== pageOf(address) && isQuick(it, address)) lastPage.isReliedOn = 1;
  return it;
}
