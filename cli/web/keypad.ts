// Keys to click or touch: the machine's own keypad if it has one, and otherwise the game's controls.
import { BUTTONS, type Key } from '../../hardware/rig/machine';
import type { Rom } from '../../hardware/rig/rom';
import { hostLabel } from '../live/host-keys';
import { byId, element } from './dom';

type Change = (key: string, down: boolean) => void;

function button(name: string, label: string, title: string, change: Change): HTMLButtonElement {
  const made = element('button', { type: 'button', title, ariaLabel: name, tabIndex: -1 }, label);
  made.onpointerdown = (event) => {
    // The screen keeps the focus, so that the real keyboard goes on working.
    event.preventDefault();
    made.setPointerCapture(event.pointerId);
    change(name, true);
  };
  made.onlostpointercapture = () => change(name, false);
  // A screen reader clicks without a pointer.
  made.onclick = (event) => {
    if (event.detail === 0) for (const down of [true, false]) change(name, down);
  };
  return made;
}

function capRows(keys: readonly Key[], rom: Rom, change: Change): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (const { name, cap } of keys) {
    if (!cap) continue;
    const key = button(name, cap.label, `${name} (keyboard: ${hostLabel(rom.machine, name)})`, change);
    key.classList.toggle('wide', cap.wide === true);
    key.classList.toggle(
      'used',
      rom.controls.some((control) => control.keys.includes(name)),
    );
    if (cap.colour) Object.assign(key.style, { background: cap.colour, color: '#111' });
    rows[cap.row] ??= element('div');
    rows[cap.row].append(key);
  }
  return rows.filter(Boolean);
}

export function showKeypad(rom: Rom, change: Change): void {
  const rows = capRows(rom.machine.keys, rom, change);
  const buttons: readonly string[] = Object.values(BUTTONS);
  const groups = rom.controls.map(({ keys, does }) =>
    element(
      'div',
      {},
      ...keys
        .filter((name) => !buttons.includes(name))
        .map((name) => button(name, hostLabel(rom.machine, name), does, change)),
    ),
  );
  byId('keypad').className = rows.length > 0 ? 'caps' : 'touch';
  byId('keypad').replaceChildren(...(rows.length > 0 ? rows : groups));
}
