import { type Command, InvalidArgumentError, Option } from 'commander';
import { refuse } from '../../hardware/rig/base/input-error';
import type { Setting } from '../../hardware/rig/contract/options';
import type { Context } from '../host/context';
import { FAILURES_FOLDER } from '../reports/failures';
import { REPORTERS, type TestFlags } from '../suite/test-flags';
import { runTests } from '../suite/test-run';
import { addCommand, allowFlag, integerFlag, maxTicksFlag, parseSetting, romModuleFlag, setFlag } from './flags/common';

const MOST_JOBS = 256;

function parseShard(text: string): TestFlags['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (!(index >= 1 && index <= count)) throw new InvalidArgumentError('Expected I/N, with I from 1 to N.');
  return { index, count };
}

function parseEach(text: string, earlier?: Setting): Setting {
  if (earlier) throw new InvalidArgumentError('It can be given only once.');
  return parseSetting(text, '--each', 'NAME=GLOB');
}

export function addTest(context: Context, program: Command): void {
  addCommand(
    program,
    'test [paths...]',
    'replay every reel found, as a test suite',
    'test tests --reporter html --out report.html',
  )
    .option('--update', 'accept new pictures and SCREEN digests, unless the game diverged')
    .option('--update-all', 'accept GAME digests and pins as well')
    .option('--prune', 'remove golden frames that no reel expects')
    .addOption(setFlag())
    .addOption(
      new Option('--each <name=glob>', "run the suite once for each file, as in program='students/*/SUM.COM'")
        .argParser(parseEach)
        .conflicts(['update', 'updateAll', 'prune']),
    )
    .addOption(
      new Option('--coverage <file>', "write LCOV for DOS programs' lines and branches, and print a summary").conflicts(
        ['update', 'updateAll'],
      ),
    )
    .option('--filter <text>', 'only reels with this in their path')
    .option('--shard <i/n>', 'only the i-th of n equal shares', parseShard)
    .option('--jobs <count>', 'threads (default: one a core, if the suite is long enough)', integerFlag(1, MOST_JOBS))
    .option('--bail', 'stop at the first reel that does not pass')
    .option('--watch', 'run again whenever a reel or one of its files changes')
    .addOption(new Option('--reporter <kind>', 'the form of the report').choices(REPORTERS).default('text'))
    .addOption(new Option('--json', 'short for --reporter json').implies({ reporter: 'json' }))
    .option('--out <file>', 'write the report here, and print the text one')
    .option('--failures <folder>', 'where failures leave their pictures', FAILURES_FOLDER)
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action((paths: string[], flags: TestFlags & { json?: boolean }) => {
      if (flags.json && flags.reporter !== 'json')
        refuse(`--json and --reporter ${flags.reporter} ask for different reports`);
      return runTests(context, paths.length > 0 ? paths : ['.'], flags);
    });
}
