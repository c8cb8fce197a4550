// The keyboard and mouse of one client, as X11 reports them: each press comes with where the pointer was.
// Auto-repeat is left out; a program may look at which keys are held.
import type { Input } from '../rig/contract/machine';
import { SHIFT, symbolOf } from './keys';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Stroke {
  /** The character typed, or else the name of the key or button. */
  readonly symbol: string;
  /** Nothing until the pointer has first moved. */
  readonly pointer: Point | null;
}

type ConsoleInput = Extract<Input, { kind: 'key' | 'point' }>;

export class Console {
  readonly state = {
    queued: [] as ConsoleInput[],
    held: [] as string[],
    pointer: null as Point | null,
    /** The presses of the latest tick, in order. */
    strokes: [] as Stroke[],
  };

  queue(input: ConsoleInput): void {
    this.state.queued.push(Object.freeze({ ...input }));
  }

  tick(): void {
    const { state } = this;
    if (state.strokes.length > 0) state.strokes = [];
    if (state.queued.length === 0) return;
    for (const input of state.queued.splice(0)) {
      if (input.kind === 'point') state.pointer = Object.freeze({ x: input.x, y: input.y });
      else if (!input.down) state.held = state.held.filter((key) => key !== input.key);
      else if (!state.held.includes(input.key)) this.press(input.key);
    }
  }

  private press(key: string): void {
    const { held, strokes, pointer } = this.state;
    if (key !== SHIFT) strokes.push({ symbol: symbolOf(key, held.includes(SHIFT)), pointer });
    held.push(key);
  }
}
