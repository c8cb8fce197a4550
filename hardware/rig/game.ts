import { inFile, lookUp } from './input-error';
import type { Picture } from './picture';
import { toRgba } from './picture';
import { actOut } from './playback';
import { STATEMENTS, type Statement } from './reel/statement';
import { asWord, quoted } from './reel/words';
import type { Json, ProbeValue } from './rom';
import type { Digests, Session, Snapshot } from './session';
import { reelOfTape, type TapeEntry } from './tape';

/** The input so far, newest first. Snapshots share the part of it that they have in common. */
interface History {
  readonly entry: TapeEntry;
  readonly earlier?: History;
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

const REMEMBERED_STATEMENTS = 256;
/** A search presses the same few keys millions of times. */
const parsed = new Map<string, { rom: object; statement: Statement }>();

/** A running game, for a program to drive. Its verbs are those of a reel, and take the same names. */
export class Game {
  #session?: Session;
  #history?: History;
  readonly #isRecorded: boolean;

  /** @internal */
  constructor(session: Session, isRecorded: boolean) {
    this.#session = session;
    this.#isRecorded = isRecorded;
    if (!isRecorded) return;
    session.onInput = (input, isPiloted) => {
      if (!isPiloted) this.#history = { entry: { tick: session.tick, input }, earlier: this.#history };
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

  /** A Netrek player's command, for the next tick. */
  send(slot: number, command: string, ...args: (string | number)[]): this {
    return this.#act('send', [slot, command, ...args].map((word) => asWord(String(word))).join(' '));
  }

  step(ticks = 1): this {
    if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError(`cannot step by ${ticks} ticks`);
    this.#live.step(ticks);
    return this;
  }

  probe(name: string): ProbeValue {
    const { rom, program } = this.#live;
    return inFile('probe', () => lookUp('probe', name, rom.probes)).read(program);
  }

  probes(): Record<string, ProbeValue> {
    return this.#live.probes();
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
    return { ...this.#live.snapshot(), history: this.#history } as unknown as GameSnapshot;
  }

  restore(snapshot: GameSnapshot): this {
    const saved = snapshot as unknown as Snapshot & { history?: History };
    this.#live.restore(saved);
    this.#history = saved.history;
    return this;
  }

  /** The reel that leads to this moment, without the branches that `restore` has left behind. */
  reel(): string {
    if (!this.#isRecorded) throw new TypeError('boot the game with { record: true } to get its reel');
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
      known = { rom: session.rom, statement: inFile(keyword, () => STATEMENTS[keyword](text, session.rom)) };
      if (parsed.size === REMEMBERED_STATEMENTS) parsed.clear();
      parsed.set(line, known);
    }
    actOut(known.statement, session);
    return this;
  }
}
