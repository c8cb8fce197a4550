// The stack. In real mode its pointer is SP, whatever the width of an item, and the upper half of ESP is left alone.

import { storeWord } from './journal';
import { readMemory, readWrapping, writeMemory, writeWrapping } from './memory';
import { addToRegister, wordIn, writeRegister } from './registers';
import { addressOf, liesTogether } from './segments';
import { cpu, model } from './state';
import { Area, Operand, Width } from './terms';
import { bytesIn } from './widths';

export const FRAME_BYTES = 6;

export function moveSp(bytes: i32): void {
  inline.always(addToRegister(Operand.Sp, Width.Word, bytes));
}

export function push(value: i32, width: i32): void {
  inline.always(moveSp(-bytesIn(width)));
  writeMemory(Operand.Ss, wordIn(Operand.Sp), width, value);
}

export function pop(width: i32): i32 {
  const value = readMemory(Operand.Ss, wordIn(Operand.Sp), width);
  inline.always(moveSp(bytesIn(width)));
  return value;
}

/** For an interrupt's frame, and for the firmware. Neither this nor `popWord` faults. */
export function pushWord(value: i32): void {
  moveSp(-2);
  writeWrapping(Operand.Ss, cpu.esp, 2, value);
}

export function popWord(): i32 {
  moveSp(2);
  return readWrapping(Operand.Ss, cpu.esp - 2, 2);
}

/** Where an interrupt's three words are if they lie together in plain memory, and otherwise -1. */
export function plainFrameAt(sp: i32): i32 {
  const address = inline.always(addressOf(Operand.Ss, sp));
  if (!inline.always(liesTogether(sp, address, FRAME_BYTES))) return -1;
  return load<u32>(address, Area.Guards) | load<u16>(address, Area.Guards + 4) ? -1 : Area.Ram + address;
}

/** At a place that `plainFrameAt` has given. The return address is a far pointer. */
export function storeFrame(frame: i32, returnAddress: i32, flags: i32): void {
  if (cpu.isWatched) {
    storeWord(frame + 4, flags);
    storeWord(frame + 2, returnAddress >> 16);
    storeWord(frame, returnAddress);
  } else {
    store<i32>(frame, returnAddress);
    store<u16>(frame, flags, 4);
  }
}

export function pushAll(width: i32): void {
  const esp = cpu.esp;
  for (let register = Operand.Ax; register <= Operand.Di; register += 4)
    push(register === Operand.Sp ? esp : load<i32>(register), width);
}

export function popAll(width: i32): void {
  for (let register = Operand.Di; register >= Operand.Ax; register -= 4) {
    const value = pop(width);
    if (register !== Operand.Sp) writeRegister(register, width, value);
  }
}

export function enterFrame(bytes: i32, level: i32, width: i32): void {
  push(cpu.ebp, width);
  const frame = cpu.esp;
  for (let outer = 1; outer < level; outer++)
    push(readMemory(Operand.Ss, (cpu.ebp - outer * bytesIn(width)) & Width.Word, width), width);
  if (level > 0) push(frame, width);
  writeRegister(Operand.Bp, width, frame);
  moveSp(-bytes);
  cpu.budget -= model.levelClocks * level;
}

export function leaveFrame(width: i32): void {
  writeRegister(Operand.Sp, Width.Word, cpu.ebp);
  writeRegister(Operand.Bp, width, pop(width));
}
