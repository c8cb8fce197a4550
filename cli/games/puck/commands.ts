import type { Command } from 'commander';
import { parseMatchCases, runMatchCase } from '../../../engines/puck/cases';
import { addCommand } from '../../flags/common';
import { addCaseCommand } from '../cases';
import { addMatch } from './match';
import { addServe } from './serve/command';
import { addShots } from './shots';

export function addPuck(program: Command): void {
  const game = addCommand(
    program,
    'puck',
    'Netrek hockey: matches, a server, shots and the engine alone',
    'puck match --bots 6',
  );
  addMatch(game);
  addServe(game);
  addShots(game);
  addCaseCommand(game, {
    name: 'simulate',
    description: 'run the engine on cases in JSON lines, by the 2005 rules',
    optional: ['watch', 'width', 'every'],
    parse: parseMatchCases,
    run: runMatchCase,
  });
}
