// Decides whether each expectation of a reel holds, and words the failures.

import type { Digests } from '../base/digest';
import type { Host } from '../contract/host';
import { GOLDEN_ENDING, type OwnExpectation } from '../contract/own-statement';
import type { Picture, Size } from '../contract/picture';
import type { ProbeValue, Program } from '../contract/rom';
import type { Reel } from '../reel/parse';
import type { Expectation, FrameGoal, WaitUntil } from '../reel/statement';
import { afterWaiting, missAtOnce } from '../run/perform';
import { Session } from '../run/session';
import { type Evidence, evidenceOf } from './evidence';
import type { Cause, Failure } from './failure';
import { frameMiss, GoldenFrame } from './frame-check';
import { frameAfterUpdate, waitForFrame } from './frame-wait';
import { agreesWithPin, namedFiles, pinOf } from './pins';

/** For a tool that reports failures, or rewrites reels and golden frames. */
export interface JudgeHooks {
  /** Whether each failure keeps what was there. */
  readonly keepsEvidence?: boolean;
  /** Whether a `wait until frame` that fails ends where it will after an update, so that what follows is right for then. */
  readonly foreseesUpdate?: boolean;
  /** Hears every check. */
  check?(line: number, written: Digests, session: Session): void;
  /** Hears every frame. With it, a golden file that is damaged or of no screen's size is merely a mismatch. */
  frame?(line: number, file: string, actual: Picture, matches: boolean): void;
  /** Hears every golden file that is not a frame. */
  golden?(line: number, file: string, actual: Uint8Array, matches: boolean): void;
}

export interface Checkpoint {
  readonly line: number;
  readonly tick: number;
}

/** A golden frame, or why there is none. */
type Wanted = { readonly golden: GoldenFrame } | { readonly golden?: undefined; readonly message: string };

const MOST_OF_A_KIND = 50;
const EVENTS_LISTED = 6;
const SELF_EXPLAINED: readonly Failure['kind'][] = ['game', 'screen', 'crash', 'refusal'];

function since(check: Checkpoint | undefined): string {
  return check ? `since the last good check (line ${check.line}, tick ${check.tick})` : 'since the start';
}

function missing(file: string): string {
  const condition = file.endsWith(GOLDEN_ENDING) ? '' : ` if its name ends in ${GOLDEN_ENDING}`;
  return `${file} is missing; "keyreel test --update" writes it${condition}`;
}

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
  private readonly failures: Failure[] = [];
  private readonly counts = new Map<Failure['kind'], number>();
  private lastGood?: Checkpoint;
  private lastGoodGame?: Checkpoint;
  /** What the latest check found, so that a run of bad checks is reported once. */
  private lastVerdict: 'good' | 'game' | 'screen' = 'good';
  /** Failures that wait for the next check to tell whether the game had diverged. */
  private unexplained: number[] = [];
  private readonly events = new Map<string, number>();
  private eventsAskedAt?: number;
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

  hear(event: string, args: readonly ProbeValue[]): void {
    if (this.eventsAskedAt !== undefined) this.forgetEvents();
    const heard = args.length === 0 ? event : `${event} ${args.join(' ')}`;
    this.events.set(heard, (this.events.get(heard) ?? 0) + 1);
  }

  /** Call after every tick of a reel that expects the invariants. */
  watch(session: Session): void {
    const name = this.broken === undefined ? brokenInvariant(session) : undefined;
    if (name !== undefined) this.broken = `expected that ${name}, which was false at tick ${session.tick}`;
  }

  examine(expectation: Expectation, line: number, session: Session): void {
    const { kind } = expectation;
    if (kind === 'check') this.check(expectation, line, session);
    else if (kind === 'frame') this.expectFrame(expectation.file, line, session);
    else if (kind === 'own') this.own(expectation.own, line, session);
    else {
      const message = this.miss(expectation, session);
      if (message) this.fail({ kind, line, tick: session.tick, message }, session);
    }
  }

  /** Yields the ticks that must pass. */
  *awaitFrame(wait: WaitUntil<FrameGoal>, line: number, session: Session): Generator<number> {
    const { goal, ticks } = wait;
    const { foreseesUpdate } = this.hooks;
    const wanted = this.wanted(goal.file, session.machine.picture());
    const { golden } = wanted;
    const awaited = foreseesUpdate
      ? (this.rewritten.get(goal.file) ?? frameAfterUpdate(golden, wait, session))
      : golden;
    yield* waitForFrame(awaited, ticks, session);
    const matches = this.frame(goal.file, wanted, session.machine.picture(), line, session, ticks);
    this.isLate ||= !matches && !foreseesUpdate;
  }

  fail(found: Omit<Failure, 'cause'>, session: Session, cause: Cause = 'expectation'): void {
    const { kind } = found;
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
    const changed = this.reel.pins.flatMap(({ file, digest, line }): Failure[] => {
      const option = files.get(file);
      if (option === undefined || agreesWithPin(session, option, digest)) return [];
      const message = `${file} has changed where this reel uses it: expected pin ${digest}, actual ${pinOf(session, option)}`;
      const evidence = this.hooks.keepsEvidence && { evidence: evidenceAtStart(session) };
      return [{ kind: 'pin', cause: 'expectation', line, tick: 0, message, ...evidence }];
    });
    return [...changed, ...this.failures];
  }

  private miss(
    expectation: Exclude<Expectation, { kind: 'check' | 'frame' | 'own' }>,
    session: Session,
  ): string | undefined {
    if (expectation.kind === 'event') return this.missingEvent(expectation.event, session.tick);
    if (expectation.kind === 'invariants') {
      this.watch(session);
      return this.broken;
    }
    return missAtOnce(expectation, session);
  }

  private forgetEvents(): void {
    this.events.clear();
    this.eventsAskedAt = undefined;
  }

  /** Expectations at one tick share the events before it, and each uses one up. */
  private missingEvent(wanted: string, tick: number): string | undefined {
    if (this.eventsAskedAt !== undefined && this.eventsAskedAt !== tick) this.forgetEvents();
    this.eventsAskedAt = tick;
    for (const [heard, count] of this.events) {
      if (!`${heard.toLowerCase()} `.startsWith(`${wanted} `)) continue;
      if (count > 1) this.events.set(heard, count - 1);
      else this.events.delete(heard);
      return undefined;
    }
    const heard = [...this.events.keys()];
    const listed = heard.slice(-EVENTS_LISTED).join(', ') || 'none';
    return `expected event ${wanted}, actual events: ${heard.length > EVENTS_LISTED ? '..., ' : ''}${listed}`;
  }

  private goldenBytes(file: string): Uint8Array | undefined {
    return this.reel.data.get(file) ?? this.host.read(file, 'golden').bytes;
  }

  private own({ golden, miss }: OwnExpectation<Program>, line: number, session: Session): void {
    const { program, tick } = session;
    const [expected, actual] = golden ? [this.goldenBytes(golden.file), golden.actual(program)] : [];
    const message = golden && !expected ? missing(golden.file) : miss(program, expected);
    if (golden && actual) this.hooks.golden?.(line, golden.file, actual, message === undefined);
    if (message !== undefined) this.fail({ kind: actual ? 'golden' : 'statement', line, tick, message }, session);
  }

  private expectFrame(file: string, line: number, session: Session): void {
    const actual = session.machine.picture();
    this.frame(file, this.wanted(file, actual), actual, line, session);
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
  private frame(
    file: string,
    wanted: Wanted,
    actual: Picture,
    line: number,
    session: Session,
    waited?: number,
  ): boolean {
    const difference = wanted.golden ? wanted.golden.differenceFrom(actual) : wanted;
    this.hooks.frame?.(line, file, actual, !difference);
    if (!difference) return true;
    if (this.hooks.foreseesUpdate) this.rewritten.set(file, GoldenFrame.ofPicture(actual, file, session.rom.machine));
    const miss = frameMiss(file, difference);
    const isTimeout = waited !== undefined && wanted.golden !== undefined;
    const message = isTimeout ? afterWaiting(waited, miss) : miss;
    const frame = { ...difference, file, actual };
    this.fail(
      { kind: 'frame', line, tick: session.tick, message, frame },
      session,
      isTimeout ? 'timeout' : 'expectation',
    );
    return false;
  }

  private check(written: Digests, line: number, session: Session): void {
    const actual = session.digests(this.reel.version);
    const { tick } = session;
    this.hooks.check?.(line, written, session);
    const kind = (['game', 'screen'] as const).find((digest) => actual[digest] !== written[digest]) ?? 'good';
    this.isLate &&= kind !== 'good';
    if (this.isLate) {
      this.explain('the checks after it say nothing, since a wait for a frame took all of its time');
      return;
    }
    const divergence = `the game diverged ${since(this.lastGoodGame)}`;
    this.explain(kind === 'game' ? divergence : `the game itself is as recorded at the check on line ${line}`);
    if (kind !== 'good' && kind !== this.lastVerdict) {
      const what = kind === 'game' ? divergence : `only the picture diverged ${since(this.lastGood)}`;
      const message = `${what}: expected ${kind.toUpperCase()} digest ${written[kind]}, actual ${actual[kind]}`;
      this.fail({ kind, line, tick, message }, session);
    }
    this.lastVerdict = kind;
    if (kind !== 'game') this.lastGoodGame = { line, tick };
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
