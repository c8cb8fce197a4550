// What a drop holds: reels, a machine's firmware, or a file for a game's option.

import { InputError, inFile } from '../../../hardware/rig/base/input-error';
import { decodeText } from '../../../hardware/rig/base/text';
import { memoryHost } from '../../../hardware/rig/contract/memory-host';
import type { Rom } from '../../../hardware/rig/contract/rom';
import { fileReader, NO_DATA } from '../../../hardware/rig/judge/playback';
import { IMPORTERS } from '../../../roms/list';
import type { Files } from './document';
import { baseOf, endingOf } from './folio';

export interface Claim {
  readonly rom: Rom;
  readonly option: string;
  readonly path: string;
}

/** Endings that say too little to take a file from a machine that accepts any, or from a folder's program. */
const VAGUE_ENDINGS: readonly string[] = ['.txt', '.json', '.bin'];

export const isVague = (path: string): boolean => VAGUE_ENDINGS.includes(endingOf(path));

/** Reels, and other programs' recordings that become reels. */
export function reelsAmong(files: Files): string[] {
  const endings = ['.reel', ...Object.keys(IMPORTERS)];
  return [...files.keys()].filter((path) => endings.includes(endingOf(path))).sort();
}

export function reelTextOf(path: string, bytes: Uint8Array): string {
  const importer = IMPORTERS[endingOf(path)];
  return inFile(baseOf(path), () => (importer ?? decodeText)(bytes));
}

/** Firmware has no ending of its own, so it is known by being read. */
export function firmwareAmong(files: Files, roms: readonly Rom[]): (Claim & { variable: string }) | undefined {
  const read = fileReader(NO_DATA, memoryHost(files));
  for (const rom of roms) {
    for (const [option, { variable, parse }] of Object.entries(rom.options)) {
      for (const path of variable ? files.keys() : []) {
        try {
          parse(path, { earlier: {}, read });
          return { rom, option, path, variable: variable ?? '' };
        } catch (error) {
          if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
        }
      }
    }
  }
  return undefined;
}

const depthOf = (path: string): number => path.split('/').length;
const isNamedLikeFolder = (path: string): boolean => /(?:^|\/)([^/]*)\/\1\.[^/]*$/i.test(path);

/** A telling ending counts most, and then being near the top. */
function compareLikelihood(one: string, other: string): number {
  return (
    Number(isVague(one)) - Number(isVague(other)) ||
    depthOf(one) - depthOf(other) ||
    Number(isNamedLikeFolder(other)) - Number(isNamedLikeFolder(one))
  );
}

/** The likeliest first. Earlier ROMs have first claim. */
export function claimsOn(files: Files, roms: readonly Rom[]): Claim[] {
  const claims = [...files.keys()].sort().flatMap((path) => {
    const all = roms.flatMap((rom) =>
      Object.entries(rom.options)
        .filter(([, { extensions, variable }]) => !variable && extensions?.includes(endingOf(path)))
        .map(([option]) => ({ rom, option, path })),
    );
    return all.slice(0, 1);
  });
  return claims.sort((a, b) => compareLikelihood(a.path, b.path));
}
