// Decides whether each expectation of a reel holds, and words the failures.

import type { Digests } from '../base/digest';
import type { Host } from '../contract/host';
import { GOLDEN_ENDING, isGoldenName, type OwnExpectation } from '../contract/own-statement';
import type { Picture, Region, Size } from '../contract/picture';
import type { Program } from '../contract/rom';
import type { Expectation, FrameGoal, WaitUntil } from '../reel/expectation';
import { lineOf, type Origin, originOf } from '../reel/origin';
import type { Reel } from '../reel/parse';
import { maskedRegions } from '../run/masking';
import { afterWaiting, missAtOnce } from '../run/perform';
import { Session } from '../run/session';
import { EventsHeard } from './events-heard';
import { type Evidence, evidenceOf } from './evidence';
import type { Cause, Failure } from './failure';
import { differenceOnScreen, frameMiss, GoldenFrame } from './frame-check';
import { frameAfterUpdate, waitForFrame } from './frame-wait';
import { agreesWithPin, namedFiles, pinOf } from './pins';
import { wholeText } from './text-check';

/** For a tool that reports failures, or rewrites reels and golden frames. */
export interface JudgeHooks {
  /** Whether each failure keeps what was there. */
  readonly keepsEvidence?: boolean;
  /** Whether a `wait until frame` that fails ends where it will after an update, so that what follows is right for then. */
  readonly foreseesUpdate?: boolean;
  /** Whether a failure with this cause ends the run, so that a program that hangs may cost only one wait. */
  endsAt?(cause: Cause): boolean;
  /** Hears every check. */
  check?(at: Origin, written: Digests, session: Session, actual: Digests): void;
  /** Hears every frame. With it, a golden file that is damaged or of no screen's size is merely a mismatch. */
  frame?(at: Origin, file: string, actual: Picture, matches: boolean, masked: readonly Region[]): void;
  /** Hears every golden file that is not a frame. That of a screen's text has its masked cells. */
  golden?(at: Origin, file: string, actual: Uint8Array, matches: boolean, masked?: readonly Region[]): void;
}

export interface Checkpoint extends Origin {
  readonly tick: number;
}

/** A golden frame, or why there is none. */
type Wanted = { readonly golden: GoldenFrame } | { readonly golden?: undefined; readonly message: string };

const MOST_OF_A_KIND = 50;
const SELF_EXPLAINED: readonly Failure['kind'][] = ['game', 'screen', 'crash', 'refusal'];

function since(check: Checkpoint | undefined): string {
  return check ? `since the last good check (${lineOf(check)}, tick ${check.tick})` : 'since the start';
}

function missing(file: string): string {
  const condition = isGoldenName(file) ? '' : ` if its name ends in ${GOLDEN_ENDING}`;
  return `${file} is missing; "keyreel test --update" writes it${condition}`;
}

const noteOnIncluded = ({ file }: Origin): string =>
  file === undefined ? '' : '; no stamp or update of this reel changes an included file';

export function brokenInvariant({ rom, program }: Session): string | undefined {
  for (const name in rom.invariants) if (!rom.invariants[name](program)) return name;
  return undefined;
}

function evidenceAtStart({ rom, configuration }: Session): Evidence {
  const session = new Session(rom, configuration);
  const evidence = evidenceOf(session);
  session.dispose();
  return evidence;
}

export class Judge {
  readonly events: EventsHeard = new EventsHeard();
  /** Whether a failure has ended the run, as the hooks asked. */
  isOver = false;
  /** As they came, without the pins. */
  readonly failures: Failure[] = [];
  private readonly counts = new Map<Failure['kind'], number>();
  private lastGood?: Checkpoint;
  private lastGoodGame?: Checkpoint;
  /** What the latest check found, so that a run of bad checks in one file is reported once. */
  private lastVerdict: { readonly kind: 'good' | 'game' | 'screen'; readonly file?: string } = { kind: 'good' };
  /** Failures that wait for the next check to tell whether the game had diverged. */
  private unexplained: number[] = [];
  private broken?: string;
  /** Whether a failed wait for a frame has put the run behind the ticks at which its checks were written. */
  private isLate = false;
  /** What the update that is foreseen will write, by file. A later wait for that file is for the new picture. */
  private readonly rewritten = new Map<string, GoldenFrame>();

  constructor(
    private readonly reel: Reel,
    private readonly host: Host,
    private readonly hooks: JudgeHooks,
  ) {}

  /** For a run that is taken up in its middle, with no failure so far. */
  resumeAfter(lastCheck: Checkpoint | undefined): void {
    this.lastGood = lastCheck;
    this.lastGoodGame = lastCheck;
  }

  /** Call after every tick of a reel that expects the invariants. */
  watch(session: Session): void {
    const name = this.broken === undefined ? brokenInvariant(session) : undefined;
    if (name !== undefined) this.broken = `expected that ${name}, which was false at tick ${session.tick}`;
  }

  examine(expectation: Expectation, at: Origin, session: Session): void {
    const { kind } = expectation;
    if (kind === 'check') this.check(expectation, at, session);
    else if (kind === 'frame') this.expectFrame(expectation.file, at, session);
    else if (kind === 'own') this.own(expectation.own, at, session);
    else if (kind === 'wholeText') this.wholeText(expectation.file, at, session);
    else {
      const message = this.miss(expectation, session);
      if (message) this.fail({ kind, ...at, tick: session.tick, message }, session);
    }
  }

  /** Yields the ticks that must pass. */
  *awaitFrame(wait: WaitUntil<FrameGoal>, at: Origin, session: Session): Generator<number> {
    const { goal, ticks } = wait;
    const { foreseesUpdate } = this.hooks;
    const wanted = this.wanted(goal.file, session.machine.picture());
    const { golden } = wanted;
    const awaited = foreseesUpdate
      ? (this.rewritten.get(goal.file) ?? frameAfterUpdate(golden, wait, session))
      : golden;
    yield* waitForFrame(awaited, ticks, session);
    const matches = this.frame(goal.file, wanted, session.machine.picture(), at, session, ticks);
    this.isLate ||= !matches && !foreseesUpdate;
  }

  fail(found: Omit<Failure, 'cause'>, session: Session, cause: Cause = 'expectation'): void {
    const { kind } = found;
    this.isOver ||= this.hooks.endsAt?.(cause) === true;
    const count = this.counts.get(kind) ?? 0;
    if (count === MOST_OF_A_KIND) return;
    this.counts.set(kind, count + 1);
    const message = [found.message, ...(session.program.complaints?.() ?? [])].join('\n');
    const failure = { ...found, cause, message };
    if (!SELF_EXPLAINED.includes(kind)) this.unexplained.push(this.failures.length);
    const before = this.failures.at(-1)?.evidence;
    let evidence = before?.tick === session.tick ? before : undefined;
    if (this.hooks.keepsEvidence) evidence ??= evidenceOf(session);
    this.failures.push(evidence ? { ...failure, evidence } : failure);
  }

  /** All failures. A changed file comes first, since it explains the rest. */
  verdict(session: Session): Failure[] {
    if (this.lastGood) this.explain(`the game may have diverged ${since(this.lastGoodGame)}`);
    const files = namedFiles(session, this.reel);
    const changed = this.reel.pins.flatMap((pin): Failure[] => {
      const { name: file, digest } = pin;
      const option = files.get(file);
      if (option === undefined || agreesWithPin(session, option, digest)) return [];
      const message = `${file} has changed where this reel uses it: expected pin ${digest}, actual ${pinOf(session, option)}${noteOnIncluded(pin)}`;
      const evidence = this.hooks.keepsEvidence && { evidence: evidenceAtStart(session) };
      return [{ kind: 'pin', cause: 'expectation', ...originOf(pin), tick: 0, message, ...evidence }];
    });
    return [...changed, ...this.failures];
  }

  private miss(
    expectation: Exclude<Expectation, { kind: 'check' | 'frame' | 'own' | 'wholeText' }>,
    session: Session,
  ): string | undefined {
    if (expectation.kind === 'event') return this.events.take(expectation.event, session.tick);
    if (expectation.kind === 'invariants') {
      this.watch(session);
      return this.broken;
    }
    return missAtOnce(expectation, session);
  }

  private goldenBytes(file: string): Uint8Array | undefined {
    return this.reel.data.get(file) ?? this.host.read(file, 'golden').bytes;
  }

  private own({ golden, miss }: OwnExpectation<Program>, at: Origin, session: Session): void {
    const { program, tick } = session;
    if (golden) this.golden(golden.file, golden.actual(program), (expected) => miss(program, expected), at, session);
    else {
      const message = miss(program);
      if (message !== undefined) this.fail({ kind: 'statement', ...at, tick, message }, session);
    }
  }

  private wholeText(file: string, at: Origin, session: Session): void {
    const { bytes, masked, miss } = wholeText(file, session);
    this.golden(file, bytes, miss, at, session, masked);
  }

  /** With nothing `actual`, no update can mend it. */
  private golden(
    file: string,
    actual: Uint8Array | undefined,
    miss: (expected: Uint8Array) => string | undefined,
    at: Origin,
    session: Session,
    masked?: readonly Region[],
  ): void {
    const expected = this.goldenBytes(file);
    const message = expected ? miss(expected) : missing(file);
    if (actual) this.hooks.golden?.(at, file, actual, message === undefined, masked);
    if (message === undefined) return;
    this.fail({ kind: actual ? 'golden' : 'statement', ...at, tick: session.tick, message }, session);
  }

  private expectFrame(file: string, at: Origin, session: Session): void {
    const actual = session.machine.picture();
    this.frame(file, this.wanted(file, actual), actual, at, session);
  }

  private wanted(file: string, screen: Size): Wanted {
    const bytes = this.goldenBytes(file);
    if (!bytes) return { message: 'the file is missing; "keyreel test --update" writes it' };
    try {
      return { golden: GoldenFrame.read(bytes, screen, this.reel.rom.machine, this.host) };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      if (!this.hooks.frame) throw new SyntaxError(`${file}: ${error.message}`);
      return { message: error.message };
    }
  }

  /** Says whether the screen matches. `waited` is the limit of the wait that led here, if one did. */
  private frame(file: string, wanted: Wanted, actual: Picture, at: Origin, session: Session, waited?: number): boolean {
    const difference = wanted.golden ? differenceOnScreen(wanted.golden, actual, session) : wanted;
    this.hooks.frame?.(at, file, actual, !difference, maskedRegions(session, actual));
    if (!difference) return true;
    if (this.hooks.foreseesUpdate) this.rewritten.set(file, GoldenFrame.ofPicture(actual, file, session.rom.machine));
    const miss = frameMiss(file, difference);
    const isTimeout = waited !== undefined && wanted.golden !== undefined;
    const message = isTimeout ? afterWaiting(waited, miss) : miss;
    const frame = { ...difference, file, actual };
    this.fail(
      { kind: 'frame', ...at, tick: session.tick, message, frame },
      session,
      isTimeout ? 'timeout' : 'expectation',
    );
    return false;
  }

  private check(written: Digests, at: Origin, session: Session): void {
    const actual = session.digests(this.reel.version);
    const { tick } = session;
    this.hooks.check?.(at, written, session, actual);
    const kind = (['game', 'screen'] as const).find((digest) => actual[digest] !== written[digest]) ?? 'good';
    this.isLate &&= kind !== 'good';
    if (this.isLate) {
      this.explain('the checks after it say nothing, since a wait for a frame took all of its time');
      return;
    }
    const divergence = `the game diverged ${since(this.lastGoodGame)}`;
    this.explain(kind === 'game' ? divergence : `the game itself is as recorded at the check on ${lineOf(at)}`);
    if (kind !== 'good' && (kind !== this.lastVerdict.kind || at.file !== this.lastVerdict.file)) {
      const what = kind === 'game' ? divergence : `only the picture diverged ${since(this.lastGood)}`;
      const message = `${what}: expected ${kind.toUpperCase()} digest ${written[kind]}, actual ${actual[kind]}${noteOnIncluded(at)}`;
      this.fail({ kind, ...at, tick, message }, session);
    }
    this.lastVerdict = { kind, file: at.file };
    if (kind !== 'game') this.lastGoodGame = { ...at, tick };
    if (kind === 'good') this.lastGood = this.lastGoodGame;
  }

  private explain(note: string): void {
    for (const at of this.unexplained) {
      const message = this.failures[at].message.replace(/(?=\n)|$/, ` (${note})`);
      this.failures[at] = { ...this.failures[at], message };
    }
    this.unexplained = [];
  }
}
