import { existsSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { Shelf } from '../../hardware/rig/live/store';
import { removeFile, setAside, writeFile } from './custody';
import { readBytes } from './files';

/** The user's data folder is such as ~/.local/share/keyreel. */
export const inDataFolder = (name: string): string => join(envPaths('keyreel', { suffix: '' }).data, name);

export function dataFolder(): Shelf {
  return {
    read: (name) => (existsSync(inDataFolder(name)) ? readBytes(inDataFolder(name)) : undefined),
    write: (name, text) => {
      if (text === undefined) removeFile(inDataFolder(name), { as: 'save' });
      else writeFile(inDataFolder(name), text, { as: 'save' });
    },
    setAside: (name, why) => setAside(inDataFolder(name), why),
    placeOf: inDataFolder,
  };
}
