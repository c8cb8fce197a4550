// What a program was doing when it crashed or ran out of time, and how it came there. It is plain data.

import { Op, Operand } from '../../../hardware/pc/x86/kernel/terms';
import { addressOf } from '../../../hardware/pc/x86/memory';
import { hex } from '../../../hardware/rig/base/text';
import { type PcProgram, RUNNING } from '../pc-program';
import type { FarPlace } from '../symbols/firmware-caller';
import type { CallHistory } from './call-history';
import type { Frame } from './call-stack';
import { type Clue, ClueFinder } from './clues';
import { isSystem, type Location, linearOf, locate } from './location';
import { endOfTick, type Past } from './past';
import { routineOf } from './routines';
import { registerIn, type ShownStep, StepDescriber } from './shown-steps';
import type { Step } from './steps';

export interface ShownFrame extends Location {
  readonly routine: string;
  /** How often it comes in a row, in a routine that calls itself. */
  readonly times: number;
}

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
const MOST_ROUTINES_NAMED = 5;
const MOST_FRAMES = 100;
const GENERAL = ['ax', 'bx', 'cx', 'dx', 'si', 'di', 'bp', 'sp'] as const;

export function registersOf(program: PcProgram): Record<string, number> {
  const { registers } = program.machine.processor;
  const own = program.ownRegisters;
  const is386 = program.settings.cpu === '386';
  const general = GENERAL.map((name) =>
    is386 ? [`e${name}`, (registers[`e${name}`] & ~0xffff) | own[name]] : [name, own[name]],
  );
  const others = (['cs', 'ds', 'es', 'ss', ...(is386 ? (['fs', 'gs'] as const) : []), 'ip'] as const).map((name) => [
    name,
    own[name],
  ]);
  return Object.fromEntries(
    [...general, ...others, ['flags', registers.flags]].map(([name, value]) => [name, Number(value) >>> 0]),
  );
}

function framesOf(frames: readonly Frame[], innermost: FarPlace): ShownFrame[] {
  const shown: ShownFrame[] = [];
  let at: FarPlace | undefined = innermost;
  for (const frame of frames.toReversed()) {
    const { kind, loads, entry, site } = frame;
    const { name: routine } = routineOf(frame);
    const location = locate(loads, at ?? entry);
    const last = shown.at(-1);
    if (last?.routine === routine && last.address === location.address)
      shown[shown.length - 1] = { ...last, times: last.times + 1 };
    else if (!isSystem(loads, linearOf(entry)) || !isSystem(loads, linearOf(site)))
      shown.push({ routine, ...location, times: 1 });
    at = kind === 'program' ? undefined : site;
  }
  return shown.length > MOST_FRAMES ? [...shown.slice(0, MOST_FRAMES - 1), ...shown.slice(-1)] : shown;
}

/** As in `scan (sum.asm:31-36)`, the busiest first. */
function routinesIn(steps: readonly Step[]): string {
  const groups = new Map<string, Location[]>();
  for (const step of steps) {
    const location = locate(step.loads, step);
    const key = `${location.symbol} ${location.file}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(location);
  }
  const texts = [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((locations) => {
      const sorted = locations.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.address < b.address ? -1 : 1));
      const [first, last] = [sorted[0], sorted[sorted.length - 1]];
      const [from, to] = first.file === undefined ? [first.address, last.address] : [first.line, last.line];
      const range = `${first.file === undefined ? '' : `${first.file}:`}${from}${from === to ? '' : `-${to}`}`;
      return first.symbol === undefined ? range : `${first.symbol} (${range})`;
    });
  return texts.slice(0, MOST_ROUTINES_NAMED).join(', ') + (texts.length > MOST_ROUTINES_NAMED ? ' and others' : '');
}

function emptyPortIn(steps: readonly Step[], program: PcProgram, describer: StepDescriber): number | undefined {
  for (const step of steps) {
    const { op, length, text } = describer.disassemble(step);
    const port = text.endsWith('dx') ? registerIn(step.before, Operand.Dx) & 0xffff : step.code[length - 1];
    if (op === Op.In && !program.machine.hasDeviceAt(port)) return port;
  }
  return undefined;
}

/** The instructions that it keeps coming back to. If the last has not been run before, the loop is a long one. */
function lastRounds(steps: readonly Step[]): readonly Step[] {
  const first = steps.findIndex((step) => linearOf(step) === linearOf(steps[steps.length - 1]));
  return first < steps.length - 1 ? steps.slice(first) : steps;
}

/** The probe `waiting` is also 1 for a program that polls in the midst of its work. */
const waitsForKey = ({ isWaiting, bios }: PcProgram): boolean => isWaiting && bios.waitMeter.hasBeenWaiting;

function doingOf(
  program: PcProgram,
  steps: readonly Step[],
  calls: readonly ShownFrame[],
  describer: StepDescriber,
): string {
  if (program.exit !== RUNNING) return `it had ended, with the exit code ${program.exit}`;
  const lastTick = program.machine.state.ticks;
  const recent = lastRounds(steps.filter(({ tick }) => tick >= lastTick - 1));
  const where = recent.length > 0 ? `, in ${routinesIn(recent)}` : '';
  if (waitsForKey(program)) return `it was waiting for a key${where}`;
  if (program.isWaiting && recent.length > 0)
    return `it was looping${where.slice(1)}, and looking for a key as it went`;
  if (program.isWatchingMouse) return `it was polling the mouse${where}`;
  const port = emptyPortIn(recent, program, describer);
  if (port !== undefined) return `it was polling port ${hex(port)}h, which has nothing on it${where}`;
  return recent.length > 0
    ? `it was looping in ${routinesIn(recent)}`
    : `it was in ${calls[0]?.routine ?? "DOS's shell"}`;
}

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
  const calls = isRunning
    ? framesOf(
        stray?.frames ?? stack.frames,
        stray?.site ?? (isInLast && !isSystem(program.loads, addressOf(cs, ip)) ? last : { cs, ip }),
      )
    : [];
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
