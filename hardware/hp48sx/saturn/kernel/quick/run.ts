// The quick core's loop. Everything in it is inlined, so it makes no call and its few variables stay in registers.

import { addPToC, copyPToC, exchangeP, nibbleOfC, stepP } from '../chip/p-register';
import { ADDRESS_MASK, addressIn, cpu, merge, pop, push } from '../chip/state';
import { Op, Register, Routine } from '../chip/terms';
import {
  addConstant,
  assign,
  combineA,
  combineSpan,
  complement,
  copyA,
  exchange,
  rotateRight,
  shiftLeft,
  shiftRight,
  unitOf,
} from './arithmetic';
import {
  call,
  ifAtMost,
  ifBit,
  ifCarry,
  ifEqual,
  ifHardwareStatusClear,
  ifLess,
  ifP,
  ifStatus,
  loadConstant,
  returnWithCarry,
} from './control';
import { addressOf, after, constantIn, DECLINED, Slot, skip, slotAt, sourceIn, targetIn } from './slot';
import { MASK_A, useSpan } from './spans';
import {
  copyToPointer,
  exchangePointer,
  jumpThrough,
  loadA,
  loadPointer,
  loadSpan,
  stepPointer,
  storeA,
  storeSpan,
} from './transfers';

/** Carries out one instruction, and gives the next. */
// biome-ignore format: a line a routine
function execute(it: Slot): Slot {
  switch (i32(it.routine)) {
    case Routine.AddA: return inline.always(combineA(it, true, sourceIn(it)));
    case Routine.SubtractA: return inline.always(combineA(it, false, sourceIn(it)));
    case Routine.IncrementA: return inline.always(combineA(it, true, 1));
    case Routine.DecrementA: return inline.always(combineA(it, false, 1));
    case Routine.CopyA: return copyA(it);
    case Routine.ExchangeA: inline.always(exchange(it, MASK_A)); return skip(it, 2);
    case Routine.LoadA: return inline.always(loadA(it));
    case Routine.StoreA: return inline.always(storeA(it));
    case Routine.IfEqualA: return inline.always(ifEqual(it, MASK_A, true));
    case Routine.IfUnequalA: return inline.always(ifEqual(it, MASK_A, false));
    case Routine.IfLessA: return inline.always(ifLess(it, MASK_A));
    case Routine.IfAtMostA: return inline.always(ifAtMost(it, MASK_A));

    case Op.Add: return inline.always(combineSpan(it, targetIn(it), true, sourceIn(it)));
    case Op.Subtract: return inline.always(combineSpan(it, targetIn(it), false, sourceIn(it)));
    case Op.SubtractFrom: return inline.always(combineSpan(it, sourceIn(it), false, targetIn(it)));
    case Op.Increment: return inline.always(combineSpan(it, targetIn(it), true, unitOf(it)));
    case Op.Decrement: return inline.always(combineSpan(it, targetIn(it), false, unitOf(it)));
    case Op.AddConstant: return inline.always(addConstant(it, true));
    case Op.SubtractConstant: return inline.always(addConstant(it, false));
    case Op.Complement: return complement(it);
    case Op.Copy: return assign(it, sourceIn(it));
    case Op.Exchange: inline.always(exchange(it, useSpan(it))); return after(it);
    case Op.And: return assign(it, targetIn(it) & sourceIn(it));
    case Op.Or: return assign(it, targetIn(it) | sourceIn(it));
    case Op.ShiftLeft: return shiftLeft(it);
    case Op.ShiftRight: return shiftRight(it);
    case Op.RotateLeft: return assign(it, rotl<u64>(targetIn(it), 4));
    case Op.RotateRight: return rotateRight(it);
    case Op.LoadConstant: return loadConstant(it);

    case Op.SetP: cpu.p = it.constant; return skip(it, 2);
    case Op.IncrementP: inline.always(stepP(1)); return skip(it, 2);
    case Op.DecrementP: inline.always(stepP(-1)); return skip(it, 2);
    case Op.PToC: inline.always(copyPToC(constantIn(it))); return skip(it, 4);
    case Op.CToP: cpu.p = nibbleOfC(it.constant); return skip(it, 4);
    case Op.ExchangeP: inline.always(exchangeP(constantIn(it))); return skip(it, 4);
    case Op.AddPToC: inline.always(addPToC()); return skip(it, 3);
    case Op.SetHex: cpu.decimal = 0; return skip(it, 2);
    case Op.SetDec: cpu.decimal = 1; return skip(it, 2);
    case Op.SetStatusBit: cpu.st |= 1 << it.constant; return skip(it, 3);
    case Op.ClearStatusBit: cpu.st &= ~(1 << it.constant); return skip(it, 3);
    case Op.ClearHardwareStatus: cpu.hst &= ~it.constant; return skip(it, 3);
    case Op.Push: push(addressIn(Register.C)); return skip(it, 2);
    case Op.Pop: merge(Register.C, pop(), MASK_A); return skip(it, 2);

    case Op.SetPointer: return copyToPointer(it);
    case Op.ExchangePointer: return exchangePointer(it);
    case Op.LoadPointer: return loadPointer(it);
    case Op.AddToPointer: return inline.always(stepPointer(it, constantIn(it)));
    case Op.SubtractFromPointer: return inline.always(stepPointer(it, -constantIn(it)));
    case Op.Load: return inline.always(loadSpan(it));
    case Op.Store: return inline.always(storeSpan(it));

    case Op.IfEqual: return inline.always(ifEqual(it, useSpan(it), true));
    case Op.IfUnequal: return inline.always(ifEqual(it, useSpan(it), false));
    case Op.IfLess: return inline.always(ifLess(it, useSpan(it)));
    case Op.IfAtMost: return inline.always(ifAtMost(it, useSpan(it)));
    case Op.IfBitClear: return inline.always(ifBit(it, u32(targetIn(it)), 0, 7));
    case Op.IfBitSet: return inline.always(ifBit(it, u32(targetIn(it)), 1, 7));
    case Op.IfStatusClear: return inline.always(ifStatus(it, 0));
    case Op.IfStatusSet: return inline.always(ifStatus(it, 1));
    case Op.IfHardwareStatusClear: return ifHardwareStatusClear(it);
    case Op.IfPEqual: return inline.always(ifP(it, true));
    case Op.IfPUnequal: return inline.always(ifP(it, false));
    case Op.Goc: return inline.always(ifCarry(it, true));
    case Op.Gonc: return inline.always(ifCarry(it, false));

    case Op.Goto: return slotAt(it.destination);
    case Op.Gosub: return call(it);
    case Op.Rtn: return slotAt(pop());
    case Op.Rtnsc: return inline.always(returnWithCarry(1));
    case Op.Rtncc: return inline.always(returnWithCarry(0));
    case Op.JumpToRegister: return slotAt(addressIn(it.target));
    case Op.JumpThrough: return inline.always(jumpThrough(it));
    default: return DECLINED;
  }
}

/** Runs until the budget is spent, or up to an instruction that is not decoded or is the plain core's. */
export function runQuickly(): void {
  let it = slotAt(cpu.pc);
  // Cycles in the low half, instructions in the high: V8 has a register left for one counter, but not for two.
  let counts: u64 = 0;
  do {
    const next = inline.always(execute(it));
    if (next === DECLINED) break;
    counts += (u64(1) << 32) | it.cycles;
    it = next;
  } while (i32(counts) < cpu.budget);
  cpu.pc = addressOf(it) & ADDRESS_MASK;
  cpu.budget -= i32(counts);
  cpu.executed += u32(counts >> 32);
}
