// The typed wrapper of the kernel's two searches.
import instantiate, { type Kernel } from '#kernels/gfpoken-search';
import type { Grid, Size } from './grid';
import { FIRST_EATEN, type Shot } from './tracer';

/** The most balls that one annealing can be held to. */
export const MOST_SHOTS = 1024;

type Region = 'FIRST_GRID' | 'SECOND_GRID' | 'WITNESS' | 'SHOT_PORTS' | 'SHOT_EXITS' | 'SLOTS';

let instance: Kernel | undefined;

function kernelFor({ width, height }: Size, detect: boolean): Kernel {
  instance ??= instantiate();
  instance.setBoard(width, height, detect);
  return instance;
}

function view(kernel: Kernel, region: Region, length: number): Uint8Array {
  return new Uint8Array(kernel.memory.buffer, kernel[region].value, length);
}

/** The fewest balls whose last one tells the grids apart. Without a limit, the kernel's room bounds the search. */
export function searchPairs(
  some: Grid,
  other: Grid,
  detect: boolean,
  limit: number = 2 ** 31 - 1,
): number[] | 'equivalent' | 'undecided' {
  const kernel = kernelFor(some, detect);
  view(kernel, 'FIRST_GRID', some.codes.length).set(some.codes);
  view(kernel, 'SECOND_GRID', other.codes.length).set(other.codes);
  const length = kernel.searchPairs(limit);
  if (length > 0) return [...view(kernel, 'WITNESS', length)];
  return length === 0 ? 'equivalent' : 'undecided';
}

export interface Annealing extends Size {
  readonly detect: boolean;
  readonly shots: readonly Shot[];
  readonly seed: number;
  readonly moves: number;
  readonly temperature: readonly [first: number, last: number];
}

/**
 * Rearranges `slots`: the squares as they were before the first shot, then a place off the board for each piece.
 * Says whether every piece is now on the board, and every shot comes out right.
 */
export function anneal(slots: Uint8Array, job: Annealing): boolean {
  const { shots } = job;
  const kernel = kernelFor(job, job.detect);
  view(kernel, 'SHOT_PORTS', shots.length).set(shots.map(({ port }) => port));
  view(kernel, 'SHOT_EXITS', shots.length).set(shots.map(({ exit }) => (exit === 'eaten' ? FIRST_EATEN : exit)));
  view(kernel, 'SLOTS', slots.length).set(slots);
  const cost = kernel.anneal(
    shots.length,
    slots.length - job.width * job.height,
    job.seed,
    job.moves,
    ...job.temperature,
  );
  slots.set(view(kernel, 'SLOTS', slots.length));
  return cost === 0;
}
