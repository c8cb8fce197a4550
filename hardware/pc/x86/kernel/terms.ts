// The constants shared by the kernel, its wrapper and the translator. This file is both TypeScript and AssemblyScript.

/** What an instruction does, whatever its encoding. The first two rows are in the order of their opcodes. */
// biome-ignore format: a row a family
export enum Op {
  Add, Or, Adc, Sbb, And, Sub, Xor, Cmp,
  Rol, Ror, Rcl, Rcr, Shl, Shr, Setmo, Sar, // SETMO is the 8086's undocumented "set to minus one".
  Shld, Shrd,
  Test, Inc, Dec, Not, Neg,
  Bt, Bts, Btr, Btc, Bsf, Bsr, SetIf,
  Mul, Imul, ImulBy, Div, Idiv, Cbw, Cwd,
  Daa, Das, Aaa, Aas, Aam, Aad,
  Mov, Movzx, Movsx, Xchg, Lea, LoadFar, Xlat, In, Out,
  Push, Pop, Pusha, Popa, Enter, Leave,
  Movs, Cmps, Stos, Lods, Scas, Ins, Outs,
  JumpIf, Loop, Loope, Loopne, Jcxz,
  Jump, JumpTo, JumpFar, Call, CallTo, CallFar, Ret, RetFar,
  Int, Into, Iret, Bound, Hlt,
  Pushf, Popf, Sahf, Lahf, Salc, Cmc, Clc, Stc, Cli, Sti, Cld, Std,
  Sgdt, Sidt, Lgdt, Lidt, Smsw, Lmsw, Clts, MovSystem,
  Nop, Escape, X87, Wait, Service, Invalid, TooLong, // `Escape` is `X87` with no coprocessor to hear it.
}

export function isConditionalJump(op: Op): boolean {
  return op >= Op.JumpIf && op <= Op.Jcxz;
}

/** After these, the next instruction is reached only from elsewhere. */
export function isNeverFollowed(op: Op): boolean {
  return op === Op.Jump || op === Op.JumpTo || op === Op.JumpFar || op === Op.Ret || op === Op.RetFar || op === Op.Iret;
}

/** An indirect jump is among them, since a routine may return by one. */
export function mayCallOrReturn(op: Op): boolean {
  return (op >= Op.JumpTo && op <= Op.RetFar) || op === Op.Iret;
}

/** Each has the instructions of the one before it. */
export enum InstructionSet {
  I8086,
  I80186,
  I386,
}

// biome-ignore format: a row a generation
export enum Vector {
  DivideError, SingleStep, Breakpoint = 3, Overflow,
  OutOfBounds, InvalidOpcode,
  NoCoprocessor, TableTooShort, StackFault = 12, GeneralProtection,
}

/** Bits of CR0. */
export enum Cr0 {
  ProtectionEnable = 0x01,
  MonitorCoprocessor = 0x02,
  Emulation = 0x04,
  TaskSwitched = 0x08,
  ExtensionType = 0x10,
}

export enum Flag {
  Carry = 0x001,
  Parity = 0x004,
  Auxiliary = 0x010,
  Zero = 0x040,
  Sign = 0x080,
  Trap = 0x100,
  Interrupt = 0x200,
  Direction = 0x400,
  Overflow = 0x800,
}

/**
 * The arithmetic flags are worked out only when read, from two words that look the same whatever the operands' width.
 * `result` is 16 bits with the last result's sign and low byte, and is 0 only if that was. `carries` has a bit for each
 * place that a carry went into, which for a sum or a difference of words is simply a ^ b ^ result.
 */
export enum Lazy {
  /** In `carries`. Overflow is a carry into the sign or out of it, but not both. */
  IntoNibble = 0x10,
  IntoSign = 0x8000,
  OutOfSign = 0x10000,
  /** In `result`, for flags that were loaded and that no result could give. */
  ForcedSign = 0x20000,
  FlippedParity = 0x40000,
}

/** Where things are in the kernel's memory, around `VgaArea`. From `Ram` to `Entries`, each has an item for each of `Reach.Bytes`. */
export enum Area {
  Cpu = 0x8000,
  /** The 386's system registers, CR0 among them. `X87Area` follows. */
  System = 0x8100,
  Cr0 = 0x8110,
  Model = 0x8300,
  Observation = 0x83f0,
  /** `Window.Start` once a write has found the VGA as mode 13h leaves it, or else 0. The places of its four planes follow. */
  Chained = 0x83d0,
  ChainedPlaces = 0x83e0,
  Forms = 0x110000,
  Heat = 0x120000,
  Decoded = 0x140000,
  Ram = 0x2c0000,
  /** Bits of `Guard`. */
  Guards = 0x3d0000,
  /** Bits of `History`. */
  History = 0x4e0000,
  /** 32 bits each: `region << 16 | block` of the translation that can be entered at this address, or 0. */
  Entries = 0x5f0000,
  /** 64 bits for each of `Reach.Conventional`, and touched only for coverage: how often it has run, and has jumped. */
  Runs = 0xa30000,
  Taken = 0xf30000,
  /** The same for translated code, by its ways out of blocks. */
  Tallies = 0x1430000,
  End = 0x14b0000,
}

/** How far real mode reaches. */
export enum Reach {
  /** The last offset of every segment. */
  Limit = 0xffff,
  /** The memory that programs are loaded into. */
  Conventional = 0xa0000,
  Megabyte = 0x100000,
  /** With A20 on, the last segments go on into the high memory area. */
  Bytes = 0x110000,
}

/** The addresses at which a VGA can answer. */
export enum Window {
  Start = 0xa0000,
  End = 0xc0000,
}

/** Why a store to a byte needs the slow path. The fast paths test all the bits at once. */
export enum Guard {
  /** It is part of a translated instruction. */
  Translated = 1,
  ReadOnly = 2,
  /** Nothing has been loaded or written there, so to execute it is a crash. */
  Blank = 4,
  /** It is in the `Window`, with a VGA behind it. Reads go there too. */
  Video = 8,
  /** It appears at another address too, so the bus must hear when it changes. */
  Mirrored = 16,
  /** An observer hears of each store to it. */
  Watched = 32,
  /** The call that the kernel keeps depends on it. See `answers.ts`. */
  Kept = 64,
}

/** What an observer has asked for. See `../observer.ts`. */
export enum Observing {
  Steps = 1,
  Stores = 2,
  Calls = 4,
  Counts = 8,
}

/** Events that the processor reports to its bus, so that a run can be stopped where it went wrong. */
export enum Notice {
  /** It is about to fetch an instruction from a blank byte. */
  Blank,
  /** It has met an instruction for a coprocessor, and has none. */
  Escape,
  /** BOUND is about to raise its exception. */
  OutOfBounds,
  /** It is about to raise exception 7, 12 or 13. */
  NoCoprocessor,
  StackFault,
  GeneralProtection,
  /** It cannot enter an interrupt, for want of a vector or of room on the stack. */
  Shutdown,
  /** The program has asked for protected mode. */
  ProtectedMode,
}

/** The history of a byte of code, from which the translator chooses what to translate. */
export enum History {
  /** An instruction has started here. */
  Run = 1,
  /** The program has changed this byte of its code, and may do so again. */
  Patched = 2,
  /** The instruction that starts here has reached the VGA's memory or its ports. */
  Video = 4,
  /** An observer hears of each instruction that starts here. */
  Traced = 8,
  /** The instruction that starts here has had an answer that the kernel kept. */
  Kept = 16,
}

/** An operand is `Memory`, or else the address of its value: a register's, or an immediate's in its instruction. */
// biome-ignore format: a row a kind
export enum Operand {
  Memory = 0,
  Ax = 0x8000, Cx = 0x8004, Dx = 0x8008, Bx = 0x800c, Sp = 0x8010, Bp = 0x8014, Si = 0x8018, Di = 0x801c,
  Es = 0x8020, Cs = 0x8024, Ss = 0x8028, Ds = 0x802c, Fs = 0x8030, Gs = 0x8034,
  Zero = 0x8038,
}

/** Those that the kernel looks for without decoding. */
export enum Opcode {
  Iret = 0xcf,
  Sti = 0xfb,
}

/** How the firmware's 8086 code calls a service, and the least time that one takes. */
export enum ServiceCall {
  Opcode = 0x0f,
  /** The opcode's own, on every model. */
  OpcodeClocks = 8,
  Clocks = 60,
}

/** The calls of the firmware that the kernel can repeat by itself. */
export enum CallKind {
  /** It asks for a key, and there is none. */
  Poll,
  /** It writes the character in DL, and leaves it in AL. */
  Character,
  /** It writes CX bytes from DS:DX, and leaves their count in AX. */
  Block,
  /** The video BIOS writes or reads one. */
  Pixel,
}

/** How much may be written by repeated calls before the firmware hears of it. */
export const MOST_KEPT_BYTES = 4096;
/** In a kept call's field, that a register does not matter. */
export const ANY = -1;

/** Added to a byte from a port, it says that another read would give the same and change nothing. */
export const STEADY_BYTE = 0x100;

/** Each is the mask of its bits. */
export enum Width {
  Byte = 0xff,
  Word = 0xffff,
  Dword = -1,
}
