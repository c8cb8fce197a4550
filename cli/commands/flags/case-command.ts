import type { Command } from 'commander';
import { distance } from 'fastest-levenshtein';
import { quote } from '../../../hardware/rig/base/input-error';
import type { Context } from '../../host/context';
import { displayName } from '../../host/paths';
import { addCommand } from './common';

export interface CaseCommand<C> {
  readonly name: string;
  readonly description: string;
  /** The fields that have a default, so that a slip in a name would change the result unnoticed. */
  readonly optional: readonly string[];
  parse(text: string): readonly C[];
  run(item: C): object;
}

/** Adds a command that runs an engine alone: each case goes in as a JSON line, and comes out with its results. */
export function addCaseCommand<C>(
  context: Context,
  game: Command,
  { name, description, optional, parse, run }: CaseCommand<C>,
): void {
  addCommand(game, `${name} <file>`, description, `${game.name()} ${name} cases.jsonl`).action((path: string) => {
    // Any other field is the user's own and is passed through, so a near miss can only be warned of.
    const seen = new Set<string>(optional);
    for (const [at, item] of context.inputs.parse(path, parse).entries()) {
      const result = run(item);
      for (const field of Object.keys(result).filter((field) => !seen.has(field))) {
        seen.add(field);
        const meant = optional.find((known) => distance(field.toLowerCase(), known) <= 1);
        if (meant)
          context.output.warn(
            `${displayName(path)}: warning: case ${at + 1}: ${quote(field)} is not read; did you mean "${meant}"?`,
          );
      }
      context.output.printJson(result);
    }
  });
}
