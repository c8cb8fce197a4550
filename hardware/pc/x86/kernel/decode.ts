// Decodes bytes into an `Instruction`, and caches the result. A cached one is used only if memory still has its bytes,
// so self-modifying code needs no further care here.

import { addressOf, isVideo, LAST_ADDRESS, peek } from './memory';
import { From, formOf } from './opcodes';
import * as pins from './pins';
import { cpu, Instruction } from './state';
import { Area, Guard, History, Notice, Op, Operand, Width } from './terms';

const CACHED_INSTRUCTIONS = 0x4000;
const CACHED_BYTES = 8;
const SCRATCH: Instruction = changetype<Instruction>(memory.data(offsetof<Instruction>(), 8));
/** The chip has no limit, but a segment full of prefixes must not hold up the clock. */
const MOST_PREFIXES = 16;
const PREFIX_CLOCKS = 2;
const REPEAT_CLOCKS = 9;
const LOCK = 0xf0;
const LOCK_ALIAS = 0xf1;
const REPNE = 0xf2;
export const REPE = 0xf3;
const REGISTER_MODE = 3;
const DIRECT = 6;

/** By the r/m field of the ModR/M byte. */
// biome-ignore format: a column a form
const BASES: StaticArray<i32> = [Operand.Bx, Operand.Bx, Operand.Bp, Operand.Bp, Operand.Si, Operand.Di, Operand.Bp, Operand.Bx];
const ADDRESS_CLOCKS: StaticArray<i32> = [7, 8, 8, 7, 5, 5, 5, 5];
const DIRECT_CLOCKS = 6;
const DISPLACEMENT_CLOCKS = 4;

/** Where the instruction that is being decoded starts. */
let start: i32 = 0;

function nextByte(into: Instruction): i32 {
  return peek(addressOf(cpu.cs, start + into.length++));
}

function nextWord(into: Instruction): i32 {
  const low = nextByte(into);
  return low | (nextByte(into) << 8);
}

/** Returns the opcode after the prefixes, or -1 if there are too many. */
function takePrefixes(into: Instruction): i32 {
  while (into.length < MOST_PREFIXES) {
    const byte = nextByte(into);
    // A segment override is 001ss110 in binary.
    if ((byte & 0xe7) === 0x26) into.segment = Operand.Es + 4 * ((byte >> 3) & 3);
    else if (byte === REPNE || byte === REPE) into.repeat = byte;
    else if (byte !== LOCK && (byte !== LOCK_ALIAS || cpu.is80186)) return byte;
    into.clocks += PREFIX_CLOCKS;
  }
  return -1;
}

function takeAddress(into: Instruction, mode: i32, form: i32): void {
  if (mode === 0 && form === DIRECT) {
    into.displacement = nextWord(into);
    into.clocks += DIRECT_CLOCKS;
    return;
  }
  into.base = BASES[form];
  if (form < 4) into.index = form & 1 ? Operand.Di : Operand.Si;
  if (mode !== 0) into.displacement = mode === 1 ? i32(i8(nextByte(into))) : nextWord(into);
  into.clocks += ADDRESS_CLOCKS[form] + (mode === 0 ? 0 : DISPLACEMENT_CLOCKS);
}

function registerNumbered(number: i32, width: i32): i32 {
  return Operand.Ax + (width === Width.Word ? 4 * number : 4 * (number & 3) + (number >> 2));
}

function immediate(into: Instruction, value: i32): i32 {
  into.immediate = value;
  return i32(changetype<usize>(into) + offsetof<Instruction>('immediate'));
}

function takeOperand(into: Instruction, from: From, modRm: i32): i32 {
  switch (from) {
    case From.RegisterOrMemory:
      return modRm >> 6 === REGISTER_MODE ? registerNumbered(modRm & 7, into.width) : Operand.Memory;
    case From.Register:
      return registerNumbered((modRm >> 3) & 7, into.width);
    case From.Segment:
      return Operand.Es + 4 * ((modRm >> 3) & 3);
    case From.Accumulator:
      return Operand.Ax;
    case From.Cl:
      return Operand.Cx;
    case From.Dx:
      return Operand.Dx;
    case From.One:
      return immediate(into, 1);
    case From.OpcodeRegister:
      return registerNumbered(into.opcode & 7, into.width);
    case From.OpcodeSegment:
      return Operand.Es + 4 * (into.opcode >> 3);
    case From.Immediate:
      return immediate(into, into.width === Width.Word ? nextWord(into) : nextByte(into));
    case From.SignedByte:
      return immediate(into, i32(i8(nextByte(into))) & into.width);
    case From.UnsignedByte:
      return immediate(into, nextByte(into));
    case From.Offset:
      into.displacement = nextWord(into);
      return Operand.Memory;
    case From.FarAddress:
    case From.Frame: {
      const first = immediate(into, nextWord(into));
      into.second = from === From.Frame ? nextByte(into) : nextWord(into);
      return first;
    }
    default:
      return Operand.Zero;
  }
}

function takeOperands(into: Instruction): void {
  const first = formOf(into.opcode, 0);
  const hasModRm = i32(first.target) < From.Nowhere;
  const modRm = hasModRm ? nextByte(into) : REGISTER_MODE << 6;
  const form = formOf(into.opcode, (modRm >> 3) & 7);
  const hasAddress = modRm >> 6 !== REGISTER_MODE;
  into.op = form.op;
  into.width = form.width;
  if (hasAddress) takeAddress(into, modRm >> 6, modRm & 7);
  into.target = takeOperand(into, form.target, modRm);
  into.source = takeOperand(into, form.source, modRm);
  if (into.op === Op.ImulBy) into.second = into.opcode & 2 ? i32(i8(nextByte(into))) : i32(i16(nextWord(into)));
  if (into.repeat && into.op >= Op.Movs && into.op <= Op.Outs) into.clocks += REPEAT_CLOCKS - PREFIX_CLOCKS;
  else into.clocks += hasAddress ? form.memoryClocks : form.clocks;
}

function decode(into: Instruction, offset: i32): Instruction {
  memory.fill(changetype<usize>(into), 0, offsetof<Instruction>());
  start = offset;
  into.base = into.index = Operand.Zero;
  into.opcode = takePrefixes(into);
  if (into.opcode < 0) into.op = Op.Nop;
  else takeOperands(into);
  if (into.segment === 0) into.segment = into.base === Operand.Bp ? Operand.Ss : Operand.Ds;
  return into;
}

/** The instruction at this offset in CS. It is good until the next call. */
export function decodeAt(offset: i32): Instruction {
  return decode(SCRATCH, offset);
}

function decodeAndKeep(into: Instruction, address: i32): Instruction {
  decode(into, cpu.ip);
  store<u8>(address, load<u8>(address, Area.History) | History.Run, Area.History);
  if (into.length > CACHED_BYTES || isVideo(address + into.length - 1)) return into;
  store<u64>(changetype<usize>(into), load<u64>(address, Area.Ram), offsetof<Instruction>('bytes'));
  store<u64>(changetype<usize>(into), u64.MAX_VALUE >> (64 - 8 * into.length), offsetof<Instruction>('mask'));
  return into;
}

/** The instruction at CS:IP. */
export function fetch(): Instruction {
  const address = addressOf(cpu.cs, cpu.ip);
  const guards = load<u8>(address, Area.Guards);
  if (guards & Guard.Blank) pins.notice(Notice.Blank, cpu.ip);
  if (guards & Guard.Video || cpu.ip > 0xffff - CACHED_BYTES || address > LAST_ADDRESS - CACHED_BYTES)
    return decodeAt(cpu.ip);
  const cached = Area.Decoded + (address & (CACHED_INSTRUCTIONS - 1)) * offsetof<Instruction>();
  const mask = load<u64>(cached, offsetof<Instruction>('mask'));
  const difference = load<u64>(cached, offsetof<Instruction>('bytes')) ^ load<u64>(address, Area.Ram);
  if (mask !== 0 && (difference & mask) === 0) return changetype<Instruction>(cached);
  return decodeAndKeep(changetype<Instruction>(cached), address);
}
