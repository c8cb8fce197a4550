// Multiplication and division.

import { setCarryAndOverflow, setResult } from './flags';
import { DIVIDE_ERROR, interrupt } from './interrupts';
import { readSource, readTarget, signed, writeTarget } from './operands';
import { cpu, Instruction } from './state';
import { Op, Width } from './terms';

function setHalves(low: i32, high: i32, width: i32): void {
  if (width === Width.Word) cpu.dx = high & 0xffff;
  cpu.ax = width === Width.Word ? low & 0xffff : (low & 0xff) | ((high & 0xff) << 8);
}

export function multiply(instruction: Instruction): void {
  const width = instruction.width;
  const factor = readTarget(instruction);
  const isSigned = instruction.op === Op.Imul;
  let product = isSigned ? signed(cpu.ax, width) * signed(factor, width) : (cpu.ax & width) * factor;
  // Quirk: the 8086 tracks the sign in the internal flag that REP also sets, so REP negates the product.
  if (isSigned && instruction.repeat && !cpu.is80186) product = -product;
  const high = product >> (width === Width.Word ? 16 : 8);
  const overflowed = i32(product !== (isSigned ? signed(product, width) : product & width));
  setHalves(product, high, width);
  setResult(high, width);
  setCarryAndOverflow(overflowed, overflowed);
}

export function multiplyByConstant(instruction: Instruction): void {
  const product = signed(readSource(instruction), Width.Word) * instruction.second;
  const overflowed = i32(product !== signed(product, Width.Word));
  writeTarget(instruction, product);
  setCarryAndOverflow(overflowed, overflowed);
}

export function divide(instruction: Instruction): void {
  const width = instruction.width;
  const divisor = u32(readTarget(instruction));
  const dividend = u32(width === Width.Word ? (cpu.dx << 16) | cpu.ax : cpu.ax);
  if (divisor === 0 || dividend / divisor > u32(width)) interrupt(DIVIDE_ERROR);
  else setHalves(dividend / divisor, dividend % divisor, width);
}

export function divideSigned(instruction: Instruction): void {
  const width = instruction.width;
  const divisor = i64(signed(readTarget(instruction), width));
  const dividend = i64(width === Width.Word ? (cpu.dx << 16) | cpu.ax : signed(cpu.ax, Width.Word));
  const most = i64(width >> 1);
  // Quirk: the 8086 cannot give the most negative quotient, and REP negates the one that it gives.
  const least = cpu.is80186 ? -most - 1 : -most;
  const sign = instruction.repeat && !cpu.is80186 ? -1 : 1;
  if (divisor === 0 || dividend / divisor > most || dividend / divisor < least) interrupt(DIVIDE_ERROR);
  else setHalves(sign * i32(dividend / divisor), i32(dividend % divisor), width);
}
