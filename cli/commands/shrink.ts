import type { Command } from 'commander';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { checkClaim, REEL, writeFile } from '../host/safe-write';
import { protect } from '../reels/readings';
import { loadReel, type ReelFlags } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import { shrinkReel } from '../search/shrink';
import { addCommand, allowFlag, maxTicksFlag, romModuleFlag, secondsFlag } from './flags/common';

interface Flags extends ReelFlags {
  readonly out?: string;
  readonly seconds: number;
  readonly romModule?: readonly string[];
}

const USUAL_SECONDS = 60;

async function shrink(
  context: Context,
  path: string,
  { out = STANDARD_STREAM, seconds, romModule, ...flags }: Flags,
): Promise<void> {
  const file = loadReel(context, path, await loadRoms(context, romModule), flags);
  protect(context, [file.readings]);
  checkClaim(context, out, REEL);
  const { text, isMinimal } = shrinkReel(context, file, seconds, out === STANDARD_STREAM ? undefined : out);
  writeFile(context, out, text, REEL);
  if (!isMinimal)
    context.output.warn('time ran out, so more could be cut; shrink the result again, or raise --seconds');
}

export function addShrink(context: Context, program: Command): void {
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
    .action((path, flags) => shrink(context, path, flags));
}
