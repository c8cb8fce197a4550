// What the commands that read a level file share.
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { InvalidArgumentError, Option } from 'commander';
import { parseCollection } from '../../../engines/move/collection';
import type { Collection } from '../../../engines/move/level';
import type { Verdict } from '../../../engines/move/solution';
import { decodeText } from '../../../hardware/rig/text';
import { builtInLevels } from '../../../roms/move/options';
import { solutionReel } from '../../../roms/move/solution-reel';
import { nameFromReel, parseFile, STANDARD_INPUT, writeFile } from '../../files';
import { refuse } from '../../flags';

export function encodingFlag(): Option {
  return new Option('--encoding <name>', "the file's encoding, such as latin1 (default: UTF-8)").argParser((name) => {
    try {
      decodeText(Uint8Array.of(0), name);
      return normalizeEncoding(name);
    } catch {
      throw new InvalidArgumentError('Expected an encoding such as utf-8, latin1 or windows-1251.');
    }
  });
}

/** Without a path, the built-in levels. */
export function readCollection(path: string | undefined, encoding?: string): Collection {
  return path === undefined ? builtInLevels() : parseFile(path, parseCollection, encoding);
}

export function writeSolutionReel(reelPath: string, level: number, verdict: Verdict, levelsPath?: string): void {
  if (levelsPath === STANDARD_INPUT)
    refuse('a reel names its level file, so --reel cannot take levels from standard input');
  writeFile(reelPath, solutionReel(level, verdict, levelsPath && nameFromReel(reelPath, levelsPath)));
}
