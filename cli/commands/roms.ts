import type { Command } from 'commander';
import { inFile } from '../../hardware/rig/base/input-error';
import { type Model, ticksPerSecond } from '../../hardware/rig/contract/machine';
import type { Rom } from '../../hardware/rig/contract/rom';
import { findRom } from '../../hardware/rig/reel/header';
import type { Context } from '../host/context';
import { loadRoms } from '../reels/rom-modules';
import { table } from '../reports/table';
import { addCommand, romModuleFlag } from './flags/common';

function section(title: string, rows: readonly (readonly string[])[]): string {
  return rows.length === 0 ? '' : `\n\n${title}\n${table(rows.map((row) => ['', ...row]))}`;
}

function pointerRows({ pointer, largestPicture }: Model): string[][] {
  if (!pointer) return [];
  const range = `X from 0 to ${pointer.width - 1}, Y from 0 to ${pointer.height - 1}`;
  const byMode = `cells on a text screen, and otherwise the picture's pixels; at most ${range}`;
  return [['point, click, drag', largestPicture ? byMode : range]];
}

function details(rom: Rom): string {
  const { name, summary, machine, options, probes, probeFamilies = {}, statements = {}, events = {}, controls } = rom;
  const keys = machine.keys.map((key) => key.name).join(' ');
  const optionRows = Object.entries(options).flatMap(([option, { help, range, default: initial }]) => [
    [option, help],
    ['', `${range}${initial === undefined ? '' : `; default ${initial}`}`],
  ]);
  const probeRows = Object.entries(probes).map(([probe, { help, values }]) => [
    probe,
    values ? `${help}: ${values.join(', ')}` : help,
  ]);
  return [
    `${name}: ${summary}\n${machine.name}: ${machine.summary}; ${Number(ticksPerSecond(machine).toFixed(4))} ticks a second`,
    section(
      'Keys',
      (keys.match(/\S.{0,95}(?= |$)/g) ?? []).map((line) => [line]),
    ),
    section(
      'Controls',
      controls.map((control) => [control.keys.join(' '), control.does]),
    ),
    section('Pointer', pointerRows(machine)),
    section('Options', optionRows),
    section('Probes', [...probeRows, ...Object.entries(probeFamilies).map(([form, { help }]) => [form, help])]),
    section(
      'Statements',
      Object.values(statements).map(({ usage, help }) => [usage, help]),
    ),
    section('Events', Object.entries(events)),
  ].join('');
}

function asJson({
  name,
  summary,
  machine,
  options,
  probes,
  probeFamilies = {},
  statements = {},
  events = {},
}: Rom): object {
  return {
    name,
    summary,
    machine: machine.name,
    ticksPerSecond: ticksPerSecond(machine),
    keys: machine.keys.map((key) => key.name),
    options: Object.entries(options).map(([option, { type, range, default: initial, help }]) => ({
      name: option,
      type,
      range,
      default: initial,
      help,
    })),
    probes: Object.entries(probes).map(([probe, { help, values }]) => ({ name: probe, help, values })),
    probeFamilies: Object.entries(probeFamilies).map(([form, { help }]) => ({ name: form, help })),
    statements: Object.values(statements).map(({ usage, help }) => ({ usage, help })),
    events: Object.entries(events).map(([event, help]) => ({ name: event, help })),
  };
}

async function roms(
  context: Context,
  name: string | undefined,
  flags: { json?: boolean; romModule?: string[] },
): Promise<void> {
  const all = await loadRoms(context, flags.romModule);
  const chosen = name === undefined ? all : [inFile('roms', () => findRom(name, all))];
  if (flags.json) context.output.printJson({ roms: chosen.map(asJson) });
  else if (name !== undefined) context.output.print(details(chosen[0]));
  else {
    context.output.print(
      table([['ROM', 'MACHINE', 'GAME'], ...chosen.map((rom) => [rom.name, rom.machine.name, rom.summary])]),
    );
    context.output.print('\n"keyreel roms NAME" lists its keys, options, probes and events.');
  }
}

export function addRoms(context: Context, program: Command): void {
  addCommand(program, 'roms [rom]', 'list the games, or the keys, options and probes of one', 'roms move')
    .option('--json', 'print all of it as JSON')
    .addOption(romModuleFlag())
    .action((name, flags) => roms(context, name, flags));
}
