// A program's registers and its call stack, for a report.

import { hex } from '../../../hardware/rig/base/text';
import type { PcProgram } from '../pc-program';
import type { FarPlace } from '../symbols/firmware-caller';
import type { Frame } from './call-stack';
import { isSystem, type Location, linearOf, locate } from './location';
import { routineOf } from './routines';

export interface ShownFrame extends Location {
  readonly routine: string;
  /** How often it comes in a row, in a routine that calls itself. */
  readonly times: number;
}

const MOST_FRAMES = 100;
const GENERAL = ['ax', 'bx', 'cx', 'dx', 'si', 'di', 'bp', 'sp'] as const;

export function registersOf(program: PcProgram): Record<string, number> {
  const { registers } = program.machine.processor;
  const own = program.ownRegisters;
  const { cs, ds, es, ss, fs, gs, ip } = own;
  const is386 = program.settings.cpu === '386';
  const values: Record<string, number> = {};
  for (const name of GENERAL) {
    if (is386) values[`e${name}`] = ((registers[`e${name}`] & ~0xffff) | own[name]) >>> 0;
    else values[name] = own[name];
  }
  return { ...values, cs, ds, es, ss, ...(is386 && { fs, gs }), ip, flags: registers.flags };
}

export const registerText = (name: string, value: number): string => hex(value, /^e..$/.test(name) ? 8 : 4);

/** The innermost first. What DOS does for itself is left out. */
export function framesOf(frames: readonly Frame[], innermost: FarPlace): ShownFrame[] {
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
