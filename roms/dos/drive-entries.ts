// All that is on drive C: at one moment, for a player to list and to carry over to another run.
import { type Drive, isFolder, lengthOf } from '../../engines/dos/drive';
import { joined } from '../../engines/dos/names';
import { portable } from './text';

export interface DriveEntry {
  /** From the root, with `/` between folders. A name that the host's folder has keeps its letter case. */
  readonly path: string;
  readonly isFolder: boolean;
  readonly size: number;
  /** Whether the program made it, wrote to it or gave it this name. */
  readonly isSaved: boolean;
  /** Its path in the host's folder, if its content is still that file's. */
  readonly hostPath?: string;
  /** Whether the host has two of this name, in other letter case. What is in such a folder is left out. */
  readonly isAmbiguous: boolean;
  read(): Uint8Array;
}

/** A folder comes before what is in it. */
export function driveEntries(drive: Drive, folder = '', folderPath = ''): DriveEntry[] {
  return drive.namesIn(folder).flatMap((name) => {
    const dosPath = joined(folder, name);
    const entry = drive.find(dosPath);
    if (!entry) return [];
    const beneath = drive.beneath(dosPath)?.origin;
    const path = folderPath + (/\/([^/]*)$/.exec(beneath ?? '')?.[1] ?? portable(name));
    const listed: DriveEntry = {
      path,
      isFolder: isFolder(entry),
      size: lengthOf(entry),
      isSaved: entry.origin === undefined || entry.origin !== beneath,
      hostPath: /^\/(.*)/s.exec(entry.origin ?? '')?.[1],
      isAmbiguous: entry.clash !== undefined,
      read: () => drive.read(entry),
    };
    return listed.isFolder && !listed.isAmbiguous ? [listed, ...driveEntries(drive, dosPath, `${path}/`)] : [listed];
  });
}
