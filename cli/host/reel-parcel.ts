// A reel with the files that it uses and no others, for the page.
import { join, relative, resolve, sep } from 'node:path';
import { toBase64 } from '@exodus/bytes/base64.js';
import { digest } from '../../hardware/rig/digest';
import type { Folder, Host } from '../../hardware/rig/host';
import { Playback } from '../../hardware/rig/playback';
import type { Reel } from '../../hardware/rig/reel/parse';
import type { Rom } from '../../hardware/rig/rom';
import type { ServedReel } from '../web/served';
import { isWithin } from './paths';
import { loadReel } from './reels';

/** Plays the reel, and gives the digests that it ends on. */
function endOf(reel: Reel, host: Host): string {
  const playback = new Playback(reel, host);
  playback.runTo();
  playback.failures();
  const digests = JSON.stringify(playback.session.digests());
  playback.session.dispose();
  return digests;
}

export function parcelOf(path: string, roms: readonly Rom[]): ServedReel {
  const { reel, host, bytes } = loadReel(path, roms);
  const used = new Map<string, Uint8Array>([[resolve(path), bytes]]);
  const listed = new Map<string, () => Uint8Array | undefined>();
  const variables = new Map<string, string>();
  const note = (file: string, content: Uint8Array | undefined): Uint8Array | undefined => {
    if (content) used.set(resolve(file), content);
    return content;
  };
  const watched = (folder: Folder): Folder => ({
    path: folder.path,
    read: (place) => note(join(folder.path, ...place), folder.read(place)),
    list: (place) => {
      const entries = folder.list(place);
      for (const { name } of entries)
        listed.set(resolve(folder.path, ...place, name), () => folder.read([...place, name]));
      return entries;
    },
  });
  const usedOnly = (folder: Folder): Folder => ({
    ...folder,
    list: (place) =>
      folder
        .list(place)
        .filter(({ name }) => [...used.keys()].some((file) => isWithin(join(folder.path, ...place, name), file))),
  });
  const through = (wrap: (folder: Folder) => Folder): Host => ({
    ...host,
    read: (name, role) => {
      const file = host.read(name, role);
      note(file.path, file.bytes);
      return file;
    },
    folder: (name) => {
      const folder = host.folder?.(name);
      return folder && wrap(folder);
    },
    fileIn: (variable) => {
      const file = host.fileIn?.(variable);
      if (file) variables.set(variable, file);
      return file;
    },
  });

  const end = endOf(reel, through(watched));
  // A program that lists a folder depends on files that it never opens.
  if (listed.size > 0 && endOf(reel, through(usedOnly)) !== end) for (const [file, read] of listed) note(file, read());

  const apart = new Set(variables.values());
  let top = resolve(path, '..');
  const isAbove = (file: string): boolean => !apart.has(file) && relative(top, file).split(sep)[0] === '..';
  while ([...used.keys()].some(isAbove)) top = resolve(top, '..');
  const nameOf = (file: string): string =>
    [...variables].find(([, known]) => known === file)?.[0] ?? relative(top, file).split(sep).join('/');
  const files = Object.fromEntries([...used].map(([file, content]) => [nameOf(file), toBase64(content)]));
  return {
    path: nameOf(resolve(path)),
    files,
    variables: [...variables.keys()],
    digest: digest(JSON.stringify(files)),
  };
}
