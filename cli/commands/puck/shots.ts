import { type Command, Option } from 'commander';
import { CADENCES } from '../../../engines/puck/scene';
import { flyShots, parseShots } from '../../../engines/puck/shots';
import { refuse } from '../../../hardware/rig/base/input-error';
import { gridOfShots, shotChart } from '../../../roms/puck/screen/shot-chart';
import type { Context } from '../../host/context';
import { STANDARD_STREAM } from '../../host/paths';
import { checkEnding, writeFile } from '../../host/safe-write';
import { encodePng } from '../../images/png';
import { addCommand } from '../flags/common';

const LINES_A_WRITE = 1024;

function fly(context: Context, path: string | undefined, flags: { persec: string; png?: string }): void {
  if (path === undefined && !flags.png) refuse('name a file of shots, or ask for a chart with --png FILE');
  const persec = Number(flags.persec);
  const shots = path === undefined ? gridOfShots() : context.inputs.parse(path, parseShots);
  checkEnding(context, '--png', flags.png, '.png');
  if (flags.png === STANDARD_STREAM) context.output.reserveStandardOutput();
  if (flags.png) writeFile(context, flags.png, encodePng(shotChart(shots, persec), 'derived'));
  for (let first = 0; path !== undefined && first < shots.length; first += LINES_A_WRITE) {
    const batch = shots.slice(first, first + LINES_A_WRITE);
    const lines = flyShots(batch, persec).map((outcome, at) => JSON.stringify({ ...batch[at], ...outcome }));
    context.output.print(lines.join('\n'));
  }
}

export function addShots(context: Context, game: Command): void {
  const persec = new Option('--persec <calls>', 'how often a second Puck looks at the puck');
  addCommand(
    game,
    'shots [file]',
    'fly free shots, given as JSON lines with x, y and dir',
    'puck shots --png chart.png',
  )
    .addOption(persec.choices(CADENCES.map(String)).default('10'))
    .option('--png <file>', 'draw a chart of the shots that score; without a file of shots, from all over the rink')
    .action((path, flags) => fly(context, path, flags));
}
