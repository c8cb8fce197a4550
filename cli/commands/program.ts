// The command line as a whole.

import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import type { Context } from '../host/context';
import { addBench } from './bench';
import { addCompare } from './compare';
import { addDebug } from './debug';
import { watchForMistakes } from './flags/mistakes';
import { addFuzz } from './fuzz';
import { addGfpoken } from './gfpoken/commands';
import { addHelp } from './help';
import { addInit } from './init';
import { addMove } from './move/commands';
import { addPlay } from './play';
import { addProfile } from './profile';
import { addPuck } from './puck/commands';
import { addRoms } from './roms';
import { addRun } from './run';
import { addShrink } from './shrink';
import { addSnipes } from './snipes/commands';
import { addStamp } from './stamp';
import { addTest } from './test';
import { addWeb } from './web';

const COMMANDS = [
  addInit,
  addRun,
  addTest,
  addStamp,
  addCompare,
  addDebug,
  addProfile,
  addPlay,
  addWeb,
  addFuzz,
  addShrink,
  addRoms,
  addBench,
];
const GAME_COMMANDS = [addMove, addGfpoken, addPuck, addSnipes];

export function commandLine(context: Context): Command {
  const program = new Command('keyreel')
    .description(
      'Replay keystrokes as tests, export frames and time the core loops: four classic games, DOS and the HP48',
    )
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => context.output.print(text.replace(/\n$/, '')),
      writeErr: (text) => context.output.warn(text.replace(/\n$/, '')),
      outputError: (text) => context.output.warn(`keyreel: ${text.replace(/^error: /, '').trimEnd()}`),
    })
    .addHelpText('after', '\nExample:\n  keyreel init dos GAME.EXE && keyreel test');
  for (const add of [...COMMANDS, ...GAME_COMMANDS, addHelp]) add(context, program);
  watchForMistakes(context, program);
  return program;
}

/** Runs one command line, and gives its exit status. A server goes on listening afterwards. */
export async function runCommand(context: Context, args: readonly string[]): Promise<number> {
  try {
    await commandLine(context).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) context.status.noteError(error);
    else context.status.note(error.exitCode === 0 ? 'passed' : 'badInput');
    context.status.isAborted = true;
  }
  return context.status.code;
}
