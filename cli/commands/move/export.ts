import type { Command } from 'commander';
import { Playback } from '../../../hardware/rig/judge/playback';
import { move } from '../../../roms/move/rom';
import { MoveLog } from '../../../roms/move/solution-reel';
import type { Context } from '../../host/context';
import { loadReel, type ReelFlags } from '../../reels/reels';
import { addCommand, allowFlag, maxTicksFlag } from '../flags/common';

function exportMoves(context: Context, path: string, flags: ReelFlags): void {
  const { reel, host } = loadReel(context, path, [move], flags);
  const log = new MoveLog();
  new Playback(reel, host, { event: (event, args) => log.hear(event, args) }).runTo();
  for (const { level, lurd, solved } of log.attempts)
    if (lurd) context.output.print(`; Level ${level}, ${solved ? 'solved' : 'unfinished'}\n${lurd}`);
}

export function addExport(context: Context, game: Command): void {
  addCommand(game, 'export <reel>', "print a reel's moves in LURD notation, level by level", 'move export game.reel')
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action((path, flags) => exportMoves(context, path, flags));
}
