import { InputError, inFile, locate } from '../base/input-error';
import type { Host } from '../contract/host';
import { NO_FILES, refusePointer } from '../contract/host';
import { configure, type FileReader, type Setting } from '../contract/options';
import type { ProbeValue } from '../contract/rom';
import { Stop } from '../contract/stop';
import { checkSample } from '../reel/condition';
import { lineInReel, type Origin, originOf, placeOf } from '../reel/origin';
import { partOverrides, withStandIn } from '../reel/overrides';
import type { Reel, Step } from '../reel/parse';
import type { PlainAction, Statement } from '../reel/statement';
import { isAction, isFrameWait } from '../reel/statement';
import { Fault } from '../run/fault';
import { giveInputs, perform } from '../run/perform';
import { Session } from '../run/session';
import type { Cause, Failure } from './failure';
import { performFrameWait } from './frame-wait';
import { type Checkpoint, Judge, type JudgeHooks } from './judge';

export interface PlaybackHooks extends JudgeHooks {
  /** Settings that win over the reel's own. One may also be named after a file that a statement reads, and give another. */
  readonly overrides?: readonly Setting[];
  /** With it, a refusal in mid-run is not thrown. It ends the run as its last failure, with what was there. */
  readonly keepsRefusal?: boolean;
  /** The last line of the reel itself to play. */
  readonly lastLine?: number;
  /** Called before each statement. */
  step?(step: Step, session: Session): void;
  readonly event?: Session['onEvent'];
}

export const NO_DATA: Pick<Reel, 'data'> = { data: new Map() };

/** Reads what a reel carries, or else what its host has. `standIns` are other names to read in place of some. */
export function fileReader(reel: Pick<Reel, 'data'>, host: Host, standIns?: ReadonlyMap<string, string>): FileReader {
  const read = (asked: string): ReturnType<FileReader> => {
    const name = standIns?.get(asked) ?? asked;
    const carried = reel.data.get(name);
    const { path, bytes } = carried ? { path: name, bytes: carried } : host.read(name);
    if (!bytes) throw new SyntaxError(`cannot read ${path}: there is no such file`);
    inFile(path, () => refusePointer(bytes));
    return { path, bytes };
  };
  return Object.assign(read, { host });
}

/** Carries out an action at once, with no reel around it. Says why it failed, if it did. */
export function actOut(
  statement: Statement,
  session: Session,
  pass: (ticks: number) => void = (ticks) => session.step(ticks),
  read: FileReader = READ_NOTHING,
): string | undefined {
  if (!isAction(statement)) return undefined;
  const script = isFrameWait(statement)
    ? performFrameWait(statement, session, read)
    : perform(statement, session, read);
  for (;;) {
    const next = script.next();
    if (next.done) return next.value;
    pass(next.value);
    if (session.stop) return session.stop.message;
  }
}

const READ_NOTHING: FileReader = fileReader(NO_DATA, NO_FILES);

/** Plays a reel. It can stop at any tick and go on from there, and where it stops changes nothing. */
export class Playback {
  readonly session: Session;
  finished = false;
  /** Why the run could not go on, if it could not. */
  refusal?: InputError;
  private readonly judge: Judge;
  private readonly standIns: ReadonlyMap<string, string>;
  readonly read: FileReader;
  private readonly steps: Iterator<Step>;
  /** The rest of a statement that has begun, which yields the ticks that must pass. */
  private script?: Iterator<number> = undefined;
  /** Ticks that must pass before the reel goes on. */
  private owed = 0;
  private firstLine = 0;
  private step: Origin = { line: 0 };

  constructor(
    readonly reel: Reel,
    host: Host,
    private readonly hooks: PlaybackHooks = {},
  ) {
    const { settings, standIns } = partOverrides(reel, hooks.overrides ?? []);
    this.standIns = standIns;
    this.read = fileReader(reel, host, standIns);
    const configuration = configure(reel.rom.options, [...reel.settings, ...settings], this.read);
    this.judge = new Judge(reel, host, hooks);
    const expectsEvents = reel.kinds.has('event');
    const hear = (event: string, args: readonly ProbeValue[], tick: number): void => {
      if (expectsEvents) this.judge.events.hear(event, args);
      hooks.event?.(event, args, tick);
    };
    const onEvent = expectsEvents || hooks.event ? hear : undefined;
    try {
      this.session = inFile(reel.name, () => new Session(reel.rom, configuration, onEvent), reel.lastHeaderLine);
    } catch (error) {
      throw error instanceof InputError ? error : new Fault(reel.name, { line: reel.lastHeaderLine }, 0, error);
    }
    for (const [condition, origin] of reel.unchecked)
      inFile(placeOf(reel.name, origin), () => checkSample(condition, this.session.program));
    this.steps = reel.steps[Symbol.iterator]();
  }

  /** Of the statement that is being carried out. */
  get origin(): Origin {
    return originOf(this.step);
  }

  /** The same, for a message. */
  get place(): string {
    return placeOf(this.reel.name, this.step);
  }

  /**
   * Call before any playing, once the session has been brought to where a line of the reel itself begins. No line before it may have failed,
   * and the reel must expect no events or invariants, which go by all that came before.
   */
  skipTo(line: number, lastCheck: Checkpoint | undefined): void {
    this.firstLine = line;
    this.judge.resumeAfter(lastCheck);
  }

  /** Plays to the end, or until `limit` ticks have run and every statement at that tick is done. */
  runTo(limit: number = Number.POSITIVE_INFINITY): void {
    try {
      this.advance(limit);
    } catch (error) {
      // Reading a file for an expectation can throw the same `Stop` as the program's own read would.
      if (error instanceof Stop) this.endAt(error);
      else if (error instanceof InputError) this.refuse(error);
      else throw new Fault(this.reel.name, this.origin, this.session.tick, error, this.session);
    }
    if (this.refusal && !this.hooks.keepsRefusal) throw this.refusal;
  }

  private refuse(error: InputError): void {
    this.refusal = error;
    this.end('input', error.message.replace(`${this.place}: `, ''));
  }

  private endAt({ cause, message }: Stop): void {
    const { place, session } = this;
    if (cause !== 'crash') this.refusal = new InputError(`${place}: tick ${session.tick}: ${message}`);
    this.end(cause, message);
  }

  private end(cause: Cause, message: string): void {
    const { origin, session } = this;
    this.finished = true;
    this.judge.fail(
      { kind: cause === 'crash' ? 'crash' : 'refusal', ...origin, tick: session.tick, message },
      session,
      cause,
    );
  }

  private advance(limit: number): void {
    const isWatched = this.reel.kinds.has('invariants');
    while (!this.finished) {
      if (this.owed > 0) {
        const ticks = Math.min(isWatched ? 1 : this.owed, limit - this.session.tick);
        if (ticks <= 0) return;
        this.session.step(ticks);
        this.owed -= ticks;
        if (this.session.stop) this.endAt(this.session.stop);
        else if (isWatched) this.judge.watch(this.session);
      } else if (this.script) this.resume(this.script);
      else this.beginStep();
    }
  }

  private resume(script: Iterator<number>): void {
    const next = script.next();
    if (next.done) this.script = undefined;
    else this.owed = next.value;
  }

  private beginStep(): void {
    const { session, hooks } = this;
    const next = this.steps.next();
    if (next.done) {
      this.finished = true;
      return;
    }
    const step = next.value;
    const { statement } = step;
    const line = lineInReel(step);
    if (line < this.firstLine) {
      if (statement.kind === 'mask') session.mask(statement.change);
    } else if (this.judge.isOver || (hooks.lastLine !== undefined && line > hooks.lastLine)) this.finished = true;
    else {
      this.step = step;
      hooks.step?.(step, session);
      // Input and waits are most of a recording, so they are carried out here, without the cost of a generator.
      if (statement.kind === 'wait') this.owed = statement.ticks;
      else if (statement.kind === 'input') this.judgeAction(statement, giveInputs(statement.inputs, session));
      else this.script = this.perform(statement);
    }
  }

  /** Runs one tick at a time up to `limit`, and gives the number of each, from 0 for the state before any. */
  *ticks(limit: number = Number.POSITIVE_INFINITY): Generator<number> {
    for (let tick = this.session.tick; tick <= limit && !this.finished; tick++) {
      this.runTo(tick);
      yield tick;
    }
  }

  /** As they came. Unlike `failures`, it leaves the pins out, and may be asked at any time. */
  get failuresSoFar(): readonly Failure[] {
    return this.judge.failures;
  }

  failures(): Failure[] {
    return this.judge.verdict(this.session);
  }

  private *perform(statement: Statement): Generator<number> {
    const { session } = this;
    try {
      if (!isAction(statement)) this.judge.examine(statement, this.origin, session);
      else if (isFrameWait(statement)) yield* this.judge.awaitFrame(statement, this.origin, session);
      else this.judgeAction(statement, yield* perform(statement, session, this.read));
    } catch (error) {
      if (error instanceof SyntaxError) error.message = withStandIn(error.message, this.standIns);
      throw locate(error, this.place);
    }
  }

  private judgeAction(statement: PlainAction, message: string | undefined): void {
    if (!message) return;
    const { origin, session } = this;
    const kind = statement.kind === 'until' && statement.goal.kind !== 'own' ? statement.goal.kind : 'statement';
    const waitsForKeys = statement.kind === 'action' || (statement.kind === 'gestures' && statement.isPaced);
    const isLate =
      statement.kind === 'until' || (waitsForKeys && session.rom.pacing?.isReady(session.program) === false);
    this.judge.fail(
      { kind, ...origin, tick: session.tick, message: withStandIn(message, this.standIns) },
      session,
      isLate ? 'timeout' : 'expectation',
    );
  }
}
