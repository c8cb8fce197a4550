import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_FRAMES, MAX_SCALE } from '../../hardware/rig/base/limits';
import type { Region } from '../../hardware/rig/contract/picture';
import { Fault } from '../../hardware/rig/run/fault';
import { givenPast } from '../compare/other-side';
import type { Context } from '../host/context';
import { NATIVE_FORMATS } from '../images/outputs';
import { loadReel } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import { FAILURES_FOLDER } from '../reports/failures';
import { type RunFlags, runReel } from '../run/run-reel';
import { addCommand, allowFlag, integerFlag, maxTicksFlag, romModuleFlag, setFlag } from './flags/common';

function parseRegion(text: string): Region {
  const [x, y, width, height] = /^(\d+),(\d+),(\d+),(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (!width || !height) throw new InvalidArgumentError('Expected X,Y,WIDTH,HEIGHT.');
  return { x, y, width, height };
}

async function run(context: Context, path: string, flags: RunFlags): Promise<void> {
  try {
    const roms = await loadRoms(context, flags.romModule);
    await runReel(context, loadReel(context, path, roms, flags, { past: givenPast(context) }), roms, flags);
  } catch (error) {
    const [cause, ticks] = error instanceof Fault ? ['crash', error.tick] : ['input', 0];
    if (flags.json)
      context.output.printJson({ ticks, passed: false, cause, error: (error as Error).message, failures: [] });
    throw error;
  }
}

export function addRun(context: Context, program: Command): void {
  const command = addCommand(
    program,
    'run <reel>',
    'replay a reel, and export its frames',
    'run level1.reel --png last.png --scale 4',
  )
    .option('--json', 'print the result as JSON')
    .option('--trace', "print each tick's probes and digests as JSON lines")
    .option('--events', 'print each event as a JSON line')
    .option('--state', 'print the final state as JSON')
    .option('--text', 'print the text on the final screen')
    .option('--output', "print a DOS program's standard output")
    .option('--files <folder>', 'save the files that a DOS program made or changed')
    .option(
      '--object <file>',
      "save level 1 of the HP48's stack: text if the name ends in .rpl or .txt, or else binary",
    )
    .option('--against <file>', 'name the first tick and probe at which another trace differs')
    .option('--from <time>', 'take frames from here on: ticks, or a time such as 1.5s')
    .option('--to <time>', 'stop here')
    .addOption(
      new Option('--at <time,time,...>', 'take frames at just these times').conflicts(['from', 'every', 'onChange']),
    )
    .addOption(setFlag())
    .option('--png <file>', 'write the last frame')
    .option('--frames <folder>', 'write a numbered series of frames')
    .addOption(
      new Option('--name-by <what>', "a frame's number is its place in the series, or its tick").choices([
        'index',
        'tick',
      ]),
    )
    .option('--gif <file>', "write an animation, timed by the machine's clock")
    .option('--sheet <file>', 'write the frames on one PNG, each with its tick')
    .option('--columns <count>', 'frames in a row of the sheet', integerFlag(1))
    .option('--every <ticks>', 'take a frame every so many ticks', integerFlag(1))
    .addOption(
      new Option('--on-change <probe>', 'take a frame whenever this probe changes, or the "screen"').conflicts('every'),
    )
    .option('--scale <factor>', 'enlarge by whole pixels', integerFlag(1, MAX_SCALE), 1)
    .addOption(new Option('--crop', 'trim the blank border').conflicts('region'))
    .option('--region <x,y,width,height>', 'export only this part', parseRegion)
    .option('--aspect', "stretch to the tube's 4:3")
    .option('--bezel', "add the HP48's annunciator strip")
    .option('--mono', 'the LCD in pure black and white, for print')
    .option('--failures <folder>', 'where failures leave their pictures', FAILURES_FOLDER)
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .option('--max-frames <count>', 'raise the limit on frames in one export', integerFlag(1), MAX_FRAMES)
    .addOption(romModuleFlag())
    .action((path, flags) => run(context, path, flags));
  for (const { name, help } of NATIVE_FORMATS) command.option(`--${name} <file>`, `write the last frame ${help}`);
}
