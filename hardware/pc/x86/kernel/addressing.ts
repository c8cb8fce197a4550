// Decodes an effective address, of 16 or of 32 bits.

import { takeByte, takeDisplacement } from './code';
import { Instruction, model } from './state';
import { Operand, Width } from './terms';

/** By the r/m field of the ModR/M byte. */
// biome-ignore format: a column a form
const BASES: StaticArray<i32> = [Operand.Bx, Operand.Bx, Operand.Bp, Operand.Bp, Operand.Si, Operand.Di, Operand.Bp, Operand.Bx];
const ADDRESS_CLOCKS: StaticArray<i32> = [7, 8, 8, 7, 5, 5, 5, 5];
const DIRECT_CLOCKS = 6;
const DISPLACEMENT_CLOCKS = 4;
/** With mod 0, these stand for a displacement in place of BP or EBP. */
const DIRECT_16 = 6;
const DIRECT_32 = 5;
/** The number of ESP. As r/m it says that a SIB byte follows, and as an index that there is none. */
const ESCAPE = 4;

/** Says whether the address has a base. */
function takeRegisters16(into: Instruction, mode: i32, form: i32): bool {
  const isDirect = mode === 0 && form === DIRECT_16;
  if (!isDirect) into.base = BASES[form];
  if (form < 4) into.index = form & 1 ? Operand.Di : Operand.Si;
  if (model.hasAddressClocks)
    into.clocks += isDirect ? DIRECT_CLOCKS : ADDRESS_CLOCKS[form] + (mode === 0 ? 0 : DISPLACEMENT_CLOCKS);
  return !isDirect;
}

function takeRegisters32(into: Instruction, mode: i32, form: i32): bool {
  let base = form;
  if (form === ESCAPE) {
    const sib = takeByte(into);
    const index = (sib >> 3) & 7;
    if (index !== ESCAPE) into.index = Operand.Ax + 4 * index;
    into.scale = sib >> 6;
    base = sib & 7;
  }
  const isDirect = mode === 0 && base === DIRECT_32;
  if (!isDirect) into.base = Operand.Ax + 4 * base;
  return !isDirect;
}

export function takeAddress(into: Instruction, mode: i32, form: i32): void {
  const hasBase =
    into.addressWidth === Width.Word ? takeRegisters16(into, mode, form) : takeRegisters32(into, mode, form);
  if (mode === 1) takeDisplacement(into, Width.Byte);
  else takeDisplacement(into, mode === 2 || !hasBase ? into.addressWidth : 0);
}
