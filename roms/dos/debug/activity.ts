// What a program was doing when its time ran out, in a sentence.

import { Op, Operand } from '../../../hardware/pc/x86/kernel/terms';
import { hex } from '../../../hardware/rig/base/text';
import { type PcProgram, RUNNING } from '../pc-program';
import { type Location, linearOf, locate, placeText } from './location';
import type { ShownFrame } from './shown-state';
import { registerIn, type StepDescriber } from './shown-steps';
import type { Step } from './steps';

const MOST_ROUTINES_NAMED = 5;

/** As in `scan (sum.asm:31-36)`, of places in one routine and one file. */
function routineText(locations: readonly Location[]): string {
  const sorted = locations.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.address < b.address ? -1 : 1));
  const first = sorted[0];
  const last = sorted[sorted.length - 1];
  const end = placeText(last) === placeText(first) ? '' : `-${last.line ?? last.address}`;
  return first.symbol === undefined ? placeText(first) + end : `${first.symbol} (${placeText(first)}${end})`;
}

/** The busiest first. */
function routinesIn(steps: readonly Step[]): string {
  const groups = new Map<string, Location[]>();
  for (const step of steps) {
    const location = locate(step.loads, step);
    const key = `${location.symbol} ${location.file}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(location);
  }
  const texts = [...groups.values()].sort((a, b) => b.length - a.length).map(routineText);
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
export const waitsForKey = ({ isWaiting, bios }: PcProgram): boolean => isWaiting && bios.waitMeter.hasBeenWaiting;

export function doingOf(
  program: PcProgram,
  steps: readonly Step[],
  calls: readonly ShownFrame[],
  describer: StepDescriber,
): string {
  if (program.exit !== RUNNING) return `it had ended, with the exit code ${program.exit}`;
  const lastTick = program.machine.state.ticks;
  const recent = lastRounds(steps.filter(({ tick }) => tick >= lastTick - 1));
  const routines = routinesIn(recent);
  const where = routines && `, in ${routines}`;
  if (waitsForKey(program)) return `it was waiting for a key${where}`;
  if (program.isWaiting && routines) return `it was looping in ${routines}, and looking for a key as it went`;
  if (program.isWatchingMouse) return `it was polling the mouse${where}`;
  const port = emptyPortIn(recent, program, describer);
  if (port !== undefined) return `it was polling port ${hex(port)}h, which has nothing on it${where}`;
  return routines ? `it was looping in ${routines}` : `it was in ${calls[0]?.routine ?? "DOS's shell"}`;
}
