import type { Rom } from '../hardware/rig/rom';
import { gfpoken } from './gfpoken/rom';
import { move } from './move/rom';
import { puck } from './puck/rom';
import { snipes } from './snipes/rom';

// biome-ignore format: a line a game
export const ROMS: readonly Rom[] = [
  move,
  snipes,
  gfpoken,
  puck,
];
