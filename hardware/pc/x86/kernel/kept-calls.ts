// Learns a call of the firmware from one real INT, and repeats it without the firmware. `answers.ts` says for how long.

import { isPlainCharacter, typeCharacter } from '../../vga/kernel/teletype';
import { countPoll, forgetAnswers, guardKeptCall, KeptCall, kept, NONE, noteWritten, writtenBytes } from './answers';
import { readFlags, writeFlags } from './flags';
import { formOf } from './forms';
import { noteOfInstruction } from './guards';
import { interrupt } from './interrupts';
import { noteInJournal, storeWord } from './journal';
import { mayMeetMarkInPoll } from './mark';
import { asksForPixel, servePixel } from './pixels';
import { AH, byteIn, wordIn, writeRegister } from './registers';
import { addressOf, baseOf } from './segments';
import { FRAME_BYTES, plainFrameAt, storeFrame } from './stack';
import { cpu, observation, start } from './state';
import { allowSteps, spendSteps, stepsLeft } from './steps';
import { system } from './system';
import {
  ANY,
  Area,
  CallKind,
  Flag,
  Guard,
  History,
  MOST_KEPT_BYTES,
  Observing,
  Opcode,
  Operand,
  Reach,
  Width,
} from './terms';

/** Below the caller's frame, a handler that asks by an INT of its own leaves AX and another frame. */
const INNER_BYTES: i32 = 2 + FRAME_BYTES;
const VIDEO_VECTOR = 0x10;
/** STI, and the service. */
const TO_A_SERVICE = 2;
const MOST_DECLINED = 255;

/** The last INT of the program's in this run, with the processor as it was once that had been charged. */
let calledVector: i32 = NONE;
let calledAh: i32 = 0;
let calledSp: i32 = 0;
let calledBudget: i32 = 0;
let calledExecuted: i32 = 0;

/** Keeping a call costs more than making it. So after each that was not repeated, more offers are declined. */
let toDecline: i32 = 0;
let nextToDecline: i32 = 0;

export function keptCall(): KeptCall {
  return kept;
}

/** For a call's last service. It must have come straight from the program's INT in so many instructions, so that nothing is hooked. */
export function mayKeepCall(vector: i32, instructions: i32): bool {
  if (vector !== calledVector || cpu.executed - calledExecuted !== instructions) return false;
  if (observation.modes & ~Observing.Counts || toDecline-- > 0) return false;
  toDecline = nextToDecline;
  nextToDecline = min(2 * nextToDecline + 1, MOST_DECLINED);
  const sp = wordIn(Operand.Sp);
  return (
    sp === calledSp - FRAME_BYTES &&
    sp >= INNER_BYTES &&
    baseOf(Operand.Ss) + sp < Reach.Conventional &&
    system.idtBase === 0
  );
}

/** For the same, once it has spent its time and filled in what only it knows. Only its IRET is left. */
export function keepCall(isNested: bool, untimedSteps: i32): void {
  kept.vector = calledVector;
  kept.ah = calledAh;
  kept.innerReturn = isNested ? load<i32>(addressOf(Operand.Ss, cpu.esp - INNER_BYTES), Area.Ram) : 0;
  kept.clocks = calledBudget - cpu.budget + formOf(Opcode.Iret, 0).clocks;
  kept.instructions = cpu.executed - calledExecuted + 1;
  kept.steps = kept.instructions + untimedSteps;
}

export function offerPixelCall(): void {
  if (!mayKeepCall(VIDEO_VECTOR, TO_A_SERVICE)) return;
  kept.kind = CallKind.Pixel;
  kept.setFlags = kept.clearedFlags = 0;
  keepCall(false, 0);
  guardKeptCall(4 * VIDEO_VECTOR, 4);
}

function blockAddress(): i32 {
  return baseOf(Operand.Ds) + wordIn(Operand.Dx);
}

function isKeptBlock(): bool {
  const address = blockAddress();
  const length = wordIn(Operand.Cx);
  if (wordIn(Operand.Bx) !== kept.bx || length !== kept.cx || address + length > Reach.Conventional) return false;
  // The call's own frame could change what it writes.
  const frame = addressOf(Operand.Ss, cpu.esp - FRAME_BYTES);
  if (writtenBytes + length > MOST_KEPT_BYTES || (address < frame + FRAME_BYTES && address + length > frame))
    return false;
  for (let at = 0; at < length && kept.columns > 0; at++)
    if (!isPlainCharacter(load<u8>(address + at, Area.Ram))) return false;
  return true;
}

function asksForKept(): bool {
  if (kept.kind === CallKind.Pixel) return asksForPixel();
  if (byteIn(AH) !== kept.ah) return false;
  if (kept.kind === CallKind.Poll) return kept.dl === ANY || byteIn(Operand.Dx) === kept.dl;
  if (kept.kind === CallKind.Block) return isKeptBlock();
  return writtenBytes < MOST_KEPT_BYTES && isPlainCharacter(byteIn(Operand.Dx));
}

/** A watch counts every change, so these are made one by one, as the handler makes them. It also sets and clears InDOS. */
function leaveInnerFrame(saved: i32, inner: i32, flags: i32): void {
  storeWord(saved, cpu.eax);
  storeFrame(inner, kept.innerReturn, flags | Flag.Interrupt);
  storeWord(inner + 4, flags | Flag.Interrupt | Flag.Zero);
  for (let changes = 0; changes < 2 && cpu.isWatched; changes++) noteInJournal(saved, load<u8>(saved));
}

/** Leaves the flags, and the memory below SP, as the call would. Says whether that memory is plain, as it must be. */
function leaveFrames(next: i32): bool {
  const sp = wordIn(Operand.Sp) - FRAME_BYTES;
  const outer = inline.always(plainFrameAt(sp));
  const isNested = kept.innerReturn !== 0;
  const saved = isNested ? plainFrameAt(sp - 2) : 0;
  const inner = isNested ? plainFrameAt(sp - INNER_BYTES) : 0;
  if ((outer | saved | inner) < 0) return false;
  const flags = inline.always(readFlags());
  const returned = (flags | kept.setFlags) & ~kept.clearedFlags;
  const returnAddress = (cpu.cs << 16) | next;
  inline.always(storeFrame(outer, returnAddress, flags));
  if (isNested) leaveInnerFrame(saved, inner, flags);
  inline.always(storeWord(outer + 4, returned));
  // Even if they are the same, since a watch compares their lazy form.
  inline.always(writeFlags(returned));
  return true;
}

/** A watch must see every step at which the processor could be back at its mark. */
function isHiddenFromWatch(): bool {
  if (!cpu.isWatched) return true;
  const top = addressOf(Operand.Ss, cpu.esp);
  return kept.kind === CallKind.Poll && !mayMeetMarkInPoll(top - FRAME_BYTES - INNER_BYTES, top);
}

function write(byte: i32): void {
  noteWritten(byte);
  cpu.hasSideEffect = 1;
  if (kept.columns === 0) return;
  const cursor = Area.Ram + kept.cursorAddress;
  store<u16>(cursor, typeCharacter(byte, load<u16>(cursor), kept.pageStart, kept.columns, kept.rows));
}

function answer(): void {
  if (kept.kind === CallKind.Poll) {
    countPoll(calledBudget - cpu.budget, cpu.executed - calledExecuted);
    calledBudget = cpu.budget;
    calledExecuted = cpu.executed;
    if (kept.al !== ANY) writeRegister(Operand.Ax, Width.Byte, kept.al);
  } else if (kept.kind === CallKind.Character) {
    write(byteIn(Operand.Dx));
    writeRegister(Operand.Ax, Width.Byte, byteIn(Operand.Dx));
  } else if (kept.kind === CallKind.Block) {
    for (let at = 0; at < kept.cx; at++) write(load<u8>(blockAddress() + at, Area.Ram));
    writeRegister(Operand.Ax, Width.Word, kept.cx);
  } else servePixel();
}

/** For an INT that has been charged. Carries it out if it is the kept call and nothing could come in the middle, and says so. */
export function repeatCall(vector: i32, next: i32): bool {
  if (vector !== kept.vector || cpu.budget <= kept.clocks || stepsLeft < kept.steps) return false;
  if (cpu.intr || cpu.control & Flag.Trap || !asksForKept() || !isHiddenFromWatch() || !leaveFrames(next)) return false;
  answer();
  cpu.budget -= kept.clocks;
  cpu.executed += kept.instructions;
  spendSteps(kept.steps);
  toDecline = nextToDecline = 0;
  return true;
}

/** The instruction INT. */
export function callInterrupt(vector: i32): void {
  if (kept.vector !== NONE) {
    if (repeatCall(vector, cpu.ip)) {
      noteOfInstruction(History.Kept);
      return;
    }
    forgetAnswers();
  }
  if ((load<u8>(addressOf(Operand.Cs, start.ip), Area.Guards) & Guard.ReadOnly) === 0) {
    calledVector = vector;
    calledAh = byteIn(AH);
    calledSp = wordIn(Operand.Sp);
    calledBudget = cpu.budget;
    calledExecuted = cpu.executed;
  }
  interrupt(vector);
}

/** The budget and the count start again with each run, and between runs anything may happen. */
export function endRun(): void {
  forgetAnswers();
  calledVector = NONE;
  allowSteps(i32.MAX_VALUE);
}
