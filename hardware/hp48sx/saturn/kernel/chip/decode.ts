// The opcode map and the cycles, for the plain core, the quick core and the translator alike. Each function is named for the
// nibbles that lead to it, `k` is the nibble after those, and the comments give HP's mnemonics.

import { counted, lowNibbles, widthOf } from './fields';
import { ADDRESS_MASK, Instruction } from './state';
import { peekNumber, peekRun, RUN_NIBBLES } from './storage';
import { Branch, Field, Op, Register } from './terms';

const it: Instruction = changetype<Instruction>(memory.data(offsetof<Instruction>()));
const REGISTER_BYTES: u32 = 8;
const NIBBLES_A_WORD: u32 = 8;

/** Where the instruction that is being decoded starts, and its first nibbles, which are all that most have. */
let start: u32 = 0;
let opening: u64 = 0;

function nibbles(count: u32): u32 {
  const at = it.length;
  it.length += count;
  if (it.length > RUN_NIBBLES) return peekNumber(start + at, count);
  return u32((opening >> u64(4 * at)) & lowNibbles(count));
}

function nibble(): u32 {
  return nibbles(1);
}

function signedNibbles(count: u32): i32 {
  const spareBits = 32 - 4 * count;
  return i32(nibbles(count) << spareBits) >> spareBits;
}

/** Field by field, since `memory.fill` is a call to the host. */
function clear(): void {
  it.op = Op.Undefined;
  it.target = Register.Zero;
  it.source = Register.Zero;
  it.field = 0;
  it.constant = 0;
  it.moreConstant = 0;
  it.destination = 0;
  it.length = 0;
  it.cycles = 0;
}

// Operands.

/** Two bits choose a pair of registers, `r` and `s`: A and B, B and C, C and A, or D and C. */
function firstOfPair(k: u32): Register {
  return Register.A + (k & 3) * REGISTER_BYTES;
}

function secondOfPair(k: u32): Register {
  if (k & 1) return Register.C;
  return k & 2 ? Register.A : Register.B;
}

/** Quirk: the three codes past R4 stand for R1 to R3. */
function scratchRegister(code: u32): Register {
  return Register.R0 + (code > 4 ? code & 3 : code) * REGISTER_BYTES;
}

function aOrC(isC: u32): Register {
  return isC ? Register.C : Register.A;
}

// The shapes of instruction.

function bare(op: Op, cycles: u32): void {
  it.op = op;
  it.cycles = cycles;
}

function withConstant(op: Op, constant: u32, cycles: u32): void {
  bare(op, cycles);
  it.constant = constant;
}

function onRegister(op: Op, target: Register, constant: u32, cycles: u32): void {
  withConstant(op, constant, cycles);
  it.target = target;
}

/** It takes a cycle for each nibble of the field, on top of these. */
function onField(op: Op, target: Register, source: Register, field: Field, cycles: u32): void {
  if (field > Field.W && field < Field.A) return;
  onRegister(op, target, 0, cycles + widthOf(field, 0));
  it.source = source;
  it.field = field;
}

function byConstant(op: Op, target: Register, constant: u32, field: Field, cycles: u32): void {
  onField(op, target, Register.Zero, field, cycles);
  it.constant = constant;
}

/** LC, LA, and D0= and D1= with a value. */
function loadValue(op: Op, target: Register, count: u32, cycles: u32): void {
  byConstant(op, target, nibbles(min(count, NIBBLES_A_WORD)), counted(count), cycles);
  if (count > NIBBLES_A_WORD) it.moreConstant = nibbles(count - NIBBLES_A_WORD);
}

function jumpTo(op: Op, address: u32, cycles: u32): void {
  bare(op, cycles);
  it.destination = address & ADDRESS_MASK;
}

/** A jump counts from the first nibble of its offset. */
function jumpBy(count: u32, cycles: u32): void {
  const from = start + it.length;
  jumpTo(Op.Goto, from + signedNibbles(count), cycles);
}

/** A call counts from the next instruction. */
function callBy(count: u32, cycles: u32): void {
  const offset = signedNibbles(count);
  jumpTo(Op.Gosub, start + it.length + offset, cycles);
}

/** The two nibbles that end a condition: GOYES by an offset from their own address, or 00 for RTNYES. */
function takeBranch(): void {
  const from = start + it.length;
  const offset = signedNibbles(2);
  it.destination = offset === 0 ? u32(Branch.Return) : (from + offset) & ADDRESS_MASK;
}

// The families that several opcodes lead to.

/** The four rows `Ck` to `Fk`, which `Afk` and `Bfk` repeat for the other fields. */
// biome-ignore format: a line a form
function arithmetic(row: u32, field: Field, k: u32): void {
  const r = firstOfPair(k);
  const s = secondOfPair(k);
  const zero = Register.Zero;
  const cycles = field === Field.A ? 2 : 3;
  switch ((row << 4) | (k & 0xc)) {
    case 0xc0: onField(Op.Add, r, s, field, cycles); break; // r=r+s
    case 0xc4: onField(Op.Add, r, r, field, cycles); break; // r=r+r
    case 0xc8: onField(Op.Add, s, r, field, cycles); break; // s=s+r
    case 0xcc: onField(Op.Decrement, r, zero, field, cycles); break; // r=r-1
    case 0xd0: onField(Op.Copy, r, zero, field, cycles); break; // r=0
    case 0xd4: onField(Op.Copy, r, s, field, cycles); break; // r=s
    case 0xd8: onField(Op.Copy, s, r, field, cycles); break; // s=r
    case 0xdc: onField(Op.Exchange, r, s, field, cycles); break; // rsEX
    case 0xe0: onField(Op.Subtract, r, s, field, cycles); break; // r=r-s
    case 0xe4: onField(Op.Increment, r, zero, field, cycles); break; // r=r+1
    case 0xe8: onField(Op.Subtract, s, r, field, cycles); break; // s=s-r
    case 0xec: onField(Op.SubtractFrom, r, s, field, cycles); break; // r=s-r
    case 0xf0: onField(Op.ShiftLeft, r, zero, field, cycles + 1); break; // rSL
    case 0xf4: byConstant(Op.ShiftRight, r, 4, field, cycles + 1); break; // rSR
    case 0xf8: onField(Op.SubtractFrom, r, zero, field, cycles); break; // r=-r
    case 0xfc: onField(Op.Complement, r, zero, field, cycles); break; // r=-r-1
  }
}

/** The two rows `8Ak` and `8Bk`, which `9fk` repeats for the other fields. */
// biome-ignore format: a line a form
function comparison(row: u32, field: Field, k: u32): void {
  const r = firstOfPair(k);
  const s = secondOfPair(k);
  switch ((row << 4) | (k & 0xc)) {
    case 0xa0: onField(Op.IfEqual, r, s, field, 6); break; // ?r=s
    case 0xa4: onField(Op.IfUnequal, r, s, field, 6); break; // ?r#s
    case 0xa8: onField(Op.IfEqual, r, Register.Zero, field, 6); break; // ?r=0
    case 0xac: onField(Op.IfUnequal, r, Register.Zero, field, 6); break; // ?r#0
    case 0xb0: onField(Op.IfLess, s, r, field, 6); break; // ?r>s
    case 0xb4: onField(Op.IfLess, r, s, field, 6); break; // ?r<s
    case 0xb8: onField(Op.IfAtMost, s, r, field, 6); break; // ?r>=s
    case 0xbc: onField(Op.IfAtMost, r, s, field, 6); break; // ?r<=s
  }
}

/** `1dk` and `81Afdk`, where `d` is the direction. */
// biome-ignore format: a line a form
function moveScratch(direction: u32, field: Field, k: u32, cycles: u32): void {
  const r = aOrC(k & 8);
  const scratch = scratchRegister(k & 7);
  switch (direction) {
    case 0: onField(Op.Copy, scratch, r, field, cycles); break; // Rn=r
    case 1: onField(Op.Copy, r, scratch, field, cycles); break; // r=Rn
    case 2: onField(Op.Exchange, r, scratch, field, cycles); break; // rRnEX
  }
}

/** In `13k`, `14k` and `15k`, bit 0 chooses the pointer, bit 1 the direction and bit 2 the register. */
function pointerOf(k: u32): Register {
  return k & 1 ? Register.D1 : Register.D0;
}

// biome-ignore format: a line a form
function moveData(k: u32, field: Field, cycles: u32): void {
  if (k & 2) onField(Op.Load, aOrC(k & 4), pointerOf(k), field, cycles + 1); // r=DATn
  else onField(Op.Store, pointerOf(k), aOrC(k & 4), field, cycles); // DATn=r
}

// The map.

// biome-ignore format: a line a form
function after0E(field: Field, k: u32): void {
  const op = k & 8 ? Op.Or : Op.And;
  if (k & 4) onField(op, secondOfPair(k), firstOfPair(k), field, 4); // s=s&r, s=s!r
  else onField(op, firstOfPair(k), secondOfPair(k), field, 4); // r=r&s, r=r!s
}

// biome-ignore format: a line a form
function after0(k: u32): void {
  switch (k) {
    case 0x0: bare(Op.Rtnsxm, 9); break;
    case 0x1: bare(Op.Rtn, 9); break;
    case 0x2: bare(Op.Rtnsc, 9); break;
    case 0x3: bare(Op.Rtncc, 9); break;
    case 0x4: bare(Op.SetHex, 3); break;
    case 0x5: bare(Op.SetDec, 3); break;
    case 0x6: bare(Op.Push, 8); break; // RSTK=C
    case 0x7: bare(Op.Pop, 8); break; // C=RSTK
    case 0x8: bare(Op.Clrst, 5); break;
    case 0x9: bare(Op.StatusToC, 5); break; // C=ST
    case 0xa: bare(Op.CToStatus, 5); break; // ST=C
    case 0xb: bare(Op.Cstex, 5); break;
    case 0xc: bare(Op.IncrementP, 3); break; // P=P+1
    case 0xd: bare(Op.DecrementP, 3); break; // P=P-1
    case 0xe: after0E(nibble(), nibble()); break;
    case 0xf: bare(Op.Rti, 9); break;
  }
}

/** Dn=r and rDnEX; with bit 3, their short forms, on four nibbles. */
function after13(k: u32): void {
  onField(k & 2 ? Op.ExchangePointer : Op.SetPointer, pointerOf(k), aOrC(k & 4), k & 8 ? counted(4) : Field.A, 3);
}

function after14(k: u32): void {
  moveData(k, k & 8 ? Field.B : Field.A, 12);
}

/** With bit 3, the next nibble is a count less one, and otherwise a field. */
function after15(k: u32, next: u32): void {
  if (k & 8) moveData(k, counted(next + 1), 16);
  else if (next <= u32(Field.W)) moveData(k, next, 16);
}

// biome-ignore format: a line a form
function after1(k: u32): void {
  switch (k) {
    case 0x0: case 0x1: case 0x2: moveScratch(k, Field.W, nibble(), 3); break;
    case 0x3: after13(nibble()); break;
    case 0x4: after14(nibble()); break;
    case 0x5: after15(nibble(), nibble()); break;
    case 0x6: onRegister(Op.AddToPointer, Register.D0, nibble() + 1, 7); break; // D0=D0+n
    case 0x7: onRegister(Op.AddToPointer, Register.D1, nibble() + 1, 7); break; // D1=D1+n
    case 0x8: onRegister(Op.SubtractFromPointer, Register.D0, nibble() + 1, 7); break; // D0=D0-n
    case 0x9: loadValue(Op.LoadPointer, Register.D0, 2, 2); break; // D0=(2)
    case 0xa: loadValue(Op.LoadPointer, Register.D0, 4, 2); break; // D0=(4)
    case 0xb: loadValue(Op.LoadPointer, Register.D0, 5, 2); break; // D0=(5)
    case 0xc: onRegister(Op.SubtractFromPointer, Register.D1, nibble() + 1, 7); break; // D1=D1-n
    case 0xd: loadValue(Op.LoadPointer, Register.D1, 2, 2); break; // D1=(2)
    case 0xe: loadValue(Op.LoadPointer, Register.D1, 4, 2); break; // D1=(4)
    case 0xf: loadValue(Op.LoadPointer, Register.D1, 5, 2); break; // D1=(5)
  }
}

// biome-ignore format: a line a form
function after808(k: u32): void {
  const r = aOrC(k & 8);
  switch (k) {
    case 0x0: bare(Op.Inton, 5); break;
    case 0x1: if (nibble() === 0) bare(Op.Rsi, 6); break;
    case 0x2: loadValue(Op.LoadConstant, Register.A, nibble() + 1, 5); break; // LA(n)
    case 0x3: case 0xd: bare(Op.BusCommand, 7); break; // BUSCB, BUSCD
    case 0x4: case 0x8: onRegister(Op.ClearBit, r, nibble(), 6); break; // rBIT=0 n
    case 0x5: case 0x9: onRegister(Op.SetBit, r, nibble(), 6); break; // rBIT=1 n
    case 0x6: case 0xa: onRegister(Op.IfBitClear, r, nibble(), 9); break; // ?rBIT=0 n
    case 0x7: case 0xb: onRegister(Op.IfBitSet, r, nibble(), 9); break; // ?rBIT=1 n
    case 0xc: onRegister(Op.JumpThrough, Register.A, 0, 23); break; // PC=(A)
    case 0xe: onRegister(Op.JumpThrough, Register.C, 0, 23); break; // PC=(C)
    case 0xf: bare(Op.Intoff, 5); break;
  }
}

// biome-ignore format: a line a form
function after80(k: u32): void {
  switch (k) {
    case 0x0: onField(Op.Out, Register.C, Register.Zero, counted(1), 3); break; // OUT=CS
    case 0x1: onField(Op.Out, Register.C, Register.Zero, Field.X, 3); break; // OUT=C
    case 0x2: onField(Op.In, Register.A, Register.Zero, counted(4), 3); break; // A=IN
    case 0x3: onField(Op.In, Register.C, Register.Zero, counted(4), 3); break; // C=IN
    case 0x4: bare(Op.Uncnfg, 12); break;
    case 0x5: bare(Op.Config, 11); break;
    case 0x6: bare(Op.Identify, 11); break; // C=ID
    case 0x7: bare(Op.Shutdn, 6); break;
    case 0x8: after808(nibble()); break;
    case 0x9: bare(Op.AddPToC, 8); break; // C+P+1
    case 0xa: bare(Op.Reset, 6); break;
    case 0xb: bare(Op.BusCommand, 6); break; // BUSCC
    case 0xc: withConstant(Op.PToC, nibble(), 6); break; // C=P n
    case 0xd: withConstant(Op.CToP, nibble(), 6); break; // P=C n
    case 0xe: bare(Op.Sreq, 7); break;
    case 0xf: withConstant(Op.ExchangeP, nibble(), 6); break; // CPEX n
  }
}

/** r=r+CON and r=r-CON. */
function after818(field: Field, k: u32): void {
  if (k & 4) return;
  byConstant(k & 8 ? Op.SubtractConstant : Op.AddConstant, firstOfPair(k), nibble() + 1, field, 5);
}

/** rSRB.F. */
function after819(field: Field, k: u32): void {
  if (k < 4) byConstant(Op.ShiftRight, firstOfPair(k), 1, field, 6);
}

function after81A(field: Field, direction: u32): void {
  moveScratch(direction, field, nibble(), 6);
}

// biome-ignore format: a line a form
function after81B(k: u32): void {
  const r = aOrC(k & 1);
  switch (k) {
    case 0x2: case 0x3: onRegister(Op.JumpToRegister, r, 0, 16); break; // PC=r
    case 0x4: case 0x5: onRegister(Op.ReadPc, r, 0, 9); break; // r=PC
    case 0x6: case 0x7: onRegister(Op.ExchangePc, r, 0, 16); break; // rPCEX
  }
}

// biome-ignore format: a line a form
function after81(k: u32): void {
  const r = firstOfPair(k);
  switch (k) {
    case 0x0: case 0x1: case 0x2: case 0x3: onField(Op.RotateLeft, r, Register.Zero, Field.W, 5); break; // rSLC
    case 0x4: case 0x5: case 0x6: case 0x7: onField(Op.RotateRight, r, Register.Zero, Field.W, 5); break; // rSRC
    case 0x8: after818(nibble(), nibble()); break;
    case 0x9: after819(nibble(), nibble()); break;
    case 0xa: after81A(nibble(), nibble()); break;
    case 0xb: after81B(nibble()); break;
    case 0xc: case 0xd: case 0xe: case 0xf: byConstant(Op.ShiftRight, r, 1, Field.W, 4); break; // rSRB
  }
}

// biome-ignore format: a line a form
function after8(k: u32): void {
  switch (k) {
    case 0x0: after80(nibble()); break;
    case 0x1: after81(nibble()); break;
    case 0x2: withConstant(Op.ClearHardwareStatus, nibble(), 3); break; // HST=0 mask
    case 0x3: withConstant(Op.IfHardwareStatusClear, nibble(), 6); break; // ?HST=0 mask
    case 0x4: withConstant(Op.ClearStatusBit, nibble(), 4); break; // ST=0 n
    case 0x5: withConstant(Op.SetStatusBit, nibble(), 4); break; // ST=1 n
    case 0x6: withConstant(Op.IfStatusClear, nibble(), 7); break; // ?ST=0 n
    case 0x7: withConstant(Op.IfStatusSet, nibble(), 7); break; // ?ST=1 n
    case 0x8: withConstant(Op.IfPUnequal, nibble(), 6); break; // ?P# n
    case 0x9: withConstant(Op.IfPEqual, nibble(), 6); break; // ?P= n
    case 0xa: case 0xb: comparison(k, Field.A, nibble()); break;
    case 0xc: jumpBy(4, 14); break; // GOLONG
    case 0xd: jumpTo(Op.Goto, nibbles(5), 14); break; // GOVLNG
    case 0xe: callBy(4, 14); break; // GOSUBL
    case 0xf: jumpTo(Op.Gosub, nibbles(5), 15); break; // GOSBVL
  }
}

/** After `9`, `A` and `B`, a nibble gives the field, and by its top bit one of two rows. */
// biome-ignore format: a line a form
function afterFieldCode(first: u32, code: u32): void {
  const field: Field = code & 7;
  const row = code >> 3;
  switch (first) {
    case 0x9: comparison(0xa + row, field, nibble()); break;
    case 0xa: arithmetic(0xc + row, field, nibble()); break;
    case 0xb: arithmetic(0xe + row, field, nibble()); break;
  }
}

/** The instruction at this address. It is good until the next call. */
// biome-ignore format: a line a form
export function decodeAt(address: u32): Instruction {
  clear();
  start = address;
  opening = peekRun(address);
  const k = nibble();
  switch (k) {
    case 0x0: after0(nibble()); break;
    case 0x1: after1(nibble()); break;
    case 0x2: withConstant(Op.SetP, nibble(), 2); break; // P= n
    case 0x3: loadValue(Op.LoadConstant, Register.C, nibble() + 1, 2); break; // LC(n)
    case 0x4: bare(Op.Goc, 3); break;
    case 0x5: bare(Op.Gonc, 3); break;
    case 0x6: jumpBy(3, 11); break; // GOTO
    case 0x7: callBy(3, 12); break; // GOSUB
    case 0x8: after8(nibble()); break;
    case 0x9: case 0xa: case 0xb: afterFieldCode(k, nibble()); break;
    default: arithmetic(k, Field.A, nibble());
  }
  if (it.op >= Op.IfEqual && it.op <= Op.Gonc) takeBranch();
  return it;
}
