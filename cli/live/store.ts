// What a game keeps between runs, wherever the player has room for it.
import { digest } from '../../hardware/rig/digest';
import { InputError, inFile } from '../../hardware/rig/input-error';
import { configure, type OptionContext, type Setting } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';
import { Session } from '../../hardware/rig/session';

export interface Shelf {
  read(name: string): Uint8Array | undefined;
  /** Without text, it removes the entry. */
  write(name: string, text: string | undefined): void;
  /** Keeps a damaged entry under another name, and says where. */
  setAside(name: string): string;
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

  constructor(
    private readonly shelf: Shelf,
    rom: Rom,
    settings: readonly Setting[],
    read: OptionContext['read'],
  ) {
    // Booting without the stored files first leaves no doubt whose fault an error is.
    let session = boot(rom, settings, read);
    const { texts, files } = session.configuration;
    // Progress through one level file says nothing about another.
    const played = Object.keys(texts).filter((option) => files.has(texts[option]) && session.program.usage?.(option));
    this.prefix = [rom.name, ...played.map((option) => digest(texts[option]).slice(0, 8))].join('-');
    const stored = new Map<string, Uint8Array>();
    const readAny: OptionContext['read'] = (path) =>
      stored.has(path) ? { path, bytes: stored.get(path) as Uint8Array } : read(path);
    let all = settings;
    for (const [option, { type, yieldsTo = [] }] of Object.entries(rom.options)) {
      const isOverruled = settings.some(
        ({ name, isChosen = true }) => isChosen && [option, ...yieldsTo].includes(name),
      );
      const name = this.entryName(rom, option);
      const bytes = type === 'file' && !isOverruled ? shelf.read(name) : undefined;
      if (!bytes) continue;
      stored.set(name, bytes);
      try {
        const withIt = [{ name: option, text: name, source: name }, ...all];
        const started = boot(rom, withIt, readAny);
        session.dispose();
        [session, all] = [started, withIt];
        this.written.set(option, '');
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.warnings.push(`${error.message}; the damaged save was set aside as ${shelf.setAside(name)}`);
      }
    }
    this.session = session;
  }

  save(): void {
    const { rom, program } = this.session;
    const kept = program.keep?.() ?? {};
    for (const option of new Set([...this.written.keys(), ...Object.keys(kept)])) {
      if (kept[option] !== this.written.get(option)) this.shelf.write(this.entryName(rom, option), kept[option]);
      this.written.set(option, kept[option]);
    }
  }

  private entryName(rom: Rom, option: string): string {
    return `${this.prefix}-${option}${rom.options[option].extensions?.[0] ?? ''}`;
  }
}
