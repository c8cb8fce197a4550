// A copy of the processor, by which to tell whether it has come back to where it was.

import { controller } from '../../vga/kernel/state';
import { X87Area } from '../../x87/kernel/terms';
import { hasChangeOutside, isMemoryAsItWas, startJournal } from './journal';
import { Cpu, cpu } from './state';
import { Area, Guard } from './terms';

const COMPARED_BYTES: i32 = offsetof<Cpu>('budget');
export const MARK: Cpu = changetype<Cpu>(memory.data(offsetof<Cpu>(), 8));
/** The system registers and the 387. */
const SYSTEM_BYTES: i32 = X87Area.End - Area.System;
const MARKED_SYSTEM: usize = memory.data(SYSTEM_BYTES, 8);
let markedLatches: u32 = 0;

/** Stores are seen only while `cpu.isWatched` is set. */
export function setMark(): void {
  memory.copy(changetype<usize>(MARK), Area.Cpu, offsetof<Cpu>());
  memory.copy(MARKED_SYSTEM, Area.System, SYSTEM_BYTES);
  markedLatches = controller.latches;
  startJournal();
}

/** In vectors, of which the last overlaps the one before. */
function hasMarkedRegisters(): bool {
  let differences = v128.xor(
    v128.load(Area.Cpu + COMPARED_BYTES - 16),
    v128.load(changetype<usize>(MARK) + COMPARED_BYTES - 16),
  );
  for (let at = 0; at < COMPARED_BYTES - 16; at += 16)
    differences = v128.or(differences, v128.xor(v128.load(Area.Cpu + at), v128.load(changetype<usize>(MARK) + at)));
  return !v128.any_true(differences);
}

export function isBackAtMark(): bool {
  if (cpu.ip !== MARK.ip || cpu.hasSideEffect || controller.latches !== markedLatches) return false;
  return hasMarkedRegisters() && isMemoryAsItWas() && memory.compare(Area.System, MARKED_SYSTEM, SYSTEM_BYTES) === 0;
}

/** Whether it could come back to the mark within a poll for a key, which changes only AX, the flags and this part of the stack. */
export function mayMeetMarkInPoll(stackStart: i32, stackEnd: i32): bool {
  const isInFirmware = (load<u8>(((MARK.cs << 4) + MARK.ip) & MARK.addressMask, Area.Guards) & Guard.ReadOnly) !== 0;
  const isCounting = cpu.ebx !== MARK.ebx || cpu.ecx !== MARK.ecx || cpu.edx !== MARK.edx;
  const isIndexing = cpu.ebp !== MARK.ebp || cpu.esi !== MARK.esi || cpu.edi !== MARK.edi;
  return isInFirmware && !isCounting && !isIndexing && !hasChangeOutside(stackStart, stackEnd);
}
