import type { Command } from 'commander';
import { counted } from '../../../hardware/rig/base/text';
import { warningsOf } from '../../../hardware/rig/contract/options';
import { fileReader, NO_DATA } from '../../../hardware/rig/judge/playback';
import { boot } from '../../../hardware/rig/live/store';
import { gfpoken } from '../../../roms/gfpoken/rom';
import { type Solution, solveSession } from '../../../roms/gfpoken/solution-reel';
import type { Context } from '../../host/context';
import { STANDARD_STREAM } from '../../host/paths';
import { REEL, writeFile } from '../../host/safe-write';
import { hostBeside } from '../../reels/disk-host';
import { addCommand, secondsFlag } from '../flags/common';
import { optionFlags, settingsFromFlags } from '../flags/rom-options';

interface SolveFlags {
  readonly seconds: number;
  readonly reel?: string;
  readonly json?: boolean;
}

const FOR_PEOPLE: readonly string[] = ['save', 'link', 'boards'];

function summaryOf({ outcome, tests }: Solution, seconds: number): string {
  const balls = counted(tests, 'ball');
  if (outcome === 'gave-up') return `gave up after ${balls}: no grid was found in ${seconds} s; --seconds allows more`;
  if (outcome === 'undecided') return `undecided after ${balls}: the check could neither prove nor refute the grid`;
  return outcome === 'won'
    ? `won after ${balls}`
    : `lost after ${balls}: the grid fitted them all, but the check refused it`;
}

function solveGame(context: Context, flags: SolveFlags): void {
  const session = boot(gfpoken, settingsFromFlags(gfpoken, flags), fileReader(NO_DATA, hostBeside(context, '.')));
  for (const warning of warningsOf(session.configuration)) context.output.warn(warning);
  // From the command's start, so that the limit is the one that a user would measure.
  const solution = solveSession(session, () => performance.now() > context.startedAt + 1000 * flags.seconds);
  if (flags.reel === STANDARD_STREAM) context.output.reserveStandardOutput();
  if (flags.reel) writeFile(context, flags.reel, solution.reel, REEL);
  if (flags.json) context.output.printJson(solution);
  else context.output.print(summaryOf(solution, flags.seconds));
  if (solution.outcome !== 'won') context.status.note('failed');
}

export function addSolve(context: Context, game: Command): void {
  const example = 'gfpoken solve --rules exact --seed 7 --reel win.reel';
  const command = addCommand(game, 'solve', 'find a hidden grid by firing balls at it, as a player would', example)
    .option('--seconds <limit>', 'give up after this long', secondsFlag, 10)
    .option('--reel <file>', 'write the game as a reel')
    .option('--json', 'print {outcome, tests, reel}')
    .action((flags) => solveGame(context, flags));
  for (const flag of optionFlags(gfpoken)) if (!FOR_PEOPLE.includes(flag.name())) command.addOption(flag);
}
