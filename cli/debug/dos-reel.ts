// What `debug` and `profile` both do with their reel.

import { refuse } from '../../hardware/rig/base/input-error';
import { warningsOf } from '../../hardware/rig/contract/options';
import type { Playback } from '../../hardware/rig/judge/playback';
import type { PcProgram } from '../../roms/dos/pc-program';
import { dos } from '../../roms/dos/rom';
import { ROMS } from '../../roms/list';
import type { Context } from '../host/context';
import type { Past } from '../reels/disk-host';
import { loadReel, type ReelFile, type ReelFlags } from '../reels/reels';
import { failureLine } from '../reports/failures';

export function loadDosReel(context: Context, command: string, path: string, flags: ReelFlags, past?: Past): ReelFile {
  const file = loadReel(context, path, ROMS, flags, { past });
  const { name, rom, romLine } = file.reel;
  if (rom !== dos) refuse(`${name}:${romLine}: ${command} is for a DOS program, and this reel is for ${rom.name}`);
  return file;
}

/** Those of the reel, of its files, and of the symbols of each program that is loaded. */
export function warningsOfRun({ reel, session }: Playback): string[] {
  const ofSymbols = (session.program as PcProgram).loads.flatMap(({ symbols }) => symbols.warnings);
  return [...reel.warnings, ...warningsOf(session.configuration), ...ofSymbols];
}

/** Notes the status that `run` would end with. */
export function noteVerdict({ status, output }: Context, playback: Playback): void {
  const failures = playback.failures();
  for (const pin of failures.filter(({ kind }) => kind === 'pin')) output.warn(failureLine(playback.reel.name, pin));
  status.note(failures.length === 0 ? 'passed' : 'failed');
  if (playback.refusal) status.noteError(playback.refusal);
}
