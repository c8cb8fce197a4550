// The list of keys, and keys to click or touch: the game's controls, and the machine's own keypad if it has one.
import { PC } from '../../../hardware/pc/boards/board';
import { BUTTONS } from '../../../hardware/rig/contract/machine';
import type { Control, Rom } from '../../../hardware/rig/contract/rom';
import { bindingsOf, HELP_KEY, HINT_KEY, hostLabel, usesControl } from '../../../hardware/rig/live/host-keys';
import { withLiveControls } from '../../../roms/list';
import type { Transport } from '../model/transport';
import { byId, element } from './dom';
import { pcKeyboard } from './pc-keyboard';
import { keyButton } from './touch-key';

/** Where a key goes if it is one of four that make a cross. */
const CROSS: Readonly<Record<string, string>> = {
  ...{ up: 'up', down: 'down', left: 'left', right: 'right' },
  ...{ w: 'up', s: 'down', a: 'left', d: 'right' },
};
const ARROWS: Readonly<Record<string, string>> = { up: '▲', down: '▼', left: '◀', right: '▶' };
const SHORT_LABELS: Readonly<Record<string, string>> = { backspace: '⌫', delete: 'Del' };
const MOUSE_BUTTONS: readonly string[] = Object.values(BUTTONS);
const MODIFIERS: readonly string[] = ['ctrl', 'shift', 'alt'];

function capRows(transport: Transport, { machine, controls }: Rom): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (const { name, cap } of machine.keys) {
    if (!cap) continue;
    const above = element('small', {}, ...(cap.shifted ?? []).map((label) => element('span', {}, label)));
    const face = element('b', {}, cap.label, ...(cap.letter ? [element('i', {}, cap.letter)] : []));
    if (cap.colour) {
      // The labels above the keys have the colour of their shift key.
      byId('keypad').style.setProperty(`--${name}`, cap.colour);
      face.style.background = cap.colour;
      face.style.color = '#111';
    }
    const title = `${name} (keyboard: ${hostLabel(machine, name)})`;
    const key = keyButton(transport, { name, title, chord: () => [name] }, above, face);
    key.classList.toggle('wide', cap.wide === true);
    key.classList.toggle(
      'used',
      controls.some((control) => control.keys.includes(name)),
    );
    rows[cap.row] ??= element('div');
    rows[cap.row].append(key);
  }
  return rows.filter(Boolean);
}

const isCross = ({ keys }: Control): boolean => keys.length === 4 && keys.every((name) => name in CROSS);
/** A key has room for about three words. */
const inBrief = (does: string): string =>
  does.replace(/^\S+: /, '').replace(/[;,].*|(?<=\w) (with|in|to|toward|at|until|for) .*/, '');

function crossOf(transport: Transport, { keys, does }: Control): HTMLElement {
  const isUrgent = !transport.program.idle;
  const buttons = keys.map((name) => {
    const key = keyButton(transport, { name, title: does, chord: () => [name], isUrgent }, ARROWS[CROSS[name]]);
    key.style.gridArea = CROSS[name];
    return key;
  });
  return element('div', { className: 'cross' }, ...buttons, element('small', {}, inBrief(does).split(' ')[0]));
}

/** A control with a modifier is one chord. Where it lists a meaning for each key, each key gets its own. */
function buttonsOf(transport: Transport, { machine }: Rom, { keys, does }: Control): HTMLElement[] {
  const names = keys.filter((name) => !MOUSE_BUTTONS.includes(name));
  const chords = MODIFIERS.includes(names[0]) ? [names] : names.map((name) => [name]);
  const meanings = does.split(/[;,] /);
  const labelOf = (name: string): string =>
    machine.keys.find((key) => key.name === name)?.cap?.label ?? SHORT_LABELS[name] ?? hostLabel(machine, name);
  return chords.map((chord, at) => {
    const meaning = element('small', {}, inBrief(meanings.length === chords.length ? meanings[at] : does));
    const key = { name: chord.join('+'), title: does, chord: () => chord };
    return keyButton(transport, key, element('span', {}, chord.map(labelOf).join('-')), meaning);
  });
}

function touchControls(transport: Transport, rom: Rom): HTMLElement[] {
  const { controls, machine, takesEveryKey } = rom;
  if (takesEveryKey && machine.name === PC.name) return [pcKeyboard(transport)];
  return [
    ...controls.filter(isCross).map((control) => crossOf(transport, control)),
    ...controls.filter((control) => !isCross(control)).flatMap((control) => buttonsOf(transport, rom, control)),
  ];
}

function pageBindings(rom: Rom): [keys: string, does: string][] {
  const when = rom.takesEveryKey || usesControl(rom, 'KeyZ') ? ', while paused' : '';
  const hint: [string, string][] = rom.hint ? [[HINT_KEY, 'a hint']] : [];
  const help: [string, string][] = rom.aim ? [[HELP_KEY, 'show or hide this list']] : [];
  return [...hint, ['Ctrl-Z Ctrl-Y', `undo, redo${when}`], ['Ctrl-P', 'pause, or play on'], ...help];
}

/** Without a transport there are none. */
export function showKeys(transport: Transport | undefined): void {
  const rom = transport && withLiveControls(transport.rom, transport.program);
  const bindings = rom ? [...bindingsOf(rom), ...pageBindings(rom)] : [];
  byId('aim').textContent = rom?.aim ?? '';
  byId('bindings').replaceChildren(
    ...bindings.flatMap(([keys, does]) => [element('dt', {}, keys), element('dd', {}, does)]),
  );
  const rows = rom ? capRows(transport, rom) : [];
  byId('keypad').hidden = rows.length === 0;
  byId('keypad').replaceChildren(...rows);
  // With no game to pick a few keys, a calculator is best used by its own.
  const touch = !rom || (rows.length > 0 && !rom.aim) ? [] : touchControls(transport, rom);
  byId('touch').replaceChildren(...touch);
  document.body.classList.toggle('calculator', rows.length > 0 && touch.length === 0);
}
