import type { Command } from 'commander';
import { gravestCause } from '../../hardware/rig/failure';
import type { Rom } from '../../hardware/rig/rom';
import { stampReel } from '../../hardware/rig/stamp';
import { addCommand, allowFlag, integerFlag, maxTicksFlag } from '../flags/common';
import { REEL, writeFile } from '../host/custody';
import { findReels } from '../host/folders';
import { interruptibly } from '../host/interrupt';
import { print, warn } from '../host/output';
import { STANDARD_STREAM } from '../host/paths';
import { loadReel, type ReelFlags, revised } from '../host/reels';
import { loadRoms, romModuleFlag } from '../host/rom-modules';
import { noteError, noteOutcome } from '../host/status';
import { failureLine } from '../workbench/failures';

interface Flags extends ReelFlags {
  readonly every?: number;
  readonly romModule?: readonly string[];
}

const UNFINISHED =
  'the program stayed busy and showed nothing new for as long as it was watched; if it has a result to come, end the reel with a "wait until" for it';

async function stampOne(path: string, roms: readonly Rom[], flags: Flags): Promise<void> {
  const file = loadReel(path, roms, flags);
  const { reel, host, version } = file;
  for (const warning of reel.warnings) warn(warning);
  const { edits, failures, isUnfinished } = stampReel(reel, host, flags.every);
  if (isUnfinished) warn(`${reel.name}: warning: ${UNFINISHED}`);
  if (failures.length > 0) {
    for (const failure of failures) warn(failureLine(reel.name, failure));
    const cause = gravestCause(failures) === 'crash' ? 'the program crashes' : 'its own expectations fail';
    warn(`${reel.name}: not stamped, because ${cause}`);
    noteOutcome('failed');
  } else if (path === STANDARD_STREAM)
    writeFile(path, `${edits.applyTo(reel.text).replace(/\r\n?/g, '\n').trimEnd()}\n`, REEL);
  else {
    if (!edits.isEmpty)
      await interruptibly([path], () => writeFile(path, revised(file, edits), { as: 'revision', version }));
    print(`${reel.name}: ${edits.isEmpty ? 'up to date' : 'stamped'}`);
  }
}

async function stamp(paths: string[], flags: Flags): Promise<void> {
  const roms = await loadRoms(flags.romModule);
  for (const path of findReels(paths)) await stampOne(path, roms, flags).catch(noteError);
}

export function addStamp(program: Command): void {
  addCommand(program, 'stamp <paths...>', 'write or refresh the check and pin lines of reels', 'stamp tests --every 64')
    .option('--every <ticks>', 'ticks between checks (default: 100, or a thousandth of a long reel)', integerFlag(1))
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .addOption(romModuleFlag())
    .action(stamp);
}
