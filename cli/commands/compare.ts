import type { Command } from 'commander';
import { refuse } from '../../hardware/rig/base/input-error';
import { dos } from '../../roms/dos/rom';
import { compareSides } from '../compare/compare';
import { otherSideFor, type SideFlags } from '../compare/other-side';
import { clockChanges } from '../compare/routine-clocks';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { withScratchFolder } from '../host/scratch';
import { loadReel } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import { comparisonReport } from '../reports/comparison';
import { FAILURES_FOLDER } from '../reports/failures';
import { addCommand, allowFlag, maxTicksFlag, romModuleFlag, setFlag } from './flags/common';

interface Flags extends SideFlags {
  readonly json?: boolean;
  readonly failures: string;
  readonly romModule?: readonly string[];
}

async function compare(context: Context, path: string, flags: Flags): Promise<void> {
  if (path === STANDARD_STREAM) refuse('compare needs a reel in a file, since both sides read it');
  const roms = await loadRoms(context, flags.romModule);
  const file = loadReel(context, path, roms, flags);
  const comparison = await withScratchFolder(async (scratch) => {
    const side = await otherSideFor(context, file, roms, flags, scratch);
    const differences = await compareSides(context, file, side, flags.failures);
    return { ...differences, ...(file.reel.rom === dos && !differences.error && (await clockChanges(file, side))) };
  });
  if (flags.json) context.output.printJson(comparison);
  else context.output.print(comparisonReport(file.reel, comparison).join('\n'));
  if (comparison.error) refuse(comparison.error);
  context.status.note(comparison.same ? 'passed' : 'failed');
}

export function addCompare(context: Context, program: Command): void {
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
    .action((path, flags) => compare(context, path, flags));
}
