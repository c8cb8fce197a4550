// Tells the translator what runs. An instruction is decoded when it is first reached, so a log of decoding is a profile.
import { Chip } from '../chip/controller';
import { pageOf } from './cache';
import { decode } from './decode';
import { Kind } from './kinds';
import { LOG, LOG_LENGTH } from './layout';
import { opAt } from './op';

/** So many addresses have been decoded. The log has as many of them as fit. */
declare function translate(decoded: u32): void;

/** Above this, the firmware keeps moving modules over the ROM and off it again. */
const STEADY_ROM_END: u32 = 0x70000;

// Not part of the machine's state: no result depends on when code is translated.
let patience: i32 = 0;
let logged: u32 = 0;

/** The translator is called when so many more instructions of the ROM have been interpreted. */
export function beginProfile(instructions: i32): void {
  patience = instructions;
  logged = 0;
}

export function isTranslatable(address: u32): bool {
  return address < STEADY_ROM_END && pageOf(address).chip === Chip.Rom;
}

export function noteDecoded(address: u32): void {
  if (!isTranslatable(address)) return;
  if (logged < LOG_LENGTH) store<u32>(logged << 2, address, LOG);
  logged++;
}

export function noteInterpreted(start: u32, instructions: u32): void {
  if (isTranslatable(start)) patience -= instructions;
  if (patience < 0) translate(logged);
}

/** An operation, as the translator is told of it. */
@unmanaged
export class Decoded {
  kind!: u32;
  cycles!: u32;
  r!: u32;
  s!: u32;
  extent!: u32;
  value!: u32;
  length!: u32;
}

const decoded: Decoded = changetype<Decoded>(memory.data(offsetof<Decoded>()));

export function decodeForTranslation(address: u32): Decoded {
  const op = opAt(address);
  decoded.length = decode(address);
  decoded.kind = op.kind;
  decoded.cycles = op.cycles;
  decoded.r = op.r;
  decoded.s = op.s;
  decoded.extent = op.extent;
  decoded.value = op.value;
  pageOf(address).isTranslated = 1;
  return decoded;
}

export function markBlock(address: u32, block: u32): void {
  opAt(address).kind = u8(Kind.Translated);
  opAt(address).fill(0, block);
}
