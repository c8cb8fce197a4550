// The 386's system registers, as far as real mode reaches them. Only CR0 and the table of interrupts have an effect.

import { forgetAnswers } from './answers';
import { readMemory, writeMemory } from './memory';
import { offsetIn, offsetPast } from './operands';
import * as pins from './pins';
import { Instruction, start } from './state';
import { Area, Cr0, Notice, Op, Width } from './terms';

/** From `cr0` on lie eight control, eight debug and eight test registers. */
@unmanaged
export class System {
  gdtLimit!: i32;
  gdtBase!: i32;
  idtLimit!: i32;
  idtBase!: i32;
  cr0!: i32;
}

export const system: System = changetype<System>(Area.System);

const PAGING: i32 = 1 << 31;
const STATUS_WORD: i32 = Cr0.ProtectionEnable | Cr0.MonitorCoprocessor | Cr0.Emulation | Cr0.TaskSwitched;
/** Without the prefix 66h, a table's base has the 286's 24 bits. */
const BASE_OF_286 = 0xffffff;

export function resetSystem(): void {
  system.gdtLimit = 0xffff;
  system.idtLimit = 0x3ff;
  system.cr0 = Cr0.ExtensionType;
}

/** As an `Operand`. Bit 0 of the opcode picks the debug registers, and bit 2 the test registers. */
export function systemRegister(opcode: i32, number: i32): i32 {
  const kind = (opcode & 1) + ((opcode & 4) >> 1);
  return Area.Cr0 + 4 * (8 * kind + number);
}

function stayInRealMode(): void {
  if ((system.cr0 & (Cr0.ProtectionEnable | PAGING)) === 0) return;
  system.cr0 &= ~(Cr0.ProtectionEnable | PAGING);
  pins.notice(Notice.ProtectedMode, start.ip);
}

export function moveSystem(instruction: Instruction): void {
  store<i32>(instruction.target, load<i32>(instruction.source));
  stayInRealMode();
}

export function loadStatusWord(value: i32): void {
  system.cr0 = (system.cr0 & ~STATUS_WORD) | (value & STATUS_WORD);
  stayInRealMode();
}

export function clearTaskSwitched(): void {
  system.cr0 &= ~Cr0.TaskSwitched;
}

/** The place of its limit, which its base follows. */
function tableOf(op: i32): usize {
  return Area.System + (op === Op.Sgdt || op === Op.Lgdt ? offsetof<System>('gdtLimit') : offsetof<System>('idtLimit'));
}

export function storeTable(instruction: Instruction): void {
  const table = tableOf(instruction.op);
  writeMemory(instruction.segment, offsetIn(instruction), Width.Word, load<i32>(table));
  writeMemory(instruction.segment, offsetPast(instruction, 2), Width.Dword, load<i32>(table, 4));
}

export function loadTable(instruction: Instruction): void {
  const limit = readMemory(instruction.segment, offsetIn(instruction), Width.Word);
  const base = readMemory(instruction.segment, offsetPast(instruction, 2), Width.Dword);
  forgetAnswers();
  store<i32>(tableOf(instruction.op), limit);
  store<i32>(tableOf(instruction.op), instruction.width === Width.Dword ? base : base & BASE_OF_286, 4);
}
