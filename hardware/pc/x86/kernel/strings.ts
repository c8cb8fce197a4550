// The string instructions. A repeated one stops when the clocks run out or an interrupt is due, and is then run again.
// Left out: the 8086 forgets all of its prefixes but the last when it comes back from the interrupt.

import { moveBlock, SHORTEST_BLOCK } from './blocks';
import { REPE } from './decode';
import { setArithmeticFlags, zero } from './flags';
import { isInterruptDue } from './interrupts';
import { readMemory, writeMemory } from './memory';
import { input, output } from './ports';
import { addToRegister, wordIn, writeRegister } from './registers';
import { cpu, Instruction, Model, start } from './state';
import { Area, Flag, Op, Operand } from './terms';
import { bytesIn } from './widths';

function compares(op: i32): bool {
  return op === Op.Cmps || op === Op.Scas;
}

/** SI and DI move on last, so that after a fault it can be done again. */
function doOnce(instruction: Instruction): void {
  const op = instruction.op;
  const width = instruction.width;
  const addressWidth = instruction.addressWidth;
  const usesSi = op !== Op.Stos && op !== Op.Scas && op !== Op.Ins;
  const usesDi = op !== Op.Lods && op !== Op.Outs;
  let value = cpu.eax & width;
  if (usesSi) value = readMemory(instruction.segment, cpu.esi & addressWidth, width);
  else if (op === Op.Ins) value = input(wordIn(Operand.Dx), width);

  if (op === Op.Lods) writeRegister(Operand.Ax, width, value);
  else if (op === Op.Outs) output(wordIn(Operand.Dx), width, value);
  else if (compares(op)) {
    const other = readMemory(Operand.Es, cpu.edi & addressWidth, width);
    setArithmeticFlags(value, other, value - other, width, true);
  } else writeMemory(Operand.Es, cpu.edi & addressWidth, width, value);

  const stride = cpu.control & Flag.Direction ? -bytesIn(width) : bytesIn(width);
  if (usesSi) inline.always(addToRegister(Operand.Si, addressWidth, stride));
  if (usesDi) inline.always(addToRegister(Operand.Di, addressWidth, stride));
}

/**
 * Rewinds to the instruction. It is counted, and its fixed clocks charged, only when it ends, so a pause changes no
 * total.
 */
function pause(instruction: Instruction): void {
  cpu.ip = start.ip;
  cpu.budget += instruction.clocks;
  cpu.executed--;
}

function repeat(instruction: Instruction): void {
  const addressWidth = instruction.addressWidth;
  const clocks = load<i32>(Area.Model + 4 * (instruction.op - Op.Movs), offsetof<Model>('movsClocks'));
  const isStepped = (cpu.control & Flag.Trap) !== 0 || isInterruptDue();
  const zeroToGoOn = i32(instruction.repeat === REPE);
  const count = cpu.ecx & addressWidth;
  if (count > SHORTEST_BLOCK && !isStepped) {
    const moved = moveBlock(instruction, min(count, (cpu.budget + instruction.clocks - 1) / clocks + 1));
    cpu.ecx -= moved;
    cpu.budget -= moved * clocks;
    if (moved > 0 && moved < count && cpu.budget + instruction.clocks <= 0) {
      pause(instruction);
      return;
    }
  }
  while (cpu.ecx & addressWidth) {
    inline.always(doOnce(instruction));
    cpu.budget -= clocks;
    if ((--cpu.ecx & addressWidth) === 0 || (compares(instruction.op) && zero() !== zeroToGoOn)) return;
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
