import type { Command } from 'commander';
import {
  parseCheckCases,
  parseGenerateCases,
  parseTraceCases,
  runCheckCase,
  runGenerateCase,
  runTraceCase,
} from '../../../engines/gfpoken/cases';
import type { Context } from '../../host/context';
import { addCaseCommand } from '../flags/case-command';
import { addCommand } from '../flags/common';
import { addExport } from './export';
import { addSolve } from './solve';

export function addGfpoken(context: Context, program: Command): void {
  const game = addCommand(program, 'gfpoken', "GFingerPoken's solver, saves and engine", 'gfpoken solve --seed 7');
  addSolve(context, game);
  addExport(context, game);
  addCaseCommand(context, game, {
    name: 'trace',
    description: 'fire balls into grids given as JSON lines, and add exits, steps and the final grid',
    optional: ['ports'],
    parse: parseTraceCases,
    run: runTraceCase,
  });
  addCaseCommand(context, game, {
    name: 'check',
    description:
      'judge pairs of grids given as JSON lines, and add the verdict; "rules": "exact" asks for the sound check',
    optional: ['rules', 'detect'],
    parse: parseCheckCases,
    run: runCheckCase,
  });
  addCaseCommand(context, game, {
    name: 'generate',
    description: 'make a board from each seed and its settings, given as JSON lines',
    optional: ['rules'],
    parse: parseGenerateCases,
    run: runGenerateCase,
  });
}
