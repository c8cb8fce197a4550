import type { Command } from 'commander';
import { counted } from '../../../hardware/rig/text';
import { addCommand } from '../../flags/common';
import { print, printJson, table, warn } from '../../host/output';
import { displayName } from '../../host/paths';
import { encodingFlag, readCollection } from './collection';

const LONGEST_TITLE_SHOWN = 60;

function list(path: string | undefined, flags: { json?: boolean; encoding?: string }): void {
  const { title, author, levels } = readCollection(path, flags.encoding);
  if (flags.json) {
    const listed = levels.map(({ number, title, author, width, height, boxes, line, error }) => {
      return { number, title, author, width, height, boxes, error: error && `line ${line}: ${error}` };
    });
    printJson({ title, author, levels: listed });
    return;
  }
  const rows = levels.map((level) => [
    String(level.number),
    `${level.width}x${level.height}`,
    String(level.boxes),
    level.title.slice(0, LONGEST_TITLE_SHOWN) + (level.error ? ' (invalid)' : ''),
  ]);
  print([title, author && `by ${author}`, counted(levels.length, 'level')].filter(Boolean).join(', '));
  print(table([['level', 'size', 'boxes', 'title'], ...rows], 'rrrl'));
  for (const { number, line, error } of levels)
    if (error) warn(`${displayName(path ?? '')}:${line}: level ${number}: ${error}`);
}

export function addLevels(game: Command): void {
  addCommand(game, 'levels [file]', 'list a level collection, or the built-in one', 'move levels microban.xsb')
    .option('--json', 'print the list as JSON')
    .addOption(encodingFlag())
    .action(list);
}
