import type { Command } from 'commander';
import type { Rom } from '../../hardware/rig/contract/rom';
import { type Failure, gravestCause, isDigest } from '../../hardware/rig/judge/failure';
import { stampReel } from '../../hardware/rig/record/stamp';
import type { Context } from '../host/context';
import { findReels } from '../host/folders';
import { interruptibly } from '../host/interrupt';
import { displayName, STANDARD_STREAM } from '../host/paths';
import { REEL, writeFile } from '../host/safe-write';
import { includersOf } from '../reels/included';
import { loadReel, type ReelFlags, revised } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import { failureLine } from '../reports/failures';
import { addCommand, allowFlag, integerFlag, maxTicksFlag, romModuleFlag } from './flags/common';

interface Flags extends ReelFlags {
  readonly every?: number;
  readonly romModule?: readonly string[];
}

const UNFINISHED =
  'the program stayed busy and showed nothing new for as long as it was watched; if it has a result to come, end the reel with a "wait until" for it';

function whyNot(failures: readonly Failure[]): string {
  if (gravestCause(failures) === 'crash') return 'the program crashes';
  return failures.every(isDigest) ? 'a file that it includes has digests that fail' : 'its own expectations fail';
}

async function stampOne(context: Context, path: string, roms: readonly Rom[], flags: Flags): Promise<void> {
  const file = loadReel(context, path, roms, flags);
  const { reel, host, version } = file;
  for (const warning of reel.warnings) context.output.warn(warning);
  const { edits, failures, isUnfinished, complaints } = stampReel(reel, host, flags.every);
  if (failures.length === 0)
    for (const complaint of complaints) context.output.warn(`${reel.name}: warning: ${complaint}`);
  if (isUnfinished) context.output.warn(`${reel.name}: warning: ${UNFINISHED}`);
  if (failures.length > 0) {
    for (const failure of failures) context.output.warn(failureLine(reel.name, failure));
    context.output.warn(`${reel.name}: not stamped, because ${whyNot(failures)}`);
    context.status.note('failed');
  } else if (path === STANDARD_STREAM)
    writeFile(context, path, `${edits.applyTo(reel.text).replace(/\r\n?/g, '\n').trimEnd()}\n`, REEL);
  else {
    if (!edits.isEmpty)
      await interruptibly([path], () => writeFile(context, path, revised(file, edits), { as: 'revision', version }));
    context.output.print(`${reel.name}: ${edits.isEmpty ? 'up to date' : 'stamped'}`);
  }
}

async function stamp(context: Context, paths: string[], flags: Flags): Promise<void> {
  const roms = await loadRoms(context, flags.romModule);
  const found = findReels(paths);
  const includers = includersOf(context, found, roms, flags);
  for (const path of found) {
    const includer = includers.get(path);
    if (includer) context.output.print(`${displayName(path)}: left alone, since ${displayName(includer)} includes it`);
    else await stampOne(context, path, roms, flags).catch((error) => context.status.noteError(error));
  }
}

export function addStamp(context: Context, program: Command): void {
  addCommand(program, 'stamp <paths...>', 'write or refresh the check and pin lines of reels', 'stamp tests --every 64')
    .option('--every <ticks>', 'ticks between checks (default: 100, or a thousandth of a long reel)', integerFlag(1))
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action((paths, flags) => stamp(context, paths, flags));
}
