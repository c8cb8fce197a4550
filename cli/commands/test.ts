import type { Command } from 'commander';
import { ROMS } from '../../roms/list';
import { FAILURES_FOLDER, failureLine } from '../failures';
import { STANDARD_INPUT } from '../files';
import { addCommand, maxTicksFlag, refuse } from '../flags';
import { print, printLabelled, STATUS, warn } from '../output';
import { findReels } from '../reels';
import { examine, type ReelResult } from '../workbench/examine';
import { refuseConflicts, writeUpdates } from '../workbench/updates';

interface Flags {
  readonly update?: boolean;
  readonly updateAll?: boolean;
  readonly failures: string;
  readonly maxTicks?: number;
}

function test(paths: string[], flags: Flags): void {
  const update = flags.updateAll ? 'all' : flags.update ? 'pictures' : undefined;
  if (update && paths.includes(STANDARD_INPUT)) refuse('a reel on standard input cannot be updated');
  const examination = { update, failuresFolder: flags.failures, maxTicks: flags.maxTicks } as const;
  const results = refuseConflicts(
    findReels(paths.length > 0 ? paths : ['.']).map((path) => examine(path, ROMS, examination)),
  );
  for (const change of writeUpdates(results)) printLabelled('yellow', 'updated', change);
  for (const { name, status, failures, error } of results) {
    if (error) warn(error);
    printLabelled(
      status === 'passed' ? 'green' : 'red',
      { passed: 'ok   ', failed: 'FAIL ', error: 'ERROR' }[status],
      name,
    );
    for (const failure of failures) print(`  ${failureLine(name, failure)}`);
  }
  const count = (status: ReelResult['status']): number => results.filter((result) => result.status === status).length;
  print(`${count('passed')} passed, ${count('failed') + count('error')} failed`);
  process.exitCode = count('error') > 0 ? STATUS.badInput : count('failed') > 0 ? STATUS.failed : STATUS.passed;
}

export function addTest(program: Command): void {
  addCommand(program, 'test [paths...]', 'replay every reel found, as a test suite', 'test tests/reels --update')
    .option('--update', 'accept new pictures and SCREEN digests, unless the game diverged')
    .option('--update-all', 'accept GAME digests and pins as well')
    .option('--failures <folder>', 'where failed frames leave their pictures', FAILURES_FOLDER)
    .addOption(maxTicksFlag())
    .action(test);
}
