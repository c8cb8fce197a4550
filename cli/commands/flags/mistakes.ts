// Warnings about a command line that can be carried out, but is likely not what was meant.

import type { Command, Option } from 'commander';
import type { Context } from '../../host/context';

const REPEATABLE = '; may be repeated';

export function repeatable(flag: Option): Option {
  flag.description += REPEATABLE;
  return flag;
}

/** Call once the command and those below it have all their flags. An empty path, as from an unset variable, is no path. */
export function watchForMistakes(context: Context, command: Command): void {
  for (const flag of command.options) {
    if (!flag.long || flag.description.endsWith(REPEATABLE)) continue;
    let times = 0;
    command.on(`option:${flag.name()}`, (value?: string) => {
      if (++times === 2) context.output.warnOfMistake(`${flag.long} is given more than once, and the last counts`);
      if (value !== '' || !/<(file|folder|path)>/.test(flag.flags)) return;
      context.output.warnOfMistake(`${flag.long} names no file, and is ignored`);
      command.setOptionValue(flag.attributeName(), flag.defaultValue);
    });
  }
  for (const each of command.commands) watchForMistakes(context, each);
}
