import type { Command } from 'commander';
import { parseTraceCases, runTraceCase } from '../../../engines/gfpoken/cases';
import { addCommand } from '../../flags';
import { addCaseCommand } from '../cases';

export function addGfpoken(program: Command): void {
  const game = addCommand(program, 'gfpoken', "GFingerPoken's engine on its own", 'gfpoken trace cases.jsonl');
  addCaseCommand(game, {
    name: 'trace',
    description: 'fire balls into grids given as JSON lines, and add exits, steps and the final grid',
    parse: parseTraceCases,
    run: runTraceCase,
  });
}
