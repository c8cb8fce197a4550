// Learns a poll for a key from one real call, and repeats it without the firmware. `answers.ts` says for how long.

import { countRepeat, forgetAnswers, KeyPoll, keyPoll, NONE } from './answers';
import { readFlags, writeFlags } from './flags';
import { formOf } from './forms';
import { noteOfInstruction } from './guards';
import { interrupt } from './interrupts';
import { AH, byteIn, wordIn, writeRegister } from './registers';
import { addressOf } from './segments';
import { FRAME_BYTES, plainFrameAt } from './stack';
import { cpu, observation, start } from './state';
import { Area, Flag, Guard, History, Observing, Opcode, Operand, Width } from './terms';

/** Below the caller's frame, a handler that asks by an INT of its own leaves AX and another frame. */
const INNER_BYTES: i32 = 2 + FRAME_BYTES;
const MOST_DECLINED = 255;

/** The last INT of the program's in this run, with the processor as it was once that had been charged. */
let calledVector: i32 = NONE;
let calledSp: i32 = 0;
let calledBudget: i32 = 0;
let calledExecuted: i32 = 0;

/** Keeping an answer costs more than a call. So after each that was not used, more offers are declined. */
let toDecline: i32 = 0;
let nextToDecline: i32 = 0;

export function keptKeyPoll(): KeyPoll {
  return keyPoll;
}

function mayTakeShortcuts(): bool {
  return !cpu.isWatched && (observation.modes & ~Observing.Counts) === 0;
}

/**
 * From the last service of a poll, before its IRET. It is taken only if it has come straight from the program's INT, in so many
 * instructions, since then nothing is hooked on the way. If so, the caller fills in the rest of `keptKeyPoll`.
 */
export function offerKeyPoll(vector: i32, instructions: i32, isNested: bool): bool {
  const sp = wordIn(Operand.Sp);
  const isDirect = vector === calledVector && sp === calledSp - FRAME_BYTES;
  if (!isDirect || cpu.executed - calledExecuted !== instructions || !mayTakeShortcuts() || toDecline-- > 0)
    return false;
  toDecline = nextToDecline;
  nextToDecline = min(2 * nextToDecline + 1, MOST_DECLINED);
  const inner = plainFrameAt(sp - INNER_BYTES);
  if (isNested && inner < 0) return false;
  keyPoll.vector = vector;
  keyPoll.ah = byteIn(AH);
  keyPoll.innerReturn = isNested ? load<i32>(inner) : 0;
  keyPoll.clocks = calledBudget - cpu.budget + formOf(Opcode.Iret, 0).clocks;
  keyPoll.instructions = instructions + 1;
  return true;
}

function storeFrame(frame: i32, returnAddress: i32, flags: i32): void {
  store<i32>(frame, returnAddress);
  store<u16>(frame, flags, 4);
}

/** Leaves below SP what the call would. Says whether that is plain memory, as it must be. */
function leaveFrames(next: i32, flags: i32): bool {
  const sp = wordIn(Operand.Sp) - FRAME_BYTES;
  const outer = inline.always(plainFrameAt(sp));
  if (outer < 0) return false;
  if (keyPoll.innerReturn !== 0) {
    const saved = inline.always(plainFrameAt(sp - 2));
    const inner = inline.always(plainFrameAt(sp - INNER_BYTES));
    if (saved < 0 || inner < 0) return false;
    store<u16>(saved, cpu.eax);
    storeFrame(inner, keyPoll.innerReturn, flags | Flag.Interrupt | Flag.Zero);
  }
  storeFrame(outer, (cpu.cs << 16) | next, flags | keyPoll.flags);
  return true;
}

/** For an INT that has been charged. Carries it out if it is the kept poll and nothing could come in the middle, and says so. */
export function repeatKeyPoll(vector: i32, next: i32): bool {
  if (vector !== keyPoll.vector || byteIn(AH) !== keyPoll.ah) return false;
  if (keyPoll.dl !== NONE && byteIn(Operand.Dx) !== keyPoll.dl) return false;
  if (cpu.budget <= keyPoll.clocks || cpu.intr || cpu.control & Flag.Trap) return false;
  const flags = inline.always(readFlags());
  if (!leaveFrames(next, flags)) return false;
  writeFlags(flags | keyPoll.flags);
  if (keyPoll.al !== NONE) writeRegister(Operand.Ax, Width.Byte, keyPoll.al);
  countRepeat(calledBudget - cpu.budget, cpu.executed - calledExecuted);
  calledBudget = cpu.budget;
  calledExecuted = cpu.executed;
  cpu.budget -= keyPoll.clocks;
  cpu.executed += keyPoll.instructions;
  toDecline = nextToDecline = 0;
  return true;
}

/** The instruction INT. */
export function callInterrupt(vector: i32): void {
  if (keyPoll.vector !== NONE) {
    if (repeatKeyPoll(vector, cpu.ip)) {
      noteOfInstruction(History.Poll);
      return;
    }
    forgetAnswers();
  }
  if ((load<u8>(addressOf(Operand.Cs, start.ip), Area.Guards) & Guard.ReadOnly) === 0) {
    calledVector = vector;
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
}
