import { PNG } from 'pngjs';
import { Archive } from '../../cli/web/model/archive';
import { Desk } from '../../cli/web/model/desk';
import { Inbox } from '../../cli/web/model/inbox';
import { ROMS } from '../../roms/list';

export function notes(isRefused = false) {
  const map = new Map();
  return {
    map,
    get: (key) => map.get(key),
    set: (key, text) => !isRefused && Boolean(text === undefined ? [map.delete(key)] : map.set(key, text)),
    keys: () => [...map.keys()],
  };
}

export const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

/** A browser's storage. `open(tab)` is a page in it, and the same tab again is a reload. */
export function browserProfile(local = notes()) {
  const files = new Map();
  const blobs = {
    get: async (key) => files.get(key),
    set: async (key, bytes) => files.set(key, bytes),
    remove: async (key) => files.delete(key),
  };
  const decodePng = (bytes) => PNG.sync.read(Buffer.from(bytes)).data;
  const open = async (tab = notes()) => {
    const surroundings = { decodePng, variables: new Map() };
    const desk = new Desk({
      roms: ROMS,
      archive: new Archive(local, blobs),
      tab,
      surroundings,
      prepare: async () => {},
    });
    await desk.wake();
    return Object.assign(desk, { inbox: new Inbox(desk) });
  };
  const reload = (desk) => {
    desk.keep();
    return open(desk.parts.tab);
  };
  return { local, open, reload };
}

/** Taps keys, lets the game settle, and pauses. */
export function press(desk, ...keys) {
  const { deck } = desk;
  for (const key of keys) {
    deck.takeOver();
    deck.queue.tap([key]);
    while (!deck.queue.isEmpty || deck.session.program.idle?.() === false) deck.draft.extend(deck.queue.take());
    desk.applyBookmarks();
  }
  deck.pause();
  desk.keep();
}

export const probes = (desk) => desk.deck.session.probes();
