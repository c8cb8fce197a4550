// Parsers and declarations that several commands share.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseInteger, type Setting } from '../../../hardware/rig/contract/options';
import { statsOf } from '../../host/files';
import { repeatable } from './mistakes';

export function integerFlag(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    try {
      return parseInteger(text, min, max);
    } catch {
      throw new InvalidArgumentError(
        `Expected a whole number from ${min}${max === Number.MAX_SAFE_INTEGER ? ' up' : ` to ${max}`}.`,
      );
    }
  };
}

export function maxTicksFlag(): Option {
  return new Option('--max-ticks <count>', 'raise the limit of 100 million ticks in a reel').argParser(integerFlag(0));
}

export function allowFlag(): Option {
  const flag = new Option('--allow <folder>', "let the reel's paths reach into this folder too");
  return repeatable(flag).argParser((path, earlier: string[] = []) => {
    if (path === '') return earlier;
    if (!statsOf(path)?.isDirectory()) throw new InvalidArgumentError('There is no such folder.');
    return [...earlier, path];
  });
}

export function parseSetting(text: string, flag: string, form = 'NAME=VALUE'): Setting {
  const gap = text.indexOf('=');
  if (gap < 1) throw new InvalidArgumentError(`Expected ${form}.`);
  return { name: text.slice(0, gap).trim(), text: text.slice(gap + 1).trim(), source: flag };
}

export function setFlag(flag = '--set', help = "set one of the ROM's options"): Option {
  const parse = (text: string, earlier: Setting[] = []): Setting[] => [...earlier, parseSetting(text, flag)];
  return repeatable(new Option(`${flag} <name=value>`, help)).argParser(parse);
}

/** Adds a command whose help ends with an example. */
export function addCommand(parent: Command, usage: string, description: string, example: string): Command {
  return parent.command(usage).description(description).addHelpText('after', `\nExample:\n  keyreel ${example}`);
}

export function secondsFlag(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Expected a number of seconds above 0.');
}

export function romModuleFlag(): Option {
  const flag = new Option(
    '--rom-module <file>',
    'add the ROM that this TypeScript or JavaScript module exports by default',
  );
  return repeatable(flag).argParser((path, earlier: string[] = []) => [...earlier, path]);
}
