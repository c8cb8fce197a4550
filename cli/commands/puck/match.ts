import type { Command } from 'commander';
import { total } from '../../../engines/puck/box-score';
import { inFile, refuse } from '../../../hardware/rig/base/input-error';
import { configure, type Setting } from '../../../hardware/rig/contract/options';
import { Session } from '../../../hardware/rig/run/session';
import { scoreLine, verdict } from '../../../roms/puck/commentary/wording';
import type { PuckProgram } from '../../../roms/puck/game/program';
import { puck } from '../../../roms/puck/rom';
import type { Context } from '../../host/context';
import { addCommand } from '../flags/common';
import { optionFlags, settingsFromFlags } from '../flags/rom-options';

const DEFAULTS: readonly Setting[] = [
  { name: 'bots', text: '6', source: '--bots' },
  { name: 'games', text: '1', source: '--games' },
];

interface Flags {
  readonly l?: string | true;
  readonly json?: boolean;
  readonly messages?: boolean;
}

function printGame(context: Context, program: PuckProgram, isJson: boolean): void {
  const { sheet } = program.boxScore.state;
  const klingons = total(sheet.klingons.goals);
  const orions = total(sheet.orions.goals);
  if (!isJson) {
    context.output.print(
      [
        `${verdict(klingons, orions)}: ${scoreLine(klingons, orions)}`,
        '',
        ...program.announcer.boxScoreLines(),
        '',
      ].join('\n'),
    );
    return;
  }
  const skaters = program.match.skaters().map(({ slot, team }) => {
    return { slot, team, name: program.machine.slots.occupant(slot)?.name, ...sheet.skaters[slot] };
  });
  context.output.printJson({ klingons: sheet.klingons, orions: sheet.orions, skaters });
}

function play(context: Context, flags: Flags): void {
  const length = flags.l === undefined ? [] : [{ name: 'games', text: flags.l === true ? '1' : flags.l, source: '-l' }];
  const settings = [...DEFAULTS, ...length, ...settingsFromFlags(puck, flags)];
  const configuration = configure(puck.options, settings, (path) => ({ path, bytes: context.inputs.read(path) }));
  if (configuration.values.games === 0) refuse('a match must end: ask for 1 game or more');
  const session = inFile('options', () => new Session(puck, configuration));
  const program = session.program as PuckProgram;
  if (!program.match.world.isHockey) refuse('--scene: a match needs hockey, and this scene has none');
  session.onEvent = (event) => {
    if (event === 'game_end' && !flags.messages) printGame(context, program, Boolean(flags.json));
  };
  for (; ; session.step(1)) {
    if (flags.messages) for (const { text } of program.machine.messages.posted) context.output.print(text);
    if (program.finished()) break;
  }
}

export function addMatch(context: Context, game: Command): void {
  const description = 'let bots play, and print the box score';
  const command = addCommand(game, 'match', description, 'puck match --bots 6 --seed 7')
    .option('-l [games]', "the original's way to give --games")
    .option('--json', 'print each box score as a line of JSON')
    .option('--messages', 'print all that is said during play instead')
    .action((flags) => play(context, flags));
  const options = { ...puck.options };
  for (const { name, text } of DEFAULTS) options[name] = { ...options[name], default: text };
  for (const flag of optionFlags({ ...puck, options })) if (flag.name() !== 'follow') command.addOption(flag);
}
