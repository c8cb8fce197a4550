// The form for a ROM's options. It shows those of the open document, and a field that is left empty keeps its default.
import type { Option } from '../../../hardware/rig/contract/options';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { button, byId, element } from './dom';

/** The file in use stays until another is picked, or it is put aside. */
function fileField(name: string, option: Option, inUse: string | undefined): HTMLElement {
  const picker = element('input', { name, type: 'file', accept: option.variable ? '' : option.extensions?.join() });
  if (!inUse) return picker;
  const kept = element('span', {}, element('input', { name, type: 'hidden', value: inUse }), `${inUse} `);
  kept.append(button('×', () => kept.remove(), `Do without ${inUse}`));
  return element('div', {}, kept, picker);
}

function fieldFor(name: string, option: Option, value: string | undefined): HTMLElement {
  if (option.type === 'file') return fileField(name, option, value);
  const placeholder = name === 'seed' ? 'random' : (option.default ?? '');
  if (!option.choices) return element('input', { name, value: value ?? '', placeholder, autocomplete: 'off' });
  const choices = option.choices.map((choice) => element('option', { selected: choice === value }, choice));
  return element('select', { name }, element('option', { value: '' }, 'default'), ...choices);
}

export function showOptions(rom: Rom, chosen: Readonly<Record<string, string>>): void {
  const rows = Object.entries(rom.options).map(([name, option]) => {
    const field = fieldFor(name, option, chosen[name] ?? rom.liveSettings?.[name]);
    const help = option.choices ? option.help : `${option.help} (${option.range})`;
    // A click on a label presses its first control, which here would put the file aside.
    const tag = option.type === 'file' && chosen[name] ? 'div' : 'label';
    return element(tag, {}, element('span', {}, name), field, element('small', {}, help));
  });
  byId('fields').replaceChildren(...rows);
  byId<HTMLInputElement>('fresh').checked = false;
}

/** What has been filled in, and the files that have been picked for it. */
export function chosenOptions(): { chosen: Record<string, string>; picked: File[] } {
  const chosen: Record<string, string> = {};
  const picked: File[] = [];
  for (const [name, value] of new FormData(byId<HTMLFormElement>('options'))) {
    const text = typeof value === 'string' ? value.trim() : value.name;
    if (text === '') continue;
    if (typeof value !== 'string') picked.push(value);
    chosen[name] = text;
  }
  return { chosen, picked };
}
