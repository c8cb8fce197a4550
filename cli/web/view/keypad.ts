// The list of keys, and keys to click or touch: the game's controls, and the machine's own keypad if it has one.
import { PC } from '../../../hardware/pc/boards/board';
import { BUTTONS } from '../../../hardware/rig/contract/machine';
import type { Control, Rom } from '../../../hardware/rig/contract/rom';
import { bindingsOf, HELP_KEY, HINT_KEY, hostLabel, usesControl } from '../../../hardware/rig/live/host-keys';
import type { Deck } from '../model/deck';
import { mayPress } from './controls';
import { byId, element } from './dom';

/** Where a key goes if it is one of four that make a cross. */
const CROSS: Readonly<Record<string, string>> = {
  ...{ up: 'up', down: 'down', left: 'left', right: 'right' },
  ...{ w: 'up', s: 'down', a: 'left', d: 'right' },
};
const ARROWS: Readonly<Record<string, string>> = { up: '▲', down: '▼', left: '◀', right: '▶' };

/** For a user's program on a touch screen. A key is its name, then its label if that differs. */
const WHOLE_KEYBOARD: readonly string[] = [
  'esc f1 f2 f3 f4 f5 f6 f7 f8 f9 f10',
  '1 2 3 4 5 6 7 8 9 0 minus:- equals:=',
  'tab q w e r t y u i o p backspace:⌫',
  'ctrl a s d f g h j k l semicolon:; enter:⏎',
  'shift:⇧ z x c v b n m comma:, period:. slash:/ backslash:\\',
  'alt pageup:PgUp pagedown:PgDn space left:◀ up:▲ down:▼ right:▶',
];

function keyButton(deck: Deck, name: string, label: string, title: string): HTMLButtonElement {
  const change = (down: boolean): void => {
    if (!down || mayPress(deck, [name])) deck.queue.key(name, down);
  };
  const made = element('button', { type: 'button', title, ariaLabel: name, tabIndex: -1 }, label);
  made.onpointerdown = (event) => {
    event.preventDefault();
    made.setPointerCapture(event.pointerId);
    change(true);
    // A question swallows the release.
    if (!made.hasPointerCapture(event.pointerId)) change(false);
  };
  made.onlostpointercapture = () => change(false);
  // A screen reader clicks without a pointer.
  made.onclick = (event) => {
    if (event.detail === 0) for (const down of [true, false]) change(down);
  };
  return made;
}

function capRows(deck: Deck, { machine, controls }: Rom): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (const { name, cap } of machine.keys) {
    if (!cap) continue;
    const key = keyButton(deck, name, cap.label, `${name} (keyboard: ${hostLabel(machine, name)})`);
    const isUsed = controls.some((control) => control.keys.includes(name));
    key.classList.toggle('used', isUsed);
    if (cap.colour) {
      key.style.background = cap.colour;
      key.style.color = '#111';
    }
    const above = element('small', {}, ...(cap.shifted ?? []).map((label) => element('span', {}, label)));
    rows[cap.row] ??= element('div');
    rows[cap.row].append(element('span', { className: cap.wide ? 'wide' : '' }, above, key));
  }
  return rows.filter(Boolean);
}

function touchGroup(deck: Deck, { keys, does }: Control): HTMLElement[] {
  const isCross = keys.length === 4 && keys.every((name) => name in CROSS);
  const buttons: readonly string[] = Object.values(BUTTONS);
  const made = keys
    .filter((name) => !buttons.includes(name))
    .map((name) => {
      const { machine } = deck.draft.rom;
      const label = machine.keys.find((known) => known.name === name)?.cap?.label ?? hostLabel(machine, name);
      const key = keyButton(deck, name, isCross ? ARROWS[CROSS[name]] : label, does);
      if (isCross) key.style.gridArea = CROSS[name];
      return key;
    });
  const group = [element('div', {}, ...made), element('small', {}, does.replace(/[;,].*/, ''))];
  return made.length > 0 ? [element('div', { className: isCross ? 'cross' : 'group' }, ...group)] : [];
}

function wholeKeyboard(deck: Deck): HTMLElement {
  const button = (key: string): HTMLElement => {
    const [name, label = name] = key.split(':');
    return keyButton(deck, name, label, name);
  };
  const rows = WHOLE_KEYBOARD.map((row) => element('div', {}, ...row.split(' ').map(button)));
  return element('div', { className: 'keyboard' }, ...rows);
}

function touchControls(deck: Deck): HTMLElement[] {
  const { controls, machine, takesEveryKey } = deck.draft.rom;
  if (takesEveryKey && machine.name === PC.name) return [wholeKeyboard(deck)];
  const groups = controls.flatMap((control) => touchGroup(deck, control));
  const isCross = ({ className }: HTMLElement): boolean => className === 'cross';
  const rest = element('div', { className: 'rest' }, ...groups.filter((group) => !isCross(group)));
  const crosses = groups.filter(isCross);
  return groups.length > 0 ? [...crosses.slice(0, 1), rest, ...crosses.slice(1)] : [];
}

function pageBindings(rom: Rom): [keys: string, does: string][] {
  const undo: [string, string][] = rom.takesEveryKey || usesControl(rom, 'KeyZ') ? [] : [['Ctrl-Z', 'undo']];
  const hint: [string, string][] = rom.hint ? [[HINT_KEY, 'a hint']] : [];
  const help: [string, string][] = rom.aim ? [[HELP_KEY, 'show or hide this list']] : [];
  return [...hint, ...undo, ['Ctrl-P', 'pause, or play on'], ...help];
}

export function showKeys(deck: Deck): void {
  const { rom } = deck.draft;
  const bindings = [...bindingsOf(rom), ...pageBindings(rom)];
  byId('aim').textContent = rom.aim ?? '';
  byId('bindings').replaceChildren(
    ...bindings.flatMap(([keys, does]) => [element('dt', {}, keys), element('dd', {}, does)]),
  );
  const rows = capRows(deck, rom);
  byId('keypad').hidden = rows.length === 0;
  byId('keypad').replaceChildren(...rows);
  // With no game to pick a few keys, a calculator is best used by its own.
  const touch = rows.length > 0 && !rom.aim ? [] : touchControls(deck);
  byId('touch').replaceChildren(...touch);
  document.body.classList.toggle('calculator', rows.length > 0 && touch.length === 0);
}
