import { existsSync } from 'node:fs';
import type { Setting } from '../../hardware/rig/options';
import { namesFile } from '../../hardware/rig/options';
import type { Rom } from '../../hardware/rig/rom';
import { besideReel, nameFromReel } from '../host/paths';

/** A path typed in a shell is meant from the working folder, and a reel's from its own. Gives the reel's form. */
export function settingsForReel(settings: readonly Setting[], rom: Rom, reelPath: string): Setting[] {
  return settings.map((setting) => {
    const isPath = namesFile(rom.options[setting.name.toLowerCase()], setting.text);
    const isFromHere = isPath && (existsSync(setting.text) || !existsSync(besideReel(reelPath, setting.text)));
    return isFromHere ? { ...setting, text: nameFromReel(reelPath, setting.text) } : setting;
  });
}
