import { existsSync, type FSWatcher, watch } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { filesBelow } from '../host/folders';
import type { ReelResult } from './examine';

const SETTLE_MS = 100;

/** Starts watching at once, and resolves when a reel, a folder of them or a file that one names has changed. */
export function nextChange(folders: readonly string[], results: readonly ReelResult[], ignored: string): Promise<void> {
  const named = new Set(
    results
      .flatMap(({ path, files, frames }) => [path, ...files, ...frames.map((frame) => frame.path)])
      .map((path) => resolve(path)),
  );
  // Folders are watched, not files, because editors save by replacing the file.
  const watched = new Set(
    [...folders, ...[...named, ...folders.flatMap(filesBelow)].map((path) => dirname(path))].map((path) =>
      resolve(path),
    ),
  );
  return new Promise((done) => {
    let timer: NodeJS.Timeout | undefined;
    const settle = (): void => {
      for (const watcher of watchers) watcher.close();
      done();
    };
    const watchers: FSWatcher[] = [...watched].filter(existsSync).map((folder) =>
      watch(folder, (_, name) => {
        const path = resolve(folder, name ?? '');
        const mayBeFolder = !name?.includes('.') && path !== resolve(ignored);
        if (!named.has(path) && !/\.reel$/i.test(path) && !mayBeFolder) return;
        clearTimeout(timer);
        timer = setTimeout(settle, SETTLE_MS);
      }),
    );
  });
}
