// A reel with the files that its run reads and no others, for the page.

import { dirname, relative, resolve, sep } from 'node:path';
import { toBase64 } from '@exodus/bytes/base64.js';
import { digest } from '../../hardware/rig/base/digest';
import { UNREAD_ENTRIES, type UnreadEntries } from '../../hardware/rig/contract/memory-host';
import type { Rom } from '../../hardware/rig/contract/rom';
import { Playback } from '../../hardware/rig/judge/playback';
import { PcProgram } from '../../roms/dos/pc-program';
import type { Context } from '../host/context';
import { peekBytes, statsOf } from '../host/files';
import { wayDown } from '../host/paths';
import { MOST_TICKS, refuseLongReel, tooLong } from '../web/documents/read-reel';
import type { ServedReel } from '../web/served';
import { entriesSeen } from './readings';
import { loadReel, type ReelFlags } from './reels';

export function servedReelOf(context: Context, path: string, roms: readonly Rom[], flags?: ReelFlags): ServedReel {
  const { reel, host, readings } = loadReel(context, path, roms, { ...flags, maxTicks: Number.POSITIVE_INFINITY });
  refuseLongReel(reel);
  const playback = new Playback(reel, host, { keepsRefusal: true });
  // The page shows where a ROM throws.
  playback.session.keepsFaults = true;
  const { program } = playback.session;
  // The page's debugger needs each program's symbols and source, which are read on first use.
  if (program instanceof PcProgram) {
    program.onLoad = (load) => load.symbols;
    for (const load of program.loads) program.onLoad(load);
  }
  playback.runTo(MOST_TICKS);
  playback.session.dispose();
  if (!playback.finished) throw tooLong(playback.place);
  // The page can show where a program asked for too much, but has no use for a reel whose files are wrong.
  if (playback.refusal && playback.session.stop?.cause !== 'unsupported') throw playback.refusal;

  // What a variable names is served by itself.
  const read = [...readings.files].flatMap(([file, { version, variable }]) =>
    version !== undefined && !variable && statsOf(file)?.isFile() ? file : [],
  );
  const places = [...read.map((file) => dirname(file)), ...readings.drives];
  let top = resolve(path, '..');
  while (places.some((place) => wayDown(top, place) === undefined) && top !== dirname(top)) top = dirname(top);
  const nameOf = (file: string): string => relative(top, file).split(sep).join('/');

  const files = Object.fromEntries(read.map((file) => [nameOf(file), toBase64(peekBytes(file))]));
  // Of a file that the program only came across, the page gets the name and the size.
  const unread: UnreadEntries = {};
  for (const drive of readings.drives) if (drive !== top) unread[nameOf(drive)] = 'folder';
  for (const [file, { isFolder, size }] of entriesSeen(readings))
    if (!Object.hasOwn(files, nameOf(file))) unread[nameOf(file)] = isFolder ? 'folder' : size;
  if (Object.keys(unread).length > 0) files[UNREAD_ENTRIES] = toBase64(Buffer.from(JSON.stringify(unread)));
  return { path: nameOf(resolve(path)), files, digest: digest(JSON.stringify(files)) };
}
