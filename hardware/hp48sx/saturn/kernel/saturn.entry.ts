// The Saturn and its memory controller. The plain core has every instruction. The quick one has the common ones, decoded
// once, and hands those that run most to the translator. All work on one state, and agree to the cycle.
import { Chip, Module, moduleOf, resetModules } from './chip/controller';
import { ADDRESSES, CPU, Cpu, cpu, ROM, Stop } from './chip/state';
import { prepareOpenBus } from './chip/storage';
import { step } from './plain/step';
import { forgetCodeInRam, mapPages, remap } from './quick/cache';
import { decode } from './quick/decode';
import { Kind } from './quick/kinds';
import { MEMORY_END } from './quick/layout';
import { opAt } from './quick/op';
import { noteDecoded, noteInterpreted } from './quick/profile';
import { runQuickly } from './quick/run';
import { prepareSpans } from './quick/spans';
import { prepareCrc } from './quick/transfers';

export { isIo } from './chip/controller';
export { CHIP_END, IO, pop, push, RAM, REGISTERS, ROM } from './chip/state';
export { peekNumber } from './chip/storage';
// For the wrapper.
export { isCrc, readRegister } from './plain/bus';
export * from './quick/for-translator';

declare function runTranslated(): void;

const WASM_PAGE_SHIFT: usize = 16;

memory.grow(i32(MEMORY_END >> WASM_PAGE_SHIFT) + 1 - memory.size());
prepareOpenBus();
mapPages(0, ADDRESSES);
prepareSpans();
prepareCrc();

export function registers(): Cpu {
  return cpu;
}

/** Everything but the ROM becomes 0, and no module is configured. */
export function powerUp(): void {
  memory.fill(CPU, 0, ROM - CPU);
  resetModules();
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

function begin(cycles: i32): void {
  cpu.budget = cycles;
  cpu.executed = 0;
  cpu.stop = Stop.None;
}

function mayGoOn(): bool {
  return cpu.budget > 0 && cpu.stop === Stop.None;
}

/** Runs until the cycles are spent or a device has been told something. False at an undefined instruction. */
export function run(cycles: i32): bool {
  for (begin(cycles); mayGoOn(); ) {
    const before = cpu.executed;
    if (opAt(cpu.pc).kind === Kind.Undecoded) {
      decode(cpu.pc);
      noteDecoded(cpu.pc);
    }
    if (opAt(cpu.pc).kind === Kind.Translated) runTranslated();
    else if (opAt(cpu.pc).kind !== Kind.Plain) interpret();
    if (cpu.executed === before) step();
  }
  return cpu.stop !== Stop.Undefined;
}

/** The same, on the plain core alone. */
export function runPlainly(cycles: i32): bool {
  for (begin(cycles); mayGoOn(); ) step();
  return cpu.stop !== Stop.Undefined;
}
