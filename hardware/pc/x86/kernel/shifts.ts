// Shifts and rotations, one bit at a time, as the chip does them.

import { carry, setCarryAndOverflow, setResult } from './flags';
import { readTarget, writeTarget } from './operands';
import { cpu, Instruction } from './state';
import { Op, Operand, Width } from './terms';

const CLOCKS_A_PLACE_BY_CL = 4;
const FIRST_OPCODE_OF_8086 = 0xd0;

function placesOf(instruction: Instruction): i32 {
  // Quirk: only the 80186 cuts the count to five bits, and programs tell the two chips apart by that.
  const places = load<u8>(instruction.source) & (cpu.is80186 ? 0x1f : 0xff);
  if (instruction.source === Operand.Cx) cpu.budget -= CLOCKS_A_PLACE_BY_CL * places;
  else if (instruction.opcode < FIRST_OPCODE_OF_8086) cpu.budget -= places;
  return places;
}

export function shift(instruction: Instruction): void {
  const op = instruction.op;
  const width = instruction.width;
  const top = width === Width.Word ? 15 : 7;
  const isLeft = op === Op.Rol || op === Op.Rcl || op === Op.Shl;
  const places = placesOf(instruction);
  if (places === 0) return;
  let value = inline.always(readTarget(instruction));
  let before = value;
  let carried = carry();
  for (let left = places; left > 0; left--) {
    const leaving = isLeft ? value >> top : value & 1;
    let entering: i32;
    if (op <= Op.Ror) entering = leaving;
    else if (op <= Op.Rcr) entering = carried;
    else entering = op === Op.Sar ? value >> top : 0;
    before = value;
    value = isLeft ? ((value << 1) | entering) & width : (value >> 1) | (entering << top);
    carried = leaving;
  }
  setCarryAndOverflow(carried, (before ^ value) >> top);
  if (op >= Op.Shl) setResult(value, width);
  inline.always(writeTarget(instruction, value));
}

/** Quirk: the 8086's undocumented shift /6, SETMO, sets every bit. */
export function setAllBits(instruction: Instruction): void {
  if (placesOf(instruction) === 0) return;
  cpu.carries = 0;
  setResult(-1, instruction.width);
  writeTarget(instruction, -1);
}
