// What the players keep of a sleeping calculator between runs: its RAM and its registers, and none of its firmware.

import type { SaturnCalculator } from '../../hardware/hp48sx/calculator';
import type { FirmwareImage } from '../../hardware/hp48sx/saturn/image';
import { hex } from '../../hardware/rig/base/text';
import { type FirmwareReference, putBackReferences, takeOutReferences } from './firmware-references';
import { RplMemory } from './rpl-memory';

export const NARROW_REGISTERS = ['pc', 'd0', 'd1', 'p', 'st', 'hst', 'carry', 'decimal', 'out', 'crc'] as const;
export const WIDE_REGISTERS = ['a', 'b', 'c', 'd', 'r0', 'r1', 'r2', 'r3', 'r4'] as const;
export const MODULES = ['io', 'ram', 'port1', 'port2', 'spare'] as const;
export const STAGES = ['wants size', 'wants base', 'configured'] as const;
export const RETURN_LEVELS = 8;

export interface SleepingCalculator {
  readonly revision: string;
  readonly registers: Readonly<Record<(typeof NARROW_REGISTERS)[number], number>>;
  /** In hexadecimal. */
  readonly wideRegisters: Readonly<Record<(typeof WIDE_REGISTERS)[number], string>>;
  /** The next to be popped comes first. */
  readonly returnStack: readonly number[];
  readonly modules: Readonly<
    Record<(typeof MODULES)[number], { stage: (typeof STAGES)[number]; mask: number; base: number }>
  >;
  readonly interrupts: { readonly isInService: boolean; readonly areKeysAllowed: boolean };
  readonly io: readonly number[];
  readonly ram: Uint8Array;
  readonly references: readonly FirmwareReference[];
}

export function recordOf<K extends string, V>(names: readonly K[], value: (name: K, at: number) => V): Record<K, V> {
  return Object.fromEntries(names.map((name, at) => [name, value(name, at)])) as Record<K, V>;
}

export function captureMemory(
  machine: SaturnCalculator,
  { revision, bytes: firmware }: FirmwareImage,
): SleepingCalculator {
  const { processor, memory } = machine;
  const { isInService, areKeysAllowed } = machine.interrupts.state;
  const ram = memory.ram.slice().fill(0, ...new RplMemory(machine).freeBytes);
  const references = takeOutReferences(ram, firmware);
  const returnStack = Array.from({ length: RETURN_LEVELS }, () => processor.pop());
  for (const address of returnStack.toReversed()) processor.push(address);
  return {
    revision,
    registers: recordOf(NARROW_REGISTERS, (name) => processor.registers[name]),
    wideRegisters: recordOf(WIDE_REGISTERS, (_, at) => hex(processor.wide[at], 16).toLowerCase()),
    returnStack,
    modules: recordOf(MODULES, (_, at) => ({ ...processor.module(at), stage: STAGES[processor.module(at).stage] })),
    interrupts: { isInService, areKeysAllowed },
    io: [...memory.io],
    ram,
    references,
  };
}

export function restoreMemory(
  machine: SaturnCalculator,
  kept: SleepingCalculator,
  { bytes: firmware }: FirmwareImage,
): void {
  const { processor, memory, interrupts } = machine;
  for (const name of NARROW_REGISTERS) processor.registers[name] = kept.registers[name];
  processor.wide.set(WIDE_REGISTERS.map((name) => BigInt(`0x${kept.wideRegisters[name]}`)));
  for (const address of kept.returnStack.toReversed()) processor.push(address);
  for (const [at, name] of MODULES.entries())
    processor.setModule(at, { ...kept.modules[name], stage: STAGES.indexOf(kept.modules[name].stage) });
  memory.io.set(kept.io);
  memory.ram.set(kept.ram);
  putBackReferences(memory.ram, firmware, kept.references);
  interrupts.state.isInService = kept.interrupts.isInService;
  interrupts.state.areKeysAllowed = kept.interrupts.areKeysAllowed;
  interrupts.state.isAsleep = true;
  machine.matrix.writeOut(kept.registers.out);
}
