// The records that the kernel shares with its wrapper and the translator: the processor, its model, and a decoded
// instruction.
import { Area, InstructionSet } from './terms';

/** The registers come first, at the addresses that `Operand` gives them. Before the 386, their upper halves stay 0. */
@unmanaged
export class Cpu {
  eax!: i32;
  ecx!: i32;
  edx!: i32;
  ebx!: i32;
  esp!: i32;
  ebp!: i32;
  esi!: i32;
  edi!: i32;
  es!: i32;
  cs!: i32;
  ss!: i32;
  ds!: i32;
  fs!: i32;
  gs!: i32;
  /** Always 0: the base or index of an effective address that has none. */
  zero!: i32;
  ip!: i32;
  /** See `Lazy`. */
  result!: i32;
  carries!: i32;
  /** The flags that are not arithmetic. */
  control!: i32;
  shadow!: Shadow;
  isHalted!: i32;
  /** The INTR pin. */
  intr!: i32;
  /** The address lines that reach memory: 20, or 21 with A20 on. */
  addressMask!: i32;
  /** Clocks left to spend. The last instruction of a run may take it below zero. */
  budget!: i32;
  /** Instructions in this run. */
  executed!: i32;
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

/** How one processor differs from another. `../models.ts` has the values, and says what each means. */
@unmanaged
export class Model {
  instructionSet!: InstructionSet;
  stuckFlags!: i32;
  controlFlags!: i32;
  mostPlaces!: i32;
  repeatNegates!: i32;
  hasLeastQuotient!: i32;
  restartsDivision!: i32;
  pushesOldSp!: i32;
  adjustsLike8086!: i32;
  tracesIntoHandlers!: i32;
  checksLimits!: i32;
  hasAddressClocks!: i32;
  prefixClocks!: i32;
  takenClocks!: i32;
  placeClocks!: i32;
  placeByClClocks!: i32;
  levelClocks!: i32;
  entryClocks!: i32;
  repeatClocks!: i32;
  /** These seven are in the order of `Op`. */
  movsClocks!: i32;
  cmpsClocks!: i32;
  stosClocks!: i32;
  lodsClocks!: i32;
  scasClocks!: i32;
  insClocks!: i32;
  outsClocks!: i32;
}

export const model: Model = changetype<Model>(Area.Model);

/** Bits of `Observing`. They are no part of the state. */
@unmanaged
class Observation {
  modes!: i32;
}

export const observation: Observation = changetype<Observation>(Area.Observation);

/** A decoded instruction. */
@unmanaged
export class Instruction {
  /** The sixteen bytes at its address, and a bit for each that belongs to it. */
  bytes0!: i32;
  bytes4!: i32;
  bytes8!: i32;
  bytes12!: i32;
  ownBytes!: i32;
  /** The complement of its address, so that an empty record is of none. */
  tag!: i32;
  op!: i32;
  /** From 100h if it is after 0Fh. */
  opcode!: i32;
  /** The next three are each a `Width`: of its operands, of a full register or a stack item, and of its addresses. */
  width!: i32;
  fullWidth!: i32;
  addressWidth!: i32;
  /** The next six are each an `Operand`. */
  target!: i32;
  source!: i32;
  third!: i32;
  segment!: i32;
  base!: i32;
  index!: i32;
  /** The index is shifted left by this. */
  scale!: i32;
  displacement!: i32;
  immediate!: i32;
  /** A second immediate: a far address's segment, or ENTER's level. */
  second!: i32;
  /** The REP prefix, or 0. */
  repeat!: i32;
  length!: i32;
  /** The part of its time that does not depend on data. */
  clocks!: i32;
}

/** IP and ESP as they were when this instruction began, for a fault to go back to. They are no part of the state. */
@unmanaged
class Start {
  ip!: i32;
  esp!: i32;
}

export const start: Start = changetype<Start>(memory.data(offsetof<Start>(), 4));

export function beginInstruction(): void {
  start.ip = cpu.ip;
  start.esp = cpu.esp;
}
