import type { Digests } from './base/digest';
import { InputError, inFile } from './base/input-error';
import type { Json } from './base/json';
import { counted } from './base/text';
import type { FileReader } from './contract/options';
import type { Picture } from './contract/picture';
import { toRgba } from './contract/picture';
import { probeNamed } from './contract/probes';
import type { ProbeValue } from './contract/rom';
import { actOut } from './judge/playback';
import { reelOfTape, type TapeEntry } from './record/tape';
import { parseStatement, type Statement } from './reel/statement';
import { parseTime } from './reel/time';
import { asValue, asWord, quoted } from './reel/words';
import type { EventLog, EventTrail, GameEvent } from './run/events';
import type { MaskedScreen } from './run/masking';
import type { Session, Snapshot } from './run/session';

/** The input so far, newest first. Snapshots share the part of it that they have in common. */
interface History {
  readonly entry: TapeEntry;
  readonly earlier?: History;
}

/** What a `GameSnapshot` really is. */
interface Moment extends Snapshot {
  readonly masks: Session['masks'];
  readonly history?: History;
  readonly events?: EventTrail;
  readonly isRecorded: boolean;
}

declare const OPAQUE: unique symbol;

/** A moment of a game. It fits any game with the same ROM and options, within one build of keyreel. */
export interface GameSnapshot {
  readonly tick: number;
  readonly [OPAQUE]: true;
}

/** Four bytes a pixel, like a canvas's `ImageData`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

const USUAL_PATIENCE = '1min';
const REMEMBERED_STATEMENTS = 256;
/** A search presses the same few keys millions of times. */
const parsed = new Map<string, { rom: object; statement: Statement }>();

/** A running game, for a program to drive. Its verbs are those of a reel, and take the same names. */
export class Game {
  #session?: Session;
  #history?: History;
  /** False also after going to a moment of a game that was not recorded. */
  #isRecorded: boolean;

  readonly #events: EventLog;
  readonly #read: FileReader;

  /** @internal */
  constructor(session: Session, events: EventLog, read: FileReader, isRecorded: boolean) {
    this.#events = events;
    this.#read = read;
    this.#session = session;
    this.#isRecorded = isRecorded;
    if (!isRecorded) return;
    session.onInput = (input, isPiloted) => {
      if (!isPiloted) this.#history = { entry: { tick: session.tick, input }, earlier: this.#history };
    };
    session.onMask = (mask) => {
      this.#history = { entry: { tick: session.tick, mask }, earlier: this.#history };
    };
  }

  get #live(): Session {
    if (!this.#session) throw new TypeError('this game has been disposed of');
    return this.#session;
  }

  /** Ticks run so far. */
  get tick(): number {
    return this.#live.tick;
  }

  /** @internal */
  get screen(): MaskedScreen {
    return this.#live;
  }

  /** The machine's display memory itself, not a copy. The Netrek server has none. */
  get displayMemory(): Uint8Array | undefined {
    return this.#live.machine.displayMemory;
  }

  /** Each key is down for a tick, then up for one: `press('right*3', 'up+left')`. */
  press(...keys: string[]): this {
    return this.#act('press', keys.join(' '));
  }

  type(text: string): this {
    return this.#act('type', quoted(text));
  }

  hold(...keys: string[]): this {
    return this.#act('hold', keys.join(' '));
  }

  release(...keys: string[]): this {
    return this.#act('release', keys.join(' '));
  }

  point(x: number, y: number): this {
    return this.#act('point', `${x} ${y}`);
  }

  click(x: number, y: number, button: 'left' | 'middle' | 'right' = 'left'): this {
    return this.#act('click', `${x} ${y} ${button}`);
  }

  drag(x: number, y: number, toX: number, toY: number): this {
    return this.#act('drag', `${x} ${y} ${toX} ${toY}`);
  }

  /** Bytes from the peer, for the next tick. In a string, each character is one. */
  receive(bytes: string | Uint8Array): this {
    return this.#act(
      'receive',
      quoted(typeof bytes === 'string' ? bytes : Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')),
    );
  }

  hangup(): this {
    return this.#act('hangup', '');
  }

  /** From now on, the probe `clocks` counts anew. */
  mark(): this {
    return this.#act('mark', '');
  }

  /** Puts one of the game's `files` on a calculator's stack. */
  load(file: string): this {
    return this.#act('load', asValue(file));
  }

  /** From now on, frames, SCREEN digests and stillness ignore this part of the screen too. `'none'` ends all masks. */
  mask(...part: [x: number, y: number, width: number, height: number] | ['none']): this {
    return this.#act('mask', part.join(' '));
  }

  /** A condition as in a reel, such as `score >= 10`, `frame won.png` or `still for 1s`, or a test. Throws if time runs out. */
  waitUntil(condition: string | ((game: this) => boolean), within: number | string = USUAL_PATIENCE): this {
    if (typeof condition === 'string') return this.#act('wait', `until ${condition} within ${within}`);
    const ticks = inFile('wait', () => parseTime(String(within), this.#live.rom.machine));
    for (let waited = 0; !condition(this); waited++) {
      if (waited === ticks) throw new Error(`wait: the condition is still false after ${counted(ticks, 'tick')}`);
      this.step();
    }
    return this;
  }

  /** A Netrek player's command, for the next tick. */
  send(slot: number, command: string, ...args: (string | number)[]): this {
    return this.#act('send', [slot, command, ...args].map((word) => asWord(String(word))).join(' '));
  }

  step(ticks = 1): this {
    if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError(`cannot step by ${ticks} ticks`);
    this.#live.step(ticks);
    this.#throwIfStopped();
    return this;
  }

  probe(name: string): ProbeValue {
    const { rom, program } = this.#live;
    return inFile('probe', () => probeNamed(name, rom).read(program));
  }

  probes(): Record<string, ProbeValue> {
    return this.#live.probes();
  }

  /** What the game has reported up to this moment, oldest first: the latest 100,000. */
  events(): GameEvent[] {
    return this.#events.list();
  }

  /** All that a DOS program has written to standard output. */
  output(): string {
    return this.#live.program.outputText?.() ?? '';
  }

  /** The files that a DOS program has made or changed, by their names in capitals. */
  files(): Record<string, Uint8Array> {
    return Object.fromEntries(
      [...(this.#live.program.written?.() ?? [])].map(([name, bytes]) => [name, bytes.slice()]),
    );
  }

  /** The canonical state, which the GAME digest covers. */
  state(): Json {
    return JSON.parse(this.#live.state());
  }

  digests(): Digests {
    return this.#live.digests();
  }

  /** The lines of text on the screen. */
  text(): readonly string[] {
    return this.#live.text();
  }

  /** The screen as palette indices. */
  picture(): Picture {
    return this.#live.machine.picture();
  }

  pixels(): Pixels {
    const picture = this.picture();
    return { width: picture.width, height: picture.height, data: toRgba(picture) };
  }

  snapshot(): GameSnapshot {
    return {
      ...this.#live.snapshot(),
      masks: this.#live.masks,
      history: this.#history,
      events: this.#events.trail,
      isRecorded: this.#isRecorded,
    } as unknown as GameSnapshot;
  }

  restore(snapshot: GameSnapshot): this {
    const saved = snapshot as unknown as Moment;
    this.#live.restore(saved);
    this.#live.masks = saved.masks;
    this.#history = saved.history;
    this.#events.trail = saved.events;
    this.#isRecorded = saved.isRecorded && this.#live.onInput !== undefined;
    return this;
  }

  /** The reel that leads to this moment, without the branches that `restore` has left behind. */
  reel(): string {
    if (!this.#isRecorded)
      throw new TypeError('boot the game with { record: true } to get its reel, and any whose snapshot it takes');
    const entries: TapeEntry[] = [];
    for (let link = this.#history; link; link = link.earlier) entries.push(link.entry);
    return reelOfTape(this.#live, entries.reverse(), this.tick);
  }

  /** Gives the game's WASM memory back for reuse. */
  dispose(): void {
    this.#session?.dispose();
    this.#session = undefined;
  }

  #act(keyword: string, text: string): this {
    const session = this.#live;
    const line = `${keyword} ${text}`;
    let known = parsed.get(line);
    if (known?.rom !== session.rom) {
      known = { rom: session.rom, statement: inFile(keyword, () => parseStatement(keyword, text, session.rom)) };
      if (parsed.size === REMEMBERED_STATEMENTS) parsed.clear();
      parsed.set(line, known);
    }
    const miss = inFile(keyword, () => actOut(known.statement, session, undefined, this.#read));
    this.#throwIfStopped();
    if (miss) throw new Error(`${keyword}: ${miss}`);
    return this;
  }

  #throwIfStopped(): void {
    const { stop } = this.#live;
    if (stop)
      throw stop.cause === 'crash' ? new Error(stop.message, { cause: stop.cause }) : new InputError(stop.message);
  }
}
