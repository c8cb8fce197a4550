// Users' own ROMs. Only the command line can name one: a reel is data, and never loads code.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { InputError } from '../hardware/rig/input-error';
import type { Rom } from '../hardware/rig/rom';
import { ROMS } from '../roms/list';
import { readBytes } from './files';

export function romModuleFlag(): Option {
  const description = 'add the ROM that this JavaScript module exports by default; may be repeated';
  return new Option('--rom-module <file>', description).argParser((path, earlier: string[] = []) => [...earlier, path]);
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

/** The built-in ROMs, and those of these modules. */
export async function loadRoms(modules: readonly string[] = []): Promise<readonly Rom[]> {
  const roms = [...ROMS];
  for (const path of modules) {
    // For the plain message if it cannot be read.
    readBytes(path);
    const { importModule } = await import('./import-module');
    const { default: rom } = await importModule<{ default: Rom }>(pathToFileURL(resolve(path)).href).catch(
      (error: Error) => {
        throw new InputError(`${path}: cannot load the module: ${String(error.message).split('\n')[0]}`);
      },
    );
    const fault = faultOf(rom, roms);
    if (fault) throw new InputError(`${path}: ${fault}`);
    roms.push(rom);
  }
  return roms;
}
