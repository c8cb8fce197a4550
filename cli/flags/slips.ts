// Warnings about a command line that can be carried out, but is likely not what was meant.
import { extname } from 'node:path';
import type { Command, Option } from 'commander';
import { warn } from '../host/output';

const REPEATABLE = '; may be repeated';

export function repeatable(flag: Option): Option {
  flag.description += REPEATABLE;
  return flag;
}

export function warnOfSlip(text: string): void {
  warn(`keyreel: warning: ${text}`);
}

export function checkEnding(flag: string, path: string | undefined, ...endings: string[]): void {
  const ending = extname(path ?? '').toLowerCase();
  if (ending !== '' && !endings.includes(ending))
    warnOfSlip(`${flag} writes a ${endings[0]} file, whatever the name ${path} says`);
}

/** Call once the command and those below it have all their flags. An empty path, as from an unset variable, is no path. */
export function watchForSlips(command: Command): void {
  for (const flag of command.options) {
    if (!flag.long || flag.description.endsWith(REPEATABLE)) continue;
    let times = 0;
    command.on(`option:${flag.name()}`, (value?: string) => {
      if (++times === 2) warnOfSlip(`${flag.long} is given more than once, and the last counts`);
      if (value !== '' || !/<(file|folder|path)>/.test(flag.flags)) return;
      warnOfSlip(`${flag.long} names no file, and is ignored`);
      command.setOptionValue(flag.attributeName(), flag.defaultValue);
    });
  }
  command.commands.forEach(watchForSlips);
}
