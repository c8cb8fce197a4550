import { type Command, Option } from 'commander';
import { rowsOf } from '../../../engines/move/board';
import { levelNumbered, playableBoard } from '../../../engines/move/collection';
import { type Generated, generate, placeBoxes, type Recipe, type Shape } from '../../../engines/move/generator';
import { inFile, refuse } from '../../../hardware/rig/base/input-error';
import type { Context } from '../../host/context';
import { displayName } from '../../host/paths';
import { addCommand, integerFlag, secondsFlag } from '../flags/common';
import { encodingFlag, readCollection } from './collection';

interface Flags extends Recipe, Shape {
  readonly count: number;
  readonly seconds?: number;
  readonly room?: string;
  readonly level?: number;
  readonly json?: boolean;
  readonly encoding?: string;
}

const SMALLEST_SIDE = 5;
const LARGEST_SIDE = 64;
const MOST_BREADTH = 100_000;
const CELLS_PER_BOX = 4;
const LAST_SEED: number = 2 ** 32 - 1;
const MOVES_PER_LINE = 70;

function makerFor(context: Context, flags: Flags): (recipe: Recipe) => Generated | undefined {
  const { room: path, width, height, boxes } = flags;
  if (path !== undefined) {
    const collection = readCollection(context, path, flags.encoding);
    const room = inFile(displayName(path), () => playableBoard(levelNumbered(collection, flags.level ?? 1)));
    return (recipe) => placeBoxes(room, recipe);
  }
  if (flags.level !== undefined) refuse('--level chooses a room from a file; name the file with --room');
  const most = Math.floor(((width - 2) * (height - 2)) / CELLS_PER_BOX);
  if (boxes > most) refuse(`${boxes} boxes are too many for ${width}x${height} cells; the most is ${most}`);
  return (recipe) => generate(flags, recipe);
}

function show(context: Context, seed: number, { board, difficulty, solution }: Generated, json?: boolean): void {
  const { lurd, moves, pushes } = solution;
  const rows = rowsOf(board);
  const wrapped = lurd.match(new RegExp(`.{1,${MOVES_PER_LINE}}`, 'g')) ?? [];
  if (json) context.output.printJson({ seed, rows, difficulty, lurd, moves, pushes });
  else
    context.output.print(
      [`; Seed ${seed}`, '', ...rows, '', `Difficulty: ${difficulty}`, 'Solution', ...wrapped, ''].join('\n'),
    );
}

function generateAll(context: Context, flags: Flags): void {
  const make = makerFor(context, flags);
  const tell = context.output.progressMeter();
  for (let made = 0; made < flags.count; made++) {
    const seed = (flags.seed + made) % (LAST_SEED + 1);
    const began = performance.now();
    const shouldStop = (stage: string): boolean => {
      const seconds = (performance.now() - began) / 1000;
      tell(`level ${made + 1} of ${flags.count}, ${Math.floor(seconds)} s: ${stage}`);
      return seconds >= (flags.seconds ?? Number.POSITIVE_INFINITY);
    };
    const level = make({ ...flags, seed, shouldStop });
    context.output.showProgress();
    if (level) show(context, seed, level, flags.json);
    else {
      context.output.warn(
        `seed ${seed} gave no level that could be solved; try more --nodes or --seconds, or fewer boxes`,
      );
      context.status.note('failed');
    }
  }
}

export function addGenerate(context: Context, game: Command): void {
  const side = integerFlag(SMALLEST_SIDE, LARGEST_SIDE);
  const breadth = integerFlag(1, MOST_BREADTH);
  const room = new Option('--room <file>', "keep a level's walls and goals, and only place its boxes");
  addCommand(game, 'generate', 'make levels, with their solutions', 'move generate --seed 7 --boxes 4 > new.sok')
    .option('--seed <number>', 'the same seed and flags give the same level', integerFlag(0, LAST_SEED), 1)
    .option('--width <cells>', 'with the walls', side, 10)
    .option('--height <cells>', 'with the walls', side, 8)
    .option('--boxes <count>', 'and as many goals', integerFlag(1), 3)
    .option('--count <levels>', 'make this many, from one seed after another', integerFlag(1), 1)
    .option('--breadth <count>', 'positions kept at each step of pulling the boxes off their goals', breadth, 500)
    .option('--tries <count>', 'changes to try after that; the hardest level is kept', integerFlag(0), 200)
    .option('--nodes <count>', 'positions that the solver may try on each placement', integerFlag(1), 5000)
    .option('--seconds <seconds>', 'settle for the best so far after this long, for each level', secondsFlag)
    .option('--symmetric', "favour placements with the room's own symmetry")
    .addOption(room.conflicts(['width', 'height', 'boxes']))
    .option('--level <number>', "which of that file's levels (default: 1)", integerFlag(1))
    .option('--json', 'print a line of JSON for each level')
    .addOption(encodingFlag())
    .action((flags) => generateAll(context, flags));
}
