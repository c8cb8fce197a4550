// Skips waiting for the vertical retrace, exactly. Such a loop is not idle, since the VGA's status changes twice in each line. But
// if a round is the same whichever status it starts with, its rounds need only be counted as far as the next vertical edge.

import { isOnShownLine } from '../../vga/kernel/beam';
import { BLANKING, STATUS_PORT } from '../../vga/registers';
import { questions } from './answers';
import { decodeAt } from './decode';
import { mayStep, step } from './execute';
import { isBackAtMark, MARK, setMark } from './mark';
import { allowStatusReads } from './ports';
import { byteIn, wordIn } from './registers';
import { cpu, observation, start } from './state';
import { spendSteps, stepsLeft } from './steps';
import { Op, Operand, Width } from './terms';
import { areVgaPortsOpen, steadyStatusClocks } from './video';

/** In instructions. */
const LONGEST_ROUND = 64;
/** Enough for a fast processor to see the beam both shown and blanked. */
const MOST_ROUNDS = 256;
/** The reads of the status from one look to the next. They double while nothing is found. */
const FEWEST_READS = 8;
const MOST_READS = 4096;
let readsBetweenLooks: i32 = FEWEST_READS;

/** Runs to the end of the IN at this offset. Says whether all but AL is then as it was at the mark. */
function comesRound(readIp: i32): bool {
  const asked = questions;
  for (
    let left = LONGEST_ROUND;
    left > 0 && stepsLeft > 0 && mayStep() && questions === asked && !cpu.hasSideEffect;
    left--
  ) {
    const isRead = cpu.ip === readIp && cpu.cs === MARK.cs;
    const executed = cpu.executed;
    spendSteps(1);
    step();
    // A call that the kernel has repeated counts as several, and the firmware must hear of each.
    if (cpu.executed > executed + 1) return false;
    if (!isRead) continue;
    cpu.hasSideEffect = 0;
    MARK.eax = (MARK.eax & ~Width.Byte) | byteIn(Operand.Ax);
    return questions === asked && isBackAtMark();
  }
  return false;
}

/** Says whether there was anything to skip. */
function skipRounds(readIp: i32): bool {
  const edge = cpu.budget - steadyStatusClocks();
  // A bit for each value of the status's lowest bit that no round has yet started with.
  let unseen = isOnShownLine() ? 0b11 : 0b10;
  let clocks = 0;
  let instructions = 0;
  for (let round = 0; unseen !== 0; round++) {
    unseen &= ~(1 << (byteIn(Operand.Ax) & BLANKING));
    setMark();
    if (round === MOST_ROUNDS || !comesRound(readIp)) return false;
    if (round > 0 && (clocks !== MARK.budget - cpu.budget || instructions !== cpu.executed - MARK.executed))
      return false;
    clocks = MARK.budget - cpu.budget;
    instructions = cpu.executed - MARK.executed;
  }
  // AL is left as it is, so there must be time for one more round, which reads it anew.
  const rounds = min((cpu.budget - max(edge, clocks + 1)) / clocks, stepsLeft / instructions - 1);
  if (rounds <= 0) return false;
  cpu.budget -= rounds * clocks;
  cpu.executed += rounds * instructions;
  spendSteps(rounds * instructions);
  return true;
}

function hasJustReadStatus(): bool {
  const last = decodeAt(start.ip);
  const isRead = last.op === Op.In && last.width === Width.Byte && wordIn(last.source) === STATUS_PORT;
  return isRead && cpu.ip === start.ip + last.length && areVgaPortsOpen();
}

/** Call it after an instruction that has been interpreted. */
export function lookForRetraceWait(): void {
  if (stepsLeft < LONGEST_ROUND) return;
  cpu.isWatched = 1;
  const hasSkipped = observation.modes === 0 && hasJustReadStatus() && skipRounds(start.ip);
  cpu.isWatched = 0;
  readsBetweenLooks = hasSkipped ? FEWEST_READS : min(2 * readsBetweenLooks, MOST_READS);
  allowStatusReads(readsBetweenLooks);
}
