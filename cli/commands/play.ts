import { type Command, InvalidArgumentError } from 'commander';
import { addCommand } from '../flags';
import { romModuleFlag } from '../rom-modules';

export interface PlayFlags {
  readonly record?: string;
  readonly fresh?: boolean;
  readonly keepPauses?: boolean;
  readonly speed: number;
}

const FASTEST = 100;

function parseSpeed(text: string): number {
  if (Number(text) > 0 && Number(text) <= FASTEST) return Number(text);
  throw new InvalidArgumentError(`Expected a number above 0 and up to ${FASTEST}.`);
}

export function addPlayFlags(command: Command): Command {
  return command
    .option('--record <file>', 'write the game as a reel')
    .option('--fresh', 'neither read nor write saves and settings')
    .option('--keep-pauses', 'in a game of turns, record the time between turns too')
    .option('--speed <factor>', 'run slower or faster than the real machine', parseSpeed, 1)
    .addOption(romModuleFlag());
}

export function addPlay(program: Command): void {
  const description =
    'play in the terminal, or watch a reel and take over; "play ROM --help" lists a game\'s own flags';
  addPlayFlags(addCommand(program, 'play <rom-or-reel> [flags...]', description, 'play move --record game.reel'))
    .passThroughOptions()
    .action(async (target: string, rest: string[], _, command: Command) => {
      const { startPlaying } = await import('../play/start');
      await startPlaying(target, rest, command);
    });
}
