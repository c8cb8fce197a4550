import type { Command } from 'commander';
import { levelNumbered, playableBoard } from '../../../engines/move/collection';
import { rate } from '../../../engines/move/difficulty';
import { inFile } from '../../../hardware/rig/base/input-error';
import { counted } from '../../../hardware/rig/base/text';
import type { Context } from '../../host/context';
import { displayName } from '../../host/paths';
import { addCommand, integerFlag } from '../flags/common';
import { encodingFlag, readCollection } from './collection';

interface Flags {
  readonly level?: number;
  readonly nodes: number;
  readonly json?: boolean;
  readonly encoding?: string;
}

function rateAll(
  context: Context,
  path: string | undefined,
  { level: only, nodes: budget, json, encoding }: Flags,
): void {
  const name = displayName(path ?? 'the built-in levels');
  const collection = readCollection(context, path, encoding);
  const chosen = only === undefined ? collection.levels : [inFile(name, () => levelNumbered(collection, only))];
  for (const level of chosen) {
    context.output.showProgress(`level ${level.number}`);
    const rating = level.error ? undefined : rate(playableBoard(level), budget);
    context.output.showProgress();
    const { difficulty = null, nodes, lines } = rating ?? {};
    const verdict = rating
      ? `${difficulty} (${counted(rating.nodes, 'position')}, ${counted(rating.lines, 'line')})`
      : `not rated, ${level.error ?? 'no solution was found'}`;
    if (json) context.output.printJson({ level: level.number, difficulty, nodes, lines });
    else context.output.print(`level ${level.number}: ${verdict}`);
    if (!rating) context.status.note('failed');
  }
}

export function addRate(context: Context, game: Command): void {
  addCommand(game, 'rate [file]', "measure the levels' difficulty", 'move rate puzzles.xsb --level 3')
    .option('--level <number>', 'only this level', integerFlag(1))
    .option('--nodes <count>', 'positions that the solver may try for each level', integerFlag(1), 500_000)
    .option('--json', 'print a line of JSON for each level')
    .addOption(encodingFlag())
    .action((path, flags) => rateAll(context, path, flags));
}
