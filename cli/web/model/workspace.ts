// Which document is open, and the ways from one to another. No part of the model knows the DOM.

import { InputError } from '../../../hardware/rig/base/input-error';
import { counted } from '../../../hardware/rig/base/text';
import { unlessItThrows } from '../../../hardware/rig/base/unless-it-throws';
import { ticksPerSecond } from '../../../hardware/rig/contract/machine';
import type { Rom } from '../../../hardware/rig/contract/rom';
import type { Store } from '../../../hardware/rig/live/store';
import { findRom } from '../../../hardware/rig/reel/header';
import { isUnsaved, type ReelDocument } from '../documents/document';
import type { Files } from '../documents/paths';
import { type Checkout, Library } from '../storage/library';
import type { Notes, Stores } from '../storage/stores';
import type { Summary } from '../storage/tables';
import type { Surroundings } from './document-files';
import { savesInBrief } from './drive';
import { type GameRequest, isBuiltIn, newGame, progressOf, sameGameWithSaves } from './games';
import { OpenReel } from './open-reel';
import { Transport } from './transport';

export interface WorkspaceParts extends Omit<Surroundings, 'firmware'> {
  readonly stores: Stores;
  /** Makes stored pictures ready for `decodePng`. */
  preparePictures(files: Files): Promise<void>;
}

/** Names the document that is being played through, so that one which hangs the page does not do so at every visit. */
const OPENING = 'opening';
const HUNG = 'it had not finished playing when the page was last closed. Reload the page to try again.';

function detailOf({ document, run }: OpenReel): string {
  const steps = document.history.done > 0 ? counted(document.history.done, 'step') : '';
  if (!run) return steps;
  const seconds = Math.round(run.timeline.end / ticksPerSecond(run.reel.rom.machine));
  const length = seconds > 0 && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')} long`;
  const { program } = run.timeline.session;
  // A user's own ROM that throws must not keep its reel from being stored.
  const caption = unlessItThrows(() => program.caption?.() ?? savesInBrief(program));
  return [caption, steps, length].filter(Boolean).join(', ');
}

export class Workspace {
  readonly library: Library;
  readonly surroundings: Surroundings;
  /** For saves and settings. */
  readonly notes: Notes;
  /** Whether the last of those was refused. */
  isSaveRefused = false;
  /** The other reels or programs of the last drop, and how to open each. */
  offers: ReadonlyMap<string, () => void> = new Map();
  private opened?: OpenReel;
  private driving?: Transport;
  private progress?: Store;
  /** The text when progress was last saved. Only a change to it saves again, and not a look at an old game. */
  private savedText = '';
  private remarks: string[] = [];

  constructor(private readonly parts: WorkspaceParts) {
    const { notes } = parts.stores;
    this.library = new Library(parts.stores);
    this.surroundings = { roms: parts.roms, decodePng: parts.decodePng, firmware: this.library.firmware };
    const set: Notes['set'] = (key, text) => {
      this.isSaveRefused = !notes.set(key, text);
      return !this.isSaveRefused;
    };
    this.notes = { ...notes, set };
  }

  get isAwake(): boolean {
    return this.opened !== undefined;
  }

  /** There is one from `wake` on. */
  get open(): OpenReel {
    return this.opened as OpenReel;
  }

  /** Nothing while the document is open as text. */
  get transport(): Transport | undefined {
    const { run } = this.open;
    this.driving = run && (this.driving ?? new Transport(this.open, run.timeline));
    return this.driving;
  }

  remark(...remarks: readonly string[]): void {
    this.remarks.push(...remarks);
  }

  /** What the user should be told since the last call. */
  takeRemarks(): string[] {
    return this.remarks.splice(0);
  }

  /** Opens what this tab had open, or else what was last used in any, or else the first game. */
  async wake(): Promise<void> {
    const { library } = this;
    const { roms } = this.surroundings;
    const all = library.list();
    const own = all.filter((summary) => library.isOwn(summary));
    await this.resumeFirst([...own, ...all.filter(({ rom }) => roms.some(({ name }) => name === rom))], roms[0]);
  }

  /** A game's button leads back to where that game was left, and from a file or a reel to the game as it comes. */
  async choose(rom: Rom): Promise<void> {
    const { document } = this.open;
    if (document.rom !== rom.name) await this.goToGame(rom);
    else if (!isBuiltIn(document)) await this.goToGame(rom, isBuiltIn);
    else if (!this.transport) this.startGame(rom, { isNew: true });
    else if (this.transport.isOver) this.startAgain();
  }

  /** The last game of a ROM, or else a new one. */
  async goToGame(rom: Rom, isWanted: (summary: Summary) => boolean = ({ isGame }) => isGame): Promise<void> {
    await this.library.flush();
    await this.resumeFirst(
      this.library.list().filter((other) => other.rom === rom.name && isWanted(other)),
      rom,
    );
  }

  /** Opens a stored document just as it was left. */
  async resume(summary: Summary): Promise<void> {
    const { stores, preparePictures } = this.parts;
    const checkout = await this.library.checkOut(summary);
    const { document, id } = checkout.version;
    for (const files of [document.files, ...document.history.entries.flatMap(({ change }) => change.files ?? [])])
      await preparePictures(files);
    const hasHung = checkout.release && stores.notes.get(OPENING) === id;
    stores.notes.set(OPENING, id);
    const problem = hasHung ? { message: `${document.name}: ${HUNG}`, lacksFile: false } : undefined;
    const open = new OpenReel(document, this.surroundings, problem);
    stores.notes.set(OPENING, undefined);
    this.show(open, progressOf(open, this.surroundings, this.notes), checkout);
    if (!checkout.release && document.holdsWork)
      this.remark(`${document.name} is open in another tab, so what you do here goes into a copy.`);
  }

  startGame(rom: Rom, request: GameRequest = {}): void {
    this.pause();
    const { document, progress, warnings } = newGame(rom, request, this.surroundings, this.notes);
    this.show(new OpenReel(document, this.surroundings), progress);
    this.remark(...warnings);
    // A game that does not wait for the player starts with their first key, and a program at once.
    if (this.transport?.program.idle || !rom.aim) this.transport?.toggle();
  }

  /** A new game with the same options and files, and with what a DOS program has saved. */
  startAgain(changes: (request: ReturnType<typeof sameGameWithSaves>) => GameRequest = () => ({})): void {
    this.pause();
    const request = sameGameWithSaves(this.open);
    this.startGame(findRom(this.open.document.rom, this.surroundings.roms), {
      ...request,
      isNew: true,
      ...changes(request),
    });
  }

  /** Shows its first failure, or else plays it. */
  openReel(document: ReelDocument): void {
    this.show(new OpenReel(document, this.surroundings));
    this.remark(...(this.open.run?.reel.warnings ?? []));
    this.showVerdict();
  }

  showVerdict(): void {
    const [failure] = this.open.run?.failures ?? [];
    const { transport } = this;
    transport?.seek(failure?.tick ?? 0);
    if (!failure && transport && transport.timeline.end > 0) transport.toggle();
  }

  step(way: 'undo' | 'redo'): void {
    this.pause();
    this.open[way]();
  }

  /** Call before any change to the open reel. */
  pause(): void {
    if (!this.isAwake) return;
    this.transport?.pause();
    this.keep();
  }

  /** Call after every run of the transport. A game's own save holds less than a reel, so the reel is kept with it. */
  applyBookmarks(): void {
    const { open, notes } = this;
    const events = open.heard.splice(0);
    const rom = open.run?.reel.rom;
    if (!rom || events.length === 0) return;
    const key = `bookmark/${rom.name}`;
    for (const { bookmark } of Object.values(rom.options)) {
      if (!bookmark || !open.document.isGame) continue;
      if (events.includes(bookmark.set)) notes.set(key, open.document.text);
      const text = events.includes(bookmark.open) && notes.get(key);
      if (!text) continue;
      this.pause();
      // It is part of the key's turn, so one Undo takes it back.
      open.amend(text);
    }
  }

  /** Stores the document, and a game's progress, if they have changed. */
  keep(): void {
    const { open } = this;
    const { document, run } = open;
    this.library.keep(document, detailOf(open));
    if (!run || document.text === this.savedText || run.timeline.tick < run.timeline.end || run.timeline.session.stop)
      return;
    this.savedText = document.text;
    this.progress?.save(run.timeline.session);
  }

  /** Call when the page may be about to close. Says whether nothing would be lost. */
  leave(): boolean {
    this.pause();
    return this.library.rescue();
  }

  /** Another tab may just have removed one. With none left, a new game begins. */
  private async resumeFirst(summaries: readonly Summary[], rom: Rom): Promise<void> {
    for (const summary of summaries) {
      try {
        return await this.resume(summary);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (summary.holdsWork) this.remark(error.message);
      }
    }
    this.startGame(rom);
  }

  private show(open: OpenReel, progress?: Store, checkout?: Checkout): void {
    this.pause();
    const left = this.opened?.document;
    this.opened?.dispose();
    this.opened = open;
    this.driving = undefined;
    this.progress = progress;
    this.savedText = open.document.text;
    this.library.begin(open.document, detailOf(open), checkout);
    if (left && isUnsaved(left)) this.remark(`Your recording of ${left.name} is kept under Recent.`);
  }
}
