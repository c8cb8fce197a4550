import type { Rom } from '../../hardware/rig/contract/rom';
import { Context } from '../host/context';
import { loadRoms } from '../reels/rom-modules';
import type { ReelResult } from '../reports/result';
import { type Examination, examine } from './examine';

export interface Chunk {
  readonly paths: readonly string[];
  readonly examination: Examination;
  readonly romModules?: readonly string[];
}

// A thread serves one command.
const context = new Context();
let roms: readonly Rom[] | undefined;

export async function work({ paths, examination, romModules }: Chunk): Promise<ReelResult[]> {
  const known = roms ?? (await loadRoms(context, romModules));
  roms = known;
  return paths.map((path) => examine(context, path, known, examination));
}
