import type { Command } from 'commander';
import { inFile } from '../../hardware/rig/input-error';
import { configure, type Setting } from '../../hardware/rig/options';
import { fileReader, NO_DATA } from '../../hardware/rig/playback';
import { headerOf } from '../../hardware/rig/recorder';
import { parseCondition } from '../../hardware/rig/reel/condition';
import { findRom } from '../../hardware/rig/reel/parse';
import { Session } from '../../hardware/rig/session';
import { counted } from '../../hardware/rig/text';
import { writeFile } from '../files';
import { addCommand, integerFlag, secondsFlag, setFlag } from '../flags';
import { print, printJson, STATUS, showProgress } from '../output';
import { hostBeside } from '../reels';
import { loadRoms, romModuleFlag } from '../rom-modules';
import { type Episode, episodePick, type Finding, type Hunt, randomMoves, runEpisode } from '../workbench/fuzz';
import { linesOfMoves, type Move, minimize } from '../workbench/minimize';

interface Flags {
  readonly seed: number;
  readonly seconds?: number;
  readonly episodes?: number;
  readonly until?: string;
  readonly set?: readonly Setting[];
  readonly out?: string;
  readonly json?: boolean;
  readonly romModule?: readonly string[];
}

const USUAL_SECONDS = 10;
const SHRINK_SECONDS = 60;
const GAME_SEEDS = 1_000_000;
const WORDING = { invariant: 'found it false that', crash: 'found a crash:', reached: 'reached' } as const;

function shrunkReel(hunt: Hunt, { moves }: Episode, finding: Finding, until: string | undefined): string {
  const shows = (kept: readonly Move[]): boolean => runEpisode(hunt, kept).finding?.what === finding.what;
  const body = linesOfMoves(minimize(moves, shows, SHRINK_SECONDS).moves);
  const header = headerOf(hunt, false);
  const title = `# The fuzzer ${WORDING[finding.kind]} ${finding.what.split('\n')[0]}`;
  return [title, ...header, ...body, finding.kind === 'reached' ? `expect ${until}` : 'expect invariants', ''].join(
    '\n',
  );
}

async function fuzz(name: string, flags: Flags): Promise<void> {
  const roms = await loadRoms(flags.romModule);
  const rom = inFile('fuzz', () => findRom(name, roms));
  const until = flags.until === undefined ? undefined : inFile('--until', () => parseCondition(flags.until ?? '', rom));
  const read = fileReader(NO_DATA, hostBeside('.'));
  const deadline =
    performance.now() + 1000 * (flags.seconds ?? (flags.episodes ? Number.POSITIVE_INFINITY : USUAL_SECONDS));
  let [episodes, ticks] = [0, 0];
  let found: { finding: Finding; reel: string } | undefined;
  while (!found && episodes < (flags.episodes ?? Number.POSITIVE_INFINITY) && performance.now() < deadline) {
    const pick = episodePick(flags.seed, ++episodes);
    const seed = rom.options.seed ? [{ name: 'seed', text: String(1 + pick(GAME_SEEDS)), source: 'seed' }] : [];
    const hunt = { rom, configuration: configure(rom.options, [...seed, ...(flags.set ?? [])], read), until };
    if (episodes === 1) inFile(rom.name, () => new Session(rom, hunt.configuration)).dispose();
    const episode = runEpisode(hunt, randomMoves(rom, pick));
    ticks += episode.ticks;
    showProgress(`${counted(episodes, 'episode')}, ${counted(ticks, 'tick')}${episode.finding ? '; shrinking' : ''}`);
    if (!episode.finding) continue;
    found = { finding: episode.finding, reel: flags.out ?? `fuzz-${rom.name}-${flags.seed}.reel` };
    writeFile(found.reel, shrunkReel(hunt, episode, episode.finding, flags.until));
  }
  showProgress();
  const outcome = found
    ? `${WORDING[found.finding.kind]} ${found.finding.what}; see ${found.reel}`
    : until
      ? `did not reach ${flags.until}`
      : 'found nothing';
  if (flags.json) printJson({ rom: rom.name, seed: flags.seed, episodes, ticks, ...found });
  else print(`${rom.name}: ${counted(episodes, 'episode')}, ${counted(ticks, 'tick')}: ${outcome}`);
  if (found ? found.finding.kind !== 'reached' : until) process.exitCode = STATUS.failed;
}

export function addFuzz(program: Command): void {
  const description = "play random input against a ROM's invariants, and save what is found as a short reel";
  addCommand(program, 'fuzz <rom>', description, 'fuzz move --until "solved >= 1" --out solved.reel')
    .option('--seed <number>', 'the same seed plays the same input', integerFlag(0, 2 ** 31 - 1), 1)
    .option('--seconds <seconds>', `how long to look (default: ${USUAL_SECONDS})`, secondsFlag)
    .option('--episodes <count>', 'how many fresh starts to try', integerFlag(1))
    .option('--until <condition>', 'look for a probe condition too, and fail if it is not reached')
    .addOption(setFlag())
    .option('--out <file>', 'where to save the reel (default: fuzz-ROM-SEED.reel)')
    .option('--json', 'print the outcome as JSON')
    .addOption(romModuleFlag())
    .action(fuzz);
}
