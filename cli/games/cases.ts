import type { Command } from 'commander';
import { parseFile } from '../files';
import { addCommand } from '../flags';
import { printJson } from '../output';

export interface CaseCommand<C> {
  readonly name: string;
  readonly description: string;
  parse(text: string): readonly C[];
  run(item: C): object;
}

/** Adds a command that runs an engine alone: each case goes in as a JSON line, and comes out with its results. */
export function addCaseCommand<C>(game: Command, { name, description, parse, run }: CaseCommand<C>): void {
  addCommand(game, `${name} <file>`, description, `${game.name()} ${name} cases.jsonl`).action((path: string) => {
    for (const item of parseFile(path, parse)) printJson(run(item));
  });
}
