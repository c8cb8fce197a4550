// Expressions of 32-bit integers. Comparisons and right shifts are signed.
import { access, bytes, type Code, type Operator, operatorOf, signed, type Term, type Value } from './code';

export const constant = (value: number): Value => `\x41${signed(value)}`;
const valueFor = (term: Term): Value => (typeof term === 'number' ? constant(term) : term);

export const add: Operator = operatorOf(0x6a, valueFor);
export const subtract: Operator = operatorOf(0x6b, valueFor);
export const multiply: Operator = operatorOf(0x6c, valueFor);
export const and: Operator = operatorOf(0x71, valueFor);
export const or: Operator = operatorOf(0x72, valueFor);
export const xor: Operator = operatorOf(0x73, valueFor);
export const shiftLeft: Operator = operatorOf(0x74, valueFor);
export const shiftRight: Operator = operatorOf(0x75, valueFor);
export const bitCount = (value: Value): Value => value + bytes(0x69);
export const signedByte = (value: Value): Value => value + bytes(0xc0);
export const signedWord = (value: Value): Value => value + bytes(0xc1);

export const equal: Operator = operatorOf(0x46, valueFor);
export const unequal: Operator = operatorOf(0x47, valueFor);
export const above: Operator = operatorOf(0x4a, valueFor);
export const atMost: Operator = operatorOf(0x4c, valueFor);
export const isZero = (value: Value): Value => value + bytes(0x45);

export function choose(condition: Value, yes: Term, no: Term): Value {
  return valueFor(yes) + valueFor(no) + condition + bytes(0x1b);
}

/** By the number of bytes. */
const LOADS = { 1: 0x2d, 2: 0x2f, 4: 0x28 } as const;
const STORES = { 1: 0x3a, 2: 0x3b, 4: 0x36 } as const;

export function load(size: keyof typeof LOADS, address: number, index: Term = 0): Value {
  return valueFor(index) + access(LOADS[size], address);
}

export function store(size: keyof typeof STORES, address: number, value: Term, index: Term = 0): Code {
  return valueFor(index) + valueFor(value) + access(STORES[size], address);
}
