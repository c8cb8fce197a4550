import type { Command } from 'commander';
import { boot } from '../../../hardware/rig/live/store';
import { warningsOf } from '../../../hardware/rig/options';
import { fileReader, NO_DATA } from '../../../hardware/rig/playback';
import { counted } from '../../../hardware/rig/text';
import { gfpoken } from '../../../roms/gfpoken/rom';
import { type Solution, solveSession } from '../../../roms/gfpoken/solution-reel';
import { addCommand, secondsFlag } from '../../flags/common';
import { optionFlags, settingsFromFlags } from '../../flags/rom-options';
import { REEL, writeFile } from '../../host/custody';
import { hostBeside } from '../../host/disk-host';
import { print, printJson, reserveStandardOutput, warn } from '../../host/output';
import { STANDARD_STREAM } from '../../host/paths';
import { noteOutcome } from '../../host/status';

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

function solveGame(flags: SolveFlags): void {
  const session = boot(gfpoken, settingsFromFlags(gfpoken, flags), fileReader(NO_DATA, hostBeside('.')));
  for (const warning of warningsOf(session.configuration)) warn(warning);
  // The clock started with the process, so that the limit is the one that a user would measure.
  const solution = solveSession(session, () => performance.now() > 1000 * flags.seconds);
  if (flags.reel === STANDARD_STREAM) reserveStandardOutput();
  if (flags.reel) writeFile(flags.reel, solution.reel, REEL);
  if (flags.json) printJson(solution);
  else print(summaryOf(solution, flags.seconds));
  if (solution.outcome !== 'won') noteOutcome('failed');
}

export function addSolve(game: Command): void {
  const example = 'gfpoken solve --rules exact --seed 7 --reel win.reel';
  const command = addCommand(game, 'solve', 'find a hidden grid by firing balls at it, as a player would', example)
    .option('--seconds <limit>', 'give up after this long', secondsFlag, 10)
    .option('--reel <file>', 'write the game as a reel')
    .option('--json', 'print {outcome, tests, reel}')
    .action(solveGame);
  for (const flag of optionFlags(gfpoken)) if (!FOR_PEOPLE.includes(flag.name())) command.addOption(flag);
}
