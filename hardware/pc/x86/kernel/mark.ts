// A copy of the processor, by which to tell whether it has come back to where it was.

import { controller } from '../../vga/kernel/state';
import { X87Area } from '../../x87/kernel/terms';
import { isMemoryAsItWas, startJournal } from './journal';
import { Cpu, cpu } from './state';
import { Area } from './terms';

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

export function isBackAtMark(): bool {
  if (cpu.ip !== MARK.ip || cpu.hasSideEffect || controller.latches !== markedLatches) return false;
  if (memory.compare(Area.Cpu, changetype<usize>(MARK), COMPARED_BYTES) !== 0) return false;
  return isMemoryAsItWas() && memory.compare(Area.System, MARKED_SYSTEM, SYSTEM_BYTES) === 0;
}
