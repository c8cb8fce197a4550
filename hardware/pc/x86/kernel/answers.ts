// What the board and the firmware have answered to a poll. A program that counts while it polls is in no idle loop, but it
// is told the same each time, so the kernel keeps the answer until anything outside the processor may have changed.
// None of this is state: it ends with the run, and a kept answer does exactly what asking again would.

import { changeGuards } from './guards';
import * as pins from './pins';
import { Guard } from './terms';

export const NONE = -1;

/** An INT that asks whether there is a key, when there is none. `polls.ts` repeats it. */
@unmanaged
export class KeyPoll {
  /** `NONE` while no answer is kept. */
  vector!: i32;
  ah!: i32;
  /** `NONE` if the call does not look at DL. */
  dl!: i32;
  /** `NONE` if the call leaves AL alone. */
  al!: i32;
  /** The flags that the call sets. */
  flags!: i32;
  /** If its handler pushes AX and asks by an INT of its own, the address to which that returns. Otherwise 0. */
  innerReturn!: i32;
  /** What it takes after the INT's own time. */
  clocks!: i32;
  instructions!: i32;
}

export const keyPoll: KeyPoll = changetype<KeyPoll>(memory.data<i32>([NONE, 0, 0, 0, 0, 0, 0, 0]));

/** The port that was read last, if it is steady, and its byte. */
export let steadyPort: i32 = NONE;
export let steadyByte: i32 = 0;

/** How often the processor has turned to the board or the firmware. */
export let questions: i32 = 0;

const MOST_RANGES = 4;
/** The address and the length of each range that has `Guard.Polled`. */
const RANGES: usize = memory.data(8 * MOST_RANGES, 4);
let ranges: i32 = 0;

/** The repeats that the firmware has yet to hear of. They are evenly spaced. */
let repeats: i32 = 0;
let clocksApart: i32 = 0;
let instructionsApart: i32 = 0;

export function keepPortAnswer(port: i32, byte: i32): void {
  steadyPort = port;
  steadyByte = byte;
}

/** The answer to the poll for a key holds only while these bytes do. */
export function guardKeyPoll(address: i32, length: i32): void {
  if (ranges === MOST_RANGES) unreachable();
  store<i32>(RANGES + 8 * ranges, address);
  store<i32>(RANGES + 8 * ranges++, length, 4);
  changeGuards(address, length, 0, Guard.Polled);
}

function reportRepeats(): void {
  if (repeats > 0) pins.repeatPolls(repeats, clocksApart, instructionsApart);
  repeats = 0;
}

export function countRepeat(clocks: i32, instructions: i32): void {
  if (clocks !== clocksApart || instructions !== instructionsApart) reportRepeats();
  clocksApart = clocks;
  instructionsApart = instructions;
  repeats++;
}

function forgetKeyPoll(): void {
  reportRepeats();
  keyPoll.vector = NONE;
  while (ranges > 0) {
    const range = RANGES + 8 * --ranges;
    changeGuards(load<i32>(range), load<i32>(range, 4), Guard.Polled, 0);
  }
}

/** Call it before turning to the board or the firmware. */
export function forgetAnswers(): void {
  questions++;
  steadyPort = NONE;
  if (keyPoll.vector !== NONE) forgetKeyPoll();
}
