// The building blocks for translating one instruction: the WASM locals that hold the processor, and operand access.
import { RECORDS } from '#kernels/x86';
import { type Code, call, either, type Piece, when } from '../../../rig/wasm/code';
import {
  above,
  add,
  and,
  below,
  constant,
  equal,
  get,
  isZero,
  load,
  or,
  set,
  shiftLeft,
  shiftRight,
  store,
  type Term,
  type Value,
} from '../../../rig/wasm/i32';
import type { Signature } from '../../../rig/wasm/module';
import { Area, Guard, Operand, Width, Window } from '../kernel/terms';

export interface Instruction extends Readonly<Record<(typeof RECORDS.Instruction)[number], number>> {
  /** Whether it has been seen to reach the VGA. Only then does it get calls of the kernel, which slow all code round them. */
  readonly reachesVga: boolean;
}

/** The kernel's functions that translated code calls. */
export const HELPERS = {
  loadByte: [[32], [32]],
  storeVideoByte: [[32, 32], []],
  inputFromVga: [[32, 32, 32], [32]],
  outputToVga: [[32, 32, 32, 32], [32]],
} as const satisfies Record<string, Signature>;

export function callKernel<Leaves extends 32 | 'nothing'>(name: keyof typeof HELPERS, ...args: Value[]): Piece<Leaves> {
  return call(Object.keys(HELPERS).indexOf(name), args);
}

/** The twelve registers follow these. A segment register's local holds its address. */
// biome-ignore format: a row a kind
export enum Local {
  Block, Ip, Budget, Executed, Result, Carries,
  Address, StackAddress, A, B, Value, Stored,
  FirstRegister,
}

export interface Site {
  readonly instruction: Instruction;
  /** The offset of the instruction that follows. */
  readonly next: number;
  /** Hands this instruction to the interpreter. Nothing may have been changed yet. */
  readonly giveUp: Code;
  /** The clocks that are left once it has been charged. */
  readonly budget: Value;
  /** The segment registers that may reach as far as the VGA's window. */
  readonly highSegments: ReadonlySet<Operand>;
  /** Ends the block, and goes on at this offset. */
  goTo(offset: number, moreClocks?: number): Code;
  /** The same, for the offset in `Local.Ip`. */
  goToComputed(): Code;
}

/** Returns `undefined` for a form that is left to the interpreter. */
export type Translation = (site: Site) => Code | undefined;

/** Above this one, a segment wraps round the end of memory, and only the interpreter deals with that. */
export const HIGHEST_SEGMENT = 0xf000;
/** Up to this one, a segment ends below the VGA's window, so a read through it needs no check. */
export const HIGHEST_LOW_SEGMENT: number = (Window.Start - 0x10000) >> 4;
export const DATA_SEGMENTS: readonly Operand[] = [Operand.Es, Operand.Ss, Operand.Ds];

/** Translated code never runs with a segment register above this. */
export const limitOf = (segment: Operand, highSegments: ReadonlySet<Operand>): number =>
  highSegments.has(segment) ? HIGHEST_SEGMENT : HIGHEST_LOW_SEGMENT;

export const fieldAt = (name: (typeof RECORDS.Cpu)[number]): number => Area.Cpu + 4 * RECORDS.Cpu.indexOf(name);
export const localOf = (register: Operand): number => Local.FirstRegister + ((register - Operand.Ax) >> 2);
export const isSegment = (operand: Operand): boolean => operand >= Operand.Es && operand <= Operand.Ds;
export const word = (register: Operand): Value => get(localOf(register));
export const setWord = (register: Operand, value: Value): Code => set(localOf(register), and(value, Width.Word));
export const sizeOf = (width: Width): 1 | 2 => (width === Width.Word ? 2 : 1);

const isHighByte = (register: Operand): boolean => (register & 1) === 1;

const meetsWindow = (address: Value, size: number): Value =>
  below(add(address, size - 1 - Window.Start), Window.End - Window.Start + size - 1);
const isVideo = (address: Value): Value => and(load(1, Area.Guards, address), Guard.Video);

/** Puts an address in a local. It gives up on a word that wraps, and on a guarded byte that is written or is the VGA's. */
export function reach(
  site: Site,
  local: Local,
  segment: Operand,
  offset: Value,
  width: Width,
  isWritten: boolean,
): Code {
  const address = get(local);
  const isUnusual = isWritten ? load(sizeOf(width), Area.Guards, address) : meetsWindow(address, sizeOf(width));
  const check = isWritten || site.highSegments.has(segment) ? when(isUnusual, site.giveUp) : [];
  return [
    set(local, and(offset, Width.Word)),
    width === Width.Word ? when(equal(address, 0xffff), site.giveUp) : [],
    set(local, add(address, word(segment))),
    site.instruction.reachesVga ? when(isZero(isVideo(address)), check) : check,
  ];
}

/** From an address that `reach` has put in a local. */
export function loadFrom({ width, reachesVga }: Instruction, local: Local): Value {
  const address = get(local);
  const plain = load(sizeOf(width), Area.Ram, address);
  if (!reachesVga) return plain;
  const low = callKernel<32>('loadByte', address);
  const high = shiftLeft(callKernel<32>('loadByte', add(address, 1)), 8);
  return either(isVideo(address), width === Width.Word ? or(low, high) : low, plain);
}

function storeAt({ width, reachesVga }: Instruction, local: Local, value: Value): Code {
  const address = get(local);
  const plain = (stored: Value): Code => store(sizeOf(width), Area.Ram, stored, address);
  if (!reachesVga) return plain(value);
  const stored = get(Local.Stored);
  const low = callKernel<'nothing'>('storeVideoByte', address, stored);
  const high = callKernel<'nothing'>('storeVideoByte', add(address, 1), shiftRight(stored, 8));
  return [set(Local.Stored, value), when(isVideo(address), width === Width.Word ? [low, high] : low, plain(stored))];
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

export function read(instruction: Instruction, operand: Operand): Value {
  const { width, immediate } = instruction;
  if (operand === Operand.Memory) return loadFrom(instruction, Local.Address);
  if (operand > Operand.Zero || operand < Operand.Ax) return constant(immediate);
  if (isSegment(operand)) return shiftRight(word(operand), 4);
  if (width === Width.Word) return word(operand);
  return isHighByte(operand) ? shiftRight(word(operand), 8) : and(word(operand), 0xff);
}

export function write(instruction: Instruction, operand: Operand, value: Value): Code {
  const { width } = instruction;
  if (operand === Operand.Memory) return storeAt(instruction, Local.Address, value);
  if (width === Width.Word) return setWord(operand, value);
  const byte = and(value, 0xff);
  if (isHighByte(operand)) return set(localOf(operand), or(and(word(operand), 0x00ff), shiftLeft(byte, 8)));
  return set(localOf(operand), or(and(word(operand), 0xff00), byte));
}

/** It may give up, so it must be the first change that an instruction makes. */
export function loadSegment(site: Site, segment: Operand, value: Value): Code {
  return [
    when(above(value, limitOf(segment, site.highSegments)), site.giveUp),
    set(localOf(segment), shiftLeft(value, 4)),
  ];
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
