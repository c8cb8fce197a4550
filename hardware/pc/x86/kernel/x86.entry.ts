// The Intel 8086, with or without the instructions that the 80186 added. Results are the chip's, and time is from
// Intel's tables. Left out: the prefetch queue, the extra bus cycle of a word at an odd address, wait states, NMI, and
// the values of flags that Intel calls undefined.

import { mayStep, step } from './execute';
import { addressOf } from './memory';
import { defineOpcodes } from './opcodes';
import * as pins from './pins';
import { forgetVideoService, isHandlerAt, runHandler } from './services';
import { Cpu, cpu, Shadow } from './state';
import { Area, Flag } from './terms';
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
export { decodeAt } from './decode';
export { readFlags, writeFlags } from './flags';
export { skipIdleLoop } from './idle';
export {
  addGuard,
  clearTranslatedGuards,
  loadByte,
  peek,
  pop,
  prepareToFill,
  push,
  storeByte,
  storeData,
  storeVideoByte,
} from './memory';
export { setVideoService } from './services';
export { closeVgaPorts, inputFromVga, openVgaPorts, outputToVga } from './video';

const PAGE_BYTES = 0x10000;
memory.grow(Area.End / PAGE_BYTES - memory.size());

export function registers(): Cpu {
  return cpu;
}

/** Clears the registers, memory and all that was learnt about its code. There must be no translations. */
export function clear(): void {
  forgetVideoService();
  closeVgaPorts();
  memory.fill(Area.Cpu, 0, offsetof<Cpu>());
  memory.fill(Area.Heat, 0, Area.Entries - Area.Heat);
}

/** Call once, on a kernel that is new or clear. */
export function chooseModel(is80186: bool): void {
  cpu.is80186 = i32(is80186);
  defineOpcodes(is80186);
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

/** Spends the clocks. An instruction that has been interpreted `hot` times is translated, with those around it. */
export function run(hot: i32): void {
  while (inline.always(mayStep())) {
    const address = addressOf(cpu.cs, cpu.ip);
    const entry = load<i32>(4 * address, Area.Entries);
    if (entry !== 0 && runTranslation(entry)) continue;
    if (inline.always(isHandlerAt(address)) && runHandler(address)) continue;
    if (inline.always(warm(address)) === hot) pins.translate();
    inline.always(step());
  }
}
