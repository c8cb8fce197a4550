import { existsSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { SaveStorage } from '../../hardware/rig/live/store';
import type { Context } from './context';
import { removeFile, setAside, writeFile } from './safe-write';

/** The user's data folder is such as ~/.local/share/keyreel. */
export const inDataFolder = (name: string): string => join(envPaths('keyreel', { suffix: '' }).data, name);

export function dataFolder(context: Context): SaveStorage {
  return {
    read: (name) => (existsSync(inDataFolder(name)) ? context.inputs.read(inDataFolder(name)) : undefined),
    write: (name, text) => {
      if (text === undefined) removeFile(context, inDataFolder(name), { as: 'save' });
      else writeFile(context, inDataFolder(name), text, { as: 'save' });
    },
    setAside: (name, why) => setAside(inDataFolder(name), why),
    placeOf: inDataFolder,
  };
}
