import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_FRAMES, MAX_SCALE } from '../../hardware/rig/limits';
import { type Setting, warningsOf } from '../../hardware/rig/options';
import type { Region } from '../../hardware/rig/picture';
import { Playback } from '../../hardware/rig/playback';
import type { Session } from '../../hardware/rig/session';
import { counted } from '../../hardware/rig/text';
import { FAILURES_FOLDER, failureLine, type ReportedFailure, reportFailure } from '../failures';
import { addCommand, integerFlag, maxTicksFlag, setFlag } from '../flags';
import { Exporter, type ExportFlags } from '../images/exports';
import { interruptibly } from '../interrupt';
import { print, printJson, STATUS, warn } from '../output';
import { loadReel, type ReelFile } from '../reels';
import { loadRoms, romModuleFlag } from '../rom-modules';
import { settingsForReel } from '../settings';

interface Flags extends ExportFlags {
  readonly json?: boolean;
  readonly trace?: boolean;
  readonly state?: boolean;
  readonly text?: boolean;
  readonly against?: string;
  readonly set?: readonly Setting[];
  readonly maxTicks?: number;
  readonly failures: string;
  readonly romModule?: readonly string[];
}

function parseRegion(text: string): Region {
  const [x, y, width, height] = /^(\d+),(\d+),(\d+),(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (!width || !height) throw new InvalidArgumentError('Expected X,Y,WIDTH,HEIGHT.');
  return { x, y, width, height };
}

function report(session: Session, name: string, failures: readonly ReportedFailure[], flags: Flags): boolean {
  const passed = failures.length === 0;
  if (flags.json) {
    const extras = { state: flags.state && session.program.describe(), text: flags.text && session.text() };
    printJson({ rom: session.rom.name, ticks: session.tick, passed, probes: session.probes(), failures, ...extras });
    return passed;
  }
  if (flags.state) print(session.state());
  if (flags.text)
    print(
      session
        .text()
        .map((line) => line.trimEnd())
        .join('\n'),
    );
  // Where standard output is data for another program, the verdict must not be mixed into it.
  const isData = flags.state || flags.text || flags.trace;
  const say = isData ? warn : print;
  for (const failure of failures) say(failureLine(name, failure));
  if (!isData) print(`${name}: ${passed ? 'passed' : 'FAILED'} after ${counted(session.tick, 'tick')}`);
  return passed;
}

async function traceFailures(
  { reel, host }: ReelFile,
  overrides: readonly Setting[],
  { against, to }: Flags,
): Promise<ReportedFailure[]> {
  if (against === undefined) return [];
  const { firstDifference } = await import('../workbench/against');
  const playback = new Playback(reel, host, { overrides });
  const message = await firstDifference(playback, against, to);
  return message ? [{ kind: 'trace', line: playback.line, tick: playback.session.tick, message }] : [];
}

async function run(path: string, flags: Flags): Promise<void> {
  const file = loadReel(path, await loadRoms(flags.romModule), flags.maxTicks);
  const overrides = settingsForReel(flags.set ?? [], file.reel.rom, path);
  const start = (): Playback => new Playback(file.reel, file.host, { overrides });
  const playback = start();
  const { session } = playback;
  for (const warning of warningsOf(session.configuration)) warn(warning);
  const exporter = new Exporter(playback, flags, start);
  const differences = await traceFailures(file, overrides, flags);
  if (!flags.trace && !exporter.isSeries) playback.runTo(flags.to);
  await interruptibly(playback.ticks(flags.to), (tick) => {
    if (flags.trace && tick > 0) printJson({ tick, probes: session.probes(), ...session.digests() });
    exporter.look();
  });
  exporter.finish();
  const failures = playback.failures().map((failure) => reportFailure(path, failure, flags.failures));
  if (!report(session, file.reel.name, [...differences, ...failures], flags)) process.exitCode = STATUS.failed;
}

export function addRun(program: Command): void {
  addCommand(program, 'run <reel>', 'replay a reel, and export its frames', 'run level1.reel --png last.png --scale 4')
    .option('--json', 'print the result as JSON')
    .option('--trace', "print each tick's probes and digests as JSON lines")
    .option('--state', 'print the final state as JSON')
    .option('--text', 'print the text on the final screen')
    .option('--against <file>', 'name the first tick and probe at which another trace differs')
    .option('--to <tick>', 'stop at this tick', integerFlag(0))
    .addOption(setFlag())
    .option('--png <file>', 'write the last frame')
    .option('--grob <file>', 'write the last frame for a real HP48: ASCII if the name ends in .txt or .asc')
    .option('--frames <folder>', 'write a numbered series of frames')
    .option('--gif <file>', "write an animation, timed by the machine's clock")
    .option('--every <ticks>', 'take a frame every so many ticks', integerFlag(1))
    .addOption(new Option('--on-change <probe>', 'take a frame whenever this probe changes').conflicts('every'))
    .option('--scale <factor>', 'enlarge by whole pixels', integerFlag(1, MAX_SCALE), 1)
    .addOption(new Option('--crop', 'trim the blank border').conflicts('region'))
    .option('--region <x,y,width,height>', 'export only this part', parseRegion)
    .option('--aspect', "stretch to the tube's 4:3")
    .option('--bezel', "add the HP48's annunciator strip")
    .option('--failures <folder>', 'where failed frames leave their pictures', FAILURES_FOLDER)
    .addOption(maxTicksFlag())
    .option('--max-frames <count>', 'raise the limit on frames in one export', integerFlag(1), MAX_FRAMES)
    .addOption(romModuleFlag())
    .action(run);
}
