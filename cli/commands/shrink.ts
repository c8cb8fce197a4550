import type { Command } from 'commander';
import { addCommand, allowFlag, maxTicksFlag, secondsFlag } from '../flags/common';
import { checkClaim, REEL, writeFile } from '../host/custody';
import { warn } from '../host/output';
import { STANDARD_STREAM } from '../host/paths';
import { protect } from '../host/readings';
import { loadReel, type ReelFlags } from '../host/reels';
import { loadRoms, romModuleFlag } from '../host/rom-modules';
import { shrinkReel } from '../workbench/shrink';

interface Flags extends ReelFlags {
  readonly out?: string;
  readonly seconds: number;
  readonly romModule?: readonly string[];
}

const USUAL_SECONDS = 60;

async function shrink(path: string, { out = STANDARD_STREAM, seconds, romModule, ...flags }: Flags): Promise<void> {
  const file = loadReel(path, await loadRoms(romModule), flags);
  protect([file.readings]);
  checkClaim(out, REEL);
  const { text, isMinimal } = shrinkReel(file, seconds, out === STANDARD_STREAM ? undefined : out);
  writeFile(out, text, REEL);
  if (!isMinimal) warn('time ran out, so more could be cut; shrink the result again, or raise --seconds');
}

export function addShrink(program: Command): void {
  addCommand(
    program,
    'shrink <reel>',
    'cut a failing reel down to a minimal one that fails in the same way',
    'shrink long.reel --out short.reel',
  )
    .option('--out <file>', 'write the result here, not to standard output')
    .option('--seconds <seconds>', 'how long to try', secondsFlag, USUAL_SECONDS)
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action(shrink);
}
