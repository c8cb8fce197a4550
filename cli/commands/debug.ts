import type { Command } from 'commander';
import { type DebugFlags, debugReel, USUAL_STEPS } from '../debug/debug-reel';
import { loadDosReel } from '../debug/dos-reel';
import type { Context } from '../host/context';
import { addCommand, allowFlag, integerFlag, maxTicksFlag, setFlag } from './flags/common';

/** They are held in memory until all are found. `--from` prints any number. */
const MOST_STEPS = 100_000;

export function addDebug(context: Context, program: Command): void {
  const description = "show a DOS program's instructions before a reel's first failure, or its end, with their source";
  addCommand(program, 'debug <reel>', description, 'debug sum.reel --writes total')
    .option(
      '--last <count>',
      `how many instructions (default: ${USUAL_STEPS}, or all with --from)`,
      integerFlag(1, MOST_STEPS),
    )
    .option('--from <time>', 'start with this tick, or a time such as 1.5s')
    .option('--to <time>', 'end with this tick, in place of the first failure')
    .option('--writes <address>', 'only those that wrote there: a symbol, ds:0496 or word[B800:0000]')
    .option('--json', 'print a line of JSON for each')
    .addOption(setFlag())
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action((path: string, flags: DebugFlags) => debugReel(context, loadDosReel(context, 'debug', path, flags), flags));
}
