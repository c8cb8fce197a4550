import type { LinkProvider } from '../host/link';
import { gfpokenLink } from './gfpoken/link';
import { moveLink } from './move/link';

// biome-ignore format: a line a game
export const LINKS: readonly LinkProvider[] = [
  moveLink,
  gfpokenLink,
];
