import type { Input } from '../contract/machine';
import type { Pacing } from '../contract/own-statement';
import { clampPoint, type PointerOwner, pointerRangeOf } from '../contract/pointer';
import type { Program } from '../contract/rom';
import { changeKeys } from '../reel/gestures';

/** In a game that does not wait, a key that repeats faster than the clock must not build up a backlog. */
const MOST_CHANGES_WAITING = 4;

/** How long a key waits for room. A program that never reads its keys must not keep out the one that would stop it. */
const LONGEST_WAIT_FOR_ROOM = 512;

/** A person types ahead, and does not wait for the software to be ready as a reel does. */
export interface LivePacing<P> extends Pacing<P> {
  /** Whether the software could take one more key, however busy it is. */
  hasRoom?(program: P): boolean;
}

interface Receiver extends PointerOwner {
  readonly rom: PointerOwner['rom'] & { readonly pacing?: LivePacing<Program> };
  readonly program: Program;
}

interface Beat {
  readonly inputs: Input[];
  /** No more input may be added to this tick. */
  readonly isClosed: boolean;
  turn?: string;
}

const touches = (input: Input, key: string): boolean => input.kind === 'key' && input.key === key;

/** Deals a person's input out to ticks, so that the machine sees every press however short it was. */
export class InputQueue {
  /** The label of the turn that the input last taken begins, if it begins one. */
  turn?: string;
  private comingTurn?: string;
  private readonly beats: Beat[] = [];
  private readonly held = new Set<string>();
  private pointer?: Input & { kind: 'point' };
  private restLeft = 0;
  private waitedForRoom = 0;

  /**
   * In a game of turns, each tap has two ticks to itself, which a reel writes as one `press`. For a ROM that declares its
   * pacing, each change of a key has as many ticks as that asks for.
   */
  constructor(
    readonly takesTurns: boolean,
    private readonly receiver?: Receiver,
  ) {}

  get isEmpty(): boolean {
    return this.beats.length === 0;
  }

  /** The next key to go down begins a turn, which Undo takes back as one. */
  beginTurn(label: string): void {
    this.comingTurn = label;
  }

  key(key: string, down: boolean): void {
    if (this.held.has(key) === down) return;
    if (down) this.held.add(key);
    else this.held.delete(key);
    this.append({ kind: 'key', key, down });
    if (down) this.markTurn();
  }

  tap(chord: readonly string[]): void {
    if (this.keepsOrder) {
      this.beats.push({ inputs: changeKeys(chord, true), isClosed: true });
      this.markTurn();
      this.beats.push({ inputs: changeKeys(chord, false), isClosed: true });
      return;
    }
    const key = chord.at(-1) ?? '';
    if (this.beats.filter(({ inputs }) => inputs.some((input) => touches(input, key))).length >= MOST_CHANGES_WAITING)
      return;
    for (const name of chord) this.key(name, true);
    for (const name of chord) this.key(name, false);
  }

  point(x: number, y: number): void {
    if (this.pointer?.x === x && this.pointer.y === y) return;
    this.pointer = { kind: 'point', x, y };
    const last = this.beats.at(-1);
    if (last?.inputs.at(-1)?.kind === 'point') last.inputs.pop();
    this.append(this.pointer);
  }

  releaseAll(): void {
    for (const key of this.held) this.key(key, false);
  }

  /** Forgets what was waiting, and lets go of the keys that the machine has down: it has been wound to another time. */
  startOver(down: Iterable<string>): void {
    this.beats.length = 0;
    this.held.clear();
    this.pointer = undefined;
    this.comingTurn = undefined;
    for (const key of down) this.append({ kind: 'key', key, down: false });
  }

  /** The input for the next tick. */
  take(): readonly Input[] {
    const beat = this.mustWait() ? undefined : this.beats.shift();
    const inputs = beat?.inputs.map((input) => this.withinRange(input)) ?? [];
    this.turn = beat?.turn;
    if (inputs.length > 0) this.restLeft = (this.receiver?.rom.pacing?.holdTicks ?? 1) - 1;
    return inputs;
  }

  /** The mode may have changed while a point waited, and a reel with one outside the range would not replay. */
  private withinRange(input: Input): Input {
    const range = input.kind === 'point' && this.receiver && pointerRangeOf(this.receiver);
    return range ? { ...input, ...clampPoint(input, range) } : input;
  }

  private markTurn(): void {
    (this.beats.at(-1) as Beat).turn ??= this.comingTurn;
    this.comingTurn = undefined;
  }

  private get keepsOrder(): boolean {
    return this.takesTurns || this.receiver?.rom.pacing !== undefined;
  }

  private mustWait(): boolean {
    if (this.restLeft > 0) return this.restLeft-- > 0;
    const { receiver } = this;
    if (receiver?.rom.pacing?.hasRoom?.(receiver.program) !== false) {
      this.waitedForRoom = 0;
      return false;
    }
    const isPress = this.beats[0]?.inputs.some((input) => input.kind === 'key' && input.down);
    return isPress && this.waitedForRoom++ < LONGEST_WAIT_FOR_ROOM;
  }

  private append(input: Input): void {
    const last = this.beats.at(-1);
    // A key changes once a tick, and the pointer moves before the keys do. In a game of turns the order of quick presses
    // matters, so each change has a tick to itself.
    const clashes = (earlier: Input): boolean =>
      input.kind === 'key' && !this.keepsOrder ? touches(earlier, input.key) : earlier.kind === 'key';
    if (last && !last.isClosed && !last.inputs.some(clashes)) last.inputs.push(input);
    else this.beats.push({ inputs: [input], isClosed: false });
  }
}
