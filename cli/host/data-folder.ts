import { existsSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { Shelf } from '../../hardware/rig/live/store';
import { removeFile, setAside, writeFile } from './custody';
import { readBytes } from './files';

/** The user's data folder, such as ~/.local/share/keyreel. */
export function dataFolder(): Shelf {
  const pathOf = (name: string): string => join(envPaths('keyreel', { suffix: '' }).data, name);
  return {
    read: (name) => (existsSync(pathOf(name)) ? readBytes(pathOf(name)) : undefined),
    write: (name, text) => {
      if (text === undefined) removeFile(pathOf(name), { as: 'save' });
      else writeFile(pathOf(name), text, { as: 'save' });
    },
    setAside: (name) => setAside(pathOf(name), 'damaged'),
  };
}
