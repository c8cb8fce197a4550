import { PC } from '../../hardware/pc/board';
import { Xt } from '../../hardware/pc/xt';
import { ticksPerSecond } from '../../hardware/rig/machine';
import { defineRom, type Rom } from '../../hardware/rig/rom';
import { OPTIONS } from './options';
import { PROBE_FAMILIES, PROBES } from './probes';
import { DosProgram, RUNNING } from './program';
import { STATEMENTS } from './statements';

const A_MINUTE: number = Math.ceil(60 * ticksPerSecond(PC));

export const dos: Rom = defineRom({
  name: 'dos',
  summary: 'DOS: your own text-mode programs, on an 8086',
  machine: {
    ...PC,
    summary: 'PC with an 8086 and 640 KB: VGA text mode, keyboard, mouse, speaker',
    create: () => new Xt(),
  },
  options: OPTIONS,
  boot: (machine, options): DosProgram => new DosProgram(machine, options),
  probes: PROBES,
  probeFamilies: PROBE_FAMILIES,
  statements: STATEMENTS,
  pacing: {
    isReady: ({ bios }) => bios.isReadyForKey,
    holdTicks: 1,
    patienceTicks: A_MINUTE,
    restingOn: ({ exit, isWaiting }) => (exit !== RUNNING ? `exit = ${exit}` : isWaiting ? 'waiting = 1' : undefined),
  },
  controls: [
    { keys: ['up', 'down', 'left', 'right'], does: 'as on a PC, like every other key' },
    { keys: ['space', 'enter'], does: 'go on, in most programs' },
  ],
  takesEveryKey: true,
  commandLine: { argument: 'program', flags: {} },
});
