// The building blocks for translating one instruction: the WASM locals that hold the processor, and operand access.
import { RECORDS } from '#kernels/x86';
import { type Code, when } from '../../../rig/wasm/code';
import {
  above,
  add,
  and,
  constant,
  equal,
  get,
  load,
  or,
  set,
  shiftLeft,
  shiftRight,
  store,
  type Term,
  type Value,
} from '../../../rig/wasm/i32';
import { Area, Operand, Width } from '../kernel/terms';

export type Instruction = Readonly<Record<(typeof RECORDS.Instruction)[number], number>>;

/** The twelve registers follow these. A segment register's local holds its address. */
// biome-ignore format: a row a kind
export enum Local {
  Block, Ip, Budget, Executed, Result, Carries,
  Address, StackAddress, A, B, Value,
  FirstRegister,
}

export interface Site {
  readonly instruction: Instruction;
  /** The offset of the instruction that follows. */
  readonly next: number;
  /** Hands this instruction to the interpreter. Nothing may have been changed yet. */
  readonly giveUp: Code;
  /** Ends the block, and goes on at this offset. */
  goTo(offset: number, moreClocks?: number): Code;
  /** The same, for the offset in `Local.Ip`. */
  goToComputed(): Code;
}

/** Returns `undefined` for a form that is left to the interpreter. */
export type Translation = (site: Site) => Code | undefined;

/** Above this one, a segment wraps round the end of memory, and only the interpreter deals with that. */
export const HIGHEST_SEGMENT = 0xf000;

export const fieldAt = (name: (typeof RECORDS.Cpu)[number]): number => Area.Cpu + 4 * RECORDS.Cpu.indexOf(name);
export const localOf = (register: Operand): number => Local.FirstRegister + ((register - Operand.Ax) >> 2);
export const isSegment = (operand: Operand): boolean => operand >= Operand.Es && operand <= Operand.Ds;
export const word = (register: Operand): Value => get(localOf(register));
export const setWord = (register: Operand, value: Value): Code => set(localOf(register), and(value, Width.Word));
export const sizeOf = (width: Width): 1 | 2 => (width === Width.Word ? 2 : 1);

const isHighByte = (register: Operand): boolean => (register & 1) === 1;

/** Puts an address in a local. It gives up on a word that wraps, and on a write to a guarded byte. */
export function reach(
  site: Site,
  local: Local,
  segment: Operand,
  offset: Value,
  width: Width,
  isWritten: boolean,
): Code {
  return [
    set(local, and(offset, Width.Word)),
    width === Width.Word ? when(equal(get(local), 0xffff), site.giveUp) : [],
    set(local, add(get(local), word(segment))),
    isWritten ? when(load(sizeOf(width), Area.Guards, get(local)), site.giveUp) : [],
  ];
}

export function offsetIn({ base, index, displacement }: Instruction): Value {
  const registers = [base, index].filter((register) => register !== Operand.Zero);
  return add(displacement, ...registers.map(word));
}

/** Must come before the operands are read or written. `written` are those that will be. */
export function prepare(site: Site, ...written: Operand[]): Code {
  const { instruction } = site;
  const { target, source, segment, width } = instruction;
  if (target !== Operand.Memory && source !== Operand.Memory) return [];
  return reach(site, Local.Address, segment, offsetIn(instruction), width, written.includes(Operand.Memory));
}

export function read({ width, immediate }: Instruction, operand: Operand): Value {
  if (operand === Operand.Memory) return load(sizeOf(width), Area.Ram, get(Local.Address));
  if (operand > Operand.Zero || operand < Operand.Ax) return constant(immediate);
  if (isSegment(operand)) return shiftRight(word(operand), 4);
  if (width === Width.Word) return word(operand);
  return isHighByte(operand) ? shiftRight(word(operand), 8) : and(word(operand), 0xff);
}

export function write({ width }: Instruction, operand: Operand, value: Value): Code {
  if (operand === Operand.Memory) return store(sizeOf(width), Area.Ram, value, get(Local.Address));
  if (width === Width.Word) return setWord(operand, value);
  const byte = and(value, 0xff);
  if (isHighByte(operand)) return set(localOf(operand), or(and(word(operand), 0x00ff), shiftLeft(byte, 8)));
  return set(localOf(operand), or(and(word(operand), 0xff00), byte));
}

/** It may give up, so it must be the first change that an instruction makes. */
export function loadSegment(site: Site, segment: Operand, value: Value): Code {
  return [when(above(value, HIGHEST_SEGMENT), site.giveUp), set(localOf(segment), shiftLeft(value, 4))];
}

/** It may give up, as `loadSegment` may. */
export function push(site: Site, value: Term): Code {
  const top = add(word(Operand.Sp), -2);
  return [
    reach(site, Local.StackAddress, Operand.Ss, top, Width.Word, true),
    store(2, Area.Ram, value, get(Local.StackAddress)),
    setWord(Operand.Sp, top),
  ];
}

/** Reads the top of the stack into a local, and leaves it there. */
export function peek(site: Site, local: Local): Code {
  return [
    reach(site, Local.StackAddress, Operand.Ss, word(Operand.Sp), Width.Word, false),
    set(local, load(2, Area.Ram, get(Local.StackAddress))),
  ];
}

export const drop = (bytes: number): Code => setWord(Operand.Sp, add(word(Operand.Sp), bytes));
