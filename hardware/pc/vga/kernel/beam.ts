// Where the VGA's beam is. A line is 100 character clocks, 80 of them shown, at 31,469 lines a second. The registers say
// how many lines a frame has: 449 make 70.0866 frames a second, and 525 make 59.94.
// Left out: other horizontal timings, and the interrupt at vertical retrace.

import * as reg from '../registers';
import { controller, crtc, crtcAddress, lineNumber } from './state';

/** Time is counted in 1,875ths of a dot at 28.322 MHz, which makes a clock of the timer a whole number. */
const CHARACTER: u32 = 9 * 1875;
const LINE: u32 = 100 * CHARACTER;
const SHOWN: u32 = 80 * CHARACTER;
const TIMER_CLOCK: u32 = 11 * 4046;
/** A read of a port takes about a microsecond. It has to take some time, or a polling loop would never end. */
const PORT_READ: u32 = 3 * CHARACTER;
/** No monitor follows a shorter frame, and a program that sets one must not get thousands in a tick. */
const FEWEST_LINES = 262;

function linesInFrame(): i32 {
  return max(FEWEST_LINES, lineNumber(reg.VERTICAL_TOTAL, 0, reg.OVERFLOW, 5) + 2);
}

function retraceLine(): i32 {
  return lineNumber(reg.VERTICAL_RETRACE_START, 2, reg.OVERFLOW, 7);
}

export function shownLines(): i32 {
  const displayEnd = lineNumber(reg.VERTICAL_DISPLAY_END, 1, reg.OVERFLOW, 6);
  const blankingStart = lineNumber(reg.VERTICAL_BLANKING_START, 3, reg.MAXIMUM_SCAN_LINE, 5);
  return min(min(displayEnd, blankingStart) + 1, linesInFrame());
}

/** The time from the start of this frame at which the beam next comes to a line. */
function nextTimeAt(line: i32): u64 {
  const time = u64(line) * LINE;
  return u64(controller.phase) < time ? time : time + u64(linesInFrame()) * LINE;
}

export function latchStartAddress(): void {
  controller.start = crtcAddress(reg.START_ADDRESS);
}

/** To so many of the timer's clocks into this tick. */
export function advanceBeamTo(clocks: i32): void {
  const frame = u64(linesInFrame()) * LINE;
  let time = u64(controller.phase) + u64(clocks - controller.clocks) * TIMER_CLOCK;
  if (time >= nextTimeAt(retraceLine())) latchStartAddress();
  if (time >= frame) {
    controller.frames = (controller.frames + i32(time / frame)) & 0xff;
    time %= frame;
  }
  controller.phase = i32(time);
  controller.clocks = clocks;
  controller.polled = 0;
}

/** Advances it to the end of a tick of so many clocks, which is the start of the next. */
export function endBeamTick(clocks: i32): void {
  advanceBeamTo(clocks);
  controller.clocks = 0;
}

function clocksUntil(time: u64): i32 {
  return i32(max<i64>(0, i64(time) - controller.phase - 1) / TIMER_CLOCK) + 1;
}

/** The timer's clocks until the last shown line has been drawn. */
export function untilFrameIsDrawn(): i32 {
  return clocksUntil(nextTimeAt(shownLines()));
}

/** The retrace ends when the low four bits of the line's number next match. */
function retraceLines(): i32 {
  return ((crtc(reg.VERTICAL_RETRACE_END) - retraceLine() - 1) & 15) + 1;
}

export function isOnShownLine(): bool {
  return u32(controller.phase) < u32(shownLines()) * LINE;
}

/** The timer's clocks until the shown lines, the retrace or the frame next begin or end. */
export function untilVerticalEdge(): i32 {
  const retrace = min(nextTimeAt(retraceLine()), nextTimeAt(retraceLine() + retraceLines()));
  return clocksUntil(min(retrace, min(nextTimeAt(shownLines()), nextTimeAt(0))));
}

/** For a time in this tick that is no later than the last of the shown lines, on which the beam is now. */
export function isBlankedAt(clocks: i32): bool {
  return (u32(controller.phase) + u32(clocks - controller.clocks) * TIMER_CLOCK) % LINE >= SHOWN;
}

/** Input status 1. */
export function readStatus(): i32 {
  const frame = u32(linesInFrame()) * LINE;
  let time = u32(controller.phase + controller.polled);
  while (time >= frame) time -= frame;
  controller.polled = time + PORT_READ - controller.phase;
  const line = i32(time / LINE);
  const blanking = line < shownLines() && time % LINE < SHOWN ? 0 : reg.BLANKING;
  if (u32(line - retraceLine()) >= u32(retraceLines())) return blanking;
  latchStartAddress();
  return blanking | reg.RETRACE;
}
