// The string instructions. A repeated one stops when the clocks run out or an interrupt is due, and is then run again.
// Left out: the 8086 forgets all of its prefixes but the last when it comes back from the interrupt.

import { flagged } from './arithmetic';
import { moveBlock, SHORTEST_BLOCK } from './blocks';
import { REPE } from './decode';
import { zero } from './flags';
import { isInterruptDue } from './interrupts';
import { readMemory, writeMemory } from './memory';
import { segmentIn, write } from './operands';
import { cpu, Instruction, startOf } from './state';
import { Flag, Op, Operand, Width } from './terms';
import { input, output } from './transfers';

/** For each repetition, from MOVS to OUTS. */
const CLOCKS: StaticArray<i32> = [17, 22, 10, 13, 15, 8, 8];

/** Gives the offset in SI or DI, and moves it on. */
function advance(register: Operand, width: i32): i32 {
  const offset = load<i32>(register);
  const size = width === Width.Word ? 2 : 1;
  store<i32>(register, (cpu.control & Flag.Direction ? offset - size : offset + size) & 0xffff);
  return offset;
}

function takeSource(instruction: Instruction): i32 {
  const width = instruction.width;
  if (instruction.op === Op.Stos || instruction.op === Op.Scas) return cpu.ax & width;
  if (instruction.op === Op.Ins) return input(cpu.dx, width);
  return inline.always(readMemory(segmentIn(instruction), inline.always(advance(Operand.Si, width)), width));
}

function compares(op: i32): bool {
  return op === Op.Cmps || op === Op.Scas;
}

function doOnce(instruction: Instruction): void {
  const width = instruction.width;
  const value = inline.always(takeSource(instruction));
  if (instruction.op === Op.Lods) write(instruction, Operand.Ax, value);
  else if (instruction.op === Op.Outs) output(cpu.dx, width, value);
  else if (compares(instruction.op)) {
    const other = readMemory(cpu.es, advance(Operand.Di, width), width);
    flagged(value, other, value - other, width);
  } else writeMemory(cpu.es, inline.always(advance(Operand.Di, width)), width, value);
}

/**
 * Rewinds to the instruction. It is counted, and its fixed clocks charged, only when it ends, so a pause changes no
 * total.
 */
function pause(instruction: Instruction): void {
  cpu.ip = startOf(instruction);
  cpu.budget += instruction.clocks;
  cpu.executed--;
}

function repeat(instruction: Instruction): void {
  const clocks = CLOCKS[instruction.op - Op.Movs];
  const isStepped = (cpu.control & Flag.Trap) !== 0 || isInterruptDue();
  const zeroToGoOn = i32(instruction.repeat === REPE);
  if (cpu.cx > SHORTEST_BLOCK && !isStepped) {
    // The last repetition that there is time for is left to the loop, which then pauses or ends.
    const moved = moveBlock(instruction, min(cpu.cx - 1, (cpu.budget + instruction.clocks - 1) / clocks));
    cpu.cx -= moved;
    cpu.budget -= moved * clocks;
  }
  while (cpu.cx !== 0) {
    inline.always(doOnce(instruction));
    cpu.budget -= clocks;
    if (--cpu.cx === 0 || (compares(instruction.op) && zero() !== zeroToGoOn)) return;
    if (isStepped || cpu.budget + instruction.clocks <= 0) {
      pause(instruction);
      return;
    }
  }
}

export function doString(instruction: Instruction): void {
  if (instruction.repeat) repeat(instruction);
  else doOnce(instruction);
}
