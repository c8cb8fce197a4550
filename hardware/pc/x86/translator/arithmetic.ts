// Translations of arithmetic, logic and shifts.

import type { Code } from '../../../rig/wasm/code';
import {
  add,
  and,
  constant,
  get,
  multiply,
  type Operator,
  or,
  set,
  shiftLeft,
  shiftRight,
  signedByte,
  signedWord,
  subtract,
  type Term,
  unequal,
  type Value,
  xor,
} from '../../../rig/wasm/i32';
import { Op, Operand, Width } from '../kernel/terms';
import { carry, setCarries, setCarry, setCarryAndOverflow, setResult } from './flags';
import { Local, prepare, read, setWord, type Translation, word, write } from './site';

const a = get(Local.A);
const b = get(Local.B);
const value = get(Local.Value);

/** Reads the target into `a`, works `value` out from it, and writes that back unless the operation only tests. */
function updating(compute: (width: Width, source: Value) => Code): Translation {
  return (site) => {
    const { instruction } = site;
    const { op, target, source, width } = instruction;
    const isKept = op !== Op.Cmp && op !== Op.Test;
    return [
      isKept ? prepare(site, target) : prepare(site),
      set(Local.A, read(instruction, target)),
      compute(width, read(instruction, source)),
      isKept ? write(instruction, target, value) : [],
    ];
  };
}

function flagged(result: Value, operands: Value, width: Width): Code {
  return [set(Local.Value, result), setResult(value, width), setCarries(xor(operands, value), width)];
}

const sum = (result: Value): Translation =>
  updating((width, source) => [set(Local.B, source), flagged(result, xor(a, b), width)]);

const logic = (combine: Operator): Translation =>
  updating((width, source) => [
    set(Local.Value, combine(a, source)),
    setResult(value, width),
    set(Local.Carries, constant(0)),
  ]);

const count = (by: number): Translation =>
  updating((width) => [set(Local.B, carry), flagged(add(a, by), xor(a, 1), width), setCarry(b)]);

const BY_ONE = [0xd0, 0xd1];

/** By one place only. `entering` gives the bit that comes in. */
function shift(isLeft: boolean, entering: (leaving: Value, sign: Value) => Term): Translation {
  return (site) => {
    const { op, opcode, width } = site.instruction;
    if (!BY_ONE.includes(opcode)) return undefined;
    const top = width === Width.Word ? 15 : 7;
    const sign = shiftRight(a, top);
    const leaving = isLeft ? sign : and(a, 1);
    const bit = entering(leaving, sign);
    return updating(() => [
      set(Local.Value, isLeft ? and(or(shiftLeft(a, 1), bit), width) : or(shiftRight(a, 1), shiftLeft(bit, top))),
      setCarryAndOverflow(leaving, shiftRight(xor(a, value), top)),
      op >= Op.Shl ? setResult(value, width) : [],
    ])(site);
  };
}

const product: Translation = (site) => {
  const { instruction } = site;
  if (instruction.width !== Width.Word || instruction.repeat) return undefined;
  const widen = instruction.op === Op.Imul ? signedWord : (factor: Value): Value => and(factor, Width.Word);
  const overflowed = unequal(value, widen(value));
  return [
    prepare(site),
    set(Local.Value, multiply(widen(word(Operand.Ax)), widen(read(instruction, instruction.target)))),
    setWord(Operand.Ax, value),
    setWord(Operand.Dx, shiftRight(value, 16)),
    setResult(word(Operand.Dx), Width.Word),
    setCarryAndOverflow(overflowed, overflowed),
  ];
};

export const ARITHMETIC: Partial<Record<Op, Translation>> = {
  [Op.Add]: sum(add(a, b)),
  [Op.Adc]: sum(add(a, b, carry)),
  [Op.Sub]: sum(subtract(a, b)),
  [Op.Sbb]: sum(subtract(a, b, carry)),
  [Op.Cmp]: sum(subtract(a, b)),
  [Op.And]: logic(and),
  [Op.Test]: logic(and),
  [Op.Or]: logic(or),
  [Op.Xor]: logic(xor),
  [Op.Inc]: count(1),
  [Op.Dec]: count(-1),
  [Op.Neg]: updating((width) => flagged(subtract(0, a), a, width)),
  [Op.Not]: updating(() => set(Local.Value, xor(a, -1))),
  [Op.Rol]: shift(true, (leaving) => leaving),
  [Op.Ror]: shift(false, (leaving) => leaving),
  [Op.Rcl]: shift(true, () => carry),
  [Op.Rcr]: shift(false, () => carry),
  [Op.Shl]: shift(true, () => 0),
  [Op.Shr]: shift(false, () => 0),
  [Op.Sar]: shift(false, (_, sign) => sign),
  [Op.Mul]: product,
  [Op.Imul]: product,
  [Op.Cbw]: () => setWord(Operand.Ax, signedByte(word(Operand.Ax))),
  [Op.Cwd]: () => setWord(Operand.Dx, shiftRight(signedWord(word(Operand.Ax)), 15)),
  [Op.Clc]: () => setCarry(0),
  [Op.Stc]: () => setCarry(1),
  [Op.Cmc]: () => setCarry(xor(carry, 1)),
};
