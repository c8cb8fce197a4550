// The form for a ROM's options. A field that is left empty keeps its default.
import type { Option, Setting } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';
import { byId, element } from './dom';

function fieldFor(name: string, option: Option, value: string | undefined): HTMLInputElement | HTMLSelectElement {
  if (option.type === 'file') return element('input', { name, type: 'file', accept: option.extensions?.join() });
  if (!option.choices)
    return element('input', {
      name,
      value: value ?? '',
      placeholder: name === 'seed' ? 'random' : (option.default ?? ''),
      autocomplete: 'off',
    });
  const choices = option.choices.map((choice) => element('option', { selected: choice === value }, choice));
  return element('select', { name }, element('option', { value: '' }, 'default'), ...choices);
}

export function showOptions(rom: Rom): void {
  const rows = Object.entries(rom.options).map(([name, option]) => {
    const help = option.choices ? option.help : `${option.help} (${option.range})`;
    return element(
      'label',
      {},
      element('span', {}, name),
      fieldFor(name, option, rom.liveSettings?.[name]),
      element('small', {}, help),
    );
  });
  byId('fields').replaceChildren(...rows);
}

/** What has been filled in. `addFile` takes in each chosen file. */
export async function chosenSettings(addFile: (file: File) => Promise<void>): Promise<Setting[]> {
  const settings: Setting[] = [];
  for (const [name, value] of new FormData(byId<HTMLFormElement>('options'))) {
    const text = typeof value === 'string' ? value.trim() : value.name;
    if (text === '') continue;
    if (typeof value !== 'string') await addFile(value);
    settings.push({ name, text, source: 'Options' });
  }
  return settings;
}
