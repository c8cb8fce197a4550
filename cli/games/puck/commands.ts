import type { Command } from 'commander';
import { parseMatchCases, runMatchCase } from '../../../engines/puck/cases';
import { addCommand } from '../../flags';
import { addCaseCommand } from '../cases';
import { addMatch } from './match';
import { addShots } from './shots';

export function addPuck(program: Command): void {
  const game = addCommand(program, 'puck', 'Netrek hockey: matches, shots and the engine alone', 'puck match --bots 6');
  addMatch(game);
  addShots(game);
  addCaseCommand(game, {
    name: 'simulate',
    description: 'run the engine on cases in JSON lines, by the 2005 rules',
    parse: parseMatchCases,
    run: runMatchCase,
  });
}
