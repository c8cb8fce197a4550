import type { Command } from 'commander';
import {
  parseCheckCases,
  parseGenerateCases,
  parseTraceCases,
  runCheckCase,
  runGenerateCase,
  runTraceCase,
} from '../../../engines/gfpoken/cases';
import { addCommand } from '../../flags/common';
import { addCaseCommand } from '../cases';
import { addExport } from './export';
import { addSolve } from './solve';

export function addGfpoken(program: Command): void {
  const game = addCommand(program, 'gfpoken', "GFingerPoken's solver, saves and engine", 'gfpoken solve --seed 7');
  addSolve(game);
  addExport(game);
  addCaseCommand(game, {
    name: 'trace',
    description: 'fire balls into grids given as JSON lines, and add exits, steps and the final grid',
    optional: ['ports'],
    parse: parseTraceCases,
    run: runTraceCase,
  });
  addCaseCommand(game, {
    name: 'check',
    description:
      'judge pairs of grids given as JSON lines, and add the verdict; "rules": "exact" asks for the sound check',
    optional: ['rules', 'detect'],
    parse: parseCheckCases,
    run: runCheckCase,
  });
  addCaseCommand(game, {
    name: 'generate',
    description: 'make a board from each seed and its settings, given as JSON lines',
    optional: ['rules'],
    parse: parseGenerateCases,
    run: runGenerateCase,
  });
}
