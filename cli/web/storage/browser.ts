// The stores, in a real browser.

import { clear, createStore, get, promisifyRequest } from 'idb-keyval';
import { unlessItThrows } from '../../../hardware/rig/base/unless-it-throws';
import type { Database, Lock, Notes, Stores, Transaction } from './stores';

const PREFIX = 'keyreel/';
/** A reloaded page can start before the one that it replaces has let go. */
const LOCK_PATIENCE_MS = 1000;

/** Even naming the storage can throw. */
function notesIn(storage: () => Storage): Notes {
  const write = (key: string, text: string | undefined): boolean => {
    if (text === undefined) storage().removeItem(key);
    else storage().setItem(key, text);
    return true;
  };
  const keys = (prefix: string): string[] =>
    Object.keys(storage()).flatMap((key) => (key.startsWith(PREFIX + prefix) ? key.slice(PREFIX.length) : []));
  return {
    get: (key) => unlessItThrows(() => storage().getItem(PREFIX + key)) ?? undefined,
    set: (key, text) => unlessItThrows(() => write(PREFIX + key, text)) ?? false,
    keys: (prefix) => unlessItThrows(() => keys(prefix)) ?? [],
  };
}

function transactionOn(store: IDBObjectStore): Transaction {
  return {
    get: (key) => promisifyRequest(store.get(key)),
    keys: (prefix) =>
      promisifyRequest(store.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`))) as Promise<string[]>,
    put: (key, value) => store.put(value, key),
    delete: (key) => store.delete(key),
  };
}

const useStore = createStore('keyreel-documents', 'entries');

const database: Database = {
  transact: async (work) =>
    useStore('readwrite', async (store) => {
      const working = work(transactionOn(store));
      working.catch(() => unlessItThrows(() => store.transaction.abort()));
      const [result] = await Promise.all([working, promisifyRequest(store.transaction)]);
      return result;
    }),
};

/** A page that is not served securely has no locks. Its writes still find each other out, by their stamps. */
const lock: Lock = (name, waits) =>
  new Promise((give) => {
    const unlocked = (): void => {};
    if (!navigator.locks) return give(unlocked);
    const options = waits ? { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) } : { ifAvailable: true };
    const hold = (held: unknown): unknown => (held ? new Promise<void>((release) => give(release)) : give(undefined));
    navigator.locks
      .request(PREFIX + name, options, hold)
      .catch(({ name: cause }) => give(cause === 'SecurityError' ? unlocked : undefined));
  });

const useOldFiles = createStore('keyreel', 'files');

export const BROWSER_STORES: Stores = {
  database,
  notes: notesIn(() => localStorage),
  tab: notesIn(() => sessionStorage),
  lock,
  oldFiles: { get: async (digest) => get(digest, useOldFiles), clear: async () => clear(useOldFiles) },
};
