import { existsSync } from 'node:fs';
import type { Setting } from '../../hardware/rig/options';
import { namesFile } from '../../hardware/rig/options';
import { besideReel, nameFromReel } from '../host/paths';
import type { ReelFile } from '../host/reels';

/**
 * A path typed in a shell is meant from the working folder, and a reel's from its own. Gives the reel's form, and puts
 * the path within its reach.
 */
export function settingsForReel(settings: readonly Setting[], { path, reel, reach }: ReelFile): Setting[] {
  return settings.map((setting) => {
    if (!namesFile(reel.rom.options[setting.name.toLowerCase()], setting.text)) return setting;
    const isFromHere = existsSync(setting.text) || !existsSync(besideReel(path, setting.text));
    const text = isFromHere ? nameFromReel(path, setting.text) : setting.text;
    reach.give(besideReel(path, text));
    return { ...setting, text };
  });
}
