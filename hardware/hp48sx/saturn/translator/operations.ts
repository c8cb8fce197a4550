// What each kind of operation becomes, with its operands as constants. Where it goes next is for `blocks.ts`.

import { type Code, get, set, type Value, when } from '../../../rig/wasm/code';
import {
  add,
  and,
  atMost,
  constant,
  equal,
  isZero,
  less,
  multiply,
  narrow,
  not,
  or,
  rotateLeft,
  rotateRight,
  shiftLeft,
  shiftRight,
  subtract,
  unequal,
  widen,
} from '../../../rig/wasm/i64';
import { Kind } from '../kernel/quick/kinds';
import { Access } from './accesses';
import { help, LOCAL, MASK_A, type Op, type Registers } from './registers';
import { type Span, shiftOfP, spanOf } from './spans';

const [ONE, OTHER, RESULT] = [LOCAL.one, LOCAL.other, LOCAL.result].map(get);
const NIBBLE: Value = constant(0xf);
const NIBBLE_BITS = 4;
const NOT_DECIMAL = -1;

const signedByte = (byte: number): Value => constant((byte << 24) >> 24);
const lowNibbles = (count: number): Value => constant(2 ** (4 * count) - 1);

/** Writes one operation. */
export class OperationWriter {
  /** `decline` leaves the operation, which has changed nothing, to the kernel. */
  constructor(
    private readonly cpu: Registers,
    private readonly op: Op,
    private readonly decline: Code,
  ) {}

  /** For an operation that is no jump of any sort. */
  effect(): Code {
    return this.onFields() ?? this.onSmallRegisters() ?? this.onPointers();
  }

  /** For a condition: sets the carry, unless the carry is what it tests. */
  test(): Code {
    const { cpu, op } = this;
    const isAsWanted = (bits: Value): Value => equal(and(shiftRight(bits, op.s), 1), op.extent);
    switch (op.kind) {
      case Kind.IfEqualA:
      case Kind.IfEqual:
        return this.compare(equal);
      case Kind.IfUnequalA:
      case Kind.IfUnequal:
        return this.compare(unequal);
      case Kind.IfLessA:
      case Kind.IfLess:
        return this.compare(less);
      case Kind.IfAtMostA:
      case Kind.IfAtMost:
        return this.compare(atMost);
      case Kind.IfBit:
        return this.setCarry(isAsWanted(this.first));
      case Kind.IfStatus:
        return this.setCarry(isAsWanted(cpu.word('st')));
      case Kind.IfHardwareStatus:
        return this.setCarry(isZero(and(cpu.word('hst'), op.s)));
      case Kind.IfP:
        return this.setCarry((op.extent ? equal : unequal)(cpu.word('p'), op.s));
      default:
        return [];
    }
  }

  private get first(): Value {
    return this.cpu.get(this.op.r);
  }

  private get second(): Value {
    return this.cpu.get(this.op.s);
  }

  private onFields(): Code | undefined {
    const { cpu, op } = this;
    switch (op.kind) {
      case Kind.AddA:
      case Kind.Add:
        return this.combine(this.first, true, () => this.second);
      case Kind.SubtractA:
      case Kind.Subtract:
        return this.combine(this.first, false, () => this.second);
      case Kind.SubtractFrom:
        return this.combine(this.second, false, () => this.first);
      case Kind.IncrementA:
      case Kind.Increment:
        return this.combine(this.first, true, ({ shift }) => shiftLeft(1, shift));
      case Kind.DecrementA:
      case Kind.Decrement:
        return this.combine(this.first, false, ({ shift }) => shiftLeft(1, shift));
      case Kind.AddConstant:
      case Kind.SubtractConstant:
        return this.combine(this.first, op.kind === Kind.AddConstant, ({ shift }) => shiftLeft(op.s, shift), false);
      case Kind.Complement:
        return [
          when(narrow(cpu.word('decimal')), this.decline),
          cpu.setWord('carry', constant(0)),
          this.assign(not(this.first)),
        ];
      case Kind.CopyA:
      case Kind.Copy:
        return this.assign(this.second);
      case Kind.ExchangeA:
      case Kind.Exchange:
        return this.inSpan(({ mask }) => [
          set(LOCAL.one, this.first),
          cpu.merge(op.r, this.second, mask),
          cpu.merge(op.s, ONE, mask),
        ]);
      case Kind.And:
        return this.assign(and(this.first, this.second));
      case Kind.Or:
        return this.assign(or(this.first, this.second));
      case Kind.ShiftLeft:
        return this.inSpan(({ mask }) => cpu.merge(op.r, shiftLeft(and(this.first, mask), NIBBLE_BITS), mask));
      case Kind.ShiftRight:
        return this.inSpan(({ mask, shift }) => [
          this.stick(and(this.first, shiftLeft(2 ** op.s - 1, shift))),
          cpu.merge(op.r, shiftRight(and(this.first, mask), op.s), mask),
        ]);
      case Kind.RotateLeft:
        return this.assign(rotateLeft(this.first, NIBBLE_BITS));
      case Kind.RotateRight:
        return [this.stick(and(this.first, NIBBLE)), this.assign(rotateRight(this.first, NIBBLE_BITS))];
      case Kind.LoadConstant:
        return cpu.merge(op.r, rotateLeft(op.value, shiftOfP(cpu)), rotateLeft(lowNibbles(op.s), shiftOfP(cpu)));
      default:
        return undefined;
    }
  }

  private onSmallRegisters(): Code | undefined {
    const { cpu, op } = this;
    const c = (): Value => cpu.get(cpu.c);
    const nibbleOfC = (): Value => and(shiftRight(c(), 4 * op.s), NIBBLE);
    const pToC = (): Code => cpu.merge(cpu.c, shiftLeft(cpu.word('p'), 4 * op.s), shiftLeft(NIBBLE, 4 * op.s));
    switch (op.kind) {
      case Kind.SetP:
        return cpu.setWord('p', constant(op.s));
      case Kind.StepP:
        return [this.sumWithin(NIBBLE, cpu.word('p'), signedByte(op.s)), cpu.setWord('p', and(ONE, NIBBLE))];
      case Kind.PToC:
        return pToC();
      case Kind.CToP:
        return cpu.setWord('p', nibbleOfC());
      case Kind.ExchangeP:
        return [set(LOCAL.one, nibbleOfC()), pToC(), cpu.setWord('p', ONE)];
      case Kind.AddPToC:
        return [this.sumWithin(MASK_A, and(c(), MASK_A), add(cpu.word('p'), 1)), cpu.merge(cpu.c, ONE, MASK_A)];
      case Kind.SetMode:
        return cpu.setWord('decimal', constant(op.s));
      case Kind.SetStatus:
        return cpu.setWord('st', or(cpu.word('st'), op.value));
      case Kind.ClearStatus:
        return cpu.setWord('st', and(cpu.word('st'), ~op.value));
      case Kind.ClearHardwareStatus:
        return cpu.setWord('hst', and(cpu.word('hst'), ~op.s));
      case Kind.Push:
        return cpu.push(and(c(), MASK_A));
      case Kind.Pop:
        return [cpu.popInto(LOCAL.other), cpu.merge(cpu.c, OTHER, MASK_A)];
      default:
        return undefined;
    }
  }

  private onPointers(): Code {
    const { cpu, op } = this;
    const name = op.s === 0 ? 'd0' : 'd1';
    const pointer = cpu.word(name);
    const setPointer = (address: Value): Code => cpu.setWord(name, and(address, MASK_A));
    const access = new Access(cpu, pointer, this.decline);
    switch (op.kind) {
      case Kind.SetPointer:
        return setPointer(this.first);
      case Kind.ExchangePointer:
        return [set(LOCAL.one, pointer), setPointer(this.first), cpu.merge(op.r, ONE, MASK_A)];
      case Kind.LoadPointer:
        return cpu.setWord(name, or(and(pointer, 0x100000 - 16 ** (op.length - 2)), op.value));
      case Kind.AddToPointer:
        return [this.sumWithin(MASK_A, pointer, signedByte(op.r)), setPointer(ONE)];
      case Kind.LoadA:
        return [access.readAddress(), cpu.merge(op.r, RESULT, MASK_A)];
      case Kind.StoreA:
        return access.writeAddress(this.first);
      case Kind.Load:
        return this.inSpan(({ width, shift, mask }) => [
          access.read(width),
          cpu.merge(op.r, shiftLeft(RESULT, shift), mask),
        ]);
      case Kind.Store:
        return this.inSpan(({ width, shift }) => access.write(width, shiftRight(this.first, shift)));
      default:
        throw new TypeError(`operations of kind ${op.kind} have no translation`);
    }
  }

  private inSpan(write: (span: Span) => Code): Code {
    const span = spanOf(this.cpu, this.op.extent);
    return [write(span), span.delay];
  }

  private assign(value: Value): Code {
    return this.inSpan(({ mask }) => this.cpu.merge(this.op.r, value, mask));
  }

  private combine(left: Value, isSum: boolean, right: (span: Span) => Value, followsMode = true): Code {
    return this.inSpan((span) => {
      const { mask } = span;
      const inBinary = set(LOCAL.result, and((isSum ? add : subtract)(ONE, OTHER), mask));
      const inDecimal = [
        set(LOCAL.result, help(isSum ? 'decimalSum' : 'decimalDifference', ONE, OTHER, mask)),
        when(equal(RESULT, NOT_DECIMAL), this.decline),
      ];
      return [
        set(LOCAL.one, and(left, mask)),
        set(LOCAL.other, and(right(span), mask)),
        followsMode ? when(narrow(this.cpu.word('decimal')), inDecimal, inBinary) : inBinary,
        this.setCarry(isSum ? less(RESULT, ONE) : less(ONE, OTHER)),
        this.cpu.merge(this.op.r, RESULT, mask),
      ];
    });
  }

  private compare(holds: (one: Value, other: Value) => Value): Code {
    return this.inSpan(({ mask }) => this.setCarry(holds(and(this.first, mask), and(this.second, mask))));
  }

  private setCarry(condition: Value): Code {
    return this.cpu.setWord('carry', widen(condition));
  }

  /** Leaves the sum in ONE, and carries if it is outside the mask. */
  private sumWithin(mask: Value, one: Value, other: Value): Code {
    return [set(LOCAL.one, add(one, other)), this.setCarry(less(mask, ONE))];
  }

  /** Sets the sticky bit if any of these bits is. */
  private stick(lost: Value): Code {
    const { cpu } = this;
    const sticky = multiply(widen(unequal(lost, 0)), cpu.kernel.STICKY.value);
    return cpu.setWord('hst', or(cpu.word('hst'), sticky));
  }
}
