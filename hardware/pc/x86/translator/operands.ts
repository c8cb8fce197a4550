// Reading and writing operands and the stack. Whatever is not plain memory or the VGA's is left to the interpreter.
import { type Code, either, when } from '../../../rig/wasm/code';
import {
  add,
  and,
  below,
  constant,
  get,
  isZero,
  load,
  or,
  set,
  shiftLeft,
  shiftRight,
  signedByte,
  store,
  type Term,
  type Value,
  xor,
} from '../../../rig/wasm/i32';
import { Area, Guard, Operand, Reach, Width, Window } from '../kernel/terms';
import { addToRegister, readRegister, whole, writeRegister } from './registers';
import { type Constant, callKernel, type Instruction, Local, type Site } from './site';
import { bytesIn, masked } from './widths';

/** So many bytes at an offset in a segment. */
export interface Access {
  readonly segment: Operand;
  readonly offset: Value;
  readonly addressWidth: Width;
  readonly bytes: number;
  readonly isWritten: boolean;
}

const meetsWindow = (address: Value, bytes: number): Value =>
  below(add(address, bytes - 1 - Window.Start), Window.End - Window.Start + bytes - 1);
const isVideo = (address: Value): Value => and(load(1, Area.Guards, address), Guard.Video);

function guardsAt(address: Value, bytes: number, from = 0): Value {
  const guards = load(Math.min(bytes, 4) as 1 | 2 | 4, Area.Guards + from, address);
  return bytes > 4 ? or(guards, guardsAt(address, bytes - 4, from + 4)) : guards;
}

/** Puts an address in a local. It gives up past the segment's limit, and on a guarded byte that is written or is the VGA's. */
export function reach(site: Site, local: Local, { segment, offset, addressWidth, bytes, isWritten }: Access): Code {
  const address = get(local);
  const isUnusual = isWritten ? guardsAt(address, bytes) : meetsWindow(address, bytes);
  const check = isWritten || site.setting.highSegments.has(segment) ? when(isUnusual, site.giveUp) : [];
  const mayPassLimit = bytes > 1 || addressWidth === Width.Dword;
  return [
    set(local, masked(offset, addressWidth)),
    mayPassLimit ? when(below(Reach.Limit + 1 - bytes, address), site.giveUp) : [],
    set(local, add(address, whole(segment))),
    site.instruction.reachesVga ? when(isZero(isVideo(address)), check) : check,
  ];
}

/** An item of the instruction's width, by default in its segment. */
export function itemAt(
  instruction: Instruction,
  offset: Value,
  isWritten: boolean,
  segment: Operand = instruction.segment,
): Access {
  return { segment, offset, addressWidth: instruction.addressWidth, bytes: bytesIn(instruction.width), isWritten };
}

const placesIn = (width: Width): number[] => [0, 1, 2, 3].slice(0, bytesIn(width));

/** From an address that `reach` has put in a local. */
export function loadFrom({ width, reachesVga }: Instruction, local: Local): Value {
  const address = get(local);
  const plain = load(bytesIn(width), Area.Ram, address);
  if (!reachesVga) return plain;
  const [first, ...others] = placesIn(width).map((at) =>
    shiftLeft(callKernel<32>('loadByte', add(address, at)), 8 * at),
  );
  return either(isVideo(address), or(first, ...others), plain);
}

/** Mode 13h is so common that its writes are made in line. */
function storeInWindow(address: Value, byte: Value): Code {
  const differences = or(
    xor(and(address, ~Reach.Limit), load(4, Area.Chained)),
    xor(load(1, Area.Guards, address), Guard.Video),
  );
  const place = add(load(4, Area.ChainedPlaces, shiftLeft(and(address, 3), 2)), and(address, Reach.Limit - 3));
  return when(differences, callKernel<'nothing'>('storeVideoByte', address, byte), store(1, 0, byte, place));
}

function storeAt({ width, reachesVga }: Instruction, local: Local, value: Value): Code {
  const address = get(local);
  const plain = (stored: Value): Code => store(bytesIn(width), Area.Ram, stored, address);
  if (!reachesVga) return plain(value);
  const stored = get(Local.Stored);
  const toVideo = placesIn(width).map((at) => storeInWindow(add(address, at), shiftRight(stored, 8 * at)));
  return [set(Local.Stored, value), when(isVideo(address), toVideo, plain(stored))];
}

/** A constant of one byte is signed. */
function loadConstant({ address, bytes }: Constant): Value {
  const value = load(bytes, Area.Ram + address);
  return bytes === 1 ? signedByte(value) : value;
}

/** Not yet masked. */
export function offsetIn({ base, index, scale, displacement, patchedDisplacement }: Instruction): Value {
  const terms = base === Operand.Zero ? [] : [whole(base)];
  if (index !== Operand.Zero) terms.push(scale ? shiftLeft(whole(index), scale) : whole(index));
  return add(patchedDisplacement ? loadConstant(patchedDisplacement) : displacement, ...terms);
}

/** Must come before the operands are read or written. `written` are those that will be. */
export function prepare(site: Site, ...written: Operand[]): Code {
  const { instruction } = site;
  if (instruction.target !== Operand.Memory && instruction.source !== Operand.Memory) return [];
  return reach(site, Local.Address, itemAt(instruction, offsetIn(instruction), written.includes(Operand.Memory)));
}

const isImmediate = (operand: Operand): boolean =>
  operand !== Operand.Memory && (operand < Operand.Ax || operand > Operand.Zero);

export function read(site: Site, operand: Operand): Value {
  const { instruction } = site;
  if (operand === Operand.Memory) return loadFrom(instruction, Local.Address);
  const { immediate, patchedImmediate, width } = instruction;
  if (!isImmediate(operand)) return readRegister(site, operand, width);
  return patchedImmediate ? masked(loadConstant(patchedImmediate), width) : constant(immediate);
}

export function write(site: Site, operand: Operand, value: Value): Code {
  const { instruction } = site;
  if (operand === Operand.Memory) return storeAt(instruction, Local.Address, value);
  return writeRegister(site, operand, instruction.width, value);
}

function reachStack(site: Site, offset: Value, isWritten: boolean): Code {
  const bytes = bytesIn(site.instruction.fullWidth);
  return reach(site, Local.StackAddress, { segment: Operand.Ss, offset, addressWidth: Width.Word, bytes, isWritten });
}

export const moveSp = (site: Site, bytes: number): Code => addToRegister(site, Operand.Sp, Width.Word, bytes);

/** It may give up, so it must be the first change that an instruction makes. */
export function push(site: Site, value: Term): Code {
  const bytes = bytesIn(site.instruction.fullWidth);
  return [
    reachStack(site, add(whole(Operand.Sp), -bytes), true),
    store(bytes, Area.Ram, value, get(Local.StackAddress)),
    moveSp(site, -bytes),
  ];
}

/** Reads the item of the stack that a register points to into a local, and leaves it there. */
export function peek(site: Site, local: Local, pointer: Operand = Operand.Sp): Code {
  return [
    reachStack(site, whole(pointer), false),
    set(local, load(bytesIn(site.instruction.fullWidth), Area.Ram, get(Local.StackAddress))),
  ];
}
