// The real keyboard and the pointer, on the screen.
import { BUTTONS } from '../../hardware/rig/machine';
import { HELP_KEY, HINT_KEY, keyAt, usesControl } from '../live/host-keys';
import { clampPoint } from '../live/input-queue';
import type { Deck } from './deck';
import { byId } from './dom';

const MODIFIER = /^(Shift|Control|Alt|Meta|CapsLock)/;
const MOUSE_BUTTONS: readonly string[] = [BUTTONS.left, BUTTONS.middle, BUTTONS.right];

/** The keys that belong to the page. Says whether this was one. */
function pageKey(event: KeyboardEvent, deck: Deck): boolean {
  const { rom } = deck.timeline.session;
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.code === 'Pause' || (isCommand && event.code === 'KeyP')) deck.toggle();
  else if (isCommand && event.key === 'z' && !usesControl(rom, event.code)) byId('undo').click();
  else if (event.key === HINT_KEY && rom.hint) byId('hint').click();
  else if (event.key === HELP_KEY) byId('help').toggleAttribute('open');
  else return false;
  return true;
}

/** Shortcuts stay the browser's unless the game has a use for them, and Shift-Tab always leaves the screen. */
function isForGame(event: KeyboardEvent, { timeline }: Deck): boolean {
  const { rom } = timeline.session;
  const name = keyAt(rom.machine, event.code)?.name ?? '';
  const isControl = rom.controls.some(({ keys }) => keys.includes(name));
  if (event.metaKey || event.altKey) return false;
  if (event.ctrlKey) return MODIFIER.test(event.code) || usesControl(rom, event.code);
  return /^(Tab|F\d+)$/.test(event.code) ? isControl && !event.shiftKey : true;
}

export function listenToControls(current: () => Deck): void {
  const [stage, screen] = [byId('stage'), byId('screen')];
  stage.onkeydown = (event) => {
    const deck = current();
    const key = { code: event.code, text: event.key.length === 1 ? event.key : undefined };
    if (pageKey(event, deck)) return event.preventDefault();
    if (!isForGame(event, deck) || deck.keyboard.chordOf(key).length === 0) return;
    event.preventDefault();
    if (deck.mode !== 'live' && (event.repeat || MODIFIER.test(event.code))) return;
    if (deck.takeOver()) deck.keyboard.press(key, event.repeat);
  };
  stage.onkeyup = ({ code }) => current().keyboard.release({ code });
  stage.onblur = () => current().keyboard.releaseAll();
  addEventListener('blur', () => current().pause());

  const onPointer = (event: PointerEvent, down?: boolean): void => {
    const deck = current();
    const range = deck.timeline.session.rom.machine.pointer;
    if (!range) return;
    if (down && !deck.takeOver()) return;
    if (down) screen.setPointerCapture(event.pointerId);
    const { left, top, width, height } = screen.getBoundingClientRect();
    const point = {
      x: ((event.clientX - left) / width) * range.width,
      y: ((event.clientY - top) / height) * range.height,
    };
    deck.queue.point(...clampPoint(point, range));
    if (down !== undefined && event.button in MOUSE_BUTTONS) deck.queue.key(MOUSE_BUTTONS[event.button], down);
  };
  screen.onpointerdown = (event) => onPointer(event, true);
  screen.onpointerup = (event) => onPointer(event, false);
  screen.onpointermove = (event) => onPointer(event);
  screen.oncontextmenu = (event) => event.preventDefault();
}
