import type { Rom } from '../../hardware/rig/rom';
import { loadRoms } from '../host/rom-modules';
import { type Examination, examine, type ReelResult } from './examine';

export interface Chunk {
  readonly paths: readonly string[];
  readonly examination: Examination;
  readonly romModules?: readonly string[];
}

let roms: readonly Rom[] | undefined;

export async function work({ paths, examination, romModules }: Chunk): Promise<ReelResult[]> {
  const known = roms ?? (await loadRoms(romModules));
  roms = known;
  return paths.map((path) => examine(path, known, examination));
}
