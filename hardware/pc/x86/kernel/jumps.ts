// Jumps, calls and returns.

import { pop, push } from './memory';
import { wordOfPair } from './operands';
import { cpu, Instruction } from './state';
import { Operand, Taken } from './terms';

export function destinationOf(instruction: Instruction): i32 {
  return (cpu.ip + instruction.immediate) & 0xffff;
}

export function jumpIf(instruction: Instruction, isTaken: bool): void {
  if (!isTaken) return;
  cpu.ip = destinationOf(instruction);
  cpu.budget -= Taken.Clocks;
}

export function loopIf(instruction: Instruction, mayGoOn: bool): void {
  cpu.cx = (cpu.cx - 1) & 0xffff;
  jumpIf(instruction, mayGoOn && cpu.cx !== 0);
}

export function call(offset: i32): void {
  push(cpu.ip);
  cpu.ip = offset;
}

export function goFar(instruction: Instruction, isCall: bool): void {
  const isDirect = instruction.source !== Operand.Zero;
  const offset = isDirect ? instruction.immediate : wordOfPair(instruction, 0);
  const segment = isDirect ? instruction.second : wordOfPair(instruction, 1);
  if (isCall) {
    push(cpu.cs);
    push(cpu.ip);
  }
  cpu.cs = segment;
  cpu.ip = offset;
}

export function goBack(instruction: Instruction, isFar: bool): void {
  cpu.ip = pop();
  if (isFar) cpu.cs = pop();
  cpu.sp = (cpu.sp + instruction.immediate) & 0xffff;
}
