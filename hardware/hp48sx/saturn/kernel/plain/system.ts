// The instructions that reach outside the processor: the keyboard lines, the memory controller, interrupts and sleep.
// Left out: devices that answer a bus command or a service poll, and IN's need of an even address.
import { configure, identify, resetModules, unconfigure } from '../chip/controller';
import { Field, lowNibbles } from '../chip/fields';
import { addressIn, C, cpu, get, merge, pop, Stop } from '../chip/state';
import { remap } from '../quick/cache';
import { fetch, refuse, setField, setNibble, spend } from './operands';

// The keys, interrupts and sleep are outside the kernel.
declare function readIn(): u32;
declare function writeOut(lines: u32): void;
declare function shutDown(): void;
declare function allowKeys(): void;
declare function holdBackKeys(): void;
declare function rearmKeys(): void;
declare function endInterrupt(): void;

function stopAfter(cycles: u32): void {
  cpu.stop = Stop.Look;
  spend(cycles);
}

export function sleep(): void {
  shutDown();
  stopAfter(6);
}

export function switchKeyInterrupts(isOn: bool): void {
  if (isOn) allowKeys();
  else holdBackKeys();
  stopAfter(5);
}

export function resetKeyInterrupts(): void {
  stopAfter(6);
  if (fetch() === 0) rearmKeys();
  else refuse();
}

export function returnFromInterrupt(): void {
  endInterrupt();
  cpu.pc = pop();
  stopAfter(9);
}

export function output(nibbles: u32): void {
  const mask = u32(lowNibbles(nibbles));
  cpu.out = (cpu.out & ~mask) | (u32(get(C)) & mask);
  writeOut(cpu.out);
  stopAfter(3 + nibbles);
}

export function input(register: u32): void {
  merge(register, readIn(), lowNibbles(4));
  spend(7);
}

export function configureModule(): void {
  configure(addressIn(C));
  remap();
  spend(11);
}

export function unconfigureModule(): void {
  unconfigure(addressIn(C));
  remap();
  spend(12);
}

export function resetBus(): void {
  resetModules();
  remap();
  spend(6);
}

export function identifyModule(): void {
  setField(C, Field.A, identify());
  spend(11);
}

export function pollForService(): void {
  setNibble(C, 0, 0);
  spend(7);
}
