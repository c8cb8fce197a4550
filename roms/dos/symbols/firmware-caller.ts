// The program's side of a call that is under way in DOS or the BIOS.

import { Reach } from '../../../hardware/pc/x86/kernel/terms';
import { addressOf, type Memory } from '../../../hardware/pc/x86/memory';

export interface FarPlace {
  readonly cs: number;
  readonly ip: number;
}

const FIRMWARE_START = 0xf0000;
/** More than the firmware's routines and the interrupts within them ever push. */
const DEEPEST_WORDS = 32;
const INT = 0xcd;
const CS_OVERRIDE = 0x2e;
const CALL_FAR = 0x9a;
/** CALL FAR [address], by which a hook goes on to the old handler. */
const CALL_FAR_THROUGH = 0x1eff;

export const isFirmware = (address: number): boolean => address >= FIRMWARE_START && address < Reach.Megabyte;

/** The instruction that has called the firmware: the first outside it that the stack has a way back to. SP is as it was before. */
export function firmwareCaller(
  { ss, sp }: { readonly ss: number; readonly sp: number },
  memory: Memory,
): (FarPlace & { readonly sp: number }) | undefined {
  const stacked = (word: number): number => memory.word(addressOf(ss, (sp + 2 * word) & 0xffff));
  for (let word = 0; word < DEEPEST_WORDS; word++) {
    const [ip, cs] = [stacked(word), stacked(word + 1)];
    const back = addressOf(cs, ip);
    if (back < 5 || back >= Reach.Conventional) continue;
    const above = (words: number): number => (sp + 2 * (word + words)) & 0xffff;
    if (memory.byte(back - 2) === INT) return { cs, ip: ip - 2, sp: above(3) };
    if (memory.word(back - 4) === CALL_FAR_THROUGH)
      return { cs, ip: ip - (memory.byte(back - 5) === CS_OVERRIDE ? 5 : 4), sp: above(2) };
    if (memory.byte(back - 5) === CALL_FAR && isFirmware(memory.follow(back - 4)))
      return { cs, ip: ip - 5, sp: above(2) };
  }
  return undefined;
}
