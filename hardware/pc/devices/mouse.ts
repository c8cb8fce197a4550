// A three-button mouse as its driver reports it: in the cells of an 80x25 screen, whatever the mode, and as a queue of
// events, so that a click within one tick is not lost. Left out: mickeys and the driver's own pointer, which a program
// draws if it wants one.
import { BUTTONS } from '../../rig/contract/machine';

export type Button = keyof typeof BUTTONS;

export type MouseEvent =
  | { readonly kind: 'move'; readonly x: number; readonly y: number }
  | { readonly kind: 'down' | 'up'; readonly x: number; readonly y: number; readonly button: Button };

/** A program that does not read the mouse loses the oldest events beyond this many. */
const LONGEST_QUEUE = 256;
const BUTTON_NAMES = Object.keys(BUTTONS) as Button[];

export class Mouse {
  readonly state: { x: number; y: number; held: Record<Button, boolean>; events: MouseEvent[] } = {
    x: 0,
    y: 0,
    held: { left: false, middle: false, right: false },
    events: [],
  };

  /** The next event. Each says where the mouse was at the time. */
  next(): MouseEvent | undefined {
    return this.state.events.shift();
  }

  // Input from the user or a reel.

  point(x: number, y: number): void {
    const { state } = this;
    // Only the end of a movement matters, so a busy mouse cannot crowd a click out of the queue.
    if (state.events.at(-1)?.kind === 'move') state.events.pop();
    state.x = x;
    state.y = y;
    this.queue({ kind: 'move', x, y });
  }

  change(key: string, down: boolean): void {
    const { x, y, held } = this.state;
    const button = BUTTON_NAMES.find((name) => BUTTONS[name] === key);
    if (!button || held[button] === down) return;
    held[button] = down;
    this.queue({ kind: down ? 'down' : 'up', x, y, button });
  }

  private queue(event: MouseEvent): void {
    if (this.state.events.push(Object.freeze(event)) > LONGEST_QUEUE) this.state.events.shift();
  }
}
