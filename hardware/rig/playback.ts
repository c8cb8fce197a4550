import type { Host } from './host';
import { inFile } from './input-error';
import { type Failure, Judge, type Reviser } from './judge';
import { configure, type OptionContext, type Setting } from './options';
import { describeMiss, holds } from './reel/condition';
import type { Gesture } from './reel/gestures';
import type { Reel, Step } from './reel/parse';
import type { Statement } from './reel/statement';
import type { ProbeValue } from './rom';
import { Session } from './session';
import { counted } from './text';

export interface PlaybackHooks extends Reviser {
  /** Settings that win over the reel's own. */
  readonly overrides?: readonly Setting[];
  /** Called before each statement. */
  step?(step: Step, session: Session): void;
  event?(event: string, args: readonly ProbeValue[]): void;
}

export const NO_DATA: Pick<Reel, 'data'> = { data: new Map() };

/** Reads what a reel carries, or else what its host has. */
export function fileReader(reel: Pick<Reel, 'data'>, host: Host): OptionContext['read'] {
  return (name) => {
    const carried = reel.data.get(name);
    const { path, bytes } = carried ? { path: name, bytes: carried } : host.read(name);
    if (!bytes) throw new SyntaxError(`cannot read ${path}: there is no such file`);
    return { path, bytes };
  };
}

/** Carries out an input statement or a wait at once, with no reel around it. */
export function actOut(
  statement: Statement,
  session: Session,
  pass: (ticks: number) => void = (ticks) => session.step(ticks),
): void {
  if (statement.kind === 'input') for (const input of statement.inputs) session.input(input);
  else if (statement.kind === 'wait') pass(statement.ticks);
  else if (statement.kind === 'gestures') for (const ticks of actGestures(statement.gestures, session)) pass(ticks);
}

/** Gives each beat's input, and yields the tick that must follow it. */
function* actGestures(gestures: readonly Gesture[], session: Session): Generator<number> {
  for (const { beats, times } of gestures) {
    for (let beat = 0; beat < beats.length * times; beat++) {
      for (const input of beats[beat % beats.length]) session.input(input);
      yield 1;
    }
  }
}

/** Plays a reel. It can stop at any tick and go on from there, and where it stops changes nothing. */
export class Playback {
  readonly session: Session;
  finished = false;
  /** The line of the statement that is being carried out. */
  line = 0;
  private readonly judge: Judge;
  private readonly script: Iterator<number>;
  /** Ticks that must pass before the script goes on. */
  private owed = 0;

  constructor(
    readonly reel: Reel,
    host: Host,
    private readonly hooks: PlaybackHooks = {},
  ) {
    const settings = [...reel.settings, ...(hooks.overrides ?? [])];
    const configuration = configure(reel.rom.options, settings, fileReader(reel, host));
    this.judge = new Judge(reel, host, hooks);
    const expectsEvents = reel.kinds.has('event');
    const hear = (event: string, args: readonly ProbeValue[]): void => {
      if (expectsEvents) this.judge.hear(event, args);
      hooks.event?.(event, args);
    };
    this.session = inFile(reel.name, () => new Session(reel.rom, configuration, hear), reel.lastHeaderLine);
    this.script = this.perform();
  }

  /** Plays to the end, or until `limit` ticks have run and every statement at that tick is done. */
  runTo(limit: number = Number.POSITIVE_INFINITY): void {
    const isWatched = this.reel.kinds.has('invariants');
    while (!this.finished) {
      const ticks = Math.min(this.owed, limit - this.session.tick, isWatched ? 1 : this.owed);
      if (ticks > 0) {
        this.session.step(ticks);
        this.owed -= ticks;
        if (isWatched) this.judge.watch(this.session);
        continue;
      }
      if (this.owed > 0) return;
      const next = this.script.next();
      if (next.done) this.finished = true;
      else this.owed = next.value;
    }
  }

  /** Runs one tick at a time up to `limit`, and gives the number of each, from 0 for the state before any. */
  *ticks(limit: number = Number.POSITIVE_INFINITY): Generator<number> {
    for (let tick = this.session.tick; tick <= limit && !this.finished; tick++) {
      this.runTo(tick);
      yield tick;
    }
  }

  failures(): Failure[] {
    return this.judge.verdict(this.session);
  }

  /** Carries out the statements, and yields the ticks that must pass between them. */
  private *perform(): Generator<number> {
    const { session } = this;
    for (const step of this.reel.steps) {
      const { statement, line } = step;
      this.line = line;
      this.hooks.step?.(step, session);
      if (statement.kind === 'input') {
        for (const input of statement.inputs) session.input(input);
      } else if (statement.kind === 'wait') {
        yield statement.ticks;
      } else if (statement.kind === 'gestures') {
        yield* actGestures(statement.gestures, session);
      } else if (statement.kind === 'until') {
        const { condition, ticks } = statement;
        for (let waited = 0; waited < ticks && !holds(condition, session.program); waited++) yield 1;
        if (holds(condition, session.program)) continue;
        const message = `after waiting ${counted(ticks, 'tick')}: ${describeMiss(condition, session.program)}`;
        this.judge.fail({ kind: 'probe', line, tick: session.tick, message });
      } else this.judge.examine(statement, line, session);
    }
  }
}
