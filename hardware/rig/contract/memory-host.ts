import { decodeText } from '../base/text';
import type { Folder, FolderEntry, Host } from './host';

/** A file among the others, in JSON, for entries whose content was left out: the size of each by path, or `folder`. */
export const UNREAD_ENTRIES = '.keyreel-unread';
export type UnreadEntries = Record<string, number | 'folder'>;

/** `a/b`, from any way of writing it. The top is the empty name, and nothing is above it. */
export function plainName(name: string): string {
  const parts: string[] = [];
  for (const part of name.split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

export function unreadIn(files: ReadonlyMap<string, Uint8Array>): UnreadEntries {
  const listed = files.get(UNREAD_ENTRIES);
  return listed ? JSON.parse(decodeText(listed)) : {};
}

function sizesOf(files: ReadonlyMap<string, Uint8Array>): Map<string, number | 'folder'> {
  const unread = unreadIn(files);
  return new Map([...Object.entries(unread), ...[...files].map(([path, { length }]) => [path, length] as const)]);
}

function entriesIn(sizes: ReturnType<typeof sizesOf>, folder: string): FolderEntry[] {
  const prefix = folder && `${folder}/`;
  const entries = new Map<string, FolderEntry>();
  for (const [path, size] of sizes) {
    if (!path.startsWith(prefix)) continue;
    const [name, ...below] = path.slice(prefix.length).split('/');
    const isFolder = below.length > 0 || size === 'folder';
    entries.set(name, { name, isFolder, size: isFolder ? 0 : size });
  }
  return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A host whose files are in memory, by their plain names. Names are taken from the folder `home`. */
export function memoryHost(files: ReadonlyMap<string, Uint8Array>, home = ''): Host {
  const folder = (path: string): Folder | undefined => {
    const root = plainName(`${home}/${path}`);
    const sizes = sizesOf(files);
    const nameOf = (place: readonly string[]): string => plainName(`${root}/${plainName(place.join('/'))}`);
    if (root !== '' && sizes.get(root) !== 'folder' && entriesIn(sizes, root).length === 0) return undefined;
    return {
      path,
      list: (place, pattern) => entriesIn(sizes, nameOf(place)).filter(({ name }) => pattern.test(name.normalize())),
      read: (place) => files.get(nameOf(place)),
    };
  };
  return { read: (path) => ({ path, bytes: files.get(plainName(`${home}/${path}`)) }), folder };
}
