// A game's saves, in the browser. They go by the content of a level file, so its name does not matter.
import { digest } from '../../../hardware/rig/base/digest';
import type { Setting } from '../../../hardware/rig/contract/options';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { fileReader, NO_DATA } from '../../../hardware/rig/judge/playback';
import { type SaveStorage, Store } from '../../../hardware/rig/live/store';
import type { Session } from '../../../hardware/rig/run/session';
import type { Archive } from './archive';
import { baseOf, type Folio } from './folio';

const tag = (content: string | Uint8Array): string => `-${digest(content).slice(0, 8)}-`;

export class Progress {
  readonly store: Store;
  private isIgnored: boolean;

  /** `ignoresSaves` holds for the start alone: what is played from there is saved as ever. */
  constructor(
    private readonly archive: Archive,
    rom: Rom,
    settings: readonly Setting[],
    private readonly folio: Folio,
    ignoresSaves: boolean,
  ) {
    this.isIgnored = ignoresSaves;
    this.store = new Store(this.shelf(), rom, settings, fileReader(NO_DATA, folio));
    this.isIgnored = false;
  }

  /** Whether what is saved has got further than this run, as when another tab has played on. */
  isAheadOf({ rom, program, configuration }: Session): boolean {
    return Object.entries(program.keep?.() ?? {}).some(([option, ours]) => {
      const stored = this.archive.notes.get(this.keyOf(this.store.entryName(rom, option)));
      const further = (other: string): string | undefined =>
        rom.options[option].reconcile?.(other, ours, configuration.values);
      try {
        return stored !== undefined && further(stored) !== further(ours);
      } catch (error) {
        if (error instanceof SyntaxError) return false;
        throw error;
      }
    });
  }

  /** Release 1 went by the file's name. Such a save moves to the first file of that name to be opened. */
  private keyOf(entry: string): string {
    const { notes } = this.archive;
    const [path, bytes] = [...this.folio.files].find(([path]) => entry.includes(tag(path))) ?? [];
    if (path === undefined || !bytes) return entry;
    const [key, oldKey] = [bytes, baseOf(path)].map((content) => entry.replace(tag(path), tag(content)));
    const old = notes.get(oldKey);
    if (old !== undefined && notes.get(key) === undefined && notes.set(key, old)) notes.set(oldKey, undefined);
    return key;
  }

  private shelf(): SaveStorage {
    const { archive } = this;
    return {
      read: (entry) => {
        const text = this.isIgnored ? undefined : archive.notes.get(this.keyOf(entry));
        return text === undefined ? undefined : new TextEncoder().encode(text);
      },
      write: (entry, text) => archive.note(this.keyOf(entry), text),
      setAside: (entry, why) => {
        const key = this.keyOf(entry);
        const aside = `${key}.${why}-${Date.now()}`;
        if (archive.note(aside, archive.notes.get(key) ?? '')) archive.note(key, undefined);
        return aside;
      },
      placeOf: (entry) => this.keyOf(entry),
    };
  }
}
