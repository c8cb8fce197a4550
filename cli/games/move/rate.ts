import type { Command } from 'commander';
import { levelNumbered, playableBoard } from '../../../engines/move/collection';
import { rate } from '../../../engines/move/difficulty';
import { inFile } from '../../../hardware/rig/input-error';
import { counted } from '../../../hardware/rig/text';
import { addCommand, integerFlag } from '../../flags/common';
import { print, printJson, showProgress } from '../../host/output';
import { displayName } from '../../host/paths';
import { noteOutcome } from '../../host/status';
import { encodingFlag, readCollection } from './collection';

interface Flags {
  readonly level?: number;
  readonly nodes: number;
  readonly json?: boolean;
  readonly encoding?: string;
}

function rateAll(path: string | undefined, { level: only, nodes: budget, json, encoding }: Flags): void {
  const name = displayName(path ?? 'the built-in levels');
  const collection = readCollection(path, encoding);
  const chosen = only === undefined ? collection.levels : [inFile(name, () => levelNumbered(collection, only))];
  for (const level of chosen) {
    showProgress(`level ${level.number}`);
    const rating = level.error ? undefined : rate(playableBoard(level), budget);
    showProgress();
    const { difficulty = null, nodes, lines } = rating ?? {};
    const verdict = rating
      ? `${difficulty} (${counted(rating.nodes, 'position')}, ${counted(rating.lines, 'line')})`
      : `not rated, ${level.error ?? 'no solution was found'}`;
    if (json) printJson({ level: level.number, difficulty, nodes, lines });
    else print(`level ${level.number}: ${verdict}`);
    if (!rating) noteOutcome('failed');
  }
}

export function addRate(game: Command): void {
  addCommand(game, 'rate [file]', "measure the levels' difficulty", 'move rate puzzles.xsb --level 3')
    .option('--level <number>', 'only this level', integerFlag(1))
    .option('--nodes <count>', 'positions that the solver may try for each level', integerFlag(1), 500_000)
    .option('--json', 'print a line of JSON for each level')
    .addOption(encodingFlag())
    .action(rateAll);
}
