import { parseRecording } from '../engines/snipes/recording';
import type { Program, Rom } from '../hardware/rig/contract/rom';
import type { PlayerAids } from '../hardware/rig/live/aids';
import { dos } from './dos/rom';
import { gfpoken } from './gfpoken/rom';
import { HP48_AIDS, hp48 } from './hp48/rom';
import { MOVE_AIDS, move } from './move/rom';
import { PUCK_AIDS, puck } from './puck/rom';
import { reelOfRecording } from './snipes/recordings';
import { SNIPES_AIDS, snipes } from './snipes/rom';

export const GAMES: readonly Rom[] = [move, snipes, gfpoken, puck];

export const ROMS: readonly Rom[] = [...GAMES, dos, hp48];

/** Turns other programs' recordings into reels, by file ending in lower case. */
export const IMPORTERS: Readonly<Record<string, (bytes: Uint8Array) => string>> = {
  '.snipesgame': (bytes) => reelOfRecording(parseRecording(bytes)),
};

const AIDS = new Map<Rom, PlayerAids>([
  [move, MOVE_AIDS],
  [snipes, SNIPES_AIDS],
  [puck, PUCK_AIDS],
  [dos, { example: 'text "Game over"' }],
  [hp48, HP48_AIDS],
]);

export function aidsFor(rom: Rom): PlayerAids {
  return AIDS.get(rom) ?? {};
}

/** The ROM, with the controls and labels that are in force in this run of it. */
export function withLiveControls(rom: Rom, program: Program): Rom {
  const { controls, keys } = aidsFor(rom);
  const machine = keys ? { ...rom.machine, keys: keys(program) } : rom.machine;
  return { ...rom, machine, controls: controls?.(program) ?? rom.controls };
}
