// Tells the translator what runs. An instruction is decoded when it is first reached, so a log of decoding is a profile.

import * as pins from '../chip/pins';
import { Instruction } from '../chip/state';
import { Routine } from '../chip/terms';
import { isSteady, pageOf } from './cache';
import { decodeAndKeep } from './keep';
import { LOG, LOG_LENGTH } from './layout';
import { slotAt } from './slot';

// Not part of the machine's state: no result depends on when code is translated.
let patience: i32 = 0;
let logged: u32 = 0;

/** The translator is called when so many more instructions of the firmware have been interpreted. */
export function beginProfile(instructions: i32): void {
  patience = instructions;
  logged = 0;
}

export function noteDecoded(address: u32): void {
  if (!isSteady(address)) return;
  if (logged < LOG_LENGTH) store<u32>(logged << 2, address, LOG);
  logged++;
}

export function noteInterpreted(start: u32, instructions: u32): void {
  if (isSteady(start)) patience -= instructions;
  if (patience < 0) pins.translate(logged);
}

export function decodeForTranslation(address: u32): Instruction {
  pageOf(address).isReliedOn = 1;
  return decodeAndKeep(address);
}

export function markBlock(address: u32): void {
  slotAt(address).routine = u8(Routine.Translated);
}
