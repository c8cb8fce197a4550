// What the files that are dropped, picked or served become: an open reel, a part that one lacked, a game, or input.
import { InputError } from '../../../hardware/rig/base/input-error';
import { findRom } from '../../../hardware/rig/reel/parse';
import type { Desk } from './desk';
import { type Files, newDocument, type ReelDocument } from './document';
import { Draft } from './draft';
import { baseOf, type Folio, folderOf } from './folio';
import { claimsOn, firmwareAmong, isVague, reelsAmong, reelTextOf } from './sorting';
import { readReel } from './take';

export class Inbox {
  /** The reels or programs of the last drop, if it held several, and how to open each. */
  offers: ReadonlyMap<string, () => void> = new Map();
  /** A reel that could not be opened for want of a file, which may come next. */
  private waiting?: { readonly document: ReelDocument; readonly folio: Folio };

  constructor(private readonly desk: Desk) {}

  /** Shows its first failure, or else plays it. */
  openReel(path: string, files: Files): void {
    const { roms } = this.desk.parts;
    const [name, home] = [baseOf(path), folderOf(path)];
    const text = reelTextOf(path, files.get(path) ?? new Uint8Array());
    const { rom, settings } = readReel(text, name, roms);
    const chosen = Object.fromEntries(settings.map((setting) => [setting.name.toLowerCase(), setting.text]));
    const document = newDocument({ name, rom: rom.name, isGame: false, chosen, home, text });
    this.tryReel(document, this.desk.folioOf(files, home), files);
  }

  drop(files: Files): void {
    const { roms, archive, surroundings } = this.desk.parts;
    const { waiting } = this;
    const { draft } = this.desk;
    this.waiting = undefined;
    const firmware = firmwareAmong(files, roms);
    if (firmware) {
      const bytes = files.get(firmware.path) as Uint8Array;
      surroundings.variables.set(firmware.variable, bytes);
      archive.storeVariable(firmware.variable, bytes);
    }
    const reels = reelsAmong(files);
    const claims = claimsOn(files, [draft.rom, ...roms]);
    const others = [...files].filter(([path]) => path !== firmware?.path);
    const hand = (): void => this.desk.deck.hand(others.map(([path, bytes]) => [baseOf(path), bytes] as const));
    if (reels.length > 0) this.offer(reels.map((path) => [path, () => this.openReel(path, files)]));
    else if (waiting && (waiting.folio.adopt(files) || waiting.folio.unset.has(firmware?.variable ?? '')))
      this.tryReel(waiting.document, waiting.folio, files);
    else if (!draft.document.isGame && draft.folio.adopt(files, [...draft.folio.asked])) this.judgeAgain();
    else if (firmware) {
      this.desk.startGame(firmware.rom);
      if (others.length > 0) hand();
    } else if (draft.rom.machine.takesFiles && claims.every(({ path }) => isVague(path))) hand();
    else if (claims.length > 0) {
      const likes = claims.filter(({ rom, option }) => rom === claims[0].rom && option === claims[0].option);
      this.offer(
        likes.map(({ rom, option, path }) => [
          path,
          () => this.desk.startGame(rom, { chosen: { [option]: path }, files }),
        ]),
      );
    } else {
      this.waiting = waiting;
      const [first = 'the folder'] = files.keys();
      throw new InputError(`${first}: no game here opens this kind of file, and the open reel does not name it`);
    }
  }

  private offer(offers: readonly (readonly [string, () => void])[]): void {
    this.offers = new Map(offers.length > 1 ? offers : []);
    offers[0][1]();
  }

  /** Each file that is found may show that another is needed. */
  private tryReel(document: ReelDocument, folio: Folio, dropped: Files): void {
    const rom = findRom(document.rom, this.desk.parts.roms);
    const loose = (): Files => new Map([...dropped].filter(([path]) => !folio.asked.has(path)));
    let draft: Draft;
    try {
      draft = folio.wanting(() => new Draft(document, rom, folio));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!folio.adopt(loose())) {
        this.waiting = { document, folio };
        throw error;
      }
      this.tryReel(document, folio, dropped);
      return;
    }
    this.desk.show(draft, draft.take.reel.warnings);
    if (folio.adopt(loose())) draft.replay();
    this.goToFailure();
    this.desk.keep();
  }

  private judgeAgain(): void {
    this.desk.deck.pause();
    this.desk.draft.replay();
    this.goToFailure();
    this.desk.keep();
  }

  private goToFailure(): void {
    const [failure] = this.desk.draft.take.failures;
    this.desk.deck.seek(failure?.tick ?? 0);
    if (!failure && this.desk.draft.timeline.end > 0) this.desk.deck.toggle();
  }
}
