// The decoder's record of an instruction, and the few things about it that only its bytes can tell.

import type { RECORDS } from '#kernels/x86';
import { Op, Operand } from '../kernel/terms';

export type Instruction = Readonly<Record<(typeof RECORDS.Instruction)[number], number>>;

/** What the record leaves out, since execution has no need of it. */
export interface Encoding {
  readonly hasLock: boolean;
  /** Whether the record's segment comes from a prefix, and is not just the default. */
  readonly hasOverride: boolean;
  /** Of an escape: its last three bits, then ModR/M. */
  readonly x87Code: number;
}

export interface Destination {
  readonly segment?: number;
  readonly offset: number;
}

/** The record numbers the opcodes that follow 0Fh from here. */
export const SECOND_MAP = 0x100;
const SECOND_MAP_ESCAPE = 0x0f;
const SEGMENT_OVERRIDES: readonly number[] = [0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65];
/** F1h is a prefix only on the 8086. */
const LOCKS: readonly number[] = [0xf0, 0xf1];

/** The prefixes are whatever comes before the opcode that the decoder found, so this need not know the model. */
export function encodingOf(it: Instruction, bytes: Uint8Array): Encoding {
  const opcodeAt = bytes.indexOf(it.opcode >= SECOND_MAP ? SECOND_MAP_ESCAPE : it.opcode);
  let hasLock = false;
  let hasOverride = false;
  for (let at = 0; at < opcodeAt; at++) {
    if (LOCKS.includes(bytes[at])) hasLock = true;
    if (SEGMENT_OVERRIDES.includes(bytes[at])) hasOverride = true;
  }
  const x87Code = isEscape(it.op) ? ((it.opcode & 7) << 8) | bytes[opcodeAt + 1] : 0;
  return { hasLock, hasOverride, x87Code };
}

export const isEscape = (op: Op): boolean => op === Op.X87 || op === Op.Escape;
export const isShift = (op: Op): boolean => op >= Op.Rol && op <= Op.Sar;
export const isString = (op: Op): boolean => op >= Op.Movs && op <= Op.Outs;

/** The byte registers lie within the others, so they count too. */
export const isGeneralRegister = (operand: number): boolean => operand >= Operand.Ax && operand < Operand.Es;
export const isSegmentRegister = (operand: number): boolean => operand >= Operand.Es && operand <= Operand.Gs;

export function hasMemoryOperand(it: Instruction): boolean {
  return it.target === Operand.Memory || it.source === Operand.Memory;
}

/** Where a direct jump or call goes, if it lies at this offset. */
export function destinationOf(it: Instruction, offset: number): Destination | undefined {
  const { op } = it;
  if ((op >= Op.JumpIf && op <= Op.Jump) || op === Op.Call) {
    const next = (offset + it.length) & 0xffff;
    return { offset: ((next + it.immediate) & it.fullWidth) >>> 0 };
  }
  if ((op === Op.JumpFar || op === Op.CallFar) && it.source !== Operand.Zero) {
    return { segment: it.second, offset: it.immediate >>> 0 };
  }
  return undefined;
}
