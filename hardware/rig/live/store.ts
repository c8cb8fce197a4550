// What a game keeps between runs, wherever the player has room for it.

import { digest } from '../base/digest';
import { InputError, inFile } from '../base/input-error';
import { decodeText } from '../base/text';
import { configure, type FileReader, type OptionContext, type Setting } from '../contract/options';
import type { Rom } from '../contract/rom';
import { Session } from '../run/session';

export interface SaveStorage {
  read(name: string): Uint8Array | undefined;
  /** Without text, it removes the entry. */
  write(name: string, text: string | undefined): void;
  /** Keeps an entry under another name, and says where. */
  setAside(name: string, why: 'damaged' | 'replaced'): string;
  /** Where a user finds an entry. */
  placeOf(name: string): string;
}

export function boot(rom: Rom, settings: readonly Setting[], read: OptionContext['read']): Session {
  const configuration = configure(rom.options, settings, read);
  return inFile(rom.name, () => new Session(rom, configuration));
}

/** Starts a game from what it kept last time, and keeps that up to date. */
export class Store {
  readonly session: Session;
  readonly warnings: string[] = [];
  private readonly prefix: string;
  private readonly written = new Map<string, string | undefined>();
  /** By option, the stored text that this run may replace: what it started from, or wrote last. */
  private readonly replaceable = new Map<string, string | undefined>();
  /** By option, the entry that this run last wrote. */
  private readonly entries = new Map<string, string>();

  constructor(
    private readonly storage: SaveStorage,
    rom: Rom,
    settings: readonly Setting[],
    read: OptionContext['read'],
  ) {
    // Booting without the stored files first leaves no doubt whose fault an error is.
    let session = boot(rom, settings, read);
    const { texts } = session.configuration;
    // Progress through one level file says nothing about another, and nor does one firmware's memory.
    const played = Object.keys(texts).filter((option) => session.program.usage?.(option));
    this.prefix = [rom.name, ...played.map((option) => digest(texts[option]).slice(0, 8))].join('-');
    const stored = new Map<string, Uint8Array>();
    const readStored = (path: string): ReturnType<FileReader> =>
      stored.has(path) ? { path, bytes: stored.get(path) as Uint8Array } : read(path);
    const readAny = Object.assign(readStored, { host: read.host });
    let all = settings;
    for (const [option, { type, yieldsTo = [], isIrreplaceable }] of Object.entries(rom.options)) {
      const isOverruled = settings.some(
        ({ name, isChosen = true }) => isChosen && [option, ...yieldsTo].includes(name),
      );
      const name = this.entryName(rom, option);
      const bytes = type === 'file' ? storage.read(name) : undefined;
      if (bytes && !(isOverruled && isIrreplaceable)) this.replaceable.set(option, decodeText(bytes));
      if (!bytes || isOverruled) continue;
      stored.set(name, bytes);
      try {
        const withIt = [{ name: option, text: name, source: name }, ...all];
        const started = boot(rom, withIt, readAny);
        session.dispose();
        session = started;
        all = withIt;
        this.written.set(option, decodeText(bytes));
      } catch (error) {
        const isAboutSetting = ({ source, isChosen = true }: Setting): boolean =>
          isChosen && (error as Error).message.startsWith(`${source}:`);
        // A file that only disagrees with what the user has asked for is not damaged.
        if (!(error instanceof InputError) || settings.some(isAboutSetting)) throw error;
        this.warnings.push(`${error.message}; the damaged save was set aside as ${storage.setAside(name, 'damaged')}`);
      }
    }
    this.session = session;
  }

  save({ program }: Session = this.session): void {
    const kept = program.keep?.() ?? {};
    for (const option of new Set([...this.written.keys(), ...Object.keys(kept)])) {
      if (kept[option] !== this.written.get(option)) this.write(option, kept[option]);
      this.written.set(option, kept[option]);
    }
  }

  /** What is stored is read again, since another player may have got further meanwhile. */
  private write(option: string, text: string | undefined): void {
    const { rom, configuration } = this.session;
    const { reconcile } = rom.options[option];
    let name = this.entries.get(option) ?? this.entryName(rom, option);
    const bytes = this.storage.read(name);
    const stored = bytes && decodeText(bytes);
    let kept = text;
    if (stored !== undefined && reconcile && text !== undefined) {
      try {
        kept = reconcile(stored, text, configuration.values);
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        this.storage.setAside(name, 'damaged');
      }
    } else if (stored !== undefined && stored !== text && stored !== this.replaceable.get(option)) {
      name = this.makeRoom(option, name, kept);
    }
    this.storage.write(name, kept);
    this.replaceable.set(option, kept);
    this.entries.set(option, name);
  }

  /** Gives an entry that is free. A run that has lost its place stays aside, or two would leave a file at every turn. */
  private makeRoom(option: string, name: string, text: string | undefined): string {
    if (!this.entries.has(option)) {
      const place = this.storage.setAside(name, 'replaced');
      this.warnings.push(`another run's ${option} was in this one's place, and is kept as ${place}`);
      return name;
    }
    const aside = `${name}.replaced-${digest(text ?? '').slice(0, 8)}`;
    this.warnings.push(`another run took its place, so this one's ${option} is kept as ${this.storage.placeOf(aside)}`);
    return aside;
  }

  entryName(rom: Rom, option: string): string {
    return `${this.prefix}-${option}${rom.options[option].extensions?.[0] ?? ''}`;
  }
}
