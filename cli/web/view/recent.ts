// The other reels of a drop, and the documents that were open before.
import { isBuiltIn } from '../model/games';
import type { Workspace } from '../model/workspace';
import type { Summary } from '../storage/tables';
import { button, byId, element, Latest, singleClick } from './dom';
import { guarded } from './notice';

export class RecentPanel {
  private readonly offers = new Latest();
  private readonly listing = new Latest();

  constructor(private readonly workspace: Workspace) {}

  update(): void {
    const { library, offers } = this.workspace;
    if (this.offers.differs(offers)) this.listOffers();
    // A game that was only looked at has its button.
    const others = library.list().filter((other) => !library.isOwn(other) && (other.holdsWork || !isBuiltIn(other)));
    if (!this.listing.differs(others.map(({ stamp }) => `${stamp.writer} ${stamp.count}`).join())) return;
    byId('recent').replaceChildren(...others.map((other) => this.rowOf(other)));
    byId('recent-panel').hidden = others.length === 0;
  }

  private listOffers(): void {
    const { workspace } = this;
    const close = (): void => {
      workspace.offers = new Map();
    };
    const offers = [...workspace.offers].map(([path, take]) => button(path, () => guarded(take)));
    const closer = button('×', () => guarded(close), 'Close this list');
    byId('offers').replaceChildren(...(offers.length > 0 ? [closer, 'Also dropped:', ...offers] : []));
  }

  private rowOf(other: Summary): HTMLElement {
    const { workspace } = this;
    const { name, rom, detail, usedAt, isUnsaved } = other;
    const when = new Date(usedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'medium' });
    const forget = async (): Promise<void> => {
      if (!isUnsaved || confirm(`${name} has not been downloaded. Forget it?`)) await workspace.library.forget(other);
    };
    const facts = [name !== rom && rom, detail, when, isUnsaved && 'not downloaded'];
    return element(
      'li',
      {},
      button(name, () => guarded(() => workspace.resume(other))),
      button(
        '×',
        singleClick(() => guarded(forget)),
        `Forget ${name}`,
      ),
      element('small', {}, facts.filter(Boolean).join(' · ')),
    );
  }
}
