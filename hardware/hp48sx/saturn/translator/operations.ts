// What each operation becomes, with its operands as constants. Where it goes next is for `blocks.ts`.

import type { Piece } from '../../../rig/wasm/code';
import { type Code, when } from '../../../rig/wasm/code';
import type { Comparison, Term } from '../../../rig/wasm/i64';
import {
  add,
  and,
  atMost,
  constant,
  equal,
  get,
  isZero,
  less,
  multiply,
  narrow,
  not,
  or,
  rotateLeft,
  rotateRight,
  set,
  shiftLeft,
  shiftRight,
  subtract,
  unequal,
  type Value,
  widen,
} from '../../../rig/wasm/i64';
import { Field, Op, Register } from '../kernel/chip/terms';
import { Access } from './accesses';
import { decimalOf } from './decimal';
import type { Instruction } from './locals';
import { help, LOCAL, type Locals, MASK_A } from './locals';
import { type Span, shiftOfP, spanOf } from './spans';

const [ONE, OTHER, RESULT] = [LOCAL.one, LOCAL.other, LOCAL.result].map(get);
const NIBBLE: Value = constant(0xf);
const NIBBLE_BITS = 4;
const NOT_DECIMAL = -1;

/** What a conditional jump goes by. */
export interface Test {
  readonly holds: Piece<32>;
  /** False if the carry is what it tests. */
  readonly setsCarry: boolean;
  /** Spends the cycles that depend on P. */
  readonly delay: Code;
}

/** Writes one instruction. */
export class OperationWriter {
  /** `decline` leaves the instruction, which has changed nothing, to the kernel. */
  constructor(
    private readonly cpu: Locals,
    private readonly it: Instruction,
    private readonly decline: Code,
  ) {}

  /** For an instruction that is no jump of any sort. */
  effect(): Code {
    return this.onFields() ?? this.onSmallRegisters() ?? this.onPointers();
  }

  // biome-ignore format: a line an operation
  test(): Test {
    const { cpu, it } = this;
    const by = (holds: Piece<32>, setsCarry = true): Test => ({ holds, setsCarry, delay: [] });
    const bitIn = (bits: Value): Value => and(bits, 2 ** it.constant);
    switch (it.op) {
      case Op.IfEqual: return this.compare(equal);
      case Op.IfUnequal: return this.compare(unequal);
      case Op.IfLess: return this.compare(less);
      case Op.IfAtMost: return this.compare(atMost);
      case Op.IfBitClear: return by(isZero(bitIn(this.target)));
      case Op.IfBitSet: return by(narrow(bitIn(this.target)));
      case Op.IfStatusClear: return by(isZero(bitIn(cpu.word('st'))));
      case Op.IfStatusSet: return by(narrow(bitIn(cpu.word('st'))));
      case Op.IfHardwareStatusClear: return by(isZero(and(cpu.word('hst'), it.constant)));
      case Op.IfPEqual: return by(equal(cpu.word('p'), it.constant));
      case Op.IfPUnequal: return by(unequal(cpu.word('p'), it.constant));
      case Op.Goc: return by(narrow(cpu.word('carry')), false);
      default: return by(isZero(cpu.word('carry')), false);
    }
  }

  private get target(): Value {
    return this.cpu.get(this.it.target);
  }

  private get source(): Value {
    return this.cpu.get(this.it.source);
  }

  private onFields(): Code | undefined {
    const { cpu, it } = this;
    switch (it.op) {
      case Op.Add:
        return this.combine(this.target, true, () => this.source);
      case Op.Subtract:
        return this.combine(this.target, false, () => this.source);
      case Op.SubtractFrom:
        return this.combine(this.source, false, () => this.target);
      case Op.Increment:
      case Op.Decrement:
        return this.combine(this.target, it.op === Op.Increment, ({ shift }) => shiftLeft(1, shift));
      case Op.AddConstant:
      case Op.SubtractConstant:
        return this.combine(this.target, it.op === Op.AddConstant, ({ shift }) => shiftLeft(it.constant, shift), false);
      case Op.Complement:
        return [
          when(narrow(cpu.word('decimal')), this.decline),
          cpu.setWord('carry', constant(0)),
          this.assign(not(this.target)),
        ];
      case Op.Copy:
        return this.assign(this.source);
      case Op.Exchange:
        return this.inSpan(({ mask }) => [
          set(LOCAL.one, this.target),
          cpu.merge(it.target, this.source, mask),
          cpu.merge(it.source, ONE, mask),
        ]);
      case Op.And:
        return this.assign(and(this.target, this.source));
      case Op.Or:
        return this.assign(or(this.target, this.source));
      case Op.ShiftLeft:
        return this.inSpan(({ mask }) => cpu.merge(it.target, shiftLeft(and(this.target, mask), NIBBLE_BITS), mask));
      case Op.ShiftRight:
        return this.inSpan(({ mask, shift }) => [
          this.stick(and(this.target, shiftLeft(2 ** it.constant - 1, shift))),
          cpu.merge(it.target, shiftRight(and(this.target, mask), it.constant), mask),
        ]);
      case Op.RotateLeft:
        return this.assign(rotateLeft(this.target, NIBBLE_BITS));
      case Op.RotateRight:
        return [this.stick(and(this.target, NIBBLE)), this.assign(rotateRight(this.target, NIBBLE_BITS))];
      case Op.LoadConstant:
        return this.inSpan(({ mask }) =>
          cpu.merge(it.target, rotateLeft(it.constant, shiftOfP(cpu)), rotateLeft(mask, shiftOfP(cpu))),
        );
      default:
        return undefined;
    }
  }

  // biome-ignore format: a line an operation
  private onSmallRegisters(): Code | undefined {
    const { cpu, it } = this;
    const shift = NIBBLE_BITS * it.constant;
    const addressInC = (): Value => and(cpu.get(Register.C), MASK_A);
    const nibbleOfC = (): Value => and(shiftRight(cpu.get(Register.C), shift), NIBBLE);
    const pToC = (): Code => cpu.merge(Register.C, shiftLeft(cpu.word('p'), shift), shiftLeft(NIBBLE, shift));
    const stepP = (amount: number): Code => [this.sumWithin(NIBBLE, cpu.word('p'), amount), cpu.setWord('p', and(ONE, NIBBLE))];
    switch (it.op) {
      case Op.SetP: return cpu.setWord('p', constant(it.constant));
      case Op.IncrementP: return stepP(1);
      case Op.DecrementP: return stepP(-1);
      case Op.PToC: return pToC();
      case Op.CToP: return cpu.setWord('p', nibbleOfC());
      case Op.ExchangeP: return [set(LOCAL.one, nibbleOfC()), pToC(), cpu.setWord('p', ONE)];
      case Op.AddPToC: return [this.sumWithin(MASK_A, addressInC(), add(cpu.word('p'), 1)), cpu.merge(Register.C, ONE, MASK_A)];
      case Op.SetHex: return cpu.setWord('decimal', constant(0));
      case Op.SetDec: return cpu.setWord('decimal', constant(1));
      case Op.SetStatusBit: return cpu.setWord('st', or(cpu.word('st'), 1 << it.constant));
      case Op.ClearStatusBit: return cpu.setWord('st', and(cpu.word('st'), ~(1 << it.constant)));
      case Op.ClearHardwareStatus: return cpu.setWord('hst', and(cpu.word('hst'), ~it.constant));
      case Op.Push: return cpu.push(addressInC());
      case Op.Pop: return [cpu.popInto(LOCAL.other), cpu.merge(Register.C, OTHER, MASK_A)];
      default: return undefined;
    }
  }

  private onPointers(): Code {
    const { cpu, it } = this;
    const name = (it.op === Op.Load ? it.source : it.target) === Register.D0 ? 'd0' : 'd1';
    const pointer = cpu.word(name);
    const setPointer = (address: Value): Code => cpu.setWord(name, and(address, MASK_A));
    const access = new Access(cpu, pointer, this.decline);
    switch (it.op) {
      case Op.SetPointer:
        return setPointer(this.source);
      case Op.ExchangePointer:
        return [set(LOCAL.one, pointer), setPointer(this.source), cpu.merge(it.source, ONE, MASK_A)];
      case Op.LoadPointer:
        return this.inSpan(({ mask }) => cpu.setWord(name, or(and(pointer, not(mask)), it.constant)));
      case Op.AddToPointer:
        return [this.sumWithin(MASK_A, pointer, it.constant), setPointer(ONE)];
      case Op.SubtractFromPointer:
        return [this.sumWithin(MASK_A, pointer, -it.constant), setPointer(ONE)];
      case Op.Load:
        if (it.field === Field.A) return [access.readAddress(), cpu.merge(it.target, RESULT, MASK_A)];
        return this.inSpan((span) => [
          access.read(span),
          cpu.merge(it.target, shiftLeft(RESULT, span.shift), span.mask),
        ]);
      case Op.Store:
        if (it.field === Field.A) return access.writeAddress(this.source);
        return this.inSpan(({ width, shift }) => access.write(width, shiftRight(this.source, shift)));
      default:
        throw new TypeError(`operation ${it.op} has no translation`);
    }
  }

  private inSpan(write: (span: Span) => Code): Code {
    const span = spanOf(this.cpu, this.it.field);
    return [write(span), span.delay];
  }

  private assign(value: Value): Code {
    return this.inSpan(({ mask }) => this.cpu.merge(this.it.target, value, mask));
  }

  private combine(left: Value, isSum: boolean, right: (span: Span) => Value, followsMode = true): Code {
    return this.inSpan((span) => {
      const { mask } = span;
      const inBinary = set(LOCAL.result, and((isSum ? add : subtract)(ONE, OTHER), mask));
      // Addresses are hardly ever decimal, so the code for that is kept short.
      const inDecimal = this.it.field === Field.A ? this.askKernel(isSum, mask) : decimalOf(isSum, mask, this.decline);
      return [
        set(LOCAL.one, and(left, mask)),
        set(LOCAL.other, and(right(span), mask)),
        followsMode ? when(narrow(this.cpu.word('decimal')), inDecimal, inBinary) : inBinary,
        this.setCarry(isSum ? less(RESULT, ONE) : less(ONE, OTHER)),
        this.cpu.merge(this.it.target, RESULT, mask),
      ];
    });
  }

  private askKernel(isSum: boolean, mask: Value): Code {
    return [
      set(LOCAL.result, help(isSum ? 'decimalSum' : 'decimalDifference', ONE, OTHER, mask)),
      when(equal(RESULT, NOT_DECIMAL), this.decline),
    ];
  }

  private compare(comparison: Comparison): Test {
    const { mask, delay } = spanOf(this.cpu, this.it.field);
    return { holds: comparison(and(this.target, mask), and(this.source, mask)), setsCarry: true, delay };
  }

  private setCarry(condition: Piece<32>): Code {
    return this.cpu.setWord('carry', widen(condition));
  }

  /** Leaves the sum in ONE, and carries if it is outside the mask. */
  private sumWithin(mask: Value, one: Value, other: Term): Code {
    return [set(LOCAL.one, add(one, other)), this.setCarry(less(mask, ONE))];
  }

  /** Sets the sticky bit if any of these bits is. */
  private stick(lost: Value): Code {
    const { cpu } = this;
    const sticky = multiply(widen(unequal(lost, 0)), cpu.kernel.STICKY.value);
    return cpu.setWord('hst', or(cpu.word('hst'), sticky));
  }
}
