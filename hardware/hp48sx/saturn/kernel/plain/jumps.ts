// Tests, calls and returns.
import { addressIn, cpu, Instruction, pop, push } from '../chip/state';
import { Branch, Field, Register } from '../chip/terms';
import { setField } from './operands';

export function branch(it: Instruction, isTaken: bool): void {
  if (!isTaken) return;
  cpu.budget -= Branch.TakenCycles;
  cpu.pc = it.destination === Branch.Return ? pop() : it.destination;
}

/** The carry keeps the answer. */
export function test(it: Instruction, isTrue: bool): void {
  cpu.carry = u32(isTrue);
  branch(it, isTrue);
}

export function call(destination: u32): void {
  push(cpu.pc);
  cpu.pc = destination;
}

export function returnWithCarry(carry: u32): void {
  cpu.carry = carry;
  cpu.pc = pop();
}

export function exchangePc(register: Register): void {
  const next = cpu.pc;
  cpu.pc = addressIn(register);
  setField(register, Field.A, next);
}
