// Users' own ROMs. Only the command line and package.json can name one: a reel is data, and never loads code.

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../hardware/rig/base/input-error';
import type { Rom } from '../../hardware/rig/contract/rom';
import { ROMS } from '../../roms/list';
import type { Context } from '../host/context';
import { versionOf } from '../host/files';
import { withScratchFolder } from '../host/scratch';
import { attempt } from '../host/system';
import { bundleForNode } from './module-bundles';
import { projectModules } from './project';
import { newReadings, noteFile, type Readings } from './readings';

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

function noteSource(context: Context, path: string, readings: Readings): void {
  context.inputs.note(path);
  noteFile(readings, path, { role: 'input', version: versionOf(path) });
}

async function importDefault(context: Context, path: string, readings: Readings): Promise<Rom> {
  const load = (file: string): Promise<{ default: Rom }> =>
    import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
      throw new InputError(`${path}: cannot load the module: ${String(error.message).split('\n')[0]}`);
    });
  process.setSourceMapsEnabled(true);
  const isTypeScript = /\.[cm]?tsx?$/i.test(path);
  // Node loads JavaScript itself, and then the bundle only tells which files that is made of.
  const bundle = await bundleForNode(path).catch((error) => (isTypeScript ? Promise.reject(error) : undefined));
  for (const source of bundle?.sources ?? []) noteSource(context, source, readings);
  if (!bundle || !isTypeScript) return (await load(path)).default;
  // Node applies a source map only to a module from a file.
  return withScratchFolder(async (folder) => {
    const file = join(folder, 'rom.mjs');
    // A plain write, which does not make the folder again if an interrupt has just removed it.
    attempt('write', file, () => writeFileSync(file, bundle.code));
    return (await load(file)).default;
  });
}

/** The modules that these ROMs came from. */
export function modulesOf(context: Context, roms: readonly Rom[]): string[] {
  return roms.flatMap((rom) => context.romModules.get(rom) ?? []);
}

/** The built-in ROMs, those of these modules, and the project's. One named here takes the place of the project's namesake. */
export async function loadRoms(
  context: Context,
  modules: readonly string[] = [],
  readings: Readings = newReadings(),
): Promise<readonly Rom[]> {
  const roms = [...ROMS];
  for (const [at, path] of [...modules, ...projectModules(context)].entries()) {
    noteSource(context, path, readings);
    // For the plain message if it cannot be read.
    context.inputs.read(path);
    const rom = await importDefault(context, path, readings);
    const isReplaced =
      at >= modules.length &&
      roms.slice(ROMS.length, ROMS.length + modules.length).some(({ name }) => name === rom?.name);
    if (isReplaced) continue;
    const fault = faultOf(rom, roms);
    if (fault) throw new InputError(`${path}: ${fault}`);
    roms.push(rom);
    context.romModules.set(rom, path);
  }
  return roms;
}
