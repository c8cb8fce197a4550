// The table of contents: what carries out each operation.

import { addOrSubtract, combineBits, count, invert, negate } from './arithmetic';
import { adjustPacked, adjustUnpacked, joinDigits, splitDigits } from './decimal';
import { fetch } from './decode';
import { carry, holds, overflow, readFlags, setCarry, writeFlags, zero } from './flags';
import {
  answerInterrupt,
  BREAKPOINT,
  checkBounds,
  fault,
  INVALID_OPCODE,
  interrupt,
  isInterruptDue,
  OVERFLOW,
  returnFromInterrupt,
  SINGLE_STEP,
} from './interrupts';
import { call, destinationOf, goBack, goFar, jumpIf, loopIf } from './jumps';
import { pop, push } from './memory';
import { offsetIn, readSource, readTarget, writeTarget } from './operands';
import * as pins from './pins';
import { divide, divideSigned, multiply, multiplyByConstant } from './products';
import { opcode0F } from './services';
import { setAllBits, shift } from './shifts';
import { cpu, Instruction, Shadow, startOf } from './state';
import { doString } from './strings';
import { Flag, Notice, Op, Operand } from './terms';
import {
  assign,
  enterFrame,
  exchange,
  input,
  leaveFrame,
  loadFarPointer,
  lookUpByte,
  output,
  popAll,
  pushAll,
  pushOperand,
} from './transfers';

function enableInterrupts(): void {
  if ((cpu.control & Flag.Interrupt) === 0) cpu.shadow = Shadow.Interrupts;
  cpu.control |= Flag.Interrupt;
}

// biome-ignore format: a line an operation
function execute(it: Instruction): void {
  switch (it.op) {
    case Op.Add: case Op.Adc: case Op.Sub: case Op.Sbb: case Op.Cmp: inline.always(addOrSubtract(it)); break;
    case Op.And: case Op.Or: case Op.Xor: case Op.Test: inline.always(combineBits(it)); break;
    case Op.Inc: inline.always(count(it, 1)); break;
    case Op.Dec: inline.always(count(it, -1)); break;
    case Op.Not: invert(it); break;
    case Op.Neg: negate(it); break;
    case Op.Rol: case Op.Ror: case Op.Rcl: case Op.Rcr: case Op.Shl: case Op.Shr: case Op.Sar: shift(it); break;
    case Op.Setmo: setAllBits(it); break;

    case Op.Mul: case Op.Imul: multiply(it); break;
    case Op.ImulBy: multiplyByConstant(it); break;
    case Op.Div: divide(it); break;
    case Op.Idiv: divideSigned(it); break;
    case Op.Cbw: cpu.ax = i32(i8(cpu.ax)) & 0xffff; break;
    case Op.Cwd: cpu.dx = (cpu.ax >> 15) * 0xffff; break;
    case Op.Daa: adjustPacked(1); break;
    case Op.Das: adjustPacked(-1); break;
    case Op.Aaa: adjustUnpacked(1); break;
    case Op.Aas: adjustUnpacked(-1); break;
    case Op.Aam: splitDigits(it.immediate); break;
    case Op.Aad: joinDigits(it.immediate); break;

    case Op.Mov: inline.always(assign(it, inline.always(readSource(it)))); break;
    case Op.Xchg: exchange(it); break;
    case Op.Lea: writeTarget(it, offsetIn(it)); break;
    case Op.Les: loadFarPointer(it, Operand.Es); break;
    case Op.Lds: loadFarPointer(it, Operand.Ds); break;
    case Op.Xlat: lookUpByte(it); break;
    case Op.In: writeTarget(it, input(load<u16>(it.source), it.width)); break;
    case Op.Out: output(load<u16>(it.source), it.width, cpu.ax); break;
    case Op.Push: pushOperand(it); break;
    case Op.Pop: assign(it, pop()); break;
    case Op.Pusha: pushAll(); break;
    case Op.Popa: popAll(); break;
    case Op.Enter: enterFrame(it.immediate, it.second & 0x1f); break;
    case Op.Leave: leaveFrame(); break;
    case Op.Movs: case Op.Cmps: case Op.Stos: case Op.Lods: case Op.Scas: case Op.Ins: case Op.Outs: doString(it); break;

    case Op.JumpIf: jumpIf(it, holds(it.opcode)); break;
    case Op.Loop: loopIf(it, true); break;
    case Op.Loope: loopIf(it, zero() === 1); break;
    case Op.Loopne: loopIf(it, zero() === 0); break;
    case Op.Jcxz: jumpIf(it, cpu.cx === 0); break;
    case Op.Jump: cpu.ip = destinationOf(it); break;
    case Op.JumpTo: cpu.ip = readTarget(it); break;
    case Op.JumpFar: goFar(it, false); break;
    case Op.Call: call(destinationOf(it)); break;
    case Op.CallTo: call(readTarget(it)); break;
    case Op.CallFar: goFar(it, true); break;
    case Op.Ret: goBack(it, false); break;
    case Op.RetFar: goBack(it, true); break;

    case Op.Int: interrupt(it.source === Operand.Zero ? BREAKPOINT : it.immediate); break;
    case Op.Into: if (overflow()) interrupt(OVERFLOW); break;
    case Op.Iret: returnFromInterrupt(); break;
    case Op.Bound: checkBounds(it); break;
    case Op.Hlt: cpu.isHalted = 1; break;
    case Op.Escape: pins.notice(Notice.Escape, startOf(it)); break;
    case Op.Service: opcode0F(it.length); break;
    case Op.Invalid: fault(it, INVALID_OPCODE); break;

    case Op.Pushf: push(readFlags()); break;
    case Op.Popf: writeFlags(pop()); break;
    case Op.Sahf: writeFlags((readFlags() & 0xff00) | (cpu.ax >> 8)); break;
    case Op.Lahf: cpu.ax = (cpu.ax & 0xff) | ((readFlags() & 0xff) << 8); break;
    case Op.Salc: cpu.ax = (cpu.ax & 0xff00) | (carry() * 0xff); break;
    case Op.Cmc: setCarry(carry() ^ 1); break;
    case Op.Clc: setCarry(0); break;
    case Op.Stc: setCarry(1); break;
    case Op.Cli: cpu.control &= ~Flag.Interrupt; break;
    case Op.Sti: enableInterrupts(); break;
    case Op.Cld: cpu.control &= ~Flag.Direction; break;
    case Op.Std: cpu.control |= Flag.Direction; break;
    case Op.Nop: break;
    // An operation that is decoded but has no line here is a fault of ours, and must not pass for a NOP.
    default: unreachable();
  }
}

/** Carries out the instruction at CS:IP. */
export function step(): void {
  const isTraced = (cpu.control & Flag.Trap) !== 0;
  const instruction = inline.always(fetch());
  cpu.shadow = Shadow.None;
  cpu.ip = (cpu.ip + instruction.length) & 0xffff;
  cpu.budget -= instruction.clocks;
  cpu.executed++;
  inline.always(execute(instruction));
  if (isTraced && i32(cpu.shadow) !== Shadow.InterruptsAndTrap) interrupt(SINGLE_STEP);
}

/** Says whether there is an instruction to carry out, after answering an interrupt if one is due. */
export function mayStep(): bool {
  if (cpu.budget <= 0) return false;
  if (inline.always(isInterruptDue())) answerInterrupt();
  if (cpu.isHalted) cpu.budget = 0;
  return cpu.budget > 0;
}
