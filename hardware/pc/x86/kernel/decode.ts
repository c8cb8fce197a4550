// Decodes bytes into an `Instruction`, and caches the result. A cached one is used only if memory still has its bytes,
// so self-modifying code needs no further care here.

import { isX87Form, x87Clocks } from '../../x87/kernel/exports';
import { takeAddress } from './addressing';
import { addressOfByte, startAt, take, takeByte, takeDisplacement, takeSignedByte } from './code';
import { Form, From, formOf, SECOND_MAP, Size } from './forms';
import { isVideo } from './memory';
import * as pins from './pins';
import { addressOf, isWithinLimit, liesTogether } from './segments';
import { mayBeService } from './services';
import { cpu, Instruction, model } from './state';
import { systemRegister } from './system';
import { Area, Guard, History, InstructionSet, Notice, Op, Operand, ServiceCall, Width } from './terms';

const CACHED_INSTRUCTIONS = 0x4000;
const CACHED_BYTES = 16;
const SCRATCH: Instruction = changetype<Instruction>(memory.data(offsetof<Instruction>(), 16));
/** The 8086 has no limit, but a segment full of prefixes must not hold up the clock. */
const MOST_PREFIXES = 16;
const LONGEST_ON_386 = 15;
const FS_OVERRIDE = 0x64;
const GS_OVERRIDE = 0x65;
const OPERAND_SIZE = 0x66;
const ADDRESS_SIZE = 0x67;
const LOCK = 0xf0;
const LOCK_ALIAS = 0xf1;
const REPNE = 0xf2;
export const REPE = 0xf3;
const REGISTER_MODE = 3;
const NO_MOD_RM = REGISTER_MODE << 6;

let isLocked: bool = false;

function is386(): bool {
  return model.instructionSet === InstructionSet.I386;
}

/** Says whether it is one. */
function takePrefix(into: Instruction, byte: i32): bool {
  // A segment override of the 8086's is 001ss110 in binary.
  if ((byte & 0xe7) === 0x26) into.segment = Operand.Es + 4 * ((byte >> 3) & 3);
  else if (byte === REPNE || byte === REPE) into.repeat = byte;
  else if (byte === LOCK) isLocked = true;
  else if (!is386()) return byte === LOCK_ALIAS && model.instructionSet === InstructionSet.I8086;
  else if (byte === FS_OVERRIDE) into.segment = Operand.Fs;
  else if (byte === GS_OVERRIDE) into.segment = Operand.Gs;
  else if (byte === OPERAND_SIZE) into.fullWidth = Width.Dword;
  else if (byte === ADDRESS_SIZE) into.addressWidth = Width.Dword;
  else return false;
  return true;
}

/** Returns the opcode after the prefixes, or -1 if there are too many. */
function takeOpcode(into: Instruction): i32 {
  while (into.length < MOST_PREFIXES) {
    const byte = takeByte(into);
    if (byte === ServiceCall.Opcode && !mayBeService(addressOfByte(into.length - 1)))
      return SECOND_MAP + takeByte(into);
    if (!takePrefix(into, byte)) return byte;
    into.clocks += model.prefixClocks;
  }
  return -1;
}

function registerNumbered(number: i32, width: i32): i32 {
  return Operand.Ax + (width === Width.Byte ? 4 * (number & 3) + (number >> 2) : 4 * number);
}

function immediate(into: Instruction, value: i32): i32 {
  into.immediate = value;
  return i32(changetype<usize>(into) + offsetof<Instruction>('immediate'));
}

function twoImmediates(into: Instruction, first: i32, second: i32): i32 {
  const operand = immediate(into, take(into, first));
  into.second = take(into, second);
  return operand;
}

// biome-ignore format: a line a kind
function takeOperand(into: Instruction, from: From, modRm: i32): i32 {
  const reg = (modRm >> 3) & 7;
  switch (from) {
    case From.RegisterOrMemory: case From.Memory:
      return modRm >> 6 === REGISTER_MODE ? registerNumbered(modRm & 7, into.width) : Operand.Memory;
    case From.Register: return registerNumbered(reg, into.width);
    case From.FullRegister: return registerNumbered(reg, into.fullWidth);
    case From.Segment: return Operand.Es + 4 * (is386() ? reg : reg & 3);
    case From.RegisterOnly: return registerNumbered(modRm & 7, into.width);
    case From.System: return systemRegister(into.opcode, reg);
    case From.Accumulator: return Operand.Ax;
    case From.Cl: return Operand.Cx;
    case From.Dx: return Operand.Dx;
    case From.One: return immediate(into, 1);
    case From.Three: return immediate(into, 3);
    case From.OpcodeRegister: return registerNumbered(into.opcode & 7, into.width);
    case From.OpcodeSegment: return Operand.Es + 4 * (into.opcode >> 3);
    case From.Es: return Operand.Es;
    case From.Ss: return Operand.Ss;
    case From.Ds: return Operand.Ds;
    case From.Fs: return Operand.Fs;
    case From.Gs: return Operand.Gs;
    case From.Immediate: return immediate(into, take(into, into.width));
    case From.SignedByte: return immediate(into, takeSignedByte(into) & into.width);
    case From.UnsignedByte: return immediate(into, takeByte(into));
    case From.UnsignedWord: return immediate(into, take(into, Width.Word));
    case From.FarAddress: return twoImmediates(into, into.width, Width.Word);
    case From.Frame: return twoImmediates(into, Width.Word, Width.Byte);
    case From.Offset: takeDisplacement(into, into.addressWidth); return Operand.Memory;
    default: return Operand.Zero;
  }
}

function widthOf(size: Size, fullWidth: i32, hasAddress: bool): i32 {
  if (size === Size.Byte) return Width.Byte;
  if (size === Size.Word || (size === Size.WordInMemory && hasAddress)) return Width.Word;
  return size === Size.Dword ? Width.Dword : fullWidth;
}

function clocksOf(it: Instruction, form: Form, hasAddress: bool): i32 {
  if (it.repeat && it.op >= Op.Movs && it.op <= Op.Outs) return model.repeatClocks - model.prefixClocks;
  if (it.op === Op.X87) return x87Clocks(it.immediate);
  const isShiftByConstant = it.op >= Op.Rol && it.op <= Op.Sar && i32(form.source) === From.UnsignedByte;
  const forPlaces = isShiftByConstant ? model.placeClocks * (it.immediate & model.mostPlaces) : 0;
  const forDwords: i32 = it.width === Width.Dword ? form.dwordClocks : 0;
  return i32(hasAddress ? form.memoryClocks : form.clocks) + forPlaces + forDwords;
}

/** Those that read, change and write back an operand in memory. */
function mayLock(it: Instruction): bool {
  const op = it.op;
  const changes = op < Op.Cmp || (op >= Op.Inc && op <= Op.Btc) || op === Op.Xchg;
  return changes && it.target === Operand.Memory;
}

/** The earlier models make something of all these. */
function isInvalidOn386(it: Instruction, form: Form, hasAddress: bool): bool {
  if (!hasAddress && (i32(form.target) === From.Memory || i32(form.source) === From.Memory)) return true;
  return (isLocked && !mayLock(it)) || (it.op === Op.X87 && !isX87Form(it.immediate));
}

function takeOperands(into: Instruction): void {
  const kind = i32(formOf(into.opcode, 0).target);
  const modRm = kind < From.Nowhere ? takeByte(into) : NO_MOD_RM;
  const form = formOf(into.opcode, (modRm >> 3) & 7);
  const hasAddress = modRm >> 6 !== REGISTER_MODE && kind < From.RegisterOnly;
  into.op = form.op;
  into.width = widthOf(form.size, into.fullWidth, hasAddress);
  if (hasAddress) takeAddress(into, modRm >> 6, modRm & 7);
  else takeDisplacement(into, 0);
  into.target = takeOperand(into, form.target, modRm);
  into.source = takeOperand(into, form.source, modRm);
  into.third = i32(form.third) === From.Nowhere ? Operand.Zero : takeOperand(into, form.third, modRm);
  if (into.op === Op.X87) into.immediate = ((into.opcode & 7) << 8) | modRm;
  if (is386() && isInvalidOn386(into, form, hasAddress)) into.op = Op.Invalid;
  into.clocks += clocksOf(into, form, hasAddress);
}

function decode(into: Instruction, offset: i32): Instruction {
  memory.fill(changetype<usize>(into), 0, offsetof<Instruction>());
  startAt(offset);
  isLocked = false;
  into.base = into.index = Operand.Zero;
  into.fullWidth = into.addressWidth = Width.Word;
  into.opcode = takeOpcode(into);
  if (into.opcode < 0) into.op = Op.Nop;
  else takeOperands(into);
  if (into.segment === 0) into.segment = into.base === Operand.Bp || into.base === Operand.Sp ? Operand.Ss : Operand.Ds;
  if (model.checksLimits && (into.length > LONGEST_ON_386 || !isWithinLimit(offset, into.length))) into.op = Op.TooLong;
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
  v128.store(changetype<usize>(into), v128.load(address, Area.Ram));
  into.ownBytes = (1 << into.length) - 1;
  into.tag = ~address;
  return into;
}

/** The instruction at CS:IP. */
export function fetch(): Instruction {
  const ip = cpu.ip;
  const address = inline.always(addressOf(Operand.Cs, ip));
  const guards = load<u8>(address, Area.Guards);
  if (guards & Guard.Blank) pins.notice(Notice.Blank, ip);
  if (guards & Guard.Video || !inline.always(liesTogether(ip, address, CACHED_BYTES))) return decodeAt(ip);
  const cached = changetype<Instruction>(
    Area.Decoded + (address & (CACHED_INSTRUCTIONS - 1)) * offsetof<Instruction>(),
  );
  const changed = i8x16.bitmask(i8x16.ne(v128.load(changetype<usize>(cached)), v128.load(address, Area.Ram)));
  if (cached.tag === ~address && (changed & cached.ownBytes) === 0) return cached;
  return decodeAndKeep(cached, address);
}
