// Writes and refreshes the check and pin lines of a reel.

import type { Digests } from '../base/digest';
import { InputError } from '../base/input-error';
import { MAX_FILE_BYTES } from '../base/limits';
import type { Host } from '../contract/host';
import { type Failure, outlastsUpdate } from '../judge/failure';
import { namedFiles, pinOf } from '../judge/pins';
import { Playback } from '../judge/playback';
import { checkLine, pinLine, ReelEdits } from '../reel/edit';
import { REEL_VERSION, seesLess, VERSION_LINE } from '../reel/migrations';
import { lineInReel, type Origin } from '../reel/origin';
import type { Reel, Step } from '../reel/parse';
import { isAction, ticksOf } from '../reel/statement';
import { waitUntilLine } from '../reel/write';
import type { Session } from '../run/session';
import { lastCheckOf } from './ending';

export const USUAL_INTERVAL = 100;
const MOST_CHECKS_BY_DEFAULT = 1000;

export function gainsByRaising({ version, rom, kinds }: Reel): boolean {
  return kinds.has('check') && seesLess(version, rom.name);
}

/** Changes the header alone. Every check must be written anew with it. */
export function raiseVersion({ version, versionLine, romLine }: Reel, edits: ReelEdits): void {
  if (version === REEL_VERSION) return;
  if (versionLine === undefined) edits.addBefore(romLine, VERSION_LINE);
  else edits.replace(versionLine, VERSION_LINE);
}

/** Says whether it has been changed, which one in an included file never is. */
export function refreshCheck({ file, line }: Origin, written: Digests, actual: Digests, edits: ReelEdits): boolean {
  const hasChanged = file === undefined && checkLine(actual) !== checkLine(written);
  if (hasChanged) edits.replace(line, checkLine(actual));
  return hasChanged;
}

/** Brings the pins up to date, and drops those of files that the reel no longer names. Returns the files without one. */
export function refreshPins(reel: Reel, session: Session, edits: ReelEdits): Map<string, string> {
  const files = namedFiles(session, reel);
  const { texts } = session.configuration;
  for (const { name, digest, line } of reel.pins.filter(({ file }) => file === undefined)) {
    const option = files.get(name);
    const isOverridden = reel.settings.some((each) => each.text === name && texts[each.name] !== name);
    if (option === undefined && isOverridden) continue;
    const actual = option === undefined ? undefined : pinOf(session, option);
    if (actual !== digest) edits.replace(line, actual === undefined ? '' : pinLine(name, actual));
  }
  for (const { name } of reel.pins) files.delete(name);
  return files;
}

const isBusy = ({ rom: { pacing }, program }: Session): boolean =>
  pacing?.restingOn !== undefined && pacing.restingOn(program) === undefined;

/** The line of the wait that leads to a program's last check. A check within it would not outlive a change in speed. */
function lastWaitOf({ rom, steps }: Reel): number | undefined {
  let wait: number | undefined;
  let isChecked: boolean = false;
  for (const { file, line, statement } of rom.ending ? steps : []) {
    const { kind } = statement;
    if (isAction(statement) && kind !== 'until' && kind !== 'mask') {
      wait = kind === 'wait' && file === undefined ? line : undefined;
      isChecked = false;
    }
    isChecked ||= kind === 'check';
  }
  return isChecked ? wait : undefined;
}

/**
 * Adds a check wherever `every` ticks have passed without one, splitting waits to do so, and one at the end. A program
 * that declares where it rests is checked only there, after a wait for that rest, which takes no time on this build.
 */
export class Stamper {
  readonly edits: ReelEdits = new ReelEdits();
  /** The tick at which the current wait should next be split. */
  nextSplit: number = Number.POSITIVE_INFINITY;
  private checkedAt?: number;
  private line: number;
  private waitEnds = 0;
  /** The probe that was waited for, if nothing has acted since. */
  private awaited?: string;
  private readonly lastWait?: number;

  constructor(
    private readonly reel: Reel,
    private readonly every: number,
  ) {
    this.line = Math.max(reel.lastHeaderLine, ...reel.pins.slice(-1).map(lineInReel));
    this.lastWait = lastWaitOf(reel);
  }

  before(step: Step, session: Session): void {
    const { file, statement } = step;
    const line = lineInReel(step);
    const acts = statement.kind === 'input' || statement.kind === 'action' || ticksOf(statement) > 0;
    const mayBeForRest = statement.kind === 'until' && session.rom.ending !== undefined;
    // A check can go before an included file and after it, but not within.
    const isWithinInclude = file !== undefined && line <= this.line;
    const mayCheck = acts && !isWithinInclude && line !== this.lastWait && !isBusy(session);
    if (mayCheck && session.tick >= this.due() && !mayBeForRest) this.addCheck(session);
    if (acts)
      this.awaited =
        statement.kind === 'until' && statement.goal.kind === 'probe' ? statement.goal.condition.name : undefined;
    this.line = line;
    if (statement.kind === 'check') this.checkedAt = session.tick;
    if (statement.kind !== 'wait' || !mayCheck || file !== undefined) return;
    this.waitEnds = session.tick + statement.ticks;
    if (this.planSplit()) this.edits.replace(line, `wait ${this.nextSplit - session.tick}`);
  }

  split(session: Session): void {
    if (isBusy(session)) this.nextSplit = Number.POSITIVE_INFINITY;
    else {
      this.addCheck(session);
      this.planSplit();
    }
    this.edits.addAfter(this.line, `wait ${Math.min(this.nextSplit, this.waitEnds) - session.tick}`);
  }

  /** Gives a failure if the program crashes on its way to its end. */
  finish(session: Session): Pick<Stamp, 'failures' | 'isUnfinished'> {
    const { ticks, waits, digests, crash, isUnfinished } = lastCheckOf(session);
    if (crash) {
      const message = `after the reel's last line, ${crash.stop.message}`;
      return { failures: [{ kind: 'crash', cause: 'crash', line: this.line, tick: crash.tick, message }] };
    }
    if (ticks > 0 || this.checkedAt !== session.tick) this.add(ticks > 0 ? waits : this.unawaited(waits), digests);
    return { failures: [], isUnfinished };
  }

  private due(): number {
    return (this.checkedAt ?? 0) + this.every;
  }

  private planSplit(): boolean {
    this.nextSplit = this.due() < this.waitEnds ? this.due() : Number.POSITIVE_INFINITY;
    return this.nextSplit < this.waitEnds;
  }

  private addCheck(session: Session): void {
    const rest = session.rom.pacing?.restingOn?.(session.program);
    this.add(this.unawaited(rest ? [waitUntilLine(rest)] : []), session.digests());
    this.checkedAt = session.tick;
  }

  private unawaited(waits: readonly string[]): readonly string[] {
    return waits.filter((wait) => !wait.startsWith(`wait until ${this.awaited} `));
  }

  private add(waits: readonly string[], digests: Digests): void {
    this.edits.addAfter(this.line, [...waits, checkLine(digests)].join('\n'));
    if (this.reel.text.length + this.edits.growth > MAX_FILE_BYTES)
      throw new InputError(`${this.reel.name}: with these checks it would pass the limit of 64 MB; raise --every`);
  }
}

export interface Stamp {
  readonly edits: ReelEdits;
  readonly text: string;
  /** The expectations that do not hold. With any of those, the stamp should not be kept. */
  readonly failures: Failure[];
  /** What went wrong within the program, which the checks would now hold it to. */
  readonly complaints: readonly string[];
  /** Whether the program was still at work when it could be watched no longer. */
  readonly isUnfinished?: boolean;
}

export function stampReel(reel: Reel, host: Host, every?: number): Stamp {
  const interval = every ?? Math.max(USUAL_INTERVAL, Math.ceil(reel.ticks / MOST_CHECKS_BY_DEFAULT));
  const stamper = new Stamper(reel, interval);
  const { edits } = stamper;
  const playback = new Playback(reel, host, {
    step: (step, session) => stamper.before(step, session),
    check: (at, written, session) => refreshCheck(at, written, session.digests(), edits),
    frame: () => {},
    foreseesUpdate: true,
  });
  const { session } = playback;
  for (const tick of playback.ticks()) if (tick === stamper.nextSplit) stamper.split(session);
  for (const [file, option] of refreshPins(reel, session, edits)) {
    edits.addAfter(reel.lastHeaderLine, pinLine(file, pinOf(session, option)));
  }
  raiseVersion(reel, edits);
  const failures = playback.failures().filter(outlastsUpdate);
  const outcome = failures.length > 0 ? { failures } : stamper.finish(session);
  const complaints = session.program.complaints?.() ?? [];
  session.dispose();
  return {
    edits,
    complaints,
    ...outcome,
    get text(): string {
      return edits.applyTo(reel.text);
    },
  };
}
