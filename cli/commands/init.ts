import { lstatSync } from 'node:fs';
import type { Command } from 'commander';
import { inFile, refuse } from '../../hardware/rig/base/input-error';
import { findRom } from '../../hardware/rig/reel/header';
import { FIRMWARE_VARIABLE } from '../../roms/hp48/options';
import type { Context } from '../host/context';
import { displayName } from '../host/paths';
import { REEL, writeFile } from '../host/safe-write';
import { loadRoms } from '../reels/rom-modules';
import { commandLine } from '../reports/next-step';
import { table } from '../reports/table';
import { firstReel, lacksFirmware } from '../run/first-reel';
import { addCommand, allowFlag, romModuleFlag } from './flags/common';

interface Flags {
  readonly allow?: readonly string[];
  readonly romModule?: readonly string[];
}

async function init(
  context: Context,
  name: string | undefined,
  program: string | undefined,
  flags: Flags,
): Promise<void> {
  const roms = await loadRoms(context, flags.romModule);
  if (name === undefined)
    refuse(`init needs a ROM, as in "keyreel init dos GAME.EXE" (one of: ${roms.map((rom) => rom.name).join(', ')})`);
  if (/\.\w+$/.test(name)) refuse(`init needs a ROM before the file, as in "keyreel init dos ${displayName(name)}"`);
  const rom = inFile('init', () => findRom(name, roms));
  const path = `${rom.name}.reel`;
  if (lstatSync(path, { throwIfNoEntry: false }))
    refuse(`${path} is there already, so it is left alone; rename it first`);
  const { text, crash, allow } = firstReel(context, path, rom, program, flags.allow);
  if (text === undefined) {
    context.output.warn(`keyreel: no reel of ${program ?? rom.name} could pass, so none is written: ${crash}`);
    context.status.note('failed');
    return;
  }
  writeFile(context, path, text, REEL);
  const invocation = { ...flags, allow };
  const steps = [
    [commandLine('test', path, [], invocation), 'replays it; it passes as it is'],
    [commandLine('run', path, ['--png', 'last.png'], invocation), 'saves the screen at its end'],
    [commandLine('help', 'reel', [], {}), 'lists what else it can say'],
    [commandLine('roms', rom.name, [], { romModule: flags.romModule }), 'lists the keys, options and probes'],
  ];
  if (lacksFirmware(rom))
    steps.unshift([`export ${FIRMWARE_VARIABLE}=FILE`, "names your image of the HP48's firmware, which it needs"]);
  context.output.print(`wrote ${path}. Next:\n${table(steps.map(([line, help]) => ['', line, `# ${help}`]))}`);
}

export function addInit(context: Context, program: Command): void {
  addCommand(program, 'init [rom] [program]', 'write a first reel, with comments, that passes', 'init dos GAME.EXE')
    .addOption(allowFlag())
    .addOption(romModuleFlag())
    .action((name, file, flags) => init(context, name, file, flags));
}
