// The names of the integer operations. Most are simply their names in `Op`.

import { Op, Width } from '../kernel/terms';
import { type Instruction, isString } from './instruction';
import { segmentName } from './operands';

/** By the opcode's last four bits. */
// biome-ignore format: eight to a row
const CONDITIONS: readonly string[] = [
  'o', 'no', 'c', 'nc', 'z', 'nz', 'be', 'a',
  's', 'ns', 'pe', 'po', 'l', 'ge', 'le', 'g',
];

type Names = Readonly<Partial<Record<Op, string>>>;

const RENAMED: Names = {
  [Op.ImulBy]: 'imul',
  [Op.Xlat]: 'xlatb',
  [Op.Jump]: 'jmp',
  [Op.JumpTo]: 'jmp',
  [Op.JumpFar]: 'jmp',
  [Op.CallTo]: 'call',
  [Op.CallFar]: 'call',
  [Op.RetFar]: 'retf',
  [Op.MovSystem]: 'mov',
};

/** Those that have another name after the prefix 66h. */
const WITH_DWORDS: Names = {
  [Op.Cbw]: 'cwde',
  [Op.Cwd]: 'cdq',
  [Op.Pusha]: 'pushad',
  [Op.Popa]: 'popad',
  [Op.Pushf]: 'pushfd',
  [Op.Popf]: 'popfd',
  [Op.Iret]: 'iretd',
};

function sizeLetter(width: Width): string {
  if (width === Width.Byte) return 'b';
  return width === Width.Word ? 'w' : 'd';
}

export function mnemonicOf(it: Instruction): string {
  const op: Op = it.op;
  if (op === Op.JumpIf) return `j${CONDITIONS[it.opcode & 0xf]}`;
  if (op === Op.SetIf) return `set${CONDITIONS[it.opcode & 0xf]}`;
  if (op === Op.LoadFar) return `l${segmentName(it.third)}`;
  if (op === Op.Jcxz && it.addressWidth === Width.Dword) return 'jecxz';
  const name = RENAMED[op] ?? Op[op].toLowerCase();
  if (isString(op)) return name + sizeLetter(it.width);
  return it.width === Width.Dword ? (WITH_DWORDS[op] ?? name) : name;
}

export function namesOperandSize(it: Instruction): boolean {
  return it.width === Width.Dword && (isString(it.op) || it.op in WITH_DWORDS);
}
