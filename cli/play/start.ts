// From the words after `play` to a running player. The flags depend on the ROM, so they are parsed in a second step.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Command } from 'commander';
import { inFile } from '../../hardware/rig/input-error';
import { type Setting, warningsOf } from '../../hardware/rig/options';
import { fileReader, NO_DATA, Playback } from '../../hardware/rig/playback';
import { findRom } from '../../hardware/rig/reel/parse';
import type { Rom, ShortFlag } from '../../hardware/rig/rom';
import { version } from '../../package.json';
import { addPlayFlags, type PlayFlags } from '../commands/play';
import { failureLine } from '../failures';
import { refuse } from '../flags';
import { LINKS } from '../games/links';
import { liveDefaults } from '../live/defaults';
import { boot, Store } from '../live/store';
import { isTerminal, print, STATUS, warn } from '../output';
import { hostBeside, loadReel } from '../reels';
import { optionFlags, settingsFromFlags } from '../rom-flags';
import { loadRoms } from '../rom-modules';
import { dataFolder } from './data-folder';
import { type GameSetup, LiveGame } from './live-game';
import { Player } from './player';

function needTerminal(): void {
  if (!isTerminal(0) || !isTerminal(1)) refuse('play needs a terminal; "keyreel run" replays a reel without one');
}

async function runPlayer(
  setup: GameSetup,
  flags: PlayFlags,
  plainKeyboard: boolean,
  warnings: readonly string[],
): Promise<void> {
  for (const warning of warnings) warn(warning);
  const game = new LiveGame({ ...setup, record: flags.record, keepPauses: flags.keepPauses });
  const notice = warnings.length > 0 ? `Warning: ${warnings[0].split('; ').at(-1)}` : undefined;
  process.exitCode = await new Player(game, { speed: flags.speed, plainKeyboard, notice }).run();
  if (flags.record) print(`recorded ${flags.record}`);
}

async function watch(path: string, roms: readonly Rom[], flags: PlayFlags): Promise<void> {
  const { reel, host } = loadReel(path, roms);
  if (flags.record && resolve(flags.record) === resolve(path))
    refuse('--record needs another file than the one being watched');
  const playback = new Playback(reel, host);
  const { session } = playback;
  needTerminal();
  await runPlayer({ session, playback }, flags, false, warningsOf(session.configuration));
  const failures = playback.failures();
  for (const failure of failures) print(failureLine(reel.name, failure));
  if (failures.length > 0) process.exitCode ||= STATUS.failed;
}

/** The original program's own flags, in the order typed, since the last of two may win. */
function addShortFlags(command: Command, rom: Rom): ShortFlag[] {
  const typed: ShortFlag[] = [];
  for (const [letter, flag] of Object.entries(rom.commandLine?.flags ?? {})) {
    command.option(`-${letter}`, flag.help).on(`option:${letter}`, () => typed.push(flag));
  }
  if (rom.commandLine?.argument)
    command.argument(`[${rom.commandLine.argument}]`, rom.options[rom.commandLine.argument].help);
  return typed;
}

async function playRom(rom: Rom, command: Command, parse: () => PlayFlags): Promise<void> {
  const provider = LINKS.find((link) => link.rom === rom.name);
  const linkFlags = provider?.flags() ?? [];
  // A link's flag may stand for the option of the same name.
  const ownFlags = optionFlags(rom).filter((flag) => !linkFlags.some(({ long }) => long === flag.long));
  for (const flag of [...ownFlags, ...linkFlags]) command.addOption(flag);
  const typed = addShortFlags(command, rom);
  const flags = parse();
  if (typed.some(({ asks }) => asks === 'version')) return print(`keyreel ${rom.name} ${version}`);
  const given = [
    ...typed.flatMap(({ set = {} }) => Object.entries(set)),
    ...command.args.map((text) => [rom.commandLine?.argument ?? '', text]),
  ];
  const asSetting = ([name, text]: string[]): Setting => ({ name, text, source: rom.name });
  const chosen = [
    ...given.map(asSetting),
    ...settingsFromFlags(rom, flags).filter(({ name }) => ownFlags.some((flag) => flag.name() === name)),
  ];
  const absolute = (setting: Setting): Setting =>
    rom.options[setting.name].type === 'file' ? { ...setting, text: resolve(setting.text) } : setting;
  const read = fileReader(NO_DATA, hostBeside('.'));
  // Bad options are refused before any peer is kept waiting.
  boot(rom, chosen, read).dispose();
  needTerminal();
  const link = await provider?.open({ ...flags });
  const settings = [
    ...liveDefaults(rom),
    ...chosen.map(absolute),
    ...Object.entries(link?.settings ?? {}).map(asSetting),
  ];
  const store = flags.fresh ? undefined : new Store(dataFolder(), rom, settings, read);
  const session = store?.session ?? boot(rom, settings, read);
  const plainKeyboard = typed.some(({ asks }) => asks === 'plain-keyboard');
  await runPlayer({ session, store, link }, flags, plainKeyboard, [
    ...(store?.warnings ?? []),
    ...warningsOf(session.configuration),
  ]);
}

export async function startPlaying(target: string, rest: string[], outer: Command): Promise<void> {
  const later = parseArgs({ args: rest, strict: false, options: { 'rom-module': { type: 'string', multiple: true } } });
  const roms = await loadRoms([...(outer.opts().romModule ?? []), ...(later.values['rom-module'] ?? [])]);
  const command = addPlayFlags(
    new Command(`keyreel play ${target}`).copyInheritedSettings(outer).allowExcessArguments(false),
  );
  command
    .enablePositionalOptions(false)
    .addHelpText('after', `\nExample:\n  keyreel play ${target} --record game.reel`);
  for (const [name, value] of Object.entries(outer.opts())) command.setOptionValue(name, value);
  const parse = (): PlayFlags => command.parse(rest, { from: 'user' }).opts();
  const isRom = roms.some(({ name }) => name === target.toLowerCase());
  if (!isRom && (/\.reel$/i.test(target) || existsSync(target))) await watch(target, roms, parse());
  else
    await playRom(
      inFile('play', () => findRom(target, roms)),
      command,
      parse,
    );
}
