// Skips waiting, exactly. If the registers and memory come back to what they were, and no device has been disturbed,
// then the program is in a loop that only an interrupt can end, and its further rounds need only be counted.

import { forgetAnswers } from './answers';
import { mayStep, step } from './execute';
import { isBackAtMark, MARK, setMark } from './mark';
import { beginRound, countRounds, stepObserved } from './observing';
import * as pins from './pins';
import { statusReadsLeft } from './ports';
import { lookForRetraceWait } from './retrace';
import { cpu, observation } from './state';
import { allowSteps, spendSteps, stepsLeft } from './steps';

/** In instructions. The mark is moved on after twice as many each time, which is Brent's way to find a cycle. */
const SHORTEST_WATCH = 16;
const LONGEST_WATCH = 512;

function takeStep(): void {
  if (observation.modes) stepObserved();
  else step();
}

/** After a side effect no loop can be found, so the rest of a watch may take every shortcut. */
function finishUnwatched(): void {
  cpu.isWatched = 0;
  while (stepsLeft > 0 && mayStep()) {
    spendSteps(1);
    takeStep();
    if (statusReadsLeft <= 0) lookForRetraceWait();
  }
}

function comesRoundWithin(steps: i32): bool {
  cpu.isWatched = 1;
  setMark();
  if (observation.modes) beginRound();
  for (allowSteps(steps); stepsLeft > 0 && inline.always(mayStep()); ) {
    spendSteps(1);
    takeStep();
    if (cpu.ip === MARK.ip && isBackAtMark()) return true;
    if (cpu.hasSideEffect) finishUnwatched();
  }
  return false;
}

/** Runs for a little while. If that shows a loop, it spends all the clocks and says so. */
export function skipIdleLoop(): bool {
  let isLooping: bool = false;
  for (let watch = SHORTEST_WATCH; watch <= LONGEST_WATCH && !isLooping && cpu.budget > 0; watch *= 2)
    isLooping = comesRoundWithin(watch);
  cpu.isWatched = 0;
  if (!isLooping) return false;
  forgetAnswers();
  const period = MARK.budget - cpu.budget;
  const rounds = max(0, cpu.budget) / period;
  cpu.executed += rounds * (cpu.executed - MARK.executed);
  cpu.budget -= rounds * period;
  if (observation.modes) countRounds(rounds);
  pins.rest(MARK.budget - cpu.budget, cpu.executed - MARK.executed, rounds + 1);
  while (mayStep()) takeStep();
  return true;
}
