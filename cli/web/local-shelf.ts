import type { Shelf } from '../live/store';

const PREFIX = 'keyreel/';

/** Saves in the browser's own storage. Where that is forbidden or full, the game is simply not kept. */
export const LOCAL_SHELF: Shelf = {
  read: (name) => {
    const text = quietly(() => localStorage.getItem(PREFIX + name));
    return typeof text === 'string' ? new TextEncoder().encode(text) : undefined;
  },
  write: (name, text) =>
    quietly(() =>
      text === undefined ? localStorage.removeItem(PREFIX + name) : localStorage.setItem(PREFIX + name, text),
    ),
  setAside: (name) => {
    const aside = `${name}.damaged-${Date.now()}`;
    LOCAL_SHELF.write(aside, localStorage.getItem(PREFIX + name) ?? '');
    LOCAL_SHELF.write(name, undefined);
    return aside;
  },
};

function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
