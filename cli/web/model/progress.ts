// A game's saves, in the browser's notes. They go by the content of a level file, so its name does not matter.
import { digest } from '../../../hardware/rig/base/digest';
import type { Host } from '../../../hardware/rig/contract/host';
import type { Setting } from '../../../hardware/rig/contract/options';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { fileReader, NO_DATA } from '../../../hardware/rig/judge/playback';
import { type SaveStorage, Store } from '../../../hardware/rig/live/store';
import { baseOf } from '../documents/paths';
import type { Notes } from '../storage/stores';

const tag = (content: string | Uint8Array): string => `-${digest(content).slice(0, 8)}-`;

/** Release 1 went by the file's name. Such a save moves to the first file of that name to be opened. */
function keyOf(entry: string, notes: Notes, settings: readonly Setting[], host: Host): string {
  const name = settings.find(({ text }) => entry.includes(tag(text)))?.text;
  const bytes = name === undefined ? undefined : host.read(name, 'golden').bytes;
  if (name === undefined || !bytes) return entry;
  const [key, oldKey] = [bytes, baseOf(name)].map((content) => entry.replace(tag(name), tag(content)));
  const old = notes.get(oldKey);
  if (old !== undefined && notes.get(key) === undefined && notes.set(key, old)) notes.set(oldKey, undefined);
  return key;
}

/** `ignoresSaves` holds for the start alone: what is played from there is saved as ever. */
export function openProgress(
  notes: Notes,
  rom: Rom,
  settings: readonly Setting[],
  host: Host,
  ignoresSaves = false,
): Store {
  let isIgnored = ignoresSaves;
  const placeOf = (entry: string): string => keyOf(entry, notes, settings, host);
  // A game that was begun before such a save was made does not have it, which is no reason to remove it.
  const isSavedByHand = (entry: string): boolean =>
    Object.entries(rom.options).some(([option, { bookmark }]) => bookmark && entry.includes(`-${option}.`));
  const storage: SaveStorage = {
    read: (entry) => {
      const text = isIgnored ? undefined : notes.get(placeOf(entry));
      return text === undefined ? undefined : new TextEncoder().encode(text);
    },
    write: (entry, text) => {
      if (text !== undefined || !isSavedByHand(entry)) notes.set(placeOf(entry), text);
    },
    setAside: (entry, why) => {
      const key = placeOf(entry);
      const aside = `${key}.${why}-${Date.now()}`;
      if (notes.set(aside, notes.get(key) ?? '')) notes.set(key, undefined);
      return aside;
    },
    placeOf,
  };
  const store = new Store(storage, rom, settings, fileReader(NO_DATA, host));
  isIgnored = false;
  return store;
}
