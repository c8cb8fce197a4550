import type { Command } from 'commander';
import type { Context } from '../host/context';
import { startPlaying } from '../terminal/start';
import { addCommand } from './flags/common';
import { addPlayFlags, readPlayRequest } from './play-request';

export function addPlay(context: Context, program: Command): void {
  const description =
    'play in the terminal, or watch a reel and take over; "play ROM --help" lists a game\'s own flags';
  addPlayFlags(addCommand(program, 'play <rom-or-reel> [flags...]', description, 'play move --record game.reel'))
    .passThroughOptions()
    .action(async (target: string, rest: string[], _, command: Command) => {
      const request = await readPlayRequest(context, target, rest, command);
      if (request) await startPlaying(context, request);
    });
}
