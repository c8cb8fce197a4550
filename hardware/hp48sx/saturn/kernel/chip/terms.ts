// What the kernel, its wrapper and the translator all speak of. This file is both TypeScript and AssemblyScript.

/** By its offset in the processor's state. A wide one holds nibble 0 in its lowest four bits. */
// biome-ignore format: a row a kind
export const enum Register {
  D0 = 4, D1 = 8,
  A = 64, B = 72, C = 80, D = 88,
  R0 = 96, R1 = 104, R2 = 112, R3 = 120, R4 = 128,
  /** Not on the chip: with it, clearing, negating and testing for 0 are operations on two registers. */
  Zero = 136,
}

/** The nibbles that an instruction works on, by the code that it gives them. */
export const enum Field {
  P,
  WP,
  XS,
  X,
  S,
  M,
  B,
  W,
  A = 15,
  /** Nibble 0 alone. Each of the next fifteen codes has one nibble more. */
  FirstCounted,
}

/** How the quick core runs an instruction, where that is not simply its `Op`. */
// biome-ignore format: a row a kind
export const enum Routine {
  Undecoded, Plain, Translated,
  /** Short cuts for field A, which is most of what programs do. */
  AddA, SubtractA, IncrementA, DecrementA, CopyA, ExchangeA, LoadA, StoreA, IfEqualA, IfUnequalA, IfLessA, IfAtMostA,
}

/**
 * What an instruction does, whatever its encoding. One that HP names by a word has that name; for the others, `decode.ts`
 * gives the formulas. They are numbered after the routines, so that one byte can hold either.
 */
// biome-ignore format: a row a family
export const enum Op {
  Add = 15, Subtract, SubtractFrom, Increment, Decrement, AddConstant, SubtractConstant, Complement,
  Copy, Exchange, And, Or, ShiftLeft, ShiftRight, RotateLeft, RotateRight, LoadConstant,
  SetP, IncrementP, DecrementP, PToC, CToP, ExchangeP, AddPToC,
  SetHex, SetDec, SetStatusBit, ClearStatusBit, ClearHardwareStatus, Push, Pop,
  SetPointer, ExchangePointer, LoadPointer, AddToPointer, SubtractFromPointer, Load, Store,

  // Conditions, which have a destination.
  IfEqual, IfUnequal, IfLess, IfAtMost, IfBitClear, IfBitSet, IfStatusClear, IfStatusSet, IfHardwareStatusClear,
  IfPEqual, IfPUnequal, Goc, Gonc,

  // Those after which the next instruction is never the one that follows.
  Goto, Gosub, Rtn, Rtnsc, Rtncc, JumpToRegister, JumpThrough,

  // From here on they are too rare to be worth tuning, and only the plain core has them.
  Rtnsxm, Rti, ReadPc, ExchangePc, ClearBit, SetBit, Clrst, StatusToC, CToStatus, Cstex,
  Out, In, Inton, Intoff, Rsi, Shutdn, Config, Uncnfg, Reset, Identify, Sreq, BusCommand, Undefined,
}

export const enum Branch {
  /** The destination of a condition that returns. It is no address. */
  Return = 0x100000,
  /** What a condition adds to its cycles when it holds. */
  TakenCycles = 7,
}

/** Why a run has ended before its budget was spent. */
export const enum RunEnd {
  None,
  /** The instruction has told a device something, which may have moved the next interrupt. */
  Look,
  Undefined,
}

/** The memory controller's modules, in the order of its chain, and what answers where none of them does. */
export const enum Chip {
  Io,
  Ram,
  Ce1,
  Ce2,
  Nce3,
  Firmware,
  None,
}

/** What an address leads to. A card is RAM too. */
export const enum Storage {
  Firmware,
  Ram,
  Nothing,
}

/** The CRC register's, for a nibble at a time. */
export const CRC_POLYNOMIAL = 0x1081;
