// Users' own ROMs. Only the command line and package.json can name one: a reel is data, and never loads code.

import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { InputError } from '../../hardware/rig/input-error';
import type { Rom } from '../../hardware/rig/rom';
import { ROMS } from '../../roms/list';
import { repeatable } from '../flags/slips';
import { writeFile } from './custody';
import { noteInput, readBytes, versionOf } from './files';
import { bundleForNode } from './module-bundles';
import { projectModules } from './project';
import { newReadings, noteFile, type Readings } from './readings';
import { withScratchFolder } from './scratch';

export function romModuleFlag(): Option {
  const flag = new Option(
    '--rom-module <file>',
    'add the ROM that this TypeScript or JavaScript module exports by default',
  );
  return repeatable(flag).argParser((path, earlier: string[] = []) => [...earlier, path]);
}

function faultOf(rom: Partial<Rom> | undefined, others: readonly Rom[]): string | undefined {
  if (
    typeof rom?.boot !== 'function' ||
    typeof rom.machine?.create !== 'function' ||
    !rom.options ||
    !rom.probes ||
    !rom.controls
  ) {
    return 'its default export is not a ROM made with defineRom';
  }
  if (!/^[a-z][a-z\d-]*$/.test(rom.name ?? '')) return "a ROM's name is one word in lower case";
  return others.some(({ name }) => name === rom.name) ? `there is a ROM named ${rom.name} already` : undefined;
}

function noteSource(path: string, readings: Readings): void {
  noteInput(path);
  noteFile(readings, path, { role: 'input', version: versionOf(path) });
}

async function importDefault(path: string, readings: Readings): Promise<Rom> {
  const load = (file: string): Promise<{ default: Rom }> =>
    import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
      throw new InputError(`${path}: cannot load the module: ${String(error.message).split('\n')[0]}`);
    });
  process.setSourceMapsEnabled(true);
  const isTypeScript = /\.[cm]?tsx?$/i.test(path);
  // Node loads JavaScript itself, and then the bundle only tells which files that is made of.
  const bundle = await bundleForNode(path).catch((error) => (isTypeScript ? Promise.reject(error) : undefined));
  for (const source of bundle?.sources ?? []) noteSource(source, readings);
  if (!bundle || !isTypeScript) return (await load(path)).default;
  return withScratchFolder(async (folder) => {
    writeFile(join(folder, 'rom.mjs'), bundle.code);
    return (await load(join(folder, 'rom.mjs'))).default;
  });
}

const sources = new Map<Rom, string>();

/** The modules that these ROMs came from. */
export function modulesOf(roms: readonly Rom[]): string[] {
  return roms.flatMap((rom) => sources.get(rom) ?? []);
}

/** The built-in ROMs, those of these modules, and the project's. One named here takes the place of the project's namesake. */
export async function loadRoms(
  modules: readonly string[] = [],
  readings: Readings = newReadings(),
): Promise<readonly Rom[]> {
  const roms = [...ROMS];
  for (const [at, path] of [...modules, ...projectModules()].entries()) {
    noteSource(path, readings);
    // For the plain message if it cannot be read.
    readBytes(path);
    const rom = await importDefault(path, readings);
    const isReplaced =
      at >= modules.length &&
      roms.slice(ROMS.length, ROMS.length + modules.length).some(({ name }) => name === rom?.name);
    if (isReplaced) continue;
    const fault = faultOf(rom, roms);
    if (fault) throw new InputError(`${path}: ${fault}`);
    roms.push(rom);
    sources.set(rom, path);
  }
  return roms;
}
