// Expressions of 64-bit integers. Comparisons and right shifts are unsigned.
import { access, bytes, type Code, type Operator, operatorOf, signed, type Term, type Value } from './code';
import * as i32 from './i32';

export function constant(value: number | bigint): Value {
  return `\x42${signed(typeof value === 'number' ? value : BigInt.asIntN(64, value))}`;
}

const valueFor = (term: Term): Value => (typeof term === 'number' ? constant(term) : term);

export const add: Operator = operatorOf(0x7c, valueFor);
export const subtract: Operator = operatorOf(0x7d, valueFor);
export const multiply: Operator = operatorOf(0x7e, valueFor);
export const and: Operator = operatorOf(0x83, valueFor);
export const or: Operator = operatorOf(0x84, valueFor);
export const xor: Operator = operatorOf(0x85, valueFor);
export const shiftLeft: Operator = operatorOf(0x86, valueFor);
export const shiftRight: Operator = operatorOf(0x88, valueFor);
export const rotateLeft: Operator = operatorOf(0x89, valueFor);
export const rotateRight: Operator = operatorOf(0x8a, valueFor);
export const not = (value: Value): Value => xor(value, -1);

// These give conditions, of 32 bits.
export const equal: Operator = operatorOf(0x51, valueFor);
export const unequal: Operator = operatorOf(0x52, valueFor);
export const less: Operator = operatorOf(0x54, valueFor);
export const atMost: Operator = operatorOf(0x58, valueFor);
export const isZero = (value: Value): Value => value + bytes(0x50);

/** From 32 bits, and back. */
export const widen = (word: Value): Value => word + bytes(0xad);
export const narrow = (value: Value): Value => value + bytes(0xa7);

/** By the number of bytes. */
const LOADS = { 1: 0x31, 2: 0x33, 4: 0x35, 8: 0x29 } as const;
const STORES = { 4: 0x3e, 8: 0x37 } as const;
const NO_INDEX: Value = i32.constant(0);

export function load(size: keyof typeof LOADS, address: number, index?: Value): Value {
  return (index ? narrow(index) : NO_INDEX) + access(LOADS[size], address);
}

export function store(size: keyof typeof STORES, address: number, value: Term, index?: Value): Code {
  return (index ? narrow(index) : NO_INDEX) + valueFor(value) + access(STORES[size], address);
}
