// What the players keep of a sleeping calculator between runs: its RAM, its cards and its registers, and none of its firmware.

import type { SaturnCalculator } from '../../../hardware/hp48sx/calculator';
import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import { hex } from '../../../hardware/rig/base/text';
import { RplMemory } from '../rpl/memory';
import { type FirmwareReference, putBackReferences, takeOutReferences } from './firmware-references';

export const NARROW_REGISTERS = ['pc', 'd0', 'd1', 'p', 'st', 'hst', 'carry', 'decimal', 'out', 'crc'] as const;
export const WIDE_REGISTERS = ['a', 'b', 'c', 'd', 'r0', 'r1', 'r2', 'r3', 'r4'] as const;
/** Named for what an SX has on them. */
export const MODULES = ['io', 'ram', 'port1', 'port2', 'spare'] as const;
export const STAGES = ['wants size', 'wants base', 'configured'] as const;
export const RETURN_LEVELS = 8;

/** A chip's bytes, less what they have of the firmware. */
export interface KeptChip {
  readonly ram: Uint8Array;
  readonly references: readonly FirmwareReference[];
}

/** The zeros at its end are left out. */
interface KeptCard extends KeptChip {
  readonly port: number;
  readonly kilobytes: number;
}

export interface SleepingCalculator extends KeptChip {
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
  readonly latch: number;
  readonly cards: readonly KeptCard[];
}

export function recordOf<K extends string, V>(names: readonly K[], value: (name: K, at: number) => V): Record<K, V> {
  return Object.fromEntries(names.map((name, at) => [name, value(name, at)])) as Record<K, V>;
}

/** The RAM and then each card, with zeros for the free memory. */
function captureChips(memory: RplMemory, firmware: Uint8Array): KeptChip[] {
  const [from, to] = memory.freeRange;
  return memory.chips.map(({ bytes, address }, port) => {
    const offsetOf = (nibble: number): number => Math.max(0, (nibble - (address ?? nibble)) >> 1);
    const whole = bytes.slice().fill(0, offsetOf(from + 1), offsetOf(to));
    const ram = port === 0 ? whole : whole.subarray(0, whole.findLastIndex(Boolean) + 1);
    return { ram, references: takeOutReferences(ram, firmware) };
  });
}

export function captureMemory(
  machine: SaturnCalculator,
  { revision, bytes: firmware }: FirmwareImage,
): SleepingCalculator {
  const { processor, memory } = machine;
  const { isInService, areKeysAllowed } = machine.interrupts.state;
  const [main, ...cards] = captureChips(new RplMemory(machine), firmware);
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
    latch: processor.registers.latch,
    ...main,
    cards: machine.cardSizes.flatMap((kilobytes, at) => (kilobytes ? { port: at + 1, kilobytes, ...cards[at] } : [])),
  };
}

/** The firmware finds a new card only when it starts, so with one it is left to start warm. */
export function restoreMemory(
  machine: SaturnCalculator,
  kept: SleepingCalculator,
  { bytes: firmware }: FirmwareImage,
): void {
  const { processor, memory, interrupts } = machine;
  const restoreChip = (bytes: Uint8Array, { ram, references }: KeptChip): void => {
    bytes.set(ram);
    putBackReferences(bytes, firmware, references);
  };
  restoreChip(memory.ram, kept);
  for (const card of kept.cards) restoreChip(processor.cards[card.port - 1], card);
  if (machine.cardSizes.filter(Boolean).length > kept.cards.length) return;
  processor.registers.latch = kept.latch;
  for (const name of NARROW_REGISTERS) processor.registers[name] = kept.registers[name];
  processor.wide.set(WIDE_REGISTERS.map((name) => BigInt(`0x${kept.wideRegisters[name]}`)));
  for (const address of kept.returnStack.toReversed()) processor.push(address);
  for (const [at, name] of MODULES.entries())
    processor.setModule(at, { ...kept.modules[name], stage: STAGES.indexOf(kept.modules[name].stage) });
  memory.io.set(kept.io);
  interrupts.state.isInService = kept.interrupts.isInService;
  interrupts.state.areKeysAllowed = kept.interrupts.areKeysAllowed;
  interrupts.state.isAsleep = true;
  machine.matrix.writeOut(kept.registers.out);
}
