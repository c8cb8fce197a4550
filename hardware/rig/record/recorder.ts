import { toBase64 } from '@exodus/bytes/base64.js';
import { type Input, ticksPerSecond, trackKeys } from '../contract/machine';
import { namesFile } from '../contract/options';
import { checkLine } from '../reel/edit';
import { maskLine } from '../reel/masks';
import { REEL_VERSION, VERSION_LINE } from '../reel/migrations';
import { asValue, asWord } from '../reel/words';
import { inputLine, type Moment, statementsFor, waitUntilLine } from '../reel/write';
import type { Session } from '../run/session';
import { lastCheckOf } from './ending';
import { USUAL_INTERVAL } from './stamp';

export function dataLine(name: string, bytes: Uint8Array): string {
  return `data ${asWord(name)} ${toBase64(bytes) || '""'}`;
}

/** Gives the name by which the new reel finds a file that it does not carry. */
export type Renamer = (name: string) => string;

/** Sets every option and carries every file that may travel, so that the reel replays alone. A file is named after its option. */
export function headerOf(
  { rom, configuration }: Pick<Session, 'rom' | 'configuration'>,
  hasPilotInput = true,
  rename: Renamer = (name) => name,
): string[] {
  const { texts, files } = configuration;
  const data: string[] = [];
  const settings = Object.entries(texts).flatMap(([name, text]) => {
    const { recorded = 'content', recordedAs } = rom.options[name];
    if (recorded === 'nothing') return [];
    if (recorded === 'name') return `set ${name} ${asValue(namesFile(rom.options[name], text) ? rename(text) : text)}`;
    const bytes = files.get(text);
    const carriedAs = name + (/\.\w+$/.exec(text)?.[0] ?? '');
    if (bytes) data.push(dataLine(carriedAs, bytes));
    return `set ${name} ${asValue(bytes ? carriedAs : ((hasPilotInput ? recordedAs : undefined) ?? text))}`;
  });
  return [VERSION_LINE, `rom ${rom.name}`, ...settings, ...data, ''];
}

const asText = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

const copyOf = (moments: readonly Moment[]): Moment[] =>
  moments.map((moment) => ({ ...moment, inputs: [...moment.inputs] }));

/** A person's key may be thrown away where a `press` would not be, so it is written as it was given. */
function withoutPresses(moments: readonly Moment[]): Moment[] {
  const isPaced = ({ inputs }: Moment): boolean => inputs.some((input) => input.kind === 'key' && input.isPaced);
  return moments.map((moment) => (isPaced(moment) ? moment : { ...moment, isReady: false }));
}

const MOST_UNSETTLED_MOMENTS = 256;

/** What a recorder knows of a program that declares where it rests. */
interface Rest {
  /** The condition that was last waited for, and the last tick at which it held. */
  readonly condition?: string;
  readonly heldAt: number;
  /** Whether keys have changed since that wait. */
  readonly isStirred: boolean;
  readonly keysDown: ReadonlySet<string>;
}

/** Writes a session down as a reel, from its first tick. The reel is always `settled` text and then a `tail`. */
export class Recorder {
  private settled: string;
  private settledAt = 0;
  private checkedAt?: number;
  private keysLost: number | undefined;
  private moments: Moment[] = [];
  private rest: Rest = { heldAt: -1, isStirred: true, keysDown: new Set() };

  constructor(
    private readonly session: Session,
    rename?: Renamer,
    /** The version of the reel that it adds to. */
    private readonly version: number = REEL_VERSION,
  ) {
    this.keysLost = session.rom.pacing?.keysLost?.(session.program);
    this.settled = asText(headerOf(session, true, rename));
    session.onInput = (input) => this.hear(input);
    session.onMask = (change) => this.settleWith([...this.lastStatements(), maskLine(change)]);
  }

  /** For adding to a reel that has brought the session here: only what follows is written. */
  startHere(): void {
    const { tick, rom, program } = this.session;
    const condition = rom.pacing?.restingOn?.(program);
    this.settled = '';
    this.settledAt = tick;
    this.checkedAt = tick;
    this.rest = { ...this.rest, condition, heldAt: tick, isStirred: condition === undefined };
  }

  /** Call after each tick. A check is put off for a while if it would cut a press in two. */
  afterTick(): void {
    const { tick, rom, program } = this.session;
    const keysLost = rom.pacing?.keysLost?.(program);
    if (keysLost !== this.keysLost) this.moments = withoutPresses(this.moments);
    this.keysLost = keysLost;
    if (this.session.stop) return;
    if (rom.pacing?.restingOn) {
      this.follow(rom.pacing.restingOn(program));
      return;
    }
    const last = this.moments.at(-1);
    const isMidPress = last?.tick === tick - 1 && last.inputs.some((input) => input.kind === 'key' && input.down);
    if (tick - this.settledAt >= USUAL_INTERVAL * (isMidPress ? 2 : 1)) this.settle();
  }

  /** Call after `takeSettled`. Gives a function that puts the recorder back, for a session that has been put back too. */
  bookmark(): () => void {
    const { settledAt, checkedAt, keysLost, rest } = this;
    const moments = copyOf(this.moments);
    return () => {
      this.settled = '';
      this.settledAt = settledAt;
      this.checkedAt = checkedAt;
      this.keysLost = keysLost;
      this.rest = rest;
      this.moments = copyOf(moments);
    };
  }

  /** What will not change any more, since the last call. */
  takeSettled(): string {
    const { settled } = this;
    this.settled = '';
    return settled;
  }

  /** What makes the settled text a whole reel, up to this tick. */
  tail(): string {
    const { tick } = this.session;
    const isChecked = this.checkedAt !== undefined;
    if (tick === this.settledAt && isChecked) return '';
    const isAtRest = !this.session.rom.pacing?.restingOn || (this.rest.heldAt === tick && !this.rest.isStirred);
    // A check on a busy program would not outlive a change in its speed, but a reel with none would prove nothing.
    const checks = (isAtRest || !isChecked) && !this.session.stop ? [this.check()] : [];
    return asText([...this.lastStatements(), ...checks]);
  }

  /** The last tail. As after `stamp`, its check is where the program has ended or stands still, which may be ahead. */
  finish(): string {
    const { session } = this;
    const { rom, tick } = session;
    if (!rom.ending || session.stop) return this.tail();
    const { ticks, waits, digests } = lastCheckOf(session, this.version);
    const pending = this.moments.filter((moment) => moment.tick === tick).flatMap(({ inputs }) => inputs);
    const lines = [...this.lastStatements(), ...pending.map(inputLine)];
    const isChecked = ticks === 0 && lines.length === 0 && this.checkedAt === tick;
    return asText(isChecked ? [] : [...lines, ...waits, checkLine(digests)]);
  }

  private check(): string {
    return checkLine(this.session.digests(this.version));
  }

  private hear(input: Input): void {
    const { tick, rom, program } = this.session;
    const last = this.moments.at(-1);
    if (last?.tick === tick) last.inputs.push(input);
    else
      this.moments.push({ tick, inputs: [input], isReady: rom.pacing?.holdTicks === 1 && rom.pacing.isReady(program) });
    if (input.kind !== 'key' || !rom.pacing?.restingOn) return;
    const keysDown = new Set(this.rest.keysDown);
    trackKeys(keysDown, [input]);
    this.rest = { ...this.rest, keysDown, isStirred: true };
  }

  /**
   * Writes the time that the program was busy as a wait for its rest, which on this build ends at the same tick. No such
   * wait is written while a key is down, since in a slower build the key would repeat.
   */
  private follow(condition: string | undefined): void {
    const { rest, session } = this;
    const { tick } = session;
    const isSame = condition === rest.condition;
    if (condition === undefined || rest.keysDown.size > 0) {
      if (this.moments.length > MOST_UNSETTLED_MOMENTS) this.settleWith(this.statementsTo(tick));
      return;
    }
    if (rest.isStirred || !isSame || rest.heldAt < tick - 1) {
      const busyFrom = Math.max(this.settledAt, (this.moments.at(-1)?.tick ?? -1) + 1, isSame ? rest.heldAt + 1 : 0);
      const wait = waitUntilLine(condition, (tick - busyFrom) / ticksPerSecond(session.rom.machine));
      const checks = rest.isStirred || !isSame ? [this.check()] : [];
      this.settleWith([...this.statementsTo(busyFrom), wait, ...checks]);
      if (checks.length > 0) this.checkedAt = tick;
    }
    this.rest = { ...rest, condition, heldAt: tick, isStirred: false };
  }

  private statementsTo(tick: number, moments: readonly Moment[] = this.moments): string[] {
    const earlier = moments.filter((moment) => moment.tick < tick);
    return statementsFor(earlier, this.settledAt, tick, this.session.rom.pacing !== undefined);
  }

  /** Keys that the program has not taken yet may still be thrown away. */
  private lastStatements(): string[] {
    const { tick, rom, program } = this.session;
    const isTaken = rom.pacing?.isReady(program) ?? true;
    return this.statementsTo(tick, isTaken ? this.moments : withoutPresses(this.moments));
  }

  private settle(): void {
    this.settled += this.tail();
    this.settleWith([]);
    this.checkedAt = this.session.tick;
  }

  private settleWith(lines: readonly string[]): void {
    const { tick } = this.session;
    this.settled += asText(lines);
    this.moments = this.moments.filter((moment) => moment.tick === tick);
    this.settledAt = tick;
  }
}
