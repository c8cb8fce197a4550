import type { Command } from 'commander';
import { counted } from '../../../hardware/rig/base/text';
import type { Context } from '../../host/context';
import { displayName } from '../../host/paths';
import { table } from '../../reports/table';
import { addCommand } from '../flags/common';
import { encodingFlag, readCollection } from './collection';

const LONGEST_TITLE_SHOWN = 60;

function list(context: Context, path: string | undefined, flags: { json?: boolean; encoding?: string }): void {
  const { title, author, levels } = readCollection(context, path, flags.encoding);
  if (flags.json) {
    const listed = levels.map(({ number, title, author, width, height, boxes, line, error }) => {
      return { number, title, author, width, height, boxes, error: error && `line ${line}: ${error}` };
    });
    context.output.printJson({ title, author, levels: listed });
    return;
  }
  const rows = levels.map((level) => [
    String(level.number),
    `${level.width}x${level.height}`,
    String(level.boxes),
    level.title.slice(0, LONGEST_TITLE_SHOWN) + (level.error ? ' (invalid)' : ''),
  ]);
  context.output.print([title, author && `by ${author}`, counted(levels.length, 'level')].filter(Boolean).join(', '));
  context.output.print(table([['level', 'size', 'boxes', 'title'], ...rows], 'rrrl'));
  for (const { number, line, error } of levels)
    if (error) context.output.warn(`${displayName(path ?? '')}:${line}: level ${number}: ${error}`);
}

export function addLevels(context: Context, game: Command): void {
  addCommand(game, 'levels [file]', 'list a level collection, or the built-in one', 'move levels microban.xsb')
    .option('--json', 'print the list as JSON')
    .addOption(encodingFlag())
    .action((path, flags) => list(context, path, flags));
}
