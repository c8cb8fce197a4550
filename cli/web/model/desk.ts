// Which document is open, and what a game's button and the options make of it. No part of it knows the DOM.
import { InputError } from '../../../hardware/rig/base/input-error';
import { plainName } from '../../../hardware/rig/contract/memory-host';
import { type Setting, warningsOf } from '../../../hardware/rig/contract/options';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { liveDefaults } from '../../../hardware/rig/live/defaults';
import { headerOf } from '../../../hardware/rig/record/recorder';
import { findRom } from '../../../hardware/rig/reel/parse';
import type { Archive, Notes } from './archive';
import { Deck } from './deck';
import { type Files, newDocument, type ReelDocument } from './document';
import { Draft } from './draft';
import { baseOf, Folio, type Surroundings } from './folio';
import { Progress } from './progress';

export interface GameRequest {
  readonly chosen?: Readonly<Record<string, string>>;
  readonly files?: Files;
  /** A new game has a new seed, and so does not go on with a board that was kept. */
  readonly isNew?: boolean;
  readonly ignoresSaves?: boolean;
}

export interface DeskParts {
  readonly roms: readonly Rom[];
  readonly archive: Archive;
  /** What lasts across a reload of this tab alone. */
  readonly tab: Notes;
  readonly surroundings: Surroundings;
  /** Makes stored pictures ready for `decodePng`. */
  prepare(files: Files): Promise<void>;
}

const OPEN = 'open';

export class Desk {
  deck!: Deck;
  /** What the user should be told of the last thing that was opened. */
  private remarks: readonly string[] = [];
  private progress?: Progress;
  private stored = '';
  private heard: string[] = [];

  constructor(readonly parts: DeskParts) {}

  get draft(): Draft {
    return this.deck.draft;
  }

  takeRemarks(): readonly string[] {
    const { remarks } = this;
    this.remarks = [];
    return remarks;
  }

  /** Opens what this tab had open, or else what was last used in any, or else the first game. */
  async wake(): Promise<void> {
    const { archive, tab, roms, surroundings } = this.parts;
    for (const entry of await archive.readVariables()) surroundings.variables.set(...entry);
    const documents = archive.list().filter(({ rom }) => roms.some(({ name }) => name === rom));
    const own = documents.find(({ id }) => id === tab.get(OPEN));
    try {
      if (own ?? documents[0]) await this.resume(own ?? documents[0], own !== undefined);
      else this.startGame(roms[0]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.startGame(roms[0]);
      this.remarks = [error.message];
    }
  }

  /** A game's button goes back to where that game was left. */
  async choose(rom: Rom): Promise<void> {
    if (rom === this.draft.rom && !this.deck.isOver) return;
    const last = this.parts.archive.list().find((document) => document.rom === rom.name && document.isGame);
    if (rom === this.draft.rom) this.startAgain();
    else if (last) await this.resume(last, false);
    else this.startGame(rom);
  }

  /** Unless it is wanted `asItWas`, a game is taken up at its end, or from its save if that is further on. */
  async resume(document: ReelDocument, asItWas = true): Promise<void> {
    const { archive, roms } = this.parts;
    const files = await archive.readFiles(document.files);
    await this.parts.prepare(files);
    const [rom, folio] = [findRom(document.rom, roms), this.folioOf(files, document.home)];
    const draft = new Draft(document, rom, folio);
    const progress = document.isGame
      ? new Progress(archive, rom, settingsOf(document.chosen), folio, false)
      : undefined;
    progress?.store.session.dispose();
    archive.claim(document);
    const lost = Object.keys(document.files).filter((path) => !files.has(path));
    this.show(
      draft,
      lost.slice(0, 1).map((path) => `The browser has lost ${path}; drop it again.`),
      progress,
    );
    if (!progress || asItWas) return;
    this.deck.seek(draft.timeline.end);
    // The save says where to go on, whatever was chosen at the start; only the files stay.
    const chosen = Object.fromEntries(Object.entries(document.chosen).filter(([, text]) => files.has(text)));
    if (progress.isAheadOf(this.deck.session)) this.startGame(rom, { chosen, files });
    else if (this.deck.isOver) this.startAgain();
  }

  startAgain(): void {
    const { rom, document } = this.draft;
    this.startGame(rom, { chosen: document.chosen, files: this.files(), isNew: true });
  }

  /** The open document's files, with those that its reel carries, by the names that its options use. */
  files(): Files {
    const { folio, take, document } = this.draft;
    if (document.isGame) return folio.files;
    const named = Object.values(document.chosen).flatMap((name) => {
      const bytes = take.reel.data.get(name) ?? folio.files.get(folio.pathOf(name));
      return bytes ? [[plainName(name), bytes] as const] : [];
    });
    return new Map([...folio.files, ...named]);
  }

  startGame(rom: Rom, { chosen = {}, files = new Map(), isNew = false, ignoresSaves = false }: GameRequest = {}): void {
    if (this.deck) this.keep();
    const folio = this.folioOf(files, '');
    const defaults = liveDefaults(rom, Math.random(), settingsOf(chosen)).map((made) => ({ ...made, isChosen: isNew }));
    const settings = [...defaults, ...settingsOf(chosen)];
    const progress = folio.wanting(() => new Progress(this.parts.archive, rom, settings, folio, ignoresSaves));
    const { session, warnings } = progress.store;
    const text = `${headerOf(session, false).join('\n')}\n`;
    session.dispose();
    const name = baseOf(Object.values(chosen).find((value) => files.has(value)) ?? rom.name);
    const document = newDocument({ name, rom: rom.name, isGame: true, chosen, home: '', text });
    this.show(new Draft(document, rom, folio), [...warnings, ...warningsOf(session.configuration)], progress);
    // A game that does not wait for the player starts with their first key, and a program at once.
    if (this.deck.session.program.idle || !rom.aim) this.deck.takeOver();
  }

  /** Call after every run of the deck. A game's own save holds less than a reel, so the reel is kept with it. */
  applyBookmarks(): void {
    const { draft, deck } = this;
    const events = this.heard.splice(0);
    const { archive } = this.parts;
    const key = `bookmark/${draft.rom.name}`;
    for (const { bookmark } of draft.document.isGame ? Object.values(draft.rom.options) : []) {
      if (bookmark && events.includes(bookmark.set)) archive.note(key, draft.text());
      const saved = bookmark && events.includes(bookmark.open) && archive.notes.get(key);
      if (!saved) continue;
      deck.pause();
      draft.become(saved, 'the return to the saved game');
      deck.seek(draft.timeline.end);
      deck.takeOver();
    }
  }

  /** Stores the document, and a game's progress, if they have changed. */
  keep(): void {
    const { archive, tab } = this.parts;
    const { document, timeline } = this.draft;
    const current = this.current();
    const state = [current.text, current.tick, current.isChanged, JSON.stringify(current.files)].join();
    if (state === this.stored) return;
    this.stored = state;
    if (timeline.tick === timeline.end) this.progress?.store.save(timeline.session);
    document.id = archive.store(current);
    tab.set(OPEN, document.id);
  }

  private current(): ReelDocument {
    const { document, timeline, folio } = this.draft;
    const files = this.parts.archive.storeFiles(folio.files);
    return { ...document, text: this.draft.text(), tick: timeline.tick, files };
  }

  folioOf(files: Files, home: string): Folio {
    return new Folio(files, home, this.parts.surroundings);
  }

  /** Makes this the open document, and stores the one that was. */
  show(draft: Draft, remarks: readonly string[], progress?: Progress): void {
    const { archive } = this.parts;
    const before: Deck | undefined = this.deck;
    before?.pause();
    if (before) this.keep();
    const left = before && this.current();
    before?.draft.dispose();
    Object.assign(this, { deck: new Deck(draft), progress, remarks, stored: '', heard: [] });
    draft.onEvent = (event) => this.heard.push(event);
    this.keep();
    const isReplaced =
      left?.isGame && draft.document.isGame && left.rom === draft.rom.name && left.name === draft.document.name;
    if (left && isReplaced && !left.isChanged && left.id !== draft.document.id) archive.forget(left);
    archive.tidy();
    if (left?.isChanged && left.id !== draft.document.id)
      this.remarks = [...remarks, `Your recording of ${left.name} is kept under Recent.`];
  }
}

function settingsOf(chosen: Readonly<Record<string, string>>): Setting[] {
  return Object.entries(chosen).map(([name, text]) => ({ name, text, source: 'Options' }));
}
