import { rayTrace } from './gfpoken';
import { moveReplay } from './move';
import { PUCK_WORKLOADS } from './puck';
import { SNIPES_WORKLOADS } from './snipes';
import type { Workload } from './workload';

// biome-ignore format: a line a game
export const GAME_WORKLOADS: readonly Workload[] = [
  rayTrace,
  moveReplay,
  ...PUCK_WORKLOADS,
  ...SNIPES_WORKLOADS,
];
