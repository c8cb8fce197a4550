// The real keyboard, wherever the focus is, and the pointer on the screen.

import { BUTTONS } from '../../../hardware/rig/contract/machine';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { HELP_KEY, HINT_KEY, keyAt, questionBefore, usesControl } from '../../../hardware/rig/live/host-keys';
import { clampPoint } from '../../../hardware/rig/live/input-queue';
import type { Deck } from '../model/deck';
import { byId } from './dom';
import { hostKeyOf } from './key-event';
import { tell } from './notice';

const MODIFIER = /^(Shift|Control|Alt|Meta|CapsLock)/;
const MOUSE_BUTTONS: readonly string[] = [BUTTONS.left, BUTTONS.middle, BUTTONS.right];
const TYPED_IN = 'input:not([type=range], [type=checkbox]), select, dialog, dialog *';

/** Takes over for a press, once the player has answered what the game asks about it. */
export function mayPress(deck: Deck, chord: readonly string[]): boolean {
  const question = deck.mode === 'replaying' ? undefined : questionBefore(chord, deck.session);
  if (question) deck.pause();
  if (deck.mode !== 'replaying') tell('');
  return (!question || confirm(question)) && deck.takeOver();
}

/** The keys that belong to the page. A machine with no game on it has a use for every character. */
function isForPage(event: KeyboardEvent, rom: Rom): boolean {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.code === 'Pause' || (isCommand && event.code === 'KeyP')) byId('toggle').click();
  else if (isCommand && event.key === 'z' && !rom.takesEveryKey && !usesControl(rom, event.code)) byId('undo').click();
  else if (event.key === HINT_KEY && rom.hint) byId('hint').click();
  else if (event.key === HELP_KEY && rom.aim) byId('help').toggleAttribute('open');
  else return false;
  return true;
}

/** Shortcuts stay the browser's unless the game has a use for them, and Shift-Tab always leaves the screen. */
function isForGame(event: KeyboardEvent, rom: Rom): boolean {
  const { code, target } = event;
  const isOnScreen = target === byId('stage') || target === document.body;
  // Someone who goes round the page with Tab must be able to go on, and to press what they reach.
  if (event.metaKey || (!isOnScreen && /^(Tab|Space|Enter|Home|End|Page.*)$/.test(code))) return false;
  if (code === 'Tab' && event.shiftKey) return false;
  if (rom.takesEveryKey && isOnScreen) return true;
  if (event.altKey) return false;
  if (event.ctrlKey) return MODIFIER.test(code) || usesControl(rom, code);
  const name = keyAt(rom.machine, code)?.name ?? '';
  return !/^(Tab|F\d+)$/.test(code) || rom.controls.some(({ keys }) => keys.includes(name));
}

function listenToKeys(current: () => Deck): void {
  addEventListener('keydown', (event) => {
    const deck = current();
    const { rom } = deck.draft;
    const key = hostKeyOf(event);
    if (event.target instanceof Element && event.target.matches(TYPED_IN)) return;
    if (isForPage(event, rom)) return event.preventDefault();
    const chord = isForGame(event, rom) ? deck.keyboard.chordOf(key) : [];
    if (chord.length === 0) return;
    event.preventDefault();
    if (deck.mode !== 'live' && (event.repeat || MODIFIER.test(event.code))) return;
    // A person's keyboard repeats faster than a paced program is given keys.
    if (event.repeat && rom.pacing && !deck.queue.isEmpty) return;
    const intr = questionBefore(chord, deck.session) !== undefined;
    if (!mayPress(deck, chord)) return;
    deck.keyboard.press(key, event.repeat);
    if (intr) deck.keyboard.release(key);
    if (!MODIFIER.test(event.code)) byId('stage').focus({ preventScroll: true });
  });
  addEventListener('keyup', (event) => current().keyboard.release(hostKeyOf(event)));
  addEventListener('blur', () => {
    current().keyboard.releaseAll();
    current().pause();
  });
  // What the mouse has pressed does not keep the keys.
  addEventListener('click', ({ detail }) => {
    if (detail > 0 && !document.activeElement?.matches(TYPED_IN)) byId('stage').focus({ preventScroll: true });
  });
}

function listenToPointer(current: () => Deck): void {
  const screen = byId('screen');
  const onPointer = (event: PointerEvent, down?: boolean): void => {
    const deck = current();
    const { machine, aim, controls } = deck.draft.rom;
    const isUsed = !aim || controls.some(({ keys }) => keys.some((key) => MOUSE_BUTTONS.includes(key)));
    screen.classList.toggle('pointing', isUsed && machine.pointer !== undefined);
    if (!machine.pointer || !isUsed) return;
    const { left, top, width, height } = screen.getBoundingClientRect();
    const x = ((event.clientX - left) / width) * machine.pointer.width;
    const y = ((event.clientY - top) / height) * machine.pointer.height;
    const point = clampPoint({ x, y }, machine.pointer);
    const key = MOUSE_BUTTONS[event.button];
    if (down && !(key && deck.heedsClick(...point, key) && deck.takeOver())) return;
    if (down) screen.setPointerCapture(event.pointerId);
    if (down) tell('');
    if (deck.mode === 'live') deck.queue.point(...point);
    if (down !== undefined && key) deck.queue.key(key, down);
  };
  screen.onpointerdown = (event) => onPointer(event, true);
  screen.onpointerup = (event) => onPointer(event, false);
  screen.onpointermove = (event) => onPointer(event);
  screen.oncontextmenu = (event) => event.preventDefault();
}

export function listenToControls(current: () => Deck): void {
  listenToKeys(current);
  listenToPointer(current);
}
