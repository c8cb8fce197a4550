// The Intel 8086, the instructions that the 80186 added, and the 386 in real mode with a 387. Results are the chips', and
// time is from Intel's tables. Left out: the prefetch queue, the extra bus cycle of an item at an odd address, wait
// states, NMI, the values of flags that Intel calls undefined, the 386's breakpoints, its fault when IP runs on from FFFFh
// to 0, and protected mode.

import { resetX87 } from '../../x87/kernel/exports';
import { X87Area } from '../../x87/kernel/terms';
import { Places, places } from './code';
import { mayStep, step } from './execute';
import { stepObserved } from './observing';
import { defineOpcodes } from './opcodes';
import { define386Opcodes } from './opcodes-386';
import * as pins from './pins';
import { statusReadsLeft } from './ports';
import { lookForRetraceWait } from './retrace';
import { addressOf } from './segments';
import { forgetVideoService, isHandlerAt, runHandler } from './services';
import { Cpu, cpu, Model, model, observation, Shadow } from './state';
import { resetSystem } from './system';
import { Area, Flag, InstructionSet, Observing, Operand, Reach } from './terms';
import { closeVgaPorts } from './video';

export {
  biosPixel,
  bitsAPixel,
  copyBiosLine,
  fillBiosLine,
  plotBiosPixel,
  useDataArea,
} from '../../vga/kernel/bios-pixels';
export * from '../../vga/kernel/exports';
export { x87OperandBytes, x87WritesOperand } from '../../x87/kernel/exports';
export { guardKeptCall } from './answers';
export { runX87 } from './coprocessor';
export { decodeAt } from './decode';
export { readFlags, writeFlags } from './flags';
export { addGuard, changeGuards, changeHistory, clearPassingGuards } from './guards';
export { skipIdleLoop } from './idle';
export { raiseFault } from './interrupts';
export { endRun, keepCall, keptCall, mayKeepCall, repeatCall } from './kept-calls';
export { finishFilling, loadByte, peek, prepareToFill, storeByte, storeData, storeVideoByte } from './memory';
export { inputInKernel } from './ports';
export { setVideoService } from './services';
export { popWord, pushWord } from './stack';
export { closeVgaPorts, openVgaPorts, outputToVga } from './video';

const PAGE_BYTES = 0x10000;
memory.grow(Area.End / PAGE_BYTES - memory.size());

export function registers(): Cpu {
  return cpu;
}

export function traits(): Model {
  return model;
}

export function placesOfConstants(): Places {
  return places;
}

export function observe(modes: i32): void {
  observation.modes = modes;
}

/** Clears the registers, memory and all that was learnt about its code. There must be no translations. */
export function clear(): void {
  forgetVideoService();
  closeVgaPorts();
  memory.fill(Area.Cpu, 0, X87Area.End - Area.Cpu);
  memory.fill(Area.Heat, 0, Area.Entries - Area.Heat);
}

/** Call once, on a kernel that is new or clear, when its `traits` have been filled in. */
export function powerUp(): void {
  cpu.addressMask = Reach.Megabyte - 1;
  resetSystem();
  resetX87();
  defineOpcodes();
  if (model.instructionSet === InstructionSet.I386) define386Opcodes();
}

/** Says whether any instruction was carried out. */
function runTranslation(entry: i32): bool {
  if (cpu.control & Flag.Trap || cpu.shadow !== Shadow.None) return false;
  const before = cpu.executed;
  pins.enterTranslation(entry);
  return cpu.executed !== before;
}

/** Addresses 64 KB apart share a count, which can only make code seem hot a little early. */
function warm(address: i32): i32 {
  const heat = u16(load<u16>(2 * (address & 0xffff), Area.Heat) + 1);
  store<u16>(2 * (address & 0xffff), heat, Area.Heat);
  return heat;
}

function runWith(hot: i32, isObserved: bool): void {
  const mayJoinSteps = !isObserved || observation.modes === Observing.Counts;
  while (inline.always(mayStep())) {
    const address = addressOf(Operand.Cs, cpu.ip);
    const entry = load<i32>(4 * address, Area.Entries);
    if (entry !== 0 && runTranslation(entry)) continue;
    if (inline.always(isHandlerAt(address)) && mayJoinSteps && runHandler(address)) continue;
    if (inline.always(warm(address)) === hot) pins.translate();
    if (isObserved) stepObserved();
    else inline.always(step());
    if (statusReadsLeft <= 0) lookForRetraceWait();
  }
}

/** Spends the clocks. An instruction that has been interpreted `hot` times is translated, with those around it. */
export function run(hot: i32): void {
  inline.always(runWith(hot, false));
}

/** The same loop is compiled twice, so that an ordinary run pays nothing for observers. */
export function runObserved(hot: i32): void {
  inline.always(runWith(hot, true));
}
