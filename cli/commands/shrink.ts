import type { Command } from 'commander';
import { writeFile } from '../files';
import { addCommand, maxTicksFlag, secondsFlag } from '../flags';
import { print, warn } from '../output';
import { loadReel } from '../reels';
import { loadRoms, romModuleFlag } from '../rom-modules';
import { shrinkReel } from '../workbench/shrink';

interface Flags {
  readonly out?: string;
  readonly seconds: number;
  readonly maxTicks?: number;
  readonly romModule?: readonly string[];
}

const USUAL_SECONDS = 60;

async function shrink(path: string, { out, seconds, maxTicks, romModule }: Flags): Promise<void> {
  const { text, isMinimal } = shrinkReel(loadReel(path, await loadRoms(romModule), maxTicks), seconds, out);
  if (out) writeFile(out, text);
  else print(text.trimEnd());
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
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action(shrink);
}
