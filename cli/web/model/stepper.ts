// A place between two instructions of a DOS program's run, and the ways to another. It has a session of its own, so the open
// reel's is never left within a tick.

import type { AddressRange } from '../../../hardware/pc/x86/observer';
import { InputError, inFile } from '../../../hardware/rig/base/input-error';
import type { Timeline } from '../../../hardware/rig/live/timeline';
import { Session } from '../../../hardware/rig/run/session';
import { CallHistory } from '../../../roms/dos/debug/call-history';
import type { Clue } from '../../../roms/dos/debug/clues';
import { endOfTick, Past, type Query } from '../../../roms/dos/debug/past';
import { postMortemOf } from '../../../roms/dos/debug/post-mortem';
import { registersOf } from '../../../roms/dos/debug/shown-state';
import { type ShownStep, StepDescriber } from '../../../roms/dos/debug/shown-steps';
import type { Moment, Step } from '../../../roms/dos/debug/steps';
import { parseWatch, rangeOfWatch } from '../../../roms/dos/debug/watch';
import { type Loads, withLoad } from '../../../roms/dos/symbols/load';
import type { SymbolTable } from '../../../roms/dos/symbols/symbol-table';

export type Direction = 'back' | 'on';

const STEPS_LISTED = 5;

export class Stepper {
  readonly session: Session;
  /** What its crash shows, if the run ends in one. */
  readonly clues: readonly Clue[] = [];
  /** The step that it stands before, after the few that led there. */
  listed: readonly ShownStep[] = [];
  private step!: Step;
  private readonly past: Past;
  private readonly describer: StepDescriber;

  /** It starts at the last instruction of the timeline's present tick. Throws an `InputError` if the program has run none. */
  constructor(timeline: Timeline) {
    const { rom, configuration } = timeline.session;
    this.session = new Session(rom, configuration);
    this.past = new Past(timeline.branch(this.session, timeline.last));
    this.describer = new StepDescriber(this.past.program.settings.cpu);
    if (this.session.stop) this.clues = this.cluesAtEnd();
    try {
      this.goToTick(timeline.tick);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get current(): ShownStep {
    return this.listed[this.listed.length - 1];
  }

  get registers(): Readonly<Record<string, number>> {
    return registersOf(this.past.program);
  }

  /** Of the programs that are loaded. */
  get tables(): SymbolTable[] {
    return this.loads.map(({ symbols }) => symbols);
  }

  goToTick(tick: number): void {
    const step = this.find('back', endOfTick(tick)) ?? this.find('on', { tick, time: -1 });
    this.standBefore(step, 'the program has run no instruction yet');
  }

  move(direction: Direction): void {
    this.standBefore(
      this.find(direction, this.step),
      `this is the program's ${direction === 'on' ? 'last' : 'first'} instruction`,
    );
  }

  runToLine(direction: Direction, file: string, line: number): void {
    const at = this.loads.flatMap(({ start, symbols }) =>
      symbols.lines.flatMap((each): AddressRange[] =>
        each.file === file && each.line === line ? [{ start: start + each.place, end: start + each.place + 1 }] : [],
      ),
    );
    this.standBefore(
      this.find(direction, this.step, { at }),
      `line ${line} is not run ${direction === 'on' ? 'after' : 'before'} this`,
    );
  }

  /** Registers in the address are as they are now. */
  runToWrite(direction: Direction, address: string, from: Moment = this.step): void {
    const writes = inFile('address', () => rangeOfWatch(parseWatch(address), this.past.program, this.loads));
    this.standBefore(
      this.find(direction, from, { writes }),
      `nothing writes to ${address} ${direction === 'on' ? 'after' : 'before'} this`,
    );
  }

  /** To the step that it blames, or else to the one that it is about. */
  goToClue({ moment, written }: Clue): void {
    if (written) this.runToWrite('back', written.address, moment);
    else this.standBefore(this.find('back', { ...moment, time: moment.time + 1 }), 'that instruction cannot be found');
  }

  dispose(): void {
    this.describer.dispose();
    this.session.dispose();
  }

  /** With the program that this very step loads. */
  private get loads(): Loads {
    const { loads, loaded } = this.step;
    return loaded ? withLoad(loads, loaded) : loads;
  }

  private cluesAtEnd(): readonly Clue[] {
    const { past } = this;
    past.seek(0);
    const history = new CallHistory(past);
    history.playTo(past.timeline.end, (tick) => past.seek(tick));
    history.finish();
    return postMortemOf(history).clues;
  }

  private find(direction: Direction, from: Moment, query?: Query): Step | undefined {
    return direction === 'on' ? this.past.stepAfter(from, query) : this.past.stepsBefore(from, 1, query)[0];
  }

  /** With no step it goes back to where it stood, since the search has moved the machine. */
  private standBefore(step: Step | undefined, lack: string): void {
    if (step) {
      this.step = step;
      this.listed = [...this.past.stepsBefore(step, STEPS_LISTED - 1), step].map((each) =>
        this.describer.describe(each),
      );
    }
    if (this.step) this.past.standAt(this.step);
    if (!step) throw new InputError(lack);
  }
}
