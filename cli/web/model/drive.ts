// Drive C: of a DOS program, as a folder among a document's files.
import { counted, decodeText } from '../../../hardware/rig/base/text';
import { plainName, UNREAD_ENTRIES, type UnreadEntries } from '../../../hardware/rig/contract/memory-host';
import type { Program } from '../../../hardware/rig/contract/rom';
import type { DriveEntry } from '../../../roms/dos/drive-entries';
import { dosNameOf } from '../../../roms/dos/host-folder';
import { DosProgram } from '../../../roms/dos/program';
import { portable } from '../../../roms/dos/text';
import type { Files } from '../documents/paths';

export function entriesOnDrive(program: Program): DriveEntry[] | undefined {
  return program instanceof DosProgram ? program.entries() : undefined;
}

export function savesInBrief(program: Program): string | undefined {
  const written = program instanceof DosProgram ? program.changes().written : [];
  if (written.length === 0) return undefined;
  return `saved ${written.length === 1 ? portable(written[0][0]) : counted(written.length, 'file')}`;
}

/** Nothing for the demonstration, until it is given a drive. */
export function rootOfDrive(program: Program, home: string): string | undefined {
  return program instanceof DosProgram && program.folder ? plainName(`${home}/${program.folder.path}`) : undefined;
}

const inFolder = (folder: string, path: string): string => plainName(`${folder}/${path}`);

/** Each added file takes the place of one whose name differs only by case, and goes into such a folder. */
export function withFilesOnDrive(files: Files, root: string, added: Files): Files {
  const all = new Map(files);
  const spellings = new Map<string, string>();
  const spelt = (path: string): string =>
    path.split('/').reduce((folder, name) => {
      const own = inFolder(folder, name);
      if (!spellings.has(own.toUpperCase())) spellings.set(own.toUpperCase(), own);
      return spellings.get(own.toUpperCase()) as string;
    }, '');
  for (const path of files.keys()) spelt(path);
  for (const [path, bytes] of added) all.set(spelt(inFolder(root, path)), bytes);
  return all;
}

/** The files with the drive as it now is. What DOS cannot see or tell apart stays as it was. */
export function withDriveAsItIs(files: Files, root: string, entries: readonly DriveEntry[]): Files {
  const prefix = root && `${root}/`;
  const ambiguous = entries
    .filter(({ isAmbiguous }) => isAmbiguous)
    .map(({ path }) => `${prefix}${path}/`.toUpperCase());
  const isListed = (path: string): boolean =>
    path.startsWith(prefix) &&
    path.slice(prefix.length).split('/').every(dosNameOf) &&
    !ambiguous.some((start) => `${path}/`.toUpperCase().startsWith(start));
  const listed = files.get(UNREAD_ENTRIES);
  const before: UnreadEntries = listed ? JSON.parse(decodeText(listed)) : {};
  const unread = Object.fromEntries(Object.entries(before).filter(([path]) => !isListed(path)));
  const kept = new Map([...files].filter(([path]) => !isListed(path) && path !== UNREAD_ENTRIES));
  for (const { path, isFolder, size, hostPath, read } of entries.filter(({ isAmbiguous }) => !isAmbiguous)) {
    const bytes = hostPath === undefined && !isFolder ? read() : files.get(prefix + hostPath);
    if (bytes) kept.set(prefix + path, bytes);
    else unread[prefix + path] = isFolder ? 'folder' : size;
  }
  if (Object.keys(unread).length > 0) kept.set(UNREAD_ENTRIES, new TextEncoder().encode(JSON.stringify(unread)));
  return kept;
}
