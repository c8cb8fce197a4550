// The other reels of a drop, and the documents that were open before.
import type { Desk } from '../model/desk';
import type { Inbox } from '../model/inbox';
import { button, byId, element } from './dom';
import { guarded } from './notice';

export function showRecent(desk: Desk, inbox: Inbox): void {
  const { archive, roms } = desk.parts;
  const open = desk.draft.document;
  const offers = [...inbox.offers].map(([path, take]) => button(path, () => guarded(take)));
  byId('offers').replaceChildren(...(offers.length > 0 ? ['Also dropped:', ...offers] : []));
  const others = archive.list().filter(({ id, rom }) => id !== open.id && roms.some(({ name }) => name === rom));
  const items = others.map((other) => {
    const when = new Date(other.storedAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
    const forget = (): void => {
      if (!other.isChanged || confirm(`${other.name} has not been downloaded. Forget it?`)) archive.forget(other);
    };
    return element(
      'li',
      {},
      button(other.name, () => guarded(() => desk.resume(other))),
      button('×', () => guarded(forget), `Forget ${other.name}`),
      element('small', {}, `${other.rom}, ${when}${other.isChanged ? ', not downloaded' : ''}`),
    );
  });
  byId('recent').replaceChildren(...items);
  byId('recent-panel').hidden = items.length === 0;
}
