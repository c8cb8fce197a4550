// Bytes that NASM has no instruction for, which are shown as data with a remark.

import { hex } from '../../../rig/base/text';
import { InstructionSet, Op, Operand, Width } from '../kernel/terms';
import { type Encoding, hasMemoryOperand, type Instruction, isEscape } from './instruction';
import { mnemonicOf } from './mnemonics';
import { Statement } from './statement';
import { x87Text } from './x87';

const INVALID = 'invalid opcode';

export function dataText(bytes: Uint8Array, remark: string): string {
  if (bytes.length === 0) return `; ${remark}`;
  const numerals = Array.from(bytes, (byte) => `0x${hex(byte).toLowerCase()}`);
  return `db ${numerals.join(', ')} ; ${remark}`;
}

/** The 386 refuses these, but the earlier models decode them. */
function undefinedForm(it: Instruction): string | undefined {
  const { op } = it;
  const isFar = op === Op.CallFar || op === Op.JumpFar;
  const takesFullWidth = isFar || op === Op.CallTo || op === Op.JumpTo || op === Op.Push;
  if (takesFullWidth && it.width === Width.Byte) return `${mnemonicOf(it)}${isFar ? ' far' : ''} with a byte`;
  if (hasMemoryOperand(it)) return undefined;
  if (isFar && it.source === Operand.Zero) return `${mnemonicOf(it)} far with a register`;
  if (op === Op.Lea || op === Op.LoadFar || op === Op.Bound) return `${mnemonicOf(it)} with a register`;
  return undefined;
}

/** Why the instruction can be shown only as data, if that is so. */
export function remarkOnData(it: Instruction, encoding: Encoding, instructionSet: InstructionSet): string | undefined {
  if (it.op === Op.TooLong) return 'longer than 15 bytes, or past the end of the segment';
  if (it.opcode < 0) return 'too many prefixes';
  if (it.op === Op.Invalid) return INVALID;
  if (it.op === Op.Service) return instructionSet === InstructionSet.I8086 ? undefined : INVALID;
  if (it.op === Op.Setmo) return new Statement(it, encoding).text();
  if (isEscape(it.op)) return x87Text(encoding.x87Code) === '' ? 'reserved escape' : undefined;
  const form = undefinedForm(it);
  return form === undefined ? undefined : `undefined: ${form}`;
}
