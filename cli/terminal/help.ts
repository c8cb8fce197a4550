// What the player says about keys.

import type { Rom } from '../../hardware/rig/contract/rom';
import type { Labels } from '../../hardware/rig/live/history';
import { bindingsOf, HELP_KEY, HINT_KEY, hostLabel } from '../../hardware/rig/live/host-keys';
import { aidsFor } from '../../roms/list';
import { table } from '../reports/table';

const PREFIX = 'Ctrl-]';

export const PREFIXED_KEYS = `Now ${HELP_KEY} for keys, Ctrl-P to pause, or Ctrl-C to send that to the program.`;

interface Abilities {
  readonly hasReleases: boolean;
  /** Nothing where there is no Undo. */
  readonly history?: Labels;
  readonly scrolls: boolean;
}

const prefixOf = ({ takesEveryKey }: Rom): string => (takesEveryKey ? `${PREFIX} ` : '');

/** For the status line. */
export function keysInBrief(rom: Rom, scrolls: boolean): string[] {
  const { hint, takesEveryKey } = rom;
  const help = takesEveryKey ? `${PREFIX} then ${HELP_KEY} keys or Ctrl-P pause` : `${HELP_KEY} keys`;
  const scroll = `${prefixOf(rom)}Ctrl-N scroll`;
  return [help, ...(hint ? [`${HINT_KEY} hint`] : []), ...(scrolls ? [scroll] : []), 'Ctrl-C quit'];
}

function historyKeys(rom: Rom, { undo = '', redo = '' }: Labels): [keys: string, does: string][] {
  return [
    [`${prefixOf(rom)}Ctrl-U`, `undo ${undo}`.trimEnd()],
    [`${prefixOf(rom)}Ctrl-R`, `redo ${redo}`.trimEnd()],
  ];
}

/** For the status line: those of the two keys that have something to do. */
export function historyInBrief(rom: Rom, labels: Labels): string[] {
  const [undo, redo] = historyKeys(rom, labels).map((row) => row.join(' '));
  return [...(labels.undo ? [undo] : []), ...(labels.redo ? [redo] : [])];
}

function latchingLines(rom: Rom): string[] {
  const { machine } = rom;
  const { latching } = aidsFor(rom);
  if (!latching) return [];
  return [
    '',
    'Without key releases, moving sticks',
    `until the opposite key or "${hostLabel(machine, latching.stop)}".`,
    `${hostLabel(machine, latching.toggle)} switches on and off.`,
    `${Object.keys(latching.bursts).join(' ')} hold for a moment.`,
  ];
}

/** What is printed above the keys, laid out as the keypad is. A game has no use for it. */
function shiftedLines({ machine, aim }: Rom): string[] {
  const keys = aim ? [] : machine.keys.filter(({ cap }) => cap?.shifted?.some(Boolean));
  if (keys.length === 0) return [];
  const rows = [...new Set(keys.map(({ cap }) => cap?.row))].flatMap((row) => {
    const inRow = keys.filter(({ cap }) => cap?.row === row);
    return [0, 1].map((shift) =>
      inRow.map(({ name, cap }) => {
        const host = hostLabel(machine, name);
        return `${shift === 0 ? host : ' '.repeat(host.length)} ${cap?.shifted?.[shift] ?? ''}`;
      }),
    );
  });
  const [left, right] = ['leftshift', 'rightshift'].map((name) => hostLabel(machine, name));
  return [
    `Beside each key: what it does after ${left} and, below that, after ${right}`,
    '',
    ...table(rows).split('\n'),
  ];
}

/** One page if the window has so many rows, and otherwise two. */
export function helpPages(rom: Rom, abilities: Abilities, rows: number): string[][] {
  const keys = keyLines(rom, abilities);
  const shifted = shiftedLines(rom);
  if (shifted.length === 0) return [keys];
  const whole = [...keys, '', ...shifted];
  return whole.length <= rows ? [whole] : [[...keys, '', `${HELP_KEY} again for the shifted keys`], shifted];
}

function keyLines(rom: Rom, { hasReleases, history, scrolls }: Abilities): string[] {
  const prefix = prefixOf(rom);
  const own = [
    ...(rom.hint ? [[HINT_KEY, 'a hint']] : []),
    ...(history ? historyKeys(rom, history) : []),
    ...(scrolls ? [[`${prefix}Ctrl-N`, 'scroll']] : []),
    [`${prefix}Ctrl-P`, 'pause'],
    ...(prefix ? [[`${prefix}Ctrl-C`, 'Ctrl-C for the program']] : []),
    ['Ctrl-C', 'quit'],
  ];
  return [
    rom.summary,
    '',
    ...table([...bindingsOf(rom), ...own]).split('\n'),
    ...(hasReleases ? [] : latchingLines(rom)),
  ];
}
