// Sums, differences, moves, shifts and logic. The operation nibble `k` chooses registers r and s, and what to do.
import { Field, isField, lowestNibble } from '../chip/fields';
import { cpu, firstOfPair, get, STICKY, secondOfPair, set } from '../chip/state';
import { exchangeFields, fetch, fieldOf, nibbleOf, refuse, setField, setNibble, spend, width } from './operands';

const PLUS: i32 = 1;
const MINUS: i32 = -1;
const RUNAWAY_NIBBLES: u32 = 17;

function currentBase(): i32 {
  return cpu.decimal !== 0 ? 10 : 16;
}

/** Digit by digit. A digit above 9 in decimal mode keeps the low four bits of whatever it comes to. */
function combine(one: u64, sign: i32, other: u64, field: Field, base: i32 = currentBase()): u64 {
  let result: u64 = 0;
  let carry = 0;
  for (let at: u32 = 0; at < width(field); at++) {
    const digit = i32(nibbleOf(one, at)) + sign * (i32(nibbleOf(other, at)) + carry);
    carry = i32(sign === PLUS ? digit >= base : digit < 0);
    result |= u64((digit - sign * carry * base) & 0xf) << u64(4 * at);
  }
  cpu.carry = carry;
  return result;
}

function accumulate(register: u32, sign: i32, value: u64, field: Field): void {
  setField(register, field, combine(fieldOf(register, field), sign, value, field));
}

/** `Aak` and `Ck`. */
export function addition(field: Field, k: u32): void {
  const r = firstOfPair(k);
  const s = secondOfPair(k);
  if (k < 4) accumulate(r, PLUS, fieldOf(s, field), field);
  else if (k < 8) accumulate(r, PLUS, fieldOf(r, field), field);
  else if (k < 12) accumulate(s, PLUS, fieldOf(r, field), field);
  else accumulate(r, MINUS, 1, field);
}

/** `Abk` and `Dk`. */
export function move(field: Field, k: u32): void {
  const r = firstOfPair(k);
  const s = secondOfPair(k);
  if (k < 4) setField(r, field, 0);
  else if (k < 8) setField(r, field, fieldOf(s, field));
  else if (k < 12) setField(s, field, fieldOf(r, field));
  else exchangeFields(r, s, field);
}

/** `Bak` and `Ek`. */
export function subtraction(field: Field, k: u32): void {
  const r = firstOfPair(k);
  const s = secondOfPair(k);
  if (k < 4) accumulate(r, MINUS, fieldOf(s, field), field);
  else if (k < 8) accumulate(r, PLUS, 1, field);
  else if (k < 12) accumulate(s, MINUS, fieldOf(r, field), field);
  else setField(r, field, combine(fieldOf(s, field), MINUS, fieldOf(r, field), field));
}

function shiftRight(register: u32, field: Field, bits: u64): void {
  const value = fieldOf(register, field);
  if ((value >> bits) << bits !== value) cpu.hst |= STICKY;
  setField(register, field, value >> bits);
}

/** Each digit from 15, or from 9, with no borrow between them. */
function complement(value: u64): u64 {
  if (cpu.decimal === 0) return ~value;
  let result: u64 = 0;
  for (let at: u32 = 0; at < 16; at++) result |= u64((9 - nibbleOf(value, at)) & 0xf) << u64(4 * at);
  return result;
}

/** `Bbk` and `Fk`. A shift takes one more cycle. */
export function shiftOrNegate(field: Field, k: u32): void {
  const r = firstOfPair(k);
  if (k < 8) spend(1);
  if (k < 4) setField(r, field, fieldOf(r, field) << 4);
  else if (k < 8) shiftRight(r, field, 4);
  else if (k < 12) setField(r, field, combine(0, MINUS, fieldOf(r, field), field));
  else {
    setField(r, field, complement(fieldOf(r, field)));
    cpu.carry = 0;
  }
}

/** `0Efk`. */
export function logic(field: Field, k: u32): void {
  const r = fieldOf(firstOfPair(k), field);
  const s = fieldOf(secondOfPair(k), field);
  setField((k & 4) === 0 ? firstOfPair(k) : secondOfPair(k), field, k < 8 ? r & s : r | s);
  spend(4 + width(field));
}

/** Quirk: on a field of one nibble the carry does not stop, but runs on round the whole register. */
function runAway(register: u32, from: u32, amount: i32): void {
  let carried = amount;
  for (let at = from; at < from + RUNAWAY_NIBBLES; at++) {
    const digit = i32(nibbleOf(get(register), at & 0xf)) + carried;
    setNibble(register, at, digit & 0xf);
    carried = digit >> 4;
  }
  cpu.carry = u32(carried !== 0);
}

/** `818fkn`, which is in base 16 in either mode. */
export function addConstant(field: Field, k: u32, amount: u32): void {
  const r = firstOfPair(k);
  const sign = k < 8 ? PLUS : MINUS;
  spend(5 + width(field));
  if (!isField(field) || (k & 4) !== 0) refuse();
  else if (width(field) === 1) runAway(r, lowestNibble(field, cpu.p), sign * amount);
  else setField(r, field, combine(fieldOf(r, field), sign, amount, field, 16));
}

/** `819fk`. */
export function halveField(field: Field): void {
  const k = fetch();
  spend(6 + width(field));
  if (isField(field) && k < 4) shiftRight(firstOfPair(k), field, 1);
  else refuse();
}

/** `81k`, on the whole register: a rotation by a nibble, or a shift by a bit. */
export function rotate(k: u32): void {
  const r = firstOfPair(k);
  spend(k < 8 ? 21 : 20);
  if (k < 4) set(r, rotl<u64>(get(r), 4));
  else if (k >= 12) shiftRight(r, Field.W, 1);
  else {
    if (nibbleOf(get(r), 0) !== 0) cpu.hst |= STICKY;
    set(r, rotr<u64>(get(r), 4));
  }
}
