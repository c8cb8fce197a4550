// The command line as a whole.

import { Command } from 'commander';
import { version } from '../../package.json';
import { watchForSlips } from '../flags/slips';
import { addGfpoken } from '../games/gfpoken/commands';
import { addMove } from '../games/move/commands';
import { addPuck } from '../games/puck/commands';
import { addSnipes } from '../games/snipes/commands';
import { print, warn } from '../host/output';
import { addBench } from './bench';
import { addCompare } from './compare';
import { addFuzz } from './fuzz';
import { addPlay } from './play';
import { addRoms } from './roms';
import { addRun } from './run';
import { addShrink } from './shrink';
import { addStamp } from './stamp';
import { addTest } from './test';
import { addWeb } from './web';

const COMMANDS = [addRun, addTest, addStamp, addCompare, addPlay, addWeb, addFuzz, addShrink, addRoms, addBench];
const GAME_COMMANDS = [addMove, addGfpoken, addPuck, addSnipes];

export function commandLine(): Command {
  const program = new Command('keyreel')
    .description(
      'Replay keystrokes as tests, export frames and time the core loops: four classic games, DOS and the HP48',
    )
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => print(text.replace(/\n$/, '')),
      writeErr: (text) => warn(text.replace(/\n$/, '')),
      outputError: (text) => warn(`keyreel: ${text.replace(/^error: /, '').trimEnd()}`),
    })
    .addHelpText('after', '\nExample:\n  keyreel run level1.reel --png last.png');
  for (const add of [...COMMANDS, ...GAME_COMMANDS]) add(program);
  watchForSlips(program);
  return program;
}
