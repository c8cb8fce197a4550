// What a program was doing when it crashed or ran out of time, and how it came there. It is plain data.

import { addressOf } from '../../../hardware/pc/x86/memory';
import { RUNNING } from '../pc-program';
import { doingOf, waitsForKey } from './activity';
import type { CallHistory } from './call-history';
import { type Clue, ClueFinder } from './clues';
import { isSystem, linearOf } from './location';
import { endOfTick, type Past } from './past';
import { framesOf, registersOf, type ShownFrame } from './shown-state';
import { type ShownStep, StepDescriber } from './shown-steps';
import type { Step } from './steps';

export interface PostMortem {
  /** Unless it crashed. */
  readonly doing?: string;
  readonly registers: Readonly<Record<string, number>>;
  /** The innermost first, each with the place that it has come to. */
  readonly calls: readonly ShownFrame[];
  /** Whether some may be missing. */
  readonly hasGap: boolean;
  readonly clues: readonly Clue[];
  /** The last ones. If it has left its code, the last within it come first. */
  readonly instructions: readonly ShownStep[];
  /** How many of those come before some that are left out. */
  readonly beforeSkip?: number;
  readonly warnings: readonly string[];
}

const STEPS_SHOWN = 12;
const STEPS_SHOWN_OUTSIDE = 3;
/** Enough for a few rounds of most loops. */
const STEPS_LOOKED_AT = 2000;
/** For code that has been overwritten. */
const STEPS_CHECKED = 200;

/** The last few. If the program has left its code, most are from before that. */
function stepsToShow(
  past: Past,
  steps: readonly Step[],
  leaving?: Step,
): { within: Step[]; outside: Step[]; hasSkip: boolean } {
  const outside = steps.filter(({ time }) => leaving && time > leaving.time);
  if (!leaving || outside.length === 0) return { within: steps.slice(-STEPS_SHOWN), outside, hasSkip: false };
  const within = [...past.stepsBefore(leaving, STEPS_SHOWN - STEPS_SHOWN_OUTSIDE - 1), leaving];
  return { within, outside: outside.slice(-STEPS_SHOWN_OUTSIDE), hasSkip: outside.length > STEPS_SHOWN_OUTSIDE };
}

/** Of the timeline's end, at which it must stand. */
export function postMortemOf({ past, calls: stack, hasGap }: CallHistory): PostMortem {
  const { program, timeline } = past;
  const hasStopped = timeline.session.stop !== undefined;
  const isRunning = program.exit === RUNNING;
  const isBusy = hasStopped || (isRunning && !waitsForKey(program));
  const { cs, ip } = program.machine.processor.registers;
  const registers = registersOf(program);
  const warnings = program.loads.flatMap(({ symbols }) => symbols.warnings);
  const describer = new StepDescriber(program.settings.cpu);
  const finder = new ClueFinder(past, describer);

  const steps = past.stepsBefore(endOfTick(timeline.end), STEPS_LOOKED_AT);
  const last = steps.at(-1);
  // A crash that the firmware has reported may leave IP after its instruction.
  const isInLast = hasStopped && last?.callsOut === true;
  const leaving =
    last && isBusy ? finder.leavingStep(last, hasStopped && !isInLast ? addressOf(cs, ip) : undefined) : undefined;
  const { within, outside, hasSkip } = stepsToShow(past, steps, leaving);
  // After a return into nowhere, the calls that matter are those from before it.
  const stray = leaving && stack.strays.get(linearOf(leaving));
  const here = isInLast && !isSystem(last.loads, addressOf(cs, ip)) ? last : { cs, ip };
  const calls = isRunning ? framesOf(stray?.frames ?? stack.frames, stray?.site ?? here) : [];
  const clues = [
    ...finder.ofStrays(stack.strays.values()),
    ...(isBusy ? finder.ofChangedCode([...within, ...steps.slice(-STEPS_CHECKED)]) : []),
    ...(leaving && !stray ? [finder.ofLeaving(leaving)] : []),
    ...(hasStopped && last && !leaving ? finder.ofOperand(last) : []),
  ];
  past.seek(timeline.end);
  const doing = hasStopped ? undefined : doingOf(program, steps, calls, describer);
  const instructions = [...within, ...outside].map((step) => describer.describe(step));
  describer.dispose();
  return {
    doing,
    registers,
    calls,
    hasGap,
    clues,
    instructions,
    beforeSkip: hasSkip ? within.length : undefined,
    warnings,
  };
}
