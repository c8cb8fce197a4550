import type { Command } from 'commander';
import { addGfpoken } from './gfpoken/commands';
import { addMove } from './move/commands';
import { addPuck } from './puck/commands';
import { addSnipes } from './snipes/commands';

// biome-ignore format: a line a game
export const GAME_COMMANDS: readonly ((program: Command) => void)[] = [
  addMove,
  addGfpoken,
  addPuck,
  addSnipes,
];
