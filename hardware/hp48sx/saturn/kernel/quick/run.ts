// The quick core's loop. Everything in it is inlined, so it makes no call and its few variables stay in registers.
import { ADDRESS_MASK, addressIn, cpu, pop } from '../chip/state';
import {
  addConstant,
  assign,
  combineA,
  combineSpan,
  complement,
  copyA,
  exchange,
  exchangeSpan,
  rotateRight,
  shiftLeft,
  shiftRight,
  unitOf,
} from './arithmetic';
import {
  addPToC,
  call,
  clearHardwareStatus,
  copyCToP,
  copyPToC,
  exchangeP,
  ifAtMost,
  ifBit,
  ifCarry,
  ifEqual,
  ifHardwareStatus,
  ifLess,
  ifP,
  ifStatus,
  loadConstant,
  popC,
  pushC,
  returnWithCarry,
  setMode,
  setP,
  setStatus,
  stepP,
} from './control';
import { Kind } from './kinds';
import { addressOf, DECLINED, first, Op, opAt, second } from './op';
import { MASK_A, useSpan } from './spans';
import {
  addToPointer,
  copyToPointer,
  exchangePointer,
  jumpThrough,
  loadA,
  loadPointer,
  loadSpan,
  storeA,
  storeSpan,
} from './transfers';

/** Carries out one operation, and gives the next. */
function execute(op: Op): Op {
  switch (i32(op.kind)) {
    case Kind.AddA:
      return inline.always(combineA(op, true, second(op)));
    case Kind.SubtractA:
      return inline.always(combineA(op, false, second(op)));
    case Kind.IncrementA:
      return inline.always(combineA(op, true, 1));
    case Kind.DecrementA:
      return inline.always(combineA(op, false, 1));
    case Kind.CopyA:
      return copyA(op);
    case Kind.ExchangeA:
      return inline.always(exchange(op, MASK_A, 2));
    case Kind.Add:
      return inline.always(combineSpan(op, first(op), true, second(op)));
    case Kind.Subtract:
      return inline.always(combineSpan(op, first(op), false, second(op)));
    case Kind.SubtractFrom:
      return inline.always(combineSpan(op, second(op), false, first(op)));
    case Kind.Increment:
      return inline.always(combineSpan(op, first(op), true, unitOf(op)));
    case Kind.Decrement:
      return inline.always(combineSpan(op, first(op), false, unitOf(op)));
    case Kind.AddConstant:
      return inline.always(addConstant(op, true));
    case Kind.SubtractConstant:
      return inline.always(addConstant(op, false));
    case Kind.Complement:
      return complement(op);
    case Kind.Copy:
      return assign(op, second(op));
    case Kind.Exchange:
      return exchangeSpan(op);
    case Kind.And:
      return assign(op, first(op) & second(op));
    case Kind.Or:
      return assign(op, first(op) | second(op));
    case Kind.ShiftLeft:
      return shiftLeft(op);
    case Kind.ShiftRight:
      return shiftRight(op);
    case Kind.RotateLeft:
      return assign(op, rotl<u64>(first(op), 4));
    case Kind.RotateRight:
      return rotateRight(op);
    case Kind.LoadConstant:
      return loadConstant(op);
    case Kind.SetP:
      return setP(op, op.s, 2);
    case Kind.StepP:
      return stepP(op);
    case Kind.PToC:
      return copyPToC(op);
    case Kind.CToP:
      return copyCToP(op);
    case Kind.ExchangeP:
      return exchangeP(op);
    case Kind.AddPToC:
      return addPToC(op);
    case Kind.SetMode:
      return setMode(op);
    case Kind.SetStatus:
      return setStatus(op, cpu.st | op.value);
    case Kind.ClearStatus:
      return setStatus(op, cpu.st & ~op.value);
    case Kind.ClearHardwareStatus:
      return clearHardwareStatus(op);
    case Kind.SetPointer:
      return copyToPointer(op);
    case Kind.ExchangePointer:
      return exchangePointer(op);
    case Kind.LoadPointer:
      return loadPointer(op);
    case Kind.AddToPointer:
      return addToPointer(op);
    case Kind.LoadA:
      return inline.always(loadA(op));
    case Kind.StoreA:
      return inline.always(storeA(op));
    case Kind.Load:
      return inline.always(loadSpan(op));
    case Kind.Store:
      return inline.always(storeSpan(op));
    case Kind.IfEqualA:
      return inline.always(ifEqual(op, MASK_A, true));
    case Kind.IfUnequalA:
      return inline.always(ifEqual(op, MASK_A, false));
    case Kind.IfLessA:
      return inline.always(ifLess(op, MASK_A));
    case Kind.IfAtMostA:
      return inline.always(ifAtMost(op, MASK_A));
    case Kind.IfEqual:
      return inline.always(ifEqual(op, useSpan(op), true));
    case Kind.IfUnequal:
      return inline.always(ifEqual(op, useSpan(op), false));
    case Kind.IfLess:
      return inline.always(ifLess(op, useSpan(op)));
    case Kind.IfAtMost:
      return inline.always(ifAtMost(op, useSpan(op)));
    case Kind.IfBit:
      return inline.always(ifBit(op, u32(first(op)), 7));
    case Kind.IfStatus:
      return ifStatus(op);
    case Kind.IfHardwareStatus:
      return ifHardwareStatus(op);
    case Kind.IfP:
      return ifP(op);
    case Kind.IfCarry:
      return inline.always(ifCarry(op, true));
    case Kind.IfNoCarry:
      return inline.always(ifCarry(op, false));
    case Kind.Jump:
      return opAt(op.value);
    case Kind.Call:
      return call(op);
    case Kind.Return:
      return opAt(pop());
    case Kind.ReturnWithCarry:
      return returnWithCarry(op);
    case Kind.JumpToRegister:
      return opAt(addressIn(op.r));
    case Kind.JumpThrough:
      return inline.always(jumpThrough(op));
    case Kind.Push:
      return pushC(op);
    case Kind.Pop:
      return popC(op);
    default:
      return DECLINED;
  }
}

/** Runs until the budget is spent, or up to an instruction that is not decoded or is the plain core's. */
export function runQuickly(): void {
  let op = opAt(cpu.pc);
  let spent = 0;
  let executed = 0;
  do {
    const next = inline.always(execute(op));
    if (next === DECLINED) break;
    spent += op.cycles;
    executed++;
    op = next;
  } while (spent < cpu.budget);
  cpu.pc = addressOf(op) & ADDRESS_MASK;
  cpu.budget -= spent;
  cpu.executed += executed;
}
