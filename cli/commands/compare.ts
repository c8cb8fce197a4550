import type { Command } from 'commander';
import { addCommand, allowFlag, maxTicksFlag, refuse, setFlag } from '../flags/common';
import { print, printJson } from '../host/output';
import { STANDARD_STREAM } from '../host/paths';
import { loadReel } from '../host/reels';
import { loadRoms, romModuleFlag } from '../host/rom-modules';
import { withScratchFolder } from '../host/scratch';
import { noteOutcome } from '../host/status';
import { compareSides } from '../workbench/compare';
import { FAILURES_FOLDER } from '../workbench/failures';
import { otherSideFor, type SideFlags } from '../workbench/other-side';
import { comparisonReport } from '../workbench/reports/comparison';

interface Flags extends SideFlags {
  readonly json?: boolean;
  readonly failures: string;
  readonly romModule?: readonly string[];
}

async function compare(path: string, flags: Flags): Promise<void> {
  if (path === STANDARD_STREAM) refuse('compare needs a reel in a file, since both sides read it');
  const roms = await loadRoms(flags.romModule);
  const file = loadReel(path, roms, flags);
  const comparison = await withScratchFolder(async (scratch) =>
    compareSides(file, await otherSideFor(file, roms, flags, scratch), flags.failures),
  );
  if (flags.json) printJson(comparison);
  else print(comparisonReport(file.reel, comparison).join('\n'));
  if (comparison.error) refuse(comparison.error);
  noteOutcome(comparison.same ? 'passed' : 'failed');
}

export function addCompare(program: Command): void {
  const description =
    'find the first tick, field and pixel that differ from when a reel last passed, or from another side';
  addCommand(program, 'compare <reel>', description, 'compare edit.reel --other-set program=old/EDIT.EXE')
    .option('--other-build <path>', 'another keyreel: a built checkout, or an installed package')
    .option('--other-module <file>', 'another version of your ROM')
    .addOption(setFlag('--other-set', 'an option that the other side sets otherwise'))
    .option('--json', 'print the result as JSON')
    .option('--failures <folder>', 'where both frames and their difference go', FAILURES_FOLDER)
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action(compare);
}
