// The name of what a frame has entered.

import { farAddress } from '../../../hardware/pc/x86/memory';
import { hex } from '../../../hardware/rig/base/text';
import { isFirmware } from '../symbols/firmware-caller';
import { isShellAt, type Load, loadAt } from '../symbols/load';
import type { Frame } from './call-stack';
import { linearOf, locate } from './location';

export interface Routine {
  readonly name: string;
  /** The program that it is in, as DOS knows it. */
  readonly program?: string;
  readonly file?: string;
  readonly line?: number;
}

export const SYSTEM: Routine = { name: '(DOS and BIOS)' };

const JUMP_SHORT = 0xeb;
const JUMP_NEAR = 0xe9;

/** Those that choose a function by AH: video, disk, system, keyboard, clock and DOS. */
const BY_FUNCTION: readonly number[] = [0x10, 0x13, 0x15, 0x16, 0x1a, 0x21];

/** Frames with the same key have the same routine, as long as no program is loaded in between. */
export function keyOf({ entry, vector, ah = 0 }: Frame): number {
  if (vector === undefined || !isFirmware(linearOf(entry))) return linearOf(entry);
  return -1 - ((vector << 8) | (BY_FUNCTION.includes(vector) ? ah : 0));
}

/** Many begin with a jump over their data, and their first label is where that leads. */
function nameOfProgram({ image: { bytes, entry }, symbols, path }: Load): string {
  const [opcode, low, high] = bytes.subarray(entry);
  if (opcode === JUMP_SHORT) return symbols.nameAt(entry + 2 + low)?.name ?? path;
  return (opcode === JUMP_NEAR && symbols.nameAt(entry + 3 + low + 256 * high)?.name) || path;
}

export function routineOf({ kind, entry, loads, vector, ah = 0 }: Frame): Routine {
  const address = linearOf(entry);
  if (isShellAt(loads, address) || (isFirmware(address) && vector === undefined)) return SYSTEM;
  if (isFirmware(address) && vector !== undefined)
    return { name: `INT ${hex(vector)}h${BY_FUNCTION.includes(vector) ? `/${hex(ah)}h` : ''}` };
  const load = loadAt(loads, address);
  const { file, line } = locate(loads, entry);
  const fallback = kind === 'program' && load ? nameOfProgram(load) : farAddress(entry.cs, entry.ip);
  return { name: load?.symbols.nameAt(address - load.start)?.name ?? fallback, program: load?.path, file, line };
}
