// The one command to run after a failure.

import { onOneLine } from '../../hardware/rig/base/text';
import { namesFile, namesProgram, type Setting } from '../../hardware/rig/contract/options';
import type { Failure } from '../../hardware/rig/judge/failure';
import type { Reel } from '../../hardware/rig/reel/parse';
import type { ReelFlags } from '../reels/reels';

export interface Situation {
  readonly path: string;
  readonly kinds: readonly Failure['kind'][];
  /** Whether it has passed here before, with a keyreel, a module or a file that has changed since. */
  readonly hasPassedBefore: boolean;
  readonly programOption?: string;
  readonly isOwnRom: boolean;
}

/** The flags that the next command needs too. */
export interface Invocation extends ReelFlags {
  readonly romModule?: readonly string[];
  readonly set?: readonly Setting[];
}

/** The option by which a reel names the program that is under test. */
export function programOptionOf({ rom, settings, data }: Reel): string | undefined {
  const isOnDisk = ({ name, text }: Setting): boolean => namesFile(rom.options[name], text) && !data.has(text);
  return settings.find((setting) => namesProgram(rom.options[setting.name]) && isOnDisk(setting))?.name;
}

function shellWord(word: string): string {
  if (/^[\w./=:,@+-]+$/.test(word)) return word;
  return onOneLine(process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`);
}

/** As the user would type it, with this reel first. */
export function commandLine(
  name: string,
  path: string,
  words: readonly string[],
  { romModule = [], maxTicks, allow = [] }: Invocation,
): string {
  const limit = maxTicks === undefined || name === 'web' ? [] : ['--max-ticks', String(maxTicks)];
  const all = [
    name,
    /^-./.test(path) ? `./${path}` : path,
    ...words,
    ...romModule.flatMap((file) => ['--rom-module', file]),
    ...allow.flatMap((folder) => ['--allow', folder]),
    ...limit,
  ];
  return [process.env.npm_command ? 'npx keyreel' : 'keyreel', ...all.map(shellWord)].join(' ');
}

export function setFlags(settings: readonly Setting[], flag = '--set'): string[] {
  return settings.flatMap(({ name, text }) => [flag, `${name}=${text}`]);
}

function otherSide({ programOption: option, isOwnRom }: Situation): string[] {
  if (option) return ['--other-set', `${option}=OLDER_FILE`];
  return isOwnRom ? ['--other-module', 'OLDER_MODULE'] : ['--other-build', 'OLDER_KEYREEL'];
}

export function nextStep(situation: Situation, invocation: Invocation): string {
  const { path, kinds, hasPassedBefore } = situation;
  const has = (...wanted: Situation['kinds']): boolean => kinds.some((kind) => wanted.includes(kind));
  const step = (name: string, ...words: string[]): string => commandLine(name, path, words, invocation);
  const settings = setFlags(invocation.set ?? [], '--other-set');
  if (settings.length > 0) return step('compare', ...settings);
  // An update accepts nothing from a run that was refused.
  if (has('refusal')) return step('shrink');
  if (has('pin')) return step('test', '--update-all');
  if (has('crash', 'invariants')) return step('shrink');
  if (hasPassedBefore) return step('compare');
  if (has('game')) return step('compare', ...otherSide(situation));
  return has('probe', 'event', 'text', 'still', 'statement', 'trace') ? step('web') : step('test', '--update');
}
