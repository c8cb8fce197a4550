import { decodeText } from '../base/text';
/** A golden file holds what is expected, so an update may replace it. Nothing may replace an input. */
export type FileRole = 'input' | 'golden';

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
  readonly size: number;
}

/** A folder that is read as it is used. A place in it is a list of its entries' names, and none leads out of it. */
export interface Folder {
  readonly path: string;
  /** The entries whose names match, in order of name. Empty if there is no such folder. */
  list(place: readonly string[], pattern: RegExp): readonly FolderEntry[];
  read(place: readonly string[]): Uint8Array | undefined;
}

/** What the rig needs from the outside. Its functions throw a `SyntaxError` that gives the cause. */
export interface Host {
  /** Reads a file that a reel names, relative to the reel. `path` is for messages, and a missing file has no bytes. */
  read(name: string, role?: FileRole): { readonly path: string; readonly bytes?: Uint8Array };
  /** Nothing if there is no such folder. */
  folder?(name: string): Folder | undefined;
  /** The name by which `read` finds the file that an environment variable points to. */
  fileIn?(variable: string): string | undefined;
  /** Four bytes a pixel. A host without it cannot check frames in PNG files. */
  decodePng?(bytes: Uint8Array): Uint8Array;
}

const LFS_POINTER = 'version https://git-lfs.';

export const NO_FILES: Host = { read: (path) => ({ path }) };

/** Throws a `SyntaxError` for what Git leaves in a file's place when its large files have not been fetched. */
export function refusePointer(bytes: Uint8Array): void {
  if (decodeText(bytes.subarray(0, LFS_POINTER.length)) === LFS_POINTER)
    throw new SyntaxError('this is a Git LFS pointer, and not the file itself; "git lfs pull" fetches that');
}
