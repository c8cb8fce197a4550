import type { Command } from 'commander';
import { inFile, lookUp } from '../../hardware/rig/base/input-error';
import type { Context } from '../host/context';
import { addCommand } from './flags/common';
import reelHelp from './reel-help.txt?raw';

export function addHelp(context: Context, program: Command): void {
  addCommand(
    program.helpCommand(false),
    'help [topic...]',
    'explain a command; "help reel" gives the format of reels',
    'help reel',
  ).action((words: string[]) => {
    if (/^reels?$/i.test(words.join(' '))) return context.output.print(reelHelp.trimEnd());
    const command = words.reduce((parent, word) => {
      const topics = Object.fromEntries(parent.commands.map((each) => [each.name(), each]));
      return inFile('help', () => lookUp('topic', word, parent === program ? { ...topics, reel: program } : topics));
    }, program);
    command.outputHelp();
  });
}
