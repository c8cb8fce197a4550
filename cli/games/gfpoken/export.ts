import type { Command } from 'commander';
import { preferencesText } from '../../../engines/gfpoken/preferences';
import { saveText } from '../../../engines/gfpoken/save';
import { warningsOf } from '../../../hardware/rig/options';
import { Playback } from '../../../hardware/rig/playback';
import type { GfpokenProgram } from '../../../roms/gfpoken/program';
import { gfpoken } from '../../../roms/gfpoken/rom';
import { addCommand, allowFlag, maxTicksFlag } from '../../flags/common';
import { writeFile } from '../../host/custody';
import { print, warn } from '../../host/output';
import { loadReel, type ReelFlags } from '../../host/reels';
import { noteOutcome } from '../../host/status';
import { failureLine } from '../../workbench/failures';

interface ExportFlags extends ReelFlags {
  readonly preferences?: boolean;
  readonly out?: string;
}

function exportGame(path: string, flags: ExportFlags): void {
  const { reel, host } = loadReel(path, [gfpoken], flags);
  const playback = new Playback(reel, host);
  for (const warning of warningsOf(playback.session.configuration)) warn(warning);
  playback.runTo();
  const { state, table } = playback.session.program as GfpokenProgram;
  const text = flags.preferences ? preferencesText(state.settings) : saveText(table.game);
  if (flags.out) writeFile(flags.out, text);
  else print(text.slice(0, -1));
  for (const failure of playback.failures()) {
    warn(failureLine(reel.name, failure));
    noteOutcome('failed');
  }
}

export function addExport(game: Command): void {
  const description = "write the game at a reel's end as a save that the original opens";
  addCommand(game, 'export <reel>', description, 'gfpoken export game.reel --out game.gfp')
    .option('--preferences', 'write the settings instead, as a .gfpoken file')
    .option('--out <file>', 'write a file in place of standard output')
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action(exportGame);
}
