import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { inFile, lookUp } from '../../hardware/rig/input-error';
import { MAX_FRAMES, MAX_SCALE } from '../../hardware/rig/limits';
import type { Setting } from '../../hardware/rig/options';
import type { Region } from '../../hardware/rig/picture';
import { Playback } from '../../hardware/rig/playback';
import type { Session } from '../../hardware/rig/session';
import { counted } from '../../hardware/rig/text';
import { ROMS } from '../../roms/list';
import { FAILURES_FOLDER, failureLine, reportFailure } from '../failures';
import { writeFile } from '../files';
import { addCommand, integerFlag, maxTicksFlag, refuse, setFlag } from '../flags';
import { contentOf, type Framing, framedPicture, framedSize, fullPicture } from '../images/framing';
import { encodePng } from '../images/png';
import { frameChooser, rehearse, type Series } from '../images/series';
import { print, printJson, STATUS, warn } from '../output';
import { loadReel, type ReelFile } from '../reels';
import { settingsForReel } from '../settings';

interface Flags extends Framing {
  readonly json?: boolean;
  readonly trace?: boolean;
  readonly state?: boolean;
  readonly text?: boolean;
  readonly to?: number;
  readonly set?: readonly Setting[];
  readonly png?: string;
  readonly grob?: string;
  readonly frames?: string;
  readonly every?: number;
  readonly onChange?: string;
  readonly crop?: boolean;
  readonly maxTicks?: number;
  readonly maxFrames: number;
  readonly failures: string;
}

/** Looks at the session after every tick, and once before the first. */
type Watcher = (session: Session) => void;

const FRAME_DIGITS = 6;

function parseRegion(text: string): Region {
  const [x, y, width, height] = /^(\d+),(\d+),(\d+),(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (!width || !height) throw new InvalidArgumentError('Expected X,Y,WIDTH,HEIGHT.');
  return { x, y, width, height };
}

function traceWatcher(session: Session): void {
  if (session.tick > 0) printJson({ tick: session.tick, probes: session.probes(), ...session.digests() });
}

function seriesWatcher(folder: string, { reel }: ReelFile, flags: Flags, start: () => Playback): Watcher {
  const { onChange: probe, every = 1, to, maxFrames } = flags;
  const onChange =
    probe === undefined ? undefined : inFile('--on-change', () => lookUp('probe', probe, reel.rom.probes));
  const series: Series = { every, onChange, to, maxFrames };
  const mayPassLimit = Math.min(reel.ticks, to ?? reel.ticks) / every >= maxFrames;
  if (mayPassLimit) rehearse(start(), series);
  const framing = flags.crop ? { ...flags, region: rehearse(start(), series, flags) } : flags;
  const isFrame = frameChooser(series);
  let count = 0;
  return (session) => {
    if (!isFrame(session)) return;
    const name = `frame-${String(count++).padStart(FRAME_DIGITS, '0')}.png`;
    writeFile(join(folder, name), encodePng(framedPicture(session, framing)));
  };
}

function checkFlags(session: Session, flags: Flags): void {
  const { machine } = session.rom;
  if (flags.grob && machine.nativeFormat?.name !== 'grob')
    refuse(`--grob is for the hp48sx, and this reel runs on the ${machine.name}`);
  if (!flags.frames && (flags.every || flags.onChange))
    refuse('--every and --on-change choose frames, so they need --frames');
  if (flags.png || flags.frames) framedSize(fullPicture(session, flags), flags, machine.aspect);
}

function exportLastFrame(session: Session, flags: Flags): void {
  const { png, grob } = flags;
  const format = session.rom.machine.nativeFormat;
  if (grob && format) writeFile(grob, format.encode(session.machine.picture(), grob));
  if (!png) return;
  const framing = flags.crop ? { ...flags, region: contentOf(fullPicture(session, flags)) } : flags;
  writeFile(png, encodePng(framedPicture(session, framing)));
}

function report(playback: Playback, { path, reel }: ReelFile, flags: Flags): boolean {
  const { session } = playback;
  const failures = playback.failures().map((failure) => reportFailure(path, failure, flags.failures));
  const passed = failures.length === 0;
  if (flags.json) {
    const extras = { state: flags.state && session.program.describe(), text: flags.text && session.text() };
    printJson({ rom: reel.rom.name, ticks: session.tick, passed, probes: session.probes(), failures, ...extras });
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
  for (const failure of failures) say(failureLine(reel.name, failure));
  if (!isData) print(`${reel.name}: ${passed ? 'passed' : 'FAILED'} after ${counted(session.tick, 'tick')}`);
  return passed;
}

function run(path: string, flags: Flags): void {
  const file = loadReel(path, ROMS, flags.maxTicks);
  const overrides = settingsForReel(flags.set ?? [], file.reel.rom, path);
  const start = (): Playback => new Playback(file.reel, file.host, { overrides });
  const playback = start();
  const { session } = playback;
  checkFlags(session, flags);
  const watchers: Watcher[] = [];
  if (flags.trace) watchers.push(traceWatcher);
  if (flags.frames) watchers.push(seriesWatcher(flags.frames, file, flags, start));
  if (watchers.length === 0) playback.runTo(flags.to);
  else for (const _ of playback.ticks(flags.to)) for (const watch of watchers) watch(session);
  exportLastFrame(session, flags);
  if (!report(playback, file, flags)) process.exitCode = STATUS.failed;
}

export function addRun(program: Command): void {
  addCommand(program, 'run <reel>', 'replay a reel, and export its frames', 'run level1.reel --png last.png --scale 4')
    .option('--json', 'print the result as JSON')
    .option('--trace', "print each tick's probes and digests as JSON lines")
    .option('--state', 'print the final state as JSON')
    .option('--text', 'print the text on the final screen')
    .option('--to <tick>', 'stop at this tick', integerFlag(0))
    .addOption(setFlag())
    .option('--png <file>', 'write the last frame')
    .option('--grob <file>', 'write the last frame for a real HP48: ASCII if the name ends in .txt or .asc')
    .option('--frames <folder>', 'write a numbered series of frames')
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
    .action(run);
}
