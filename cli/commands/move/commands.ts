import type { Command } from 'commander';
import type { Context } from '../../host/context';
import { addCommand } from '../flags/common';
import { addExport } from './export';
import { addGenerate } from './generate';
import { addLevels } from './levels';
import { addRate } from './rate';
import { addSolve } from './solve';
import { addVerify } from './verify';

export function addMove(context: Context, program: Command): void {
  const game = addCommand(
    program,
    'move',
    'Sokoban level files, solutions, solver and generator',
    'move levels microban.xsb',
  );
  for (const add of [addLevels, addVerify, addSolve, addGenerate, addRate, addExport]) add(context, game);
}
