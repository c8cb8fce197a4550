// The records that the kernel shares with its wrapper and the translator: the processor, and a decoded instruction.
import { Area } from './terms';

/** The registers come first, at the addresses that `Operand` gives them. */
@unmanaged
export class Cpu {
  ax!: i32;
  cx!: i32;
  dx!: i32;
  bx!: i32;
  sp!: i32;
  bp!: i32;
  si!: i32;
  di!: i32;
  es!: i32;
  cs!: i32;
  ss!: i32;
  ds!: i32;
  /** Always 0: the base or index of an effective address that has none. */
  zero!: i32;
  ip!: i32;
  /** See `Lazy`. */
  result!: i32;
  carries!: i32;
  /** The trap, interrupt and direction flags. */
  control!: i32;
  shadow!: Shadow;
  isHalted!: i32;
  /** The INTR pin. */
  intr!: i32;
  /** Clocks left to spend. The last instruction of a run may take it below zero. */
  budget!: i32;
  /** Instructions in this run. */
  executed!: i32;
  is80186!: i32;
  /** Whether anything has happened that is not in the registers or the journal. See `idle.ts`. */
  hasSideEffect!: i32;
  isWatched!: i32;
}

/** The interrupt shadow: what is held off for one instruction, after STI or a load of SS. */
export const enum Shadow {
  None,
  Interrupts,
  InterruptsAndTrap,
}

export const cpu: Cpu = changetype<Cpu>(Area.Cpu);

/** A decoded instruction. It does not depend on its own address. */
@unmanaged
export class Instruction {
  /** Its first eight bytes, and a mask of those that belong to it. With no mask, the record is empty. */
  bytes!: i32;
  moreBytes!: i32;
  mask!: i32;
  moreMask!: i32;
  op!: i32;
  opcode!: i32;
  /** A `Width`. */
  width!: i32;
  /** The next five are each an `Operand`. */
  target!: i32;
  source!: i32;
  segment!: i32;
  base!: i32;
  index!: i32;
  displacement!: i32;
  immediate!: i32;
  /** A far address's segment, ENTER's level, or the constant of a multiplication. */
  second!: i32;
  /** The REP prefix, or 0. */
  repeat!: i32;
  length!: i32;
  /** The part of its time that does not depend on data. */
  clocks!: i32;
}

/** The address of the instruction that is being carried out. */
export function startOf(instruction: Instruction): i32 {
  return (cpu.ip - instruction.length) & 0xffff;
}
