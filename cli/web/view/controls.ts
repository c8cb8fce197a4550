// The real keyboard, wherever the focus is, and the pointer on the screen.

import { BUTTONS } from '../../../hardware/rig/contract/machine';
import { clampPoint, pointerRangeOf } from '../../../hardware/rig/contract/pointer';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { pressLabel } from '../../../hardware/rig/live/history';
import { HELP_KEY, HINT_KEY, keyAt, questionBefore, usesControl } from '../../../hardware/rig/live/host-keys';
import type { Transport } from '../model/transport';
import type { Workspace } from '../model/workspace';
import { isDebugging } from './debugger-panel';
import { byId } from './dom';
import { hostKeyOf } from './key-event';
import { guarded, tell } from './notice';

const MODIFIER = /^(Shift|Control|Alt|Meta|CapsLock)/;
const MOUSE_BUTTONS: readonly string[] = [BUTTONS.left, BUTTONS.middle, BUTTONS.right];
const TYPED_IN = 'input:not([type=range], [type=checkbox]), textarea, select, dialog, dialog *';
const KEEPS_KEYS = `${TYPED_IN}, #scrub`;
const DEBUGGER_KEYS: Readonly<Record<string, string>> = {
  ArrowLeft: 'step-back',
  ArrowRight: 'step-on',
  Escape: 'debug',
};
const FOR_A_SLIDER = /^(Arrow.*|Tab|Home|End|Page.*)$/;
const FOR_A_BUTTON = /^(Tab| |Enter|Home|End|Page.*)$/;

/** Begins a turn for a press, once the player has answered what the game asks about it. */
export function mayPress(transport: Transport, chord: readonly string[]): boolean {
  if (transport.mode === 'replaying') return false;
  const question = questionBefore(chord, transport.session);
  if (question) transport.pause();
  if (!transport.isOver) tell('');
  return (!question || confirm(question)) && transport.beginTurn(pressLabel(chord));
}

/** Which of Undo and Redo a key is. A game that has a use for it gets it only while it is being played. */
function historyStepFor(event: KeyboardEvent, transport: Transport | undefined): 'undo' | 'redo' | undefined {
  const { code, key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace('Key', '').toLowerCase();
  if (!(ctrlKey || metaKey) || altKey || (letter !== 'z' && letter !== 'y')) return undefined;
  const isWanted =
    transport?.rom.takesEveryKey || (transport && usesControl(transport.rom, `Key${letter.toUpperCase()}`));
  if (ctrlKey && isWanted && transport.mode === 'live') return undefined;
  return letter === 'y' || shiftKey ? 'redo' : 'undo';
}

/** The keys that belong to the page. A machine with no game on it has a use for every character. */
function isForPage(event: KeyboardEvent, workspace: Workspace): boolean {
  const { transport } = workspace;
  const step = historyStepFor(event, transport);
  if (step) guarded(() => workspace.step(step));
  else if (event.code === 'Pause' || ((event.ctrlKey || event.metaKey) && event.code === 'KeyP'))
    byId('toggle').click();
  else if (event.key === HINT_KEY && transport?.rom.hint) byId('hint').click();
  else if (event.key === HELP_KEY && transport?.rom.aim) byId('help').toggleAttribute('open');
  else return false;
  return true;
}

/** Shortcuts stay the browser's unless the game has a use for them, and Shift-Tab always leaves the screen. */
function isForGame(event: KeyboardEvent, rom: Rom): boolean {
  const { code, key, target } = event;
  const isOnScreen = target === byId('stage') || target === document.body;
  // Someone who goes round the page with Tab must be able to go on, and to work what they reach.
  const forTheFocus = target === byId('scrub') ? FOR_A_SLIDER : FOR_A_BUTTON;
  if (event.metaKey || (!isOnScreen && forTheFocus.test(key))) return false;
  if (code === 'Tab' && event.shiftKey) return false;
  if (rom.takesEveryKey && isOnScreen) return true;
  if (event.altKey) return false;
  if (event.ctrlKey) return usesControl(rom, code.startsWith('Control') ? 'ControlLeft' : code);
  const name = keyAt(rom.machine, code)?.name ?? '';
  return !/^(Tab|F\d+)$/.test(code) || rom.controls.some(({ keys }) => keys.includes(name));
}

function onKeyDown(event: KeyboardEvent, transport: Transport): void {
  const { keyboard, rom, queue, mode } = transport;
  const key = hostKeyOf(event);
  const chord = isForGame(event, rom) ? keyboard.chordOf(key) : [];
  if (chord.length === 0) return;
  event.preventDefault();
  const isModifier = MODIFIER.test(event.code);
  if (mode !== 'live' && (event.repeat || isModifier)) return;
  // A person's keyboard repeats faster than a paced program is given keys.
  if (event.repeat && rom.pacing && !queue.isEmpty) return;
  const wasAsked = questionBefore(chord, transport.session) !== undefined;
  if (!isModifier && !mayPress(transport, key.control ? ['ctrl', ...chord] : chord)) return;
  keyboard.press(key, event.repeat);
  // A question swallows the release.
  if (wasAsked) keyboard.release(key);
  if (!isModifier) byId('stage').focus({ preventScroll: true });
}

/** A key for the game would cut the reel, so it gets none while the debugger is open. */
function onDebuggerKey(event: KeyboardEvent): void {
  const id: string | undefined = DEBUGGER_KEYS[event.code];
  if (id === undefined || event.altKey || event.metaKey || event.target === byId('scrub')) return;
  event.preventDefault();
  byId(id).click();
}

function listenToKeys(workspace: Workspace): void {
  addEventListener('keydown', (event) => {
    const { transport } = workspace;
    if (event.target instanceof Element && event.target.matches(TYPED_IN)) return;
    if (isForPage(event, workspace)) event.preventDefault();
    else if (isDebugging()) onDebuggerKey(event);
    else if (transport) onKeyDown(event, transport);
  });
  addEventListener('keyup', (event) => workspace.transport?.keyboard.release(hostKeyOf(event)));
  addEventListener('blur', () => {
    workspace.transport?.keyboard.releaseAll();
    workspace.pause();
  });
  // What the mouse has pressed does not keep the keys, unless it has a use for them.
  addEventListener('click', ({ detail }) => {
    if (detail > 0 && !document.activeElement?.matches(KEEPS_KEYS)) byId('stage').focus({ preventScroll: true });
  });
}

function listenToPointer(workspace: Workspace): void {
  const screen = byId('screen');
  const onPointer = (event: PointerEvent, down?: boolean): void => {
    const { transport } = workspace;
    if (!transport || isDebugging()) return;
    const { aim, controls } = transport.rom;
    const range = pointerRangeOf(transport);
    const isUsed = !aim || controls.some(({ keys }) => keys.some((key) => MOUSE_BUTTONS.includes(key)));
    screen.classList.toggle('pointing', isUsed && range !== undefined);
    if (!range || !isUsed) return;
    const { left, top, width, height } = screen.getBoundingClientRect();
    const across = (event.clientX - left) / width;
    const along = (event.clientY - top) / height;
    const { x, y } = clampPoint({ x: across * range.width, y: along * range.height }, range);
    const key = MOUSE_BUTTONS[event.button];
    // A click that only brings the keys back from a field or the slider must not cut the reel.
    const isRewound = transport.mode === 'paused' && transport.timeline.tick < transport.timeline.end;
    if (down && isRewound && document.activeElement?.matches(KEEPS_KEYS)) return;
    if (down && !(key && transport.heedsClick(x, y, key) && transport.beginTurn('click'))) return;
    if (down) screen.setPointerCapture(event.pointerId);
    if (down) tell('');
    if (transport.mode === 'live') transport.queue.point(x, y);
    if (down !== undefined && key) transport.queue.key(key, down);
  };
  screen.onpointerdown = (event) => onPointer(event, true);
  screen.onpointerup = (event) => onPointer(event, false);
  screen.onpointermove = (event) => onPointer(event);
  screen.oncontextmenu = (event) => event.preventDefault();
}

export function listenToControls(workspace: Workspace): void {
  listenToKeys(workspace);
  listenToPointer(workspace);
}
