import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { namesFile, namesProgram, type Setting } from '../../hardware/rig/contract/options';
import { inputNamed } from '../../hardware/rig/reel/overrides';
import { besideReel, nameFromReel } from '../host/paths';
import type { ReelFile } from './reels';

/**
 * A path typed in a shell is meant from the working folder, and a reel's from its own. Gives the reel's form, and puts
 * the path within its reach.
 */
export function settingsForReel(settings: readonly Setting[], { path, reel, reach }: ReelFile): Setting[] {
  return settings.map((setting) => {
    const option = reel.rom.options[setting.name.toLowerCase()];
    if (!namesFile(option, setting.text) && inputNamed(reel, setting.name) === undefined) return setting;
    const isFromHere = existsSync(setting.text) || !existsSync(besideReel(path, setting.text));
    const text = isFromHere ? nameFromReel(path, setting.text) : setting.text;
    reach.give(besideReel(path, text));
    // A program's folder is its drive.
    if (namesProgram(option)) reach.give(dirname(besideReel(path, text)));
    return { ...setting, text };
  });
}
