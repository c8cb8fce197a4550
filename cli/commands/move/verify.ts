import type { Command } from 'commander';
import { levelNumbered, playableBoard } from '../../../engines/move/collection';
import type { Level } from '../../../engines/move/level';
import { parseSolutionFile, type Verdict, verify } from '../../../engines/move/solution';
import { inFile, refuse } from '../../../hardware/rig/base/input-error';
import { counted } from '../../../hardware/rig/base/text';
import type { Context } from '../../host/context';
import { displayName } from '../../host/paths';
import { addCommand, integerFlag } from '../flags/common';
import { encodingFlag, readCollection, solutionWriter } from './collection';

interface Flags {
  readonly level?: number;
  readonly json?: boolean;
  readonly requireAll?: boolean;
  readonly reel?: string;
  readonly encoding?: string;
}

interface Checked extends Verdict {
  readonly level: number;
  /** A saved game is replayed, but is no solution, and so cannot fail. */
  readonly savedGame?: boolean;
}

function checkEmbedded(level: Level): Checked[] {
  return level.solutions.map((solution): Checked => {
    if (!level.error)
      return { level: level.number, ...verify(playableBoard(level), solution), savedGame: solution.isSavedGame };
    return {
      level: level.number,
      result: 'illegal',
      moves: 0,
      pushes: 0,
      lurd: '',
      reason: `the level is invalid: ${level.error}`,
    };
  });
}

function checkFile(context: Context, levels: readonly Level[], levelsName: string, path: string): Checked[] {
  if (levels.length > 1) refuse(`${levelsName} has ${counted(levels.length, 'level')}; say which with --level`);
  const board = inFile(levelsName, () => playableBoard(levels[0]));
  return [{ level: levels[0].number, ...context.inputs.parse(path, (text) => verify(board, parseSolutionFile(text))) }];
}

/** One reel for each solved level, from its first good solution. */
function writeReels(context: Context, target: string, checked: readonly Checked[], levelsPath: string): void {
  const firsts = new Map<number, Checked>();
  for (const solution of checked)
    if (solution.result === 'solved' && !firsts.has(solution.level)) firsts.set(solution.level, solution);
  const write = solutionWriter(context, target, firsts.size, levelsPath);
  for (const [level, solution] of firsts) write(level, solution);
}

function verifyAll(context: Context, path: string, solutionPath: string | undefined, flags: Flags): void {
  const name = displayName(path);
  const collection = readCollection(context, path, flags.encoding);
  const { level: only } = flags;
  const levels = only === undefined ? collection.levels : [inFile(name, () => levelNumbered(collection, only))];
  const checked =
    solutionPath === undefined
      ? inFile(name, () => levels.flatMap(checkEmbedded))
      : checkFile(context, levels, name, solutionPath);
  const claims = checked.filter(({ savedGame, result }) => !savedGame || result === 'solved');
  if (claims.length === 0) refuse(`${name}: there is no solution here; name a solution file after it`);
  if (flags.reel) writeReels(context, flags.reel, checked, path);
  if (flags.json) context.output.printJson({ solutions: checked.map(({ lurd, ...solution }) => solution) });
  else {
    for (const { level, result, moves, pushes, reason } of claims) {
      context.output.print(
        `level ${level}: ${result}, ${counted(moves, 'move')}, ${pushes} push${pushes === 1 ? '' : 'es'}${reason ? `: ${reason}` : ''}`,
      );
    }
  }
  const attempted = new Set(claims.map(({ level }) => level));
  const lacking = flags.requireAll ? levels.filter(({ number }) => !attempted.has(number)) : [];
  for (const { number, line } of lacking) context.output.warn(`${name}:${line}: level ${number} has no solution`);
  if (lacking.length > 0 || claims.some(({ result }) => result !== 'solved')) context.status.note('failed');
}

export function addVerify(context: Context, game: Command): void {
  const description = 'replay the solutions in a collection, or one from its own file';
  addCommand(game, 'verify <file> [solution]', description, 'move verify puzzles.sok --reel reels')
    .option('--level <number>', 'only this level', integerFlag(1))
    .option('--require-all', 'fail if any level has no solution')
    .option('--reel <path>', 'write solutions as reels: into a folder, or one into a .reel file')
    .option('--json', 'print the verdicts as JSON')
    .addOption(encodingFlag())
    .action((path, solutionPath, flags) => verifyAll(context, path, solutionPath, flags));
}
