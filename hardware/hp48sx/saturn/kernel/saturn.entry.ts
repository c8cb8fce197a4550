// The Saturn and its memory controller. The plain core has every instruction. The quick one has the common ones, kept
// decoded, and hands those that run most to the translator. All work on one state, and agree to the cycle.

import { Module, moduleOf, resetModules } from './chip/controller';
import * as pins from './chip/pins';
import { ADDRESSES, CHIP_END, CPU, Cpu, cpu, Wiring, wiring } from './chip/state';
import { prepareOpenBus } from './chip/storage';
import { Chip, Routine, RunEnd } from './chip/terms';
import { step } from './plain/execute';
import { forgetCodeInRam, mapPages, remap } from './quick/cache';
import { decodeAndKeep } from './quick/keep';
import { MEMORY_END } from './quick/layout';
import { noteDecoded, noteInterpreted } from './quick/profile';
import { runQuickly } from './quick/run';
import { slotAt } from './quick/slot';
import { prepareSpans } from './quick/spans';
import { prepareCrc } from './quick/transfers';

export { isIo } from './chip/controller';
export { CARD1, CARD2, CHIP_END, FIRMWARE, IO, pop, push, RAM, REGISTERS, returnAddress } from './chip/state';
export { peekNumber, poke, storageAt } from './chip/storage';
// For the wrapper.
export { isCrc, readRegister } from './plain/bus';
export * from './quick/for-translator';

const WASM_PAGE_SHIFT: usize = 16;

memory.grow(i32(MEMORY_END >> WASM_PAGE_SHIFT) + 1 - memory.size());
prepareOpenBus();
prepareSpans();
prepareCrc();

export function registers(): Cpu {
  return cpu;
}

/** The registers become 0, and no module is configured. */
export function powerUp(): void {
  memory.fill(CPU, 0, CHIP_END - CPU);
  resetModules();
}

export function wires(): Wiring {
  return wiring;
}

/** Call when the wiring has changed. */
export function rewire(): void {
  remap();
  mapPages(0, ADDRESSES);
}

export function moduleAt(chip: Chip): Module {
  return moduleOf(chip);
}

/** Call before running, if the state may have been changed from outside. */
export function refresh(): void {
  forgetCodeInRam();
  remap();
}

function interpret(): void {
  const start = cpu.pc;
  const before = cpu.executed;
  runQuickly();
  noteInterpreted(start, cpu.executed - before);
}

function mayGoOn(): bool {
  return cpu.budget > 0 && cpu.stop === RunEnd.None;
}

/** Runs until the budget is spent or a device has been told something. */
export function run(): void {
  cpu.stop = RunEnd.None;
  while (mayGoOn()) {
    const before = cpu.executed;
    if (slotAt(cpu.pc).routine === Routine.Undecoded) {
      decodeAndKeep(cpu.pc);
      noteDecoded(cpu.pc);
    }
    if (slotAt(cpu.pc).routine === Routine.Translated) pins.enterTranslation();
    else if (slotAt(cpu.pc).routine !== Routine.Plain) interpret();
    if (cpu.executed === before) step();
  }
}

/** The same, on the plain core alone. */
export function runPlainly(): void {
  cpu.stop = RunEnd.None;
  while (mayGoOn()) step();
}
