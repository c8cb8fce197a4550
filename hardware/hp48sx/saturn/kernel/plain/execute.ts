// The plain core, which is the reference for the others. This is its table of contents: what carries out each operation.

import { identify } from '../chip/controller';
import { decodeAt } from '../chip/decode';
import { addPToC, copyPToC, exchangeP, nibbleOfC, stepP } from '../chip/p-register';
import * as pins from '../chip/pins';
import {
  ADDRESS_MASK,
  addressIn,
  cpu,
  get,
  Instruction,
  MODULE_MISSING,
  merge,
  pointer,
  pop,
  push,
} from '../chip/state';
import { Field, Op, Register, RunEnd } from '../chip/terms';
import { addConstant, combine, complement, MINUS, PLUS, rotateRight, shiftRight } from './arithmetic';
import { read, write } from './bus';
import { bitOf, exchangeStatus, setLowStatus } from './flags';
import { branch, call, exchangePc, returnWithCarry, test } from './jumps';
import { exchangeFields, setField, setNibble, setTarget, sourceOf, targetOf, width } from './operands';
import { tellController, tellDevices } from './system';
import { exchangePointer, loadConstant, mergePointer, stepPointer } from './transfers';

// biome-ignore format: a line an operation
function execute(it: Instruction): void {
  switch (it.op) {
    case Op.Add: combine(it, targetOf(it), PLUS, sourceOf(it)); break;
    case Op.Subtract: combine(it, targetOf(it), MINUS, sourceOf(it)); break;
    case Op.SubtractFrom: combine(it, sourceOf(it), MINUS, targetOf(it)); break;
    case Op.Increment: combine(it, targetOf(it), PLUS, 1); break;
    case Op.Decrement: combine(it, targetOf(it), MINUS, 1); break;
    case Op.AddConstant: addConstant(it, PLUS); break;
    case Op.SubtractConstant: addConstant(it, MINUS); break;
    case Op.Complement: complement(it); break;
    case Op.Copy: setTarget(it, sourceOf(it)); break;
    case Op.Exchange: exchangeFields(it.target, it.source, it.field); break;
    case Op.And: setTarget(it, targetOf(it) & sourceOf(it)); break;
    case Op.Or: setTarget(it, targetOf(it) | sourceOf(it)); break;
    case Op.ShiftLeft: setTarget(it, targetOf(it) << 4); break;
    case Op.ShiftRight: shiftRight(it); break;
    case Op.RotateLeft: setTarget(it, rotl<u64>(targetOf(it), 4)); break;
    case Op.RotateRight: rotateRight(it); break;
    case Op.LoadConstant: loadConstant(it); break;

    case Op.SetP: cpu.p = it.constant; break;
    case Op.IncrementP: stepP(1); break;
    case Op.DecrementP: stepP(-1); break;
    case Op.PToC: copyPToC(it.constant); break;
    case Op.CToP: cpu.p = nibbleOfC(it.constant); break;
    case Op.ExchangeP: exchangeP(it.constant); break;
    case Op.AddPToC: addPToC(); break;
    case Op.SetHex: cpu.decimal = 0; break;
    case Op.SetDec: cpu.decimal = 1; break;
    case Op.SetStatusBit: cpu.st |= bitOf(it); break;
    case Op.ClearStatusBit: cpu.st &= ~bitOf(it); break;
    case Op.ClearHardwareStatus: cpu.hst &= ~it.constant; break;
    case Op.SetBit: merge(it.target, bitOf(it), bitOf(it)); break;
    case Op.ClearBit: merge(it.target, 0, bitOf(it)); break;
    case Op.Clrst: setLowStatus(0); break;
    case Op.StatusToC: setField(Register.C, Field.X, cpu.st); break;
    case Op.CToStatus: setLowStatus(u32(get(Register.C))); break;
    case Op.Cstex: exchangeStatus(); break;
    case Op.Push: push(addressIn(Register.C)); break;
    case Op.Pop: setField(Register.C, Field.A, pop()); break;

    case Op.SetPointer: mergePointer(it, u32(sourceOf(it))); break;
    case Op.ExchangePointer: exchangePointer(it); break;
    case Op.LoadPointer: mergePointer(it, it.constant); break;
    case Op.AddToPointer: stepPointer(it.target, it.constant); break;
    case Op.SubtractFromPointer: stepPointer(it.target, -it.constant); break;
    case Op.Load: setTarget(it, read(pointer(it.source), width(it.field))); break;
    case Op.Store: write(pointer(it.target), width(it.field), sourceOf(it)); break;

    case Op.IfEqual: test(it, targetOf(it) === sourceOf(it)); break;
    case Op.IfUnequal: test(it, targetOf(it) !== sourceOf(it)); break;
    case Op.IfLess: test(it, targetOf(it) < sourceOf(it)); break;
    case Op.IfAtMost: test(it, targetOf(it) <= sourceOf(it)); break;
    case Op.IfBitClear: test(it, (get(it.target) & bitOf(it)) === 0); break;
    case Op.IfBitSet: test(it, (get(it.target) & bitOf(it)) !== 0); break;
    case Op.IfStatusClear: test(it, (cpu.st & bitOf(it)) === 0); break;
    case Op.IfStatusSet: test(it, (cpu.st & bitOf(it)) !== 0); break;
    case Op.IfHardwareStatusClear: test(it, (cpu.hst & it.constant) === 0); break;
    case Op.IfPEqual: test(it, cpu.p === it.constant); break;
    case Op.IfPUnequal: test(it, cpu.p !== it.constant); break;
    case Op.Goc: branch(it, cpu.carry !== 0); break;
    case Op.Gonc: branch(it, cpu.carry === 0); break;

    case Op.Goto: cpu.pc = it.destination; break;
    case Op.Gosub: call(it.destination); break;
    case Op.Rtn: cpu.pc = pop(); break;
    case Op.Rtnsc: returnWithCarry(1); break;
    case Op.Rtncc: returnWithCarry(0); break;
    case Op.Rtnsxm: cpu.hst |= MODULE_MISSING; cpu.pc = pop(); break;
    case Op.JumpToRegister: cpu.pc = addressIn(it.target); break;
    case Op.JumpThrough: cpu.pc = u32(read(addressIn(it.target), 5)); break;
    case Op.ReadPc: setField(it.target, Field.A, cpu.pc); break;
    case Op.ExchangePc: exchangePc(it.target); break;

    case Op.Out: case Op.Shutdn: case Op.Inton: case Op.Intoff: case Op.Rsi: case Op.Rti: tellDevices(it); break;
    case Op.Config: case Op.Uncnfg: case Op.Reset: tellController(it.op); break;
    case Op.In: setTarget(it, pins.readIn()); break;
    case Op.Identify: setField(Register.C, Field.A, identify()); break;
    case Op.Sreq: setNibble(Register.C, 0, 0); break;
    case Op.BusCommand: break;
    // An operation that is decoded but has no line here is a fault of ours, and must not pass for a NOP.
    default: unreachable();
  }
}

/** Carries out the instruction at PC. An undefined one leaves PC at its own first nibble. */
export function step(): void {
  const it = decodeAt(cpu.pc);
  if (it.op === Op.Undefined) {
    cpu.stop = RunEnd.Undefined;
    return;
  }
  const cycles = it.cycles + (it.field === Field.WP ? cpu.p : 0);
  cpu.pc = (cpu.pc + it.length) & ADDRESS_MASK;
  // A device sees the time at which the instruction began.
  execute(it);
  cpu.budget -= cycles;
  cpu.executed++;
}
