// What the reels that were not run this time need, so that it is not taken from them.

import { unlessRefused } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';
import type { Rom } from '../../hardware/rig/contract/rom';
import { Playback } from '../../hardware/rig/judge/playback';
import { splitLimit } from '../../hardware/rig/reel/expectation';
import { parseReel, type Reel } from '../../hardware/rig/reel/parse';
import { linesOf, splitStatement, wholeValue } from '../../hardware/rig/reel/words';
import type { Context } from '../host/context';
import { peekBytes, statsOf } from '../host/files';
import { filesBelow, isReelName } from '../host/folders';
import { besideReel, realPath } from '../host/paths';
import { hostBeside } from '../reels/disk-host';
import { holdsHome, projectsAround } from '../reels/reach';
import { newReadings, noteFile, type Readings } from '../reels/readings';
import { loadReel, noteNamedFiles, type ReelFlags } from '../reels/reels';
import type { ReelResult } from '../reports/result';

const MOST_WORDS_TRIED = 8;

/** Every reel that could reach into these folders: those of the outermost project around each, and of the working folder. */
export function reelsAround(folders: readonly string[]): string[] {
  const projects = folders.flatMap((folder) => [...projectsAround(realPath(folder))].slice(-1));
  const roots = new Set([...projects, ...[realPath('.')].filter((folder) => !holdsHome(folder))]);
  return [...new Set([...roots].flatMap((root) => filesBelow(root, { skipsUnreadable: true }).filter(isReelName)))];
}

/** For a reel that cannot be parsed here. A file's name ends its statement or comes before a wait's limit, so every such end may be one. */
function notePossibleNames(path: string, readings: Readings, seen: Set<string> = new Set()): void {
  if (seen.has(realPath(path)) || !statsOf(path)?.isFile()) return;
  seen.add(realPath(path));
  for (const { text } of linesOf(decodeText(peekBytes(path)))) {
    const [keyword, words] = splitStatement(text);
    const rest = keyword === 'wait' ? splitLimit(words)[0] : words;
    if (keyword === 'include')
      unlessRefused(() => notePossibleNames(besideReel(path, wholeValue(rest)), readings, seen));
    for (const { index } of [...rest.matchAll(/\S+/g)].slice(0, MOST_WORDS_TRIED))
      unlessRefused(() => noteFile(readings, besideReel(path, wholeValue(rest.slice(index))), { role: 'golden' }));
  }
}

function others(paths: readonly string[], results: readonly ReelResult[]): string[] {
  const run = new Set(results.map(({ path }) => realPath(path)));
  return paths.filter((path) => !run.has(realPath(path)));
}

/** The files that they name. */
export function namedByOthers(
  context: Context,
  paths: readonly string[],
  results: readonly ReelResult[],
  roms: readonly Rom[],
): Readings[] {
  return others(paths, results).map((path) => {
    const readings = newReadings();
    const settings = { host: hostBeside(context, path, { readings }), maxTicks: Number.POSITIVE_INFINITY };
    const parse = (): Reel => parseReel(decodeText(peekBytes(path)), path, roms, settings);
    if (!unlessRefused(() => noteNamedFiles(path, parse(), readings)))
      unlessRefused(() => notePossibleNames(path, readings));
    return readings;
  });
}

/** The files that their programs read on a drive, which only playing them can tell. */
export function readByOthers(
  context: Context,
  paths: readonly string[],
  results: readonly ReelResult[],
  roms: readonly Rom[],
  flags: ReelFlags,
): Readings[] {
  const withDrives = roms.filter(({ options }) => Object.values(options).some(({ type }) => type === 'folder'));
  return others(paths, results).map((path) => {
    const readings = newReadings();
    unlessRefused(() => {
      const { reel, host } = loadReel(context, path, withDrives, flags, { readings });
      const playback = new Playback(reel, host, { keepsRefusal: true, frame: () => {} });
      playback.runTo();
      playback.session.dispose();
    });
    return readings;
  });
}
