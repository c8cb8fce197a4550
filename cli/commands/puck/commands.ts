import type { Command } from 'commander';
import { parseMatchCases, runMatchCase } from '../../../engines/puck/cases';
import type { Context } from '../../host/context';
import { addCaseCommand } from '../flags/case-command';
import { addCommand } from '../flags/common';
import { addMatch } from './match';
import { addServe } from './serve';
import { addShots } from './shots';

export function addPuck(context: Context, program: Command): void {
  const game = addCommand(
    program,
    'puck',
    'Netrek hockey: matches, a server, shots and the engine alone',
    'puck match --bots 6',
  );
  addMatch(context, game);
  addServe(context, game);
  addShots(context, game);
  addCaseCommand(context, game, {
    name: 'simulate',
    description: 'run the engine on cases in JSON lines, by the 2005 rules',
    optional: ['watch', 'width', 'every'],
    parse: parseMatchCases,
    run: runMatchCase,
  });
}
