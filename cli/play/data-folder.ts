import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { attempt, readBytes, writeFile } from '../files';
import type { Shelf } from '../live/store';

/** The user's data folder, such as ~/.local/share/keyreel. */
export function dataFolder(): Shelf {
  const pathOf = (name: string): string => join(envPaths('keyreel', { suffix: '' }).data, name);
  return {
    read: (name) => (existsSync(pathOf(name)) ? readBytes(pathOf(name)) : undefined),
    write: (name, text) => {
      if (text === undefined) attempt('remove', pathOf(name), () => rmSync(pathOf(name), { force: true }));
      else writeFile(pathOf(name), text);
    },
    setAside: (name) => {
      let count = 1;
      while (existsSync(pathOf(`${name}.damaged-${count}`))) count++;
      const aside = pathOf(`${name}.damaged-${count}`);
      attempt('move', pathOf(name), () => renameSync(pathOf(name), aside));
      return aside;
    },
  };
}
