import { type Xt, xt } from '../../hardware/pc/xt';
import { ticksPerSecond } from '../../hardware/rig/contract/machine';
import { defineRom, type Rom } from '../../hardware/rig/contract/rom';
import { BootedProgram } from './booted-program';
import { FILE_STATEMENTS } from './file-statements';
import { OPTIONS, type Settings } from './options';
import { OUTPUT_STATEMENTS } from './output-statements';
import { type PcProgram, RUNNING } from './pc-program';
import { PROBE_FAMILIES, PROBES } from './probes';
import { DosProgram } from './program';
import { PROMPT } from './program-file';

const A_MINUTE: number = Math.ceil(60 * ticksPerSecond(xt));
/** A program that polls has to be run while it is watched, so a fast processor is watched for a shorter time. */
const MOST_CLOCKS_WATCHED = 1e9;

function restingOn({ exit, isWaiting, isWatchingMouse }: PcProgram): string | undefined {
  if (exit !== RUNNING) return `exit = ${exit}`;
  if (isWaiting) return 'waiting = 1';
  return isWatchingMouse ? 'watching = 1' : undefined;
}

function horizon({ exit, bios, machine }: PcProgram): number {
  if (exit !== RUNNING || (bios.isDormant && bios.isReadyForKey)) return 0;
  return Math.min(2 * A_MINUTE, Math.ceil(MOST_CLOCKS_WATCHED / machine.clocksATick));
}

function boot(machine: Xt, settings: Settings): PcProgram {
  const { program } = settings;
  if (program?.kind === 'floppy') return new BootedProgram(machine, settings, program);
  return new DosProgram(machine, settings, program);
}

export const dos: Rom = defineRom({
  name: 'dos',
  summary: 'DOS: your own programs and boot floppies, on a PC from the 8086 to the 386',
  machine: xt,
  options: OPTIONS,
  boot,
  probes: PROBES,
  probeFamilies: PROBE_FAMILIES,
  statements: { ...OUTPUT_STATEMENTS, ...FILE_STATEMENTS },
  pacing: {
    isReady: ({ bios }) => bios.isReadyForKey,
    holdTicks: 1,
    patienceTicks: A_MINUTE,
    restingOn,
    keysLost: ({ bios }) => bios.keyboard.state.lost,
  },
  ending: { restingOn, horizon },
  controls: [
    { keys: ['up', 'down', 'left', 'right'], does: 'as on a PC, like every other key' },
    { keys: ['space', 'enter'], does: 'go on, in most programs' },
  ],
  liveSettings: { cpu: '386' },
  takesEveryKey: true,
  commandLine: { argument: 'program', folder: { option: 'drive', set: { program: PROMPT } }, flags: {} },
});
