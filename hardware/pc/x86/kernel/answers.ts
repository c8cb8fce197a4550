// What the board and the firmware have answered. A program that counts while it polls is in no idle loop, but it is told the
// same each time, and so is one that writes a byte at a time. The kernel keeps the answer until anything outside the processor
// may have changed. None of this is state: it ends with the run, and a kept answer does exactly what asking again would.

import { changeGuards } from './guards';
import * as pins from './pins';
import { cpu } from './state';
import { Area, CallKind, Guard, MOST_KEPT_BYTES } from './terms';

export const NONE = -1;

/** An INT that `kept-calls.ts` repeats. `../../bios/kept-calls.ts` says what most of the fields mean. */
@unmanaged
export class KeptCall {
  /** `NONE` while no call is kept. */
  vector!: i32;
  kind!: CallKind;
  ah!: i32;
  bx!: i32;
  cx!: i32;
  dl!: i32;
  al!: i32;
  setFlags!: i32;
  clearedFlags!: i32;
  /** If its handler pushes AX and asks by an INT of its own, the address to which that returns. Otherwise 0. */
  innerReturn!: i32;
  /** What it takes after the INT itself. */
  clocks!: i32;
  instructions!: i32;
  steps!: i32;
  /** The text screen that shows what it writes. With no columns, there is none. */
  cursorAddress!: i32;
  pageStart!: i32;
  columns!: i32;
  rows!: i32;
}

export const kept: KeptCall = changetype<KeptCall>(memory.data(offsetof<KeptCall>(), 4));
kept.vector = NONE;

/** The port that was read last, if it is steady, and its byte. */
export let steadyPort: i32 = NONE;
export let steadyByte: i32 = 0;

/** How often the processor has turned to the board or the firmware. */
export let questions: i32 = 0;

const MOST_RANGES = 4;
/** The address and the length of each range that has `Guard.Kept`. */
const RANGES: usize = memory.data(8 * MOST_RANGES, 4);
let ranges: i32 = 0;

// What the firmware has yet to hear of: polls, which are evenly spaced, or bytes.
let polls: i32 = 0;
let clocksApart: i32 = 0;
let instructionsApart: i32 = 0;
const WRITTEN: usize = memory.data(MOST_KEPT_BYTES);
export let writtenBytes: i32 = 0;

export function keepPortAnswer(port: i32, byte: i32): void {
  steadyPort = port;
  steadyByte = byte;
}

/** The call is kept only while these bytes stay as they are. */
export function guardKeptCall(address: i32, length: i32): void {
  if (ranges === MOST_RANGES) unreachable();
  store<i32>(RANGES + 8 * ranges, address);
  store<i32>(RANGES + 8 * ranges++, length, 4);
  changeGuards(address, length, 0, Guard.Kept);
}

function reportPolls(): void {
  if (polls > 0) pins.repeatPolls(polls, clocksApart, instructionsApart);
  polls = 0;
}

export function countPoll(clocks: i32, instructions: i32): void {
  if (clocks !== clocksApart || instructions !== instructionsApart) reportPolls();
  clocksApart = clocks;
  instructionsApart = instructions;
  polls++;
}

export function noteWritten(byte: i32): void {
  store<u8>(writtenBytes++, byte, WRITTEN);
}

/** Their time has been spent already. */
function reportWritten(): void {
  const budget = cpu.budget;
  const length = writtenBytes;
  writtenBytes = 0;
  if (length > 0) pins.repeatWrites(i32(WRITTEN), length);
  cpu.budget = budget;
}

function forgetCall(): void {
  kept.vector = NONE;
  while (ranges > 0) {
    const range = RANGES + 8 * --ranges;
    changeGuards(load<i32>(range), load<i32>(range, 4), Guard.Kept, 0);
  }
  reportPolls();
  reportWritten();
}

/** Call it before turning to the board or the firmware. */
export function forgetAnswers(): void {
  questions = (questions + 1) & i32.MAX_VALUE;
  steadyPort = NONE;
  store<i32>(Area.Chained, 0);
  if (kept.vector !== NONE) forgetCall();
}
