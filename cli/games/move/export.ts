import type { Command } from 'commander';
import { Playback } from '../../../hardware/rig/playback';
import { move } from '../../../roms/move/rom';
import { MoveLog } from '../../../roms/move/solution-reel';
import { addCommand, allowFlag, maxTicksFlag } from '../../flags/common';
import { print } from '../../host/output';
import { loadReel, type ReelFlags } from '../../host/reels';

function exportMoves(path: string, flags: ReelFlags): void {
  const { reel, host } = loadReel(path, [move], flags);
  const log = new MoveLog();
  new Playback(reel, host, { event: (event, args) => log.hear(event, args) }).runTo();
  for (const { level, lurd, solved } of log.attempts)
    if (lurd) print(`; Level ${level}, ${solved ? 'solved' : 'unfinished'}\n${lurd}`);
}

export function addExport(game: Command): void {
  addCommand(game, 'export <reel>', "print a reel's moves in LURD notation, level by level", 'move export game.reel')
    .addOption(allowFlag())
    .addOption(maxTicksFlag())
    .action(exportMoves);
}
