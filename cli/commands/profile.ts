import type { Command } from 'commander';
import { refuse } from '../../hardware/rig/base/input-error';
import { givenPast } from '../compare/other-side';
import { loadDosReel, noteVerdict, warningsOfRun } from '../debug/dos-reel';
import { profileReel } from '../debug/profile-reel';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { checkClaim, OUTPUT, writeFile } from '../host/safe-write';
import { protect } from '../reels/readings';
import { settingsForReel } from '../reels/settings';
import { failureLine } from '../reports/failures';
import type { Invocation } from '../reports/next-step';
import { cpuProfile, profileInJson, profileReport } from '../reports/profile';
import { addCommand, allowFlag, integerFlag, maxTicksFlag, setFlag } from './flags/common';

interface Flags extends Invocation {
  readonly json?: boolean;
  readonly out?: string;
  readonly all?: boolean;
  readonly toLine?: number;
}

async function profile(context: Context, path: string, flags: Flags): Promise<void> {
  const { output } = context;
  const { out } = flags;
  if (out !== undefined && out !== STANDARD_STREAM && !/\.cpuprofile$/i.test(out))
    refuse('--out needs a name that ends in .cpuprofile, by which Chrome and VS Code know it');
  const file = loadDosReel(context, 'profile', path, flags, givenPast(context));
  protect(context, [file.readings]);
  if (out !== undefined) checkClaim(context, out, OUTPUT);
  const { profile, playback } = await profileReel(file, {
    overrides: settingsForReel(flags.set ?? [], file),
    ignoresMarks: flags.all,
    lastLine: flags.toLine,
  });
  const failures = playback.failuresSoFar.filter(({ kind }) => kind !== 'refusal').slice(0, 1);
  const warnings = [...warningsOfRun(playback), ...profile.warnings];
  for (const text of new Set([...warnings, ...failures.map((failure) => failureLine(file.reel.name, failure))]))
    output.warn(text);
  if (out === STANDARD_STREAM) output.reserveStandardOutput();
  if (out !== undefined) writeFile(context, out, cpuProfile(profile));
  if (flags.json) output.printJson(profileInJson(profile));
  else output.print(profileReport(file.reel.name, profile));
  noteVerdict(context, playback);
  playback.session.dispose();
}

export function addProfile(context: Context, program: Command): void {
  addCommand(
    program,
    'profile <reel>',
    "count a DOS program's clocks by routine, exactly",
    'profile sum.reel --out sum.cpuprofile',
  )
    .option('--json', 'print the result as JSON')
    .option('--out <file>', "write a .cpuprofile, for Chrome's DevTools and VS Code")
    .option('--all', 'count from the start, and not from the last mark')
    .option('--to-line <number>', 'stop after this line of the reel', integerFlag(1))
    .addOption(setFlag())
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action((path, flags) => profile(context, path, flags));
}
