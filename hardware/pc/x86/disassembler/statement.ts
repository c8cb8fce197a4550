// Writes one decoded instruction as a line of NASM.

import { Op, Operand, Width } from '../kernel/terms';
import {
  type Destination,
  type Encoding,
  hasMemoryOperand,
  type Instruction,
  isEscape,
  isGeneralRegister,
  isSegmentRegister,
  isShift,
  SECOND_MAP,
} from './instruction';
import { mnemonicOf, namesOperandSize } from './mnemonics';
import { effectiveAddress, numeral, registerName, segmentName, sizeWord, systemRegisterName } from './operands';
import { x87Text } from './x87';

const NOP = 0x90;
const INT = 0xcd;
const JMP_SHORT = 0xeb;
const REPNE = 0xf2;
/** The base of AAM and AAD, unless another is written. */
const DECIMAL = 10;
/** NASM refuses REPNE before these, since later processors give it a meaning there. On ours it has none. */
const NEAR_BRANCHES: readonly Op[] = [Op.JumpIf, Op.Jump, Op.JumpTo, Op.Call, Op.CallTo, Op.Ret];

export class Statement {
  /** Whether the mnemonic or an operand implies the prefix 66h. If none does, it is written as `o32`. */
  private showsOperandSize: boolean;

  constructor(
    private readonly it: Instruction,
    private readonly encoding: Encoding,
    private readonly destination?: Destination,
  ) {
    this.showsOperandSize = namesOperandSize(it);
  }

  text(): string {
    // The models with no coprocessor decode WAIT as `Nop`. NASM would put its prefixes after it, and they do nothing.
    if (this.it.op === Op.Wait || this.it.op === Op.Nop) return 'wait';
    const body = this.body();
    return this.prefixes() + body;
  }

  /** Those that the body does not imply. */
  private prefixes(): string {
    const { it, encoding } = this;
    const hasAddress = hasMemoryOperand(it);
    let text = encoding.hasLock ? 'lock ' : '';
    if (it.repeat !== 0) text += this.repeatPrefix();
    if (encoding.hasOverride && !hasAddress) text += `${segmentName(it.segment)} `;
    if (it.fullWidth === Width.Dword && !this.showsOperandSize) text += 'o32 ';
    if (it.addressWidth === Width.Dword && !hasAddress && it.op !== Op.Jcxz) text += 'a32 ';
    return text;
  }

  private repeatPrefix(): string {
    const { op, repeat } = this.it;
    if (repeat === REPNE) return NEAR_BRANCHES.includes(op) ? '' : 'repne ';
    return op === Op.Cmps || op === Op.Scas ? 'repe ' : 'rep ';
  }

  private body(): string {
    const { it } = this;
    if (it.opcode === NOP) return 'nop';
    if (it.op === Op.Service) return 'pop cs';
    if (it.op === Op.Int && it.opcode !== INT) return `int${it.immediate}`;
    if (isEscape(it.op)) {
      const text = x87Text(this.encoding.x87Code);
      return hasMemoryOperand(it) ? `${text} ${this.address()}` : text;
    }
    // NASM has no form that extends a word to a word, which is a plain move.
    if ((it.op === Op.Movzx || it.op === Op.Movsx) && it.width === it.fullWidth) return `mov ${this.usualOperands()}`;
    const operands = this.destination ? this.directOperand(this.destination) : this.operands();
    return operands === '' ? mnemonicOf(it) : `${mnemonicOf(it)} ${operands}`;
  }

  private directOperand({ segment, offset }: Destination): string {
    const { op, opcode, width } = this.it;
    if (segment !== undefined) return `${this.dword()}${numeral(segment)}:${numeral(offset)}`;
    if (width !== Width.Dword || (op >= Op.Loop && op <= Op.Jcxz)) return numeral(offset);
    // After the prefix 66h, NASM must be told how long the displacement is.
    if (opcode === JMP_SHORT || (op === Op.JumpIf && opcode < SECOND_MAP)) return `short ${numeral(offset)}`;
    return `${op === Op.JumpIf ? 'near ' : ''}${this.dword()}${numeral(offset)}`;
  }

  // biome-ignore format: a line a kind
  private operands(): string {
    const { op, target, source, third, width, fullWidth, immediate, second } = this.it;
    if (isShift(op)) return `${this.sized(target)}, ${this.count(source)}`;
    switch (op) {
      case Op.Shld: case Op.Shrd: return `${this.usualOperands()}, ${this.count(third)}`;
      case Op.ImulBy: return third === target ? this.usualOperands() : `${this.usualOperands()}, ${numeral(immediate)}`;
      case Op.Movzx: case Op.Movsx: return `${this.register(target, fullWidth)}, ${this.sized(source)}`;
      case Op.MovSystem: return `${this.systemOperand(target)}, ${this.systemOperand(source)}`;
      case Op.In: return `${this.register(target, width)}, ${this.port()}`;
      case Op.Out: return `${this.port()}, ${this.register(target, width)}`;
      case Op.Aam: case Op.Aad: return immediate === DECIMAL ? '' : numeral(immediate);
      case Op.Enter: return `${numeral(immediate)}, ${numeral(second)}`;
      case Op.Push: return this.pushed();
      case Op.JumpTo: case Op.CallTo: return target === Operand.Memory ? this.dword() + this.address() : this.plain(target);
      case Op.JumpFar: case Op.CallFar: return `${this.dword()}far ${this.address()}`;
      // Each has only one size in memory.
      case Op.SetIf: case Op.Sgdt: case Op.Sidt: case Op.Lgdt: case Op.Lidt: case Op.Smsw: case Op.Lmsw:
        return this.plain(target);
      default: return this.usualOperands();
    }
  }

  /** The target and the source, as far as it has them. A register as the source gives the size of a target in memory. */
  private usualOperands(): string {
    const { target, source } = this.it;
    if (target === Operand.Zero) return source === Operand.Zero ? '' : this.plain(source);
    if (source === Operand.Zero) return this.sized(target);
    const isSizeImplied = isGeneralRegister(source) || isSegmentRegister(source);
    return `${isSizeImplied ? this.plain(target) : this.sized(target)}, ${this.plain(source)}`;
  }

  private plain(operand: number): string {
    if (operand === Operand.Memory) return this.address();
    if (isGeneralRegister(operand)) return this.register(operand, this.it.width);
    return isSegmentRegister(operand) ? segmentName(operand) : numeral(this.it.immediate);
  }

  private sized(operand: number): string {
    if (operand !== Operand.Memory) return this.plain(operand);
    if (this.it.width === Width.Dword) this.showsOperandSize = true;
    return `${sizeWord(this.it.width)} ${this.address()}`;
  }

  private register(operand: number, width: Width): string {
    if (width === Width.Dword) this.showsOperandSize = true;
    return registerName(operand, width);
  }

  /** The size word of an operand that is a word unless it has one. */
  private dword(): string {
    if (this.it.width !== Width.Dword) return '';
    this.showsOperandSize = true;
    return 'dword ';
  }

  private address(): string {
    return effectiveAddress(this.it, this.encoding.hasOverride);
  }

  private count(operand: number): string {
    if (operand === Operand.Cx) return 'cl';
    return this.it.immediate === 1 ? '1' : numeral(this.it.immediate);
  }

  private port(): string {
    return this.it.source === Operand.Dx ? 'dx' : numeral(this.it.immediate);
  }

  private pushed(): string {
    const { target, immediate } = this.it;
    if (target === Operand.Memory || isGeneralRegister(target) || isSegmentRegister(target)) return this.sized(target);
    return this.dword() + numeral(immediate);
  }

  /** These moves are of 32 bits with or without the prefix 66h. */
  private systemOperand(operand: number): string {
    return isGeneralRegister(operand) ? registerName(operand, Width.Dword) : systemRegisterName(operand);
  }
}
