import type { LinkProvider } from '../../links/link';
import { gfpokenLink } from './gfpoken';
import { moveLink } from './move';

// biome-ignore format: a line a game
export const LINKS: readonly LinkProvider[] = [
  moveLink,
  gfpokenLink,
];
