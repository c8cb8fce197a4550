// Stepping while somebody looks on. It changes nothing that a program or a digest could see, and an ordinary run never
// comes here.

import { fetch } from './decode';
import { step } from './execute';
import * as pins from './pins';
import { addressOf } from './segments';
import { cpu, Instruction, model, observation, start } from './state';
import { Area, Flag, History, isConditionalJump, mayCallOrReturn, Observing, Operand, Reach } from './terms';

/** The counters that have been added to since the mark of a watch for an idle loop. Each step adds to two at most. */
const MOST_COUNTED = 1024;
const COUNTED: usize = memory.data(4 * MOST_COUNTED, 4);
let counted: i32 = 0;

function count(counter: i32): void {
  store<u64>(counter, load<u64>(counter) + 1);
  if (cpu.isWatched && counted < MOST_COUNTED) store<i32>(COUNTED + 4 * counted++, counter);
}

function takeBackCount(counter: i32): void {
  store<u64>(counter, load<u64>(counter) - 1);
  if (cpu.isWatched) counted--;
}

/** It is counted before it runs, since it may fault. */
function stepCounted(instruction: Instruction, address: i32): void {
  const isBranch = isConditionalJump(instruction.op);
  const executed = cpu.executed;
  const leftIfPassed = cpu.budget - instruction.clocks - (cpu.control & Flag.Trap ? model.entryClocks : 0);
  count(Area.Runs + 8 * address);
  step();
  // A repeated instruction that has only paused will be counted again.
  if (cpu.executed === executed) takeBackCount(Area.Runs + 8 * address);
  // Only its time tells whether a jump to the very next instruction was taken.
  if (isBranch && cpu.budget < leftIfPassed) count(Area.Taken + 8 * address);
}

export function stepObserved(): void {
  const modes = observation.modes;
  const address = addressOf(Operand.Cs, cpu.ip);
  const instruction = fetch();
  const op = instruction.op;
  const cs = cpu.cs;
  const next = (cpu.ip + instruction.length) & 0xffff;
  if (load<u8>(address, Area.History) & History.Traced) pins.beforeStep();
  if (modes & Observing.Counts && address < Reach.Conventional) stepCounted(instruction, address);
  else step();
  if (modes & Observing.Calls && mayCallOrReturn(op)) pins.afterTransfer(op, cs, start.ip, next, start.esp & 0xffff);
}

/** What follows may turn out to be one round of an idle loop. */
export function beginRound(): void {
  counted = 0;
  pins.beforeRound();
}

/** It has, and so many more are being skipped. */
export function countRounds(rounds: i32): void {
  for (let at = 0; at < counted; at++) {
    const counter = load<i32>(COUNTED + 4 * at);
    store<u64>(counter, load<u64>(counter) + u64(rounds));
  }
}
