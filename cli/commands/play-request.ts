// The words after `play`. A game's flags depend on the ROM, so they are parsed in a second step.

import { existsSync } from 'node:fs';
import { Command, InvalidArgumentError, type Option } from 'commander';
import { InputError, inFile } from '../../hardware/rig/base/input-error';
import type { Setting } from '../../hardware/rig/contract/options';
import type { Rom, ShortFlag } from '../../hardware/rig/contract/rom';
import { fileReader, NO_DATA } from '../../hardware/rig/judge/playback';
import { boot } from '../../hardware/rig/live/store';
import { findRom } from '../../hardware/rig/reel/header';
import { version } from '../../package.json';
import type { Context } from '../host/context';
import { statsOf } from '../host/files';
import { hostBeside } from '../reels/disk-host';
import { loadReel } from '../reels/reels';
import { loadRoms } from '../reels/rom-modules';
import type { PlayFlags, PlayRequest } from '../terminal/start';
import { allowFlag, romModuleFlag } from './flags/common';
import { watchForMistakes } from './flags/mistakes';
import { optionFlags, settingsFromFlags } from './flags/rom-options';
import { LINKS } from './links/list';

const FASTEST = 100;

function parseSpeed(text: string): number {
  if (Number(text) > 0 && Number(text) <= FASTEST) return Number(text);
  throw new InvalidArgumentError(`Expected a number above 0 and up to ${FASTEST}.`);
}

export function addPlayFlags(command: Command): Command {
  return command
    .option('--record <file>', 'write the game as a reel')
    .option('--fresh', 'neither read nor write saves and settings')
    .option(
      '--write',
      "at the end, write a DOS program's changes back to its drive's folder, or a floppy's to its image",
    )
    .option('--keep-pauses', 'in a game of turns, record the time between turns too')
    .option('--speed <factor>', 'run slower or faster than the real machine', parseSpeed, 1)
    .addOption(allowFlag())
    .addOption(romModuleFlag());
}

function modulesAmong(words: readonly string[]): string[] {
  const scout = new Command()
    .addOption(romModuleFlag())
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  scout.parseOptions([...words, '']);
  return scout.opts().romModule ?? [];
}

function flagsFor(settings: Readonly<Record<string, string>>): string {
  return Object.entries(settings)
    .map(([name, text]) => `--${name} ${text}`)
    .join(' ');
}

/** The original program's own flags, in the order typed, since the last of two may win. */
function addShortFlags(command: Command, { commandLine, options }: Rom): ShortFlag[] {
  const typed: ShortFlag[] = [];
  for (const [letter, flag] of Object.entries(commandLine?.flags ?? {})) {
    command.option(`-${letter}`, flag.help).on(`option:${letter}`, () => typed.push(flag));
  }
  const { argument, folder } = commandLine ?? {};
  const orFolder = folder ? `. A folder stands for ${flagsFor({ [folder.option]: 'FOLDER', ...folder.set })}` : '';
  if (argument) command.argument(`[${argument}]`, options[argument].help + orFolder);
  return typed;
}

/** The options that a bare argument sets, with their values. */
function optionsSetBy(argument: string, { commandLine }: Rom): [name: string, text: string][] {
  const folder = statsOf(argument)?.isDirectory() ? commandLine?.folder : undefined;
  return folder
    ? [...Object.entries(folder.set), [folder.option, argument]]
    : [[commandLine?.argument ?? '', argument]];
}

function usageOf({ name, commandLine }: Rom): string {
  const letters = Object.keys(commandLine?.flags ?? {}).join('');
  const parts = [letters && `[-${letters}]`, commandLine?.argument && `[${commandLine.argument}]`].filter(Boolean);
  return `usage: ${['keyreel play', name, ...parts].join(' ')} [flags], which --help lists`;
}

function parseFlags(context: Context, command: Command, words: readonly string[]): PlayFlags {
  watchForMistakes(context, command);
  return command.parse(words, { from: 'user' }).opts();
}

function readGameRequest(
  context: Context,
  rom: Rom,
  command: Command,
  words: readonly string[],
): PlayRequest | undefined {
  const provider = LINKS.find((link) => link.rom === rom.name);
  const linkFlags = provider?.flags() ?? [];
  // A link's flag may stand for the option of the same name.
  const isOwn = ({ long }: Option): boolean => !linkFlags.some((flag) => flag.long === long);
  const ownFlags = optionFlags(rom, rom.liveSettings).filter(isOwn);
  for (const flag of [...ownFlags, ...linkFlags]) command.addOption(flag);
  const typed = addShortFlags(command, rom);
  const outputError = (text: string): void =>
    context.output.warn(
      `keyreel: ${text
        .replace(/^error: /, '')
        .trim()
        .replace(/\s*\n/g, ' ')}; ${usageOf(rom)}`,
    );
  const flags = parseFlags(context, command.configureOutput({ outputError }), words);
  if (typed.some(({ asks }) => asks === 'version')) return void context.output.print(`keyreel ${rom.name} ${version}`);
  const given = [
    ...typed.flatMap(({ set = {} }) => Object.entries(set)),
    ...command.args.flatMap((text) => optionsSetBy(text, rom)),
  ];
  const settings: Setting[] = [
    ...given.map(([name, text]) => ({ name, text, source: rom.name })),
    ...settingsFromFlags(rom, flags).filter(({ name }) => ownFlags.some((flag) => flag.name() === name)),
  ];
  try {
    // Bad options are refused before any peer is kept waiting.
    boot(rom, settings, fileReader(NO_DATA, hostBeside(context, '.'))).dispose();
  } catch (error) {
    throw error instanceof InputError && given.length > 0 ? new InputError(`${error.message}; ${usageOf(rom)}`) : error;
  }
  const plainKeyboard = typed.some(({ asks }) => asks === 'plain-keyboard');
  return { flags, rom, settings, plainKeyboard, openLink: async () => provider?.open({ ...flags }) };
}

/** Nothing if all that was asked for has been printed. */
export async function readPlayRequest(
  context: Context,
  target: string,
  words: readonly string[],
  outer: Command,
): Promise<PlayRequest | undefined> {
  const roms = await loadRoms(context, [...(outer.opts().romModule ?? []), ...modulesAmong(words)]);
  const command = addPlayFlags(new Command(`keyreel play ${target}`).copyInheritedSettings(outer))
    .allowExcessArguments(false)
    .enablePositionalOptions(false)
    .addHelpText('after', `\nExample:\n  keyreel play ${target} --record game.reel`);
  for (const [name, value] of Object.entries(outer.opts())) command.setOptionValue(name, value);
  const isRom = roms.some(({ name }) => name === target.toLowerCase());
  if (!isRom && (/\.reel$/i.test(target) || existsSync(target))) {
    const flags = parseFlags(context, command, words);
    return { flags, file: loadReel(context, target, roms, flags) };
  }
  return readGameRequest(
    context,
    inFile('play', () => findRom(target, roms)),
    command,
    words,
  );
}
