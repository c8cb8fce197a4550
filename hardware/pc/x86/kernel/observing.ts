// Stepping while somebody looks on. It changes nothing that a program or a digest could see, and an ordinary run never
// comes here.

import { fetch } from './decode';
import { step } from './execute';
import * as pins from './pins';
import { addressOf } from './segments';
import { cpu, observation, start } from './state';
import { Area, History, isConditionalJump, mayCallOrReturn, Observing, Operand, Reach } from './terms';

/** The counters that have been added to since the mark of a watch for an idle loop. Each step adds to two at most. */
const MOST_COUNTED = 1024;
const COUNTED: usize = memory.data(4 * MOST_COUNTED, 4);
let counted: i32 = 0;

function count(counter: i32): void {
  store<u64>(counter, load<u64>(counter) + 1);
  if (cpu.isWatched && counted < MOST_COUNTED) store<i32>(COUNTED + 4 * counted++, counter);
}

export function stepObserved(): void {
  const modes = observation.modes;
  const address = addressOf(Operand.Cs, cpu.ip);
  const instruction = fetch();
  const op = instruction.op;
  const cs = cpu.cs;
  const next = (cpu.ip + instruction.length) & 0xffff;
  const executed = cpu.executed;
  if (load<u8>(address, Area.History) & History.Traced) pins.beforeStep();
  step();
  // A repeated instruction that has only paused is not counted yet.
  if (modes & Observing.Counts && address < Reach.Conventional && cpu.executed !== executed) {
    count(Area.Runs + 8 * address);
    if (isConditionalJump(op) && cpu.ip !== next) count(Area.Taken + 8 * address);
  }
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
