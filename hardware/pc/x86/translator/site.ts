// What the translation of one instruction has to work with.
import { RECORDS } from '#kernels/x86';
import { type Code, call, type Piece } from '../../../rig/wasm/code';
import type { Value } from '../../../rig/wasm/i32';
import type { Signature } from '../../../rig/wasm/module';
import { Area, type Operand } from '../kernel/terms';

export type Traits = Readonly<Record<(typeof RECORDS.Model)[number], number>>;

/** A displacement or an immediate, `from` so many bytes into its instruction. */
export interface Constant {
  readonly address: number;
  readonly from: number;
  readonly bytes: 1 | 2 | 4;
}

export interface Instruction extends Readonly<Record<(typeof RECORDS.Instruction)[number], number>> {
  /** Whether it has been seen to reach the VGA. Only then does it get calls of the kernel, which slow all code round them. */
  readonly reachesVga: boolean;
  /** The same, for an answer that the kernel has kept. */
  readonly isKept: boolean;
  /** For the 387: the size of its operand in memory, and whether that is written. */
  readonly x87Bytes: number;
  readonly x87Writes: boolean;
  /** Constants that the program changes, and that are therefore read from memory each time. */
  readonly patchedDisplacement?: Constant;
  readonly patchedImmediate?: Constant;
}

/** The bytes that its translation takes for granted, from 0. */
export function fixedBytesOf({ length, patchedDisplacement, patchedImmediate }: Instruction): number[] {
  const isIn = (at: number, part?: Constant): boolean => !!part && at >= part.from && at < part.from + part.bytes;
  const fixed: number[] = [];
  for (let at = 0; at < length; at++) if (!isIn(at, patchedDisplacement) && !isIn(at, patchedImmediate)) fixed.push(at);
  return fixed;
}

/** The kernel's functions that translated code calls. */
export const HELPERS = {
  loadByte: [[32], [32]],
  storeVideoByte: [[32, 32], []],
  repeatCall: [[32, 32], [32]],
  inputInKernel: [[32, 32, 32], [32]],
  outputToVga: [[32, 32, 32, 32], [32]],
  runX87: [[32, 32, 32, 32, 32], [32]],
} as const satisfies Record<string, Signature>;

export function callKernel<Leaves extends 32 | 'nothing'>(name: keyof typeof HELPERS, ...args: Value[]): Piece<Leaves> {
  return call(Object.keys(HELPERS).indexOf(name), args);
}

/** The registers follow these. */
// biome-ignore format: a row a kind
export enum Local {
  Block, Ip, Budget, Executed, Result, Carries,
  Address, StackAddress, A, B, Value, Stored, Places,
  FirstRegister,
}

/** What a region takes for granted. */
export interface Setting {
  readonly traits: Traits;
  readonly segment: number;
  /** The segment registers that may reach as far as the VGA's window. */
  readonly highSegments: ReadonlySet<Operand>;
  /** Whether its locals have all 32 bits, and FS and GS. Without them, a word needs no masking and no merging. */
  readonly isWide: boolean;
}

export interface Site {
  readonly setting: Setting;
  readonly instruction: Instruction;
  /** The one before it in its block. */
  readonly previous?: Instruction;
  /** The offset of the instruction that follows. */
  readonly next: number;
  /** The clocks that are left, and the instructions in this run, once it has been charged. */
  readonly budget: Value;
  readonly executed: Value;
  /** Hands this instruction to the interpreter. Nothing may have been changed yet. */
  readonly giveUp: Code;
  /** Goes back to the interpreter after this instruction. */
  leave(): Code;
  /** Ends the block, and goes on at this offset. */
  goTo(offset: number, moreClocks?: number): Code;
  /** The same, for the offset in `Local.Ip`. */
  goToComputed(): Code;
}

/** Returns `undefined` for a form that is left to the interpreter. */
export type Translation = (site: Site) => Code | undefined;

export const fieldAt = (name: (typeof RECORDS.Cpu)[number]): number => Area.Cpu + 4 * RECORDS.Cpu.indexOf(name);
