import type { Command } from 'commander';
import { preferencesText } from '../../../engines/gfpoken/preferences';
import { saveText } from '../../../engines/gfpoken/save';
import { warningsOf } from '../../../hardware/rig/contract/options';
import { Playback } from '../../../hardware/rig/judge/playback';
import type { GfpokenProgram } from '../../../roms/gfpoken/program';
import { gfpoken } from '../../../roms/gfpoken/rom';
import type { Context } from '../../host/context';
import { writeFile } from '../../host/safe-write';
import { loadReel, type ReelFlags } from '../../reels/reels';
import { failureLine } from '../../reports/failures';
import { addCommand, allowFlag, maxTicksFlag } from '../flags/common';

interface ExportFlags extends ReelFlags {
  readonly preferences?: boolean;
  readonly out?: string;
}

function exportGame(context: Context, path: string, flags: ExportFlags): void {
  const { reel, host } = loadReel(context, path, [gfpoken], flags);
  const playback = new Playback(reel, host);
  for (const warning of warningsOf(playback.session.configuration)) context.output.warn(warning);
  playback.runTo();
  const { state, controller } = playback.session.program as GfpokenProgram;
  const text = flags.preferences ? preferencesText(state.settings) : saveText(controller.game);
  if (flags.out) writeFile(context, flags.out, text);
  else context.output.print(text.slice(0, -1));
  for (const failure of playback.failures()) {
    context.output.warn(failureLine(reel.name, failure));
    context.status.note('failed');
  }
}

export function addExport(context: Context, game: Command): void {
  const description = "write the game at a reel's end as a save that the original opens";
  addCommand(game, 'export <reel>', description, 'gfpoken export game.reel --out game.gfp')
    .option('--preferences', 'write the settings instead, as a .gfpoken file')
    .option('--out <file>', 'write a file in place of standard output')
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action((path, flags) => exportGame(context, path, flags));
}
