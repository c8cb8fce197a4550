// The table of contents: what carries out each operation.

import { forgetAnswers } from './answers';
import { addOrSubtract, combineBits, count, invert, negate } from './arithmetic';
import { scanBits, testBit } from './bits';
import { callX87, waitForX87 } from './coprocessor';
import { adjustPacked, adjustUnpacked, joinDigits, splitDigits } from './decimal';
import { fetch } from './decode';
import { carry, holds, overflow, readFlags, setCarry, writeFlags, zero } from './flags';
import { answerInterrupt, checkBounds, fault, interrupt, isInterruptDue, returnFromInterrupt } from './interrupts';
import { call, destinationOf, goBack, goFar, jump, jumpIf, loopIf } from './jumps';
import { callInterrupt } from './kept-calls';
import { offsetIn, readSource, readTarget, writeTarget } from './operands';
import * as pins from './pins';
import { input, output } from './ports';
import { divide, divideSigned, multiply, multiplyBy, widenAccumulator, widenIntoDx } from './products';
import { AH, byteIn, readRegister, wordIn, writeRegister } from './registers';
import { opcode0F } from './services';
import { setAllBits, shift, shiftDouble } from './shifts';
import { enterFrame, leaveFrame, pop, popAll, push, pushAll } from './stack';
import { beginInstruction, cpu, Instruction, Shadow, start } from './state';
import { doString } from './strings';
import { clearTaskSwitched, loadStatusWord, loadTable, moveSystem, storeTable, system } from './system';
import { Flag, Notice, Op, Operand, Vector, Width } from './terms';
import { assign, exchange, loadFarPointer, lookUpByte, pushOperand } from './transfers';
import { signed } from './widths';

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
    case Op.Shld: case Op.Shrd: shiftDouble(it); break;
    case Op.Bt: case Op.Bts: case Op.Btr: case Op.Btc: testBit(it); break;
    case Op.Bsf: case Op.Bsr: scanBits(it); break;
    case Op.SetIf: writeTarget(it, i32(holds(it.opcode))); break;

    case Op.Mul: case Op.Imul: multiply(it); break;
    case Op.ImulBy: multiplyBy(it); break;
    case Op.Div: divide(it); break;
    case Op.Idiv: divideSigned(it); break;
    case Op.Cbw: widenAccumulator(it.width); break;
    case Op.Cwd: widenIntoDx(it.width); break;
    case Op.Daa: adjustPacked(1); break;
    case Op.Das: adjustPacked(-1); break;
    case Op.Aaa: adjustUnpacked(1); break;
    case Op.Aas: adjustUnpacked(-1); break;
    case Op.Aam: splitDigits(it.immediate); break;
    case Op.Aad: joinDigits(it.immediate); break;

    case Op.Mov: inline.always(assign(it, inline.always(readSource(it)))); break;
    case Op.Movzx: writeRegister(it.target, it.fullWidth, readSource(it)); break;
    case Op.Movsx: writeRegister(it.target, it.fullWidth, signed(readSource(it), it.width)); break;
    case Op.Xchg: exchange(it); break;
    case Op.Lea: writeTarget(it, offsetIn(it)); break;
    case Op.LoadFar: loadFarPointer(it); break;
    case Op.Xlat: lookUpByte(it); break;
    case Op.In: writeTarget(it, input(wordIn(it.source), it.width)); break;
    case Op.Out: output(wordIn(it.source), it.width, cpu.eax); break;
    case Op.Push: pushOperand(it); break;
    case Op.Pop: assign(it, pop(it.width)); break;
    case Op.Pusha: pushAll(it.width); break;
    case Op.Popa: popAll(it.width); break;
    case Op.Enter: enterFrame(it.immediate, it.second & 0x1f, it.width); break;
    case Op.Leave: leaveFrame(it.width); break;
    case Op.Movs: case Op.Cmps: case Op.Stos: case Op.Lods: case Op.Scas: case Op.Ins: case Op.Outs: doString(it); break;

    case Op.JumpIf: jumpIf(it, holds(it.opcode)); break;
    case Op.Loop: loopIf(it, true); break;
    case Op.Loope: loopIf(it, zero() === 1); break;
    case Op.Loopne: loopIf(it, zero() === 0); break;
    case Op.Jcxz: jumpIf(it, readRegister(Operand.Cx, it.addressWidth) === 0); break;
    case Op.Jump: jump(destinationOf(it)); break;
    case Op.JumpTo: jump(readTarget(it)); break;
    case Op.JumpFar: goFar(it, false); break;
    case Op.Call: call(it, destinationOf(it)); break;
    case Op.CallTo: call(it, readTarget(it)); break;
    case Op.CallFar: goFar(it, true); break;
    case Op.Ret: goBack(it, false); break;
    case Op.RetFar: goBack(it, true); break;

    case Op.Int: callInterrupt(it.immediate); break;
    case Op.Into: if (overflow()) interrupt(Vector.Overflow); break;
    case Op.Iret: returnFromInterrupt(it.width); break;
    case Op.Bound: checkBounds(it); break;
    case Op.Hlt: cpu.isHalted = 1; break;
    case Op.Escape: pins.notice(Notice.Escape, start.ip); break;
    case Op.X87: callX87(it); break;
    case Op.Wait: waitForX87(); break;
    case Op.Service: opcode0F(); break;
    case Op.Invalid: fault(Vector.InvalidOpcode); break;
    case Op.TooLong: pins.abandon(Vector.GeneralProtection); break;

    case Op.Sgdt: case Op.Sidt: storeTable(it); break;
    case Op.Lgdt: case Op.Lidt: loadTable(it); break;
    case Op.Smsw: writeTarget(it, system.cr0); break;
    case Op.Lmsw: loadStatusWord(readTarget(it)); break;
    case Op.Clts: clearTaskSwitched(); break;
    case Op.MovSystem: moveSystem(it); break;

    case Op.Pushf: push(readFlags(), it.width); break;
    case Op.Popf: writeFlags(pop(it.width)); break;
    case Op.Sahf: writeFlags((readFlags() & 0xff00) | byteIn(AH)); break;
    case Op.Lahf: writeRegister(AH, Width.Byte, readFlags()); break;
    case Op.Salc: writeRegister(Operand.Ax, Width.Byte, -carry()); break;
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
  inline.always(beginInstruction());
  cpu.shadow = Shadow.None;
  cpu.ip = (cpu.ip + instruction.length) & 0xffff;
  cpu.budget -= instruction.clocks;
  cpu.executed++;
  inline.always(execute(instruction));
  if (isTraced && i32(cpu.shadow) !== Shadow.InterruptsAndTrap) interrupt(Vector.SingleStep);
}

function stayHalted(): void {
  const clocks = cpu.budget;
  cpu.budget = 0;
  forgetAnswers();
  pins.rest(clocks, 0, 0);
}

/** Says whether there is an instruction to carry out, after answering an interrupt if one is due. */
export function mayStep(): bool {
  if (cpu.budget <= 0) return false;
  if (inline.always(isInterruptDue())) answerInterrupt();
  if (cpu.isHalted) stayHalted();
  return cpu.budget > 0;
}
