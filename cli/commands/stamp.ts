import type { Command } from 'commander';
import { stampReel } from '../../hardware/rig/stamp';
import { failureLine } from '../failures';
import { STANDARD_INPUT } from '../files';
import { addCommand, integerFlag, maxTicksFlag } from '../flags';
import { print, STATUS, warn } from '../output';
import { findReels, loadReel, rewriteReel } from '../reels';
import { loadRoms, romModuleFlag } from '../rom-modules';

async function stamp(
  paths: string[],
  flags: { every?: number; maxTicks?: number; romModule?: string[] },
): Promise<void> {
  const roms = await loadRoms(flags.romModule);
  for (const path of findReels(paths)) {
    const { reel, host } = loadReel(path, roms, flags.maxTicks);
    const { text, failures } = stampReel(reel, host, flags.every);
    if (failures.length > 0) {
      for (const failure of failures) warn(failureLine(reel.name, failure));
      warn(`${reel.name}: not stamped, because its own expectations fail`);
      process.exitCode = STATUS.failed;
    } else if (path === STANDARD_INPUT) print(text.replace(/\r\n?/g, '\n').trimEnd());
    else {
      if (text !== reel.text) rewriteReel(path, text);
      print(`${reel.name}: ${text === reel.text ? 'up to date' : 'stamped'}`);
    }
  }
}

export function addStamp(program: Command): void {
  addCommand(program, 'stamp <paths...>', 'write or refresh the check and pin lines of reels', 'stamp tests --every 64')
    .option('--every <ticks>', 'ticks between checks (default: 100, or a thousandth of a long reel)', integerFlag(1))
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action(stamp);
}
