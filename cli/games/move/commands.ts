import type { Command } from 'commander';
import { addCommand } from '../../flags';
import { addExport } from './export';
import { addLevels } from './levels';
import { addVerify } from './verify';

export function addMove(program: Command): void {
  const game = addCommand(program, 'move', 'Sokoban level files and solutions', 'move levels microban.xsb');
  for (const add of [addLevels, addVerify, addExport]) add(game);
}
