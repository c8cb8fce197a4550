// Entering and leaving interrupts, whether an instruction, a fault or the INTR pin asks for them.

import { forgetAnswers } from './answers';
import { readFlags, writeFlags } from './flags';
import { jump } from './jumps';
import { firstOfPair, readTarget, secondOfPair } from './operands';
import * as pins from './pins';
import { wordIn } from './registers';
import { loadSegment } from './segments';
import { FRAME_BYTES, moveSp, plainFrameAt, pop, pushWord, storeFrame } from './stack';
import { cpu, Instruction, model, observation, Shadow, start } from './state';
import { system } from './system';
import { Area, Flag, Notice, Operand, Reach, Vector, Width } from './terms';
import { signed } from './widths';

const ACKNOWLEDGE_CLOCKS = 11;

function pushFrame(flags: i32): void {
  const sp = wordIn(Operand.Sp);
  const frame = inline.always(plainFrameAt(sp - FRAME_BYTES));
  if (frame < 0) {
    if (model.checksLimits && sp & 1 && sp < FRAME_BYTES) pins.notice(Notice.Shutdown, cpu.ip);
    pushWord(flags);
    pushWord(cpu.cs);
    pushWord(cpu.ip);
    return;
  }
  storeFrame(frame, (cpu.cs << 16) | cpu.ip, flags);
  cpu.esp -= FRAME_BYTES;
}

function hasVector(vector: i32): bool {
  return 4 * vector + 3 <= system.idtLimit && u32(system.idtBase) < u32(Reach.Megabyte);
}

/** Only LIDT can move the table or shorten it. */
function inPlaceOfMissingVector(): i32 {
  if (hasVector(Vector.TableTooShort)) return load<i32>(system.idtBase + 4 * Vector.TableTooShort, Area.Ram);
  pins.notice(Notice.Shutdown, cpu.ip);
  return 0;
}

export function interrupt(vector: i32): void {
  const handler = inline.always(hasVector(vector))
    ? load<i32>(system.idtBase + 4 * vector, Area.Ram)
    : inPlaceOfMissingVector();
  pushFrame(readFlags());
  loadSegment(Operand.Cs, handler >> 16);
  cpu.ip = handler & Width.Word;
  if (cpu.control & Flag.Trap && !model.tracesIntoHandlers) cpu.shadow = Shadow.InterruptsAndTrap;
  cpu.control &= ~(Flag.Interrupt | Flag.Trap);
  cpu.isHalted = 0;
  cpu.budget -= model.entryClocks;
  if (observation.modes) pins.afterInterrupt(vector, start.ip);
}

/** The handler of a fault returns to the instruction that caused it. */
export function fault(vector: i32): void {
  cpu.ip = start.ip;
  cpu.esp = start.esp;
  interrupt(vector);
}

/** Ends an instruction that has been abandoned, and with it any watch for an idle loop. */
export function raiseFault(vector: i32): void {
  cpu.isWatched = 0;
  cpu.esp = start.esp;
  if (vector === Vector.NoCoprocessor) pins.notice(Notice.NoCoprocessor, start.ip);
  else pins.notice(vector === Vector.StackFault ? Notice.StackFault : Notice.GeneralProtection, start.ip);
  fault(vector);
}

export function divideError(): void {
  if (model.restartsDivision) fault(Vector.DivideError);
  else interrupt(Vector.DivideError);
}

export function checkBounds(instruction: Instruction): void {
  const width = instruction.width;
  const value = signed(readTarget(instruction), width);
  if (value >= signed(firstOfPair(instruction), width) && value <= signed(secondOfPair(instruction, width), width))
    return;
  pins.notice(Notice.OutOfBounds, start.ip);
  fault(Vector.OutOfBounds);
}

export function returnFromInterrupt(width: i32): void {
  const sp = wordIn(Operand.Sp);
  const frame = width === Width.Word ? inline.always(plainFrameAt(sp)) : -1;
  const offset = frame < 0 ? pop(width) : load<u16>(frame);
  const selector = frame < 0 ? pop(width) : load<u16>(frame, 2);
  const flags = frame < 0 ? pop(width) : load<u16>(frame, 4);
  if (frame >= 0) inline.always(moveSp(FRAME_BYTES));
  inline.always(jump(offset));
  loadSegment(Operand.Cs, selector);
  writeFlags(flags);
}

export function isInterruptDue(): bool {
  return cpu.intr !== 0 && (cpu.control & Flag.Interrupt) !== 0 && cpu.shadow === Shadow.None;
}

export function answerInterrupt(): void {
  forgetAnswers();
  if (observation.modes) pins.beforeInterrupt();
  cpu.budget -= ACKNOWLEDGE_CLOCKS;
  interrupt(pins.acknowledge());
}
