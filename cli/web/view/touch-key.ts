// One key on the screen. A finger that comes down on it may be starting to scroll, so a touch is not a press at once.
import type { Transport } from '../model/transport';
import { mayPress } from './controls';
import { element } from './dom';

/** A finger that has stayed this long is holding the key. */
const HOLD_MS = 200;
const SWIPE_PIXELS = 10;

export interface TouchKey {
  /** The keys that go down together, as they are when it is pressed. */
  chord(): readonly string[];
  readonly name: string;
  readonly title: string;
  /** For steering, which cannot wait while the game runs. */
  readonly isUrgent?: boolean;
}

export function keyButton(transport: Transport, key: TouchKey, ...content: (Node | string)[]): HTMLButtonElement {
  const className = key.isUrgent ? 'urgent' : '';
  const made = element(
    'button',
    { type: 'button', title: key.title, ariaLabel: key.name, tabIndex: -1, className },
    ...content,
  );
  let held: readonly string[] = [];
  let undecided: { readonly x: number; readonly y: number; readonly timer?: number } | undefined;
  const decide = (): void => {
    clearTimeout(undecided?.timer);
    undecided = undefined;
  };
  const press = (): void => {
    decide();
    const chord = key.chord();
    held = mayPress(transport, chord) ? chord : [];
    for (const name of held) transport.queue.key(name, true);
  };
  const release = (): void => {
    decide();
    for (const name of held) transport.queue.key(name, false);
    held = [];
  };
  made.onpointerdown = (event) => {
    const { pointerId, pointerType, clientX: x, clientY: y } = event;
    event.preventDefault();
    made.setPointerCapture(pointerId);
    const hold = (): void => {
      press();
      // A question swallows the release.
      if (!made.hasPointerCapture(pointerId)) release();
    };
    if (pointerType !== 'touch' || (key.isUrgent && transport.mode === 'live')) hold();
    // In a game of turns no key is held.
    else undecided = { x, y, timer: transport.program.idle ? undefined : window.setTimeout(hold, HOLD_MS) };
  };
  made.onpointermove = ({ clientX, clientY }) => {
    if (undecided && Math.hypot(clientX - undecided.x, clientY - undecided.y) > SWIPE_PIXELS) decide();
  };
  made.onpointerup = () => undecided && press();
  made.onlostpointercapture = release;
  made.oncontextmenu = (event) => event.preventDefault();
  // A screen reader clicks without a pointer.
  made.onclick = ({ detail }) => {
    if (detail > 0) return;
    press();
    release();
  };
  return made;
}
