import type { Command } from 'commander';
import { inFile, refuse } from '../../hardware/rig/base/input-error';
import { counted } from '../../hardware/rig/base/text';
import type { Setting } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import { parseCondition } from '../../hardware/rig/reel/condition';
import { parseKeys } from '../../hardware/rig/reel/gestures';
import { findRom } from '../../hardware/rig/reel/header';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { checkClaim, REEL, writeFile } from '../host/safe-write';
import { loadReel, type ReelFlags } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import { audit } from '../search/audit';
import { type Episode, episodePick, type Finding, type FuzzRun, randomMoves, runEpisode } from '../search/fuzz';
import { freshStart, type Start, startAfter } from '../search/fuzz-start';
import { linesOfMoves, type Move, minimize } from '../search/minimize';
import { addCommand, allowFlag, integerFlag, romModuleFlag, secondsFlag, setFlag } from './flags/common';

interface Flags extends ReelFlags {
  readonly keys?: string;
  readonly from?: string;
  readonly seed: number;
  readonly seconds?: number;
  readonly episodes?: number;
  readonly ticks?: number;
  readonly until?: string;
  readonly set?: readonly Setting[];
  readonly out?: string;
  readonly json?: boolean;
  readonly romModule?: readonly string[];
}

const USUAL_SECONDS = 10;
const SHRINK_SECONDS = 60;
/** An audit plays an episode four times over, so after the first few only some get one. */
const ALWAYS_AUDITED = 32;
const AUDITED_ONE_IN = 16;
const WORDING = {
  invariant: 'found it false that',
  crash: 'found a crash:',
  refusal: 'found a refusal:',
  hang: 'found that it stopped',
  reached: 'reached',
  nondeterministic: 'found that it is not deterministic:',
  'unlisted-state': 'found state that is kept outside stateful:',
} as const;

function shrunkReel(
  start: Start,
  run: FuzzRun,
  { moves }: Episode,
  finding: Finding,
  until: string | undefined,
  path: string,
): string {
  const shows = (kept: readonly Move[]): boolean => runEpisode(run, kept).finding?.what === finding.what;
  const body = linesOfMoves(shows(moves) ? minimize(moves, shows, SHRINK_SECONDS).moves : moves);
  const header = start.linesFor(run, path);
  const title = `# The fuzzer ${WORDING[finding.kind]} ${finding.what.split('\n')[0]}`;
  return [title, ...header, ...body, finding.kind === 'reached' ? `expect ${until}` : 'expect invariants', ''].join(
    '\n',
  );
}

async function startOf(context: Context, name: string | undefined, flags: Flags): Promise<Start> {
  const roms = await loadRoms(context, flags.romModule);
  const rom = name === undefined ? undefined : inFile('fuzz', () => findRom(name, roms));
  if (flags.from === undefined)
    return freshStart(context, rom ?? refuse('fuzz needs a ROM, or a reel to start --from'), flags.set ?? []);
  const file = loadReel(context, flags.from, roms, flags);
  if (rom && rom !== file.reel.rom) refuse(`${file.reel.name} is for ${file.reel.rom.name}, and not for ${rom.name}`);
  return startAfter(context, file, flags.set ?? []);
}

function keysIn(text: string, { machine }: Rom): string[] {
  const words = text.replace(/\s*\+\s*/g, '+').match(/[^\s,]+/g) ?? [''];
  return words.map((word) => inFile('--keys', () => parseKeys(word, machine).join('+')));
}

async function fuzz(context: Context, name: string | undefined, flags: Flags): Promise<void> {
  const start = await startOf(context, name, flags);
  const { rom } = start;
  const keys = flags.keys === undefined ? undefined : keysIn(flags.keys, rom);
  const until = flags.until === undefined ? undefined : inFile('--until', () => parseCondition(flags.until ?? '', rom));
  if (flags.out) checkClaim(context, flags.out, REEL);
  if (flags.out === STANDARD_STREAM) context.output.reserveStandardOutput();
  const deadline =
    performance.now() + 1000 * (flags.seconds ?? (flags.episodes ? Number.POSITIVE_INFINITY : USUAL_SECONDS));
  let episodes = 0;
  let ticks = 0;
  let found: { finding: Finding; reel: string } | undefined;
  while (!found && episodes < (flags.episodes ?? Number.POSITIVE_INFINITY) && performance.now() < deadline) {
    const pick = episodePick(flags.seed, ++episodes);
    const run = { rom, ...start.next(pick), keys, until, ticks: flags.ticks };
    const played = runEpisode({ ...run, deadline }, randomMoves(run, pick));
    const isAudited = !played.finding && (episodes <= ALWAYS_AUDITED || episodes % AUDITED_ONE_IN === 0);
    const episode = (isAudited && audit({ ...run, deadline }, played.moves, pick)) || played;
    ticks += played.ticks;
    context.output.showProgress(
      `${counted(episodes, 'episode')}, ${counted(ticks, 'tick')}${episode.finding ? '; shrinking' : ''}`,
    );
    if (!episode.finding) continue;
    found = { finding: episode.finding, reel: flags.out ?? `fuzz-${rom.name}-${flags.seed}.reel` };
    writeFile(context, found.reel, shrunkReel(start, run, episode, episode.finding, flags.until, found.reel), REEL);
  }
  context.output.showProgress();
  const miss = until ? `did not reach ${flags.until}` : 'found nothing';
  const outcome = found ? `${WORDING[found.finding.kind]} ${found.finding.what}; see ${found.reel}` : miss;
  if (flags.json) context.output.printJson({ rom: rom.name, seed: flags.seed, episodes, ticks, ...found });
  else context.output.print(`${rom.name}: ${counted(episodes, 'episode')}, ${counted(ticks, 'tick')}: ${outcome}`);
  if (found ? found.finding.kind !== 'reached' : until) context.status.note('failed');
}

export function addFuzz(context: Context, program: Command): void {
  const description =
    'play random input in search of a crash, a hang or a broken invariant, and save what is found as a short reel';
  addCommand(program, 'fuzz [rom]', description, 'fuzz move --until "solved >= 1" --out solved.reel')
    .option('--seed <number>', 'the same seed plays the same input', integerFlag(0, 2 ** 31 - 1), 1)
    .option('--seconds <seconds>', `how long to look (default: ${USUAL_SECONDS})`, secondsFlag)
    .option('--episodes <count>', 'how many fresh starts to try', integerFlag(1))
    .option(
      '--ticks <count>',
      "each episode's length (default: short ones often, and long ones seldom)",
      integerFlag(1),
    )
    .option('--until <condition>', 'look for a probe condition too, and fail if it is not reached')
    .option('--keys <key,key,...>', 'play only these keys or chords')
    .option('--from <reel>', 'start each episode where this reel ends')
    .addOption(setFlag())
    .addOption(allowFlag())
    .option('--out <file>', 'where to save the reel (default: fuzz-ROM-SEED.reel)')
    .option('--json', 'print the outcome as JSON')
    .addOption(romModuleFlag())
    .action((name, flags) => fuzz(context, name, flags));
}
