import type { Rom } from '../hardware/rig/rom';
import { dos } from './dos/rom';
import { gfpoken } from './gfpoken/rom';
import { hp48 } from './hp48/rom';
import { move } from './move/rom';
import { puck } from './puck/rom';
import { snipes } from './snipes/rom';

export const GAMES: readonly Rom[] = [move, snipes, gfpoken, puck];

export const ROMS: readonly Rom[] = [...GAMES, dos, hp48];
