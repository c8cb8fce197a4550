// What the commands that read a level file share.

import { extname, join } from 'node:path';
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { InvalidArgumentError, Option } from 'commander';
import { parseCollection } from '../../../engines/move/collection';
import type { Collection } from '../../../engines/move/level';
import type { Verdict } from '../../../engines/move/solution';
import { inFile, refuse } from '../../../hardware/rig/base/input-error';
import { counted, decodeText } from '../../../hardware/rig/base/text';
import { levelFileText } from '../../../roms/move/level-file';
import { builtInLevels } from '../../../roms/move/options';
import { solutionLines } from '../../../roms/move/solution-reel';
import type { Context } from '../../host/context';
import { displayName, nameFromReel, realPath, STANDARD_STREAM } from '../../host/paths';
import { REEL, writeFile } from '../../host/safe-write';
import { Reach } from '../../reels/reach';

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
export function readCollection(context: Context, path: string | undefined, encoding?: string): Collection {
  if (path === undefined) return builtInLevels();
  const bytes = context.inputs.read(path);
  return inFile(displayName(path), () => parseCollection(levelFileText(bytes, encoding)));
}

export type SolutionWriter = (level: number, verdict: Verdict) => void;

/** A reel carries the levels that it could not reach. */
function levelFileFor(context: Context, reelPath: string, levelsPath: string): [name: string, bytes?: Uint8Array] {
  const isReached = new Reach(reelPath).covers(realPath(levelsPath));
  return isReached
    ? [nameFromReel(reelPath, levelsPath)]
    : [`levels${extname(levelsPath)}`, context.inputs.read(levelsPath)];
}

/** For `--reel`, which names a folder or one reel. It refuses at once what it cannot do, so that no search is lost. */
export function solutionWriter(context: Context, target: string, count: number, levelsPath?: string): SolutionWriter {
  const isOne = /\.reel$/i.test(target) || target === STANDARD_STREAM;
  if (levelsPath === STANDARD_STREAM)
    refuse('a reel names its level file, so --reel cannot take levels from standard input');
  if (isOne && count > 1)
    refuse(`there are ${counted(count, 'level')}; choose one with --level, or give --reel a folder`);
  if (target === STANDARD_STREAM) context.output.reserveStandardOutput();
  return (level, verdict) => {
    const path = isOne ? target : join(target, `level-${String(level).padStart(3, '0')}.reel`);
    const [name, bytes] = levelsPath === undefined ? [] : levelFileFor(context, path, levelsPath);
    writeFile(context, path, solutionLines(level, verdict, name, bytes), REEL);
  };
}
