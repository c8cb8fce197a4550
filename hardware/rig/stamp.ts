// Writes and refreshes the check and pin lines of a reel.

import type { Host } from './host';
import { InputError } from './input-error';
import type { Failure } from './judge';
import { MAX_FILE_BYTES } from './limits';
import { namedFiles, pinOf } from './pins';
import { Playback } from './playback';
import { checkLine, pinLine, ReelEdits } from './reel/edit';
import type { Reel, Step } from './reel/parse';
import { ticksOf } from './reel/statement';
import { waitUntilLine } from './reel/write';
import type { Session } from './session';

export const USUAL_INTERVAL = 100;
const MOST_CHECKS_BY_DEFAULT = 1000;

/** The failures that no new digest or picture can mend. */
export function isBrokenExpectation({ kind }: Failure): boolean {
  return kind === 'probe' || kind === 'event' || kind === 'text' || kind === 'invariants' || kind === 'statement';
}

/** Brings the pins up to date, and drops those of files that the reel no longer names. Returns the files without one. */
export function refreshPins(reel: Reel, session: Session, edits: ReelEdits): Map<string, string> {
  const files = namedFiles(session, reel);
  for (const { file, digest, line } of reel.pins) {
    const option = files.get(file);
    const actual = option === undefined ? undefined : pinOf(session, option);
    if (actual !== digest) edits.replace(line, actual === undefined ? '' : pinLine(file, actual));
  }
  for (const { file } of reel.pins) files.delete(file);
  return files;
}

const isBusy = ({ rom: { pacing }, program }: Session): boolean =>
  pacing?.restingOn !== undefined && pacing.restingOn(program) === undefined;

/**
 * Adds a check wherever `every` ticks have passed without one, splitting waits to do so, and one at the end. A program
 * that declares where it rests is checked only there, after a wait for that rest, which takes no time on this build.
 */
class Stamper {
  readonly edits = new ReelEdits();
  /** The tick at which the current wait should next be split. */
  nextSplit = Number.POSITIVE_INFINITY;
  private checkedAt?: number;
  private line: number;
  private waitEnds = 0;
  /** The probe that was waited for, if nothing has acted since. */
  private awaited?: string;

  constructor(
    private readonly reel: Reel,
    private readonly every: number,
  ) {
    this.line = Math.max(reel.lastHeaderLine, reel.pins.at(-1)?.line ?? 0);
  }

  before({ line, statement }: Step, session: Session): void {
    const acts = statement.kind === 'input' || statement.kind === 'action' || ticksOf(statement) > 0;
    const mayBeForRest = statement.kind === 'until' && session.rom.pacing?.restingOn !== undefined;
    if (acts && session.tick >= this.due() && !isBusy(session) && !mayBeForRest) this.addCheck(session);
    if (acts)
      this.awaited =
        statement.kind === 'until' && statement.goal.kind === 'probe' ? statement.goal.condition.name : undefined;
    this.line = line;
    if (statement.kind === 'check') this.checkedAt = session.tick;
    if (statement.kind !== 'wait' || !acts || isBusy(session)) return;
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

  finish(session: Session): void {
    if (isBusy(session) ? this.checkedAt === undefined : this.checkedAt !== session.tick) this.addCheck(session);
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
    if (rest && !rest.startsWith(`${this.awaited} `)) this.edits.addAfter(this.line, waitUntilLine(rest));
    this.edits.addAfter(this.line, checkLine(session.digests()));
    if (this.reel.text.length + this.edits.growth > MAX_FILE_BYTES)
      throw new InputError(`${this.reel.name}: with these checks it would pass the limit of 64 MB; raise --every`);
    this.checkedAt = session.tick;
  }
}

export interface Stamp {
  readonly edits: ReelEdits;
  readonly text: string;
  /** The expectations that do not hold. With any of those, the stamp should not be kept. */
  readonly failures: Failure[];
}

export function stampReel(reel: Reel, host: Host, every?: number): Stamp {
  const interval = every ?? Math.max(USUAL_INTERVAL, Math.ceil(reel.ticks / MOST_CHECKS_BY_DEFAULT));
  const stamper = new Stamper(reel, interval);
  const { edits } = stamper;
  const playback = new Playback(reel, host, {
    step: (step, session) => stamper.before(step, session),
    check: (line, actual, written) => {
      if (checkLine(actual) !== checkLine(written)) edits.replace(line, checkLine(actual));
    },
    frame: () => {},
  });
  const { session } = playback;
  for (const tick of playback.ticks()) if (tick === stamper.nextSplit) stamper.split(session);
  for (const [file, option] of refreshPins(reel, session, edits)) {
    edits.addAfter(reel.lastHeaderLine, pinLine(file, pinOf(session, option)));
  }
  stamper.finish(session);
  const failures = playback.failures().filter(isBrokenExpectation);
  session.dispose();
  return {
    edits,
    failures,
    get text(): string {
      return edits.applyTo(reel.text);
    },
  };
}
