// What a run's last moments show to have gone wrong, each with the instruction that is likely to blame.

import { addressOf, farAddress } from '../../../hardware/pc/x86/memory';
import type { AddressRange } from '../../../hardware/pc/x86/observer';
import { counted } from '../../../hardware/rig/base/text';
import { type Loads, loadAt } from '../symbols/load';
import { bytesAbove, type StrayReturn } from './call-stack';
import { linearOf, locate, placeText } from './location';
import type { Past } from './past';
import { routineOf } from './routines';
import { addressText, type ShownStep, type StepDescriber } from './shown-steps';
import type { Moment, Step } from './steps';

export interface Clue {
  readonly text: string;
  /** Within the step that it is about. */
  readonly moment: Moment;
  /** The memory that it is about, as `--writes` takes it, with the last step that wrote there. */
  readonly written?: { readonly address: string; readonly tick: number; readonly by: ShownStep };
}

const MOST_STRAYS_TOLD = 2;

const momentOf = ({ tick, time }: Step): Moment => ({ tick, time });

/** Whether it is in a program's image and, as far as its listing tells, in its code. */
function isInCode(loads: Loads, address: number): boolean {
  const load = loadAt(loads, address);
  const name = load?.symbols.nameAround(address - load.start);
  return load !== undefined && (load.symbols.lineAt(address - load.start)?.isCode ?? name?.kind !== 'data');
}

/** The parts of the images that are not known to be data. */
function codeRanges(loads: Loads): AddressRange[] {
  return loads.flatMap(({ start, end, symbols, isShell }) => {
    const ranges: AddressRange[] = [];
    let from = start;
    for (const { place, length } of symbols.lines.filter(({ isCode }) => !isCode)) {
      if (start + place > from) ranges.push({ start: from, end: Math.min(end, start + place) });
      from = start + place + length;
    }
    return isShell ? [] : [...ranges, { start: from, end }].filter((range) => range.start < range.end);
  });
}

export class ClueFinder {
  constructor(
    private readonly past: Past,
    private readonly describer: StepDescriber,
  ) {}

  ofStrays(strays: Iterable<StrayReturn>): Clue[] {
    // A program's outermost routine never comes back, so there a return that leads to its code is taken for a jump.
    const isJump = ({ frame, target }: StrayReturn): boolean =>
      frame.kind === 'program' && isInCode(frame.loads, linearOf(target));
    const own = [...strays].filter((stray) => isInCode(stray.frame.loads, linearOf(stray.site)) && !isJump(stray));
    return own.slice(-MOST_STRAYS_TOLD).map((stray) => this.ofStray(stray));
  }

  /** The first of these steps whose bytes are not those of the program's file. */
  ofChangedCode(steps: readonly Step[]): Clue[] {
    for (const step of steps) {
      const address = this.changedByteOf(step);
      if (address === undefined) continue;
      const text = `the code at ${placeText(locate(step.loads, step))} has been changed since it was loaded`;
      return [
        {
          text,
          moment: momentOf(step),
          written: this.writerOf({ start: address, end: address + 1 }, step, addressText(step, address)),
        },
      ];
    }
    return [];
  }

  /** The last step in the program's code, if the run has gone on outside it. `crash` is where it could go no further. */
  leavingStep(last: Step, crash: number | undefined): Step | undefined {
    if (isInCode(last.loads, linearOf(last)))
      return crash === undefined || isInCode(last.loads, crash) ? undefined : last;
    return this.past.stepsBefore(last, 1, { at: codeRanges(last.loads) })[0];
  }

  ofLeaving(step: Step): Clue {
    const { text } = this.describer.disassemble(step);
    const operand = /^(call|jmp)/.test(text) ? this.describer.operandOf(step) : undefined;
    const written =
      operand === undefined
        ? undefined
        : this.writerOf({ start: operand, end: operand + 2 }, step, `word[${addressText(step, operand)}]`);
    return {
      text: `it left its code at ${placeText(locate(step.loads, step))}, after "${text}"`,
      moment: momentOf(step),
      written,
    };
  }

  /** For the instruction that crashed, such as a division. */
  ofOperand(step: Step): Clue[] {
    const operand = this.describer.operandOf(step);
    const written =
      operand === undefined
        ? undefined
        : this.writerOf({ start: operand, end: operand + 1 }, step, addressText(step, operand));
    return written
      ? [{ text: `the last instruction has its operand at ${written.address}`, moment: momentOf(step), written }]
      : [];
  }

  private ofStray(stray: StrayReturn): Clue {
    const { site, frame, sp, target } = stray;
    const { loads, ss } = frame;
    const call = frame.kind === 'program' ? 'DOS' : `its call at ${placeText(locate(loads, frame.site))}`;
    const start = `the return at ${placeText(locate(loads, site))} went to ${farAddress(target.cs, target.ip)}, and not back to ${call}`;
    const { name } = routineOf(frame);
    const moment = { tick: stray.tick, time: stray.time - 1 };
    const above = bytesAbove(sp, frame);
    const culprit = frame.hasCalled ? `${name}, or a routine that it called,` : name;
    if (above > 0)
      return { text: `${start}: ${culprit} has taken ${counted(above, 'byte')} too many off the stack`, moment };
    if (above === 0 && target.ip === frame.returnTo.ip && (target.cs === site.cs) !== (frame.returnTo.cs === site.cs))
      return {
        text: `${start}: one of them is near and the other far, or the segment on the stack has been overwritten`,
        moment,
      };
    const cause =
      above < 0 ? `${culprit} has left ${counted(-above, 'byte')} on the stack` : 'its address has been overwritten';
    const slot = { start: addressOf(ss, sp), end: addressOf(ss, sp) + 2 };
    return { text: `${start}: ${cause}`, moment, written: this.writerOf(slot, stray, `word[${farAddress(ss, sp)}]`) };
  }

  private changedByteOf(step: Step): number | undefined {
    const address = linearOf(step);
    const load = loadAt(step.loads, address);
    if (!load || step.kind !== 'instruction' || !isInCode(step.loads, address)) return undefined;
    const { bytes, relocations = [] } = load.image;
    const end = Math.min(address + this.describer.disassemble(step).length, load.end);
    for (let at = address; at < end; at++) {
      const place = at - load.start;
      if (step.code[at - address] !== bytes[place] && !relocations.includes(place) && !relocations.includes(place - 1))
        return at;
    }
    return undefined;
  }

  /** Nothing if it has not been written since DOS loaded it. */
  private writerOf(writes: AddressRange, before: Moment, address: string): Clue['written'] {
    const [step] = this.past.stepsBefore(before, 1, { writes });
    return step && !step.loaded ? { address, tick: before.tick, by: this.describer.describe(step) } : undefined;
  }
}
