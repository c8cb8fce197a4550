import type { Folder, FolderEntry, Host } from './host';

/** `a/b`, from any way of writing it. The top is the empty name, and nothing is above it. */
export function plainName(name: string): string {
  const parts: string[] = [];
  for (const part of name.split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function entriesIn(files: ReadonlyMap<string, Uint8Array>, folder: string): FolderEntry[] {
  const prefix = folder && `${folder}/`;
  const entries = new Map<string, FolderEntry>();
  for (const [path, { length }] of files) {
    const [name, ...below] = path.slice(prefix.length).split('/');
    if (path.startsWith(prefix))
      entries.set(name, { name, isFolder: below.length > 0, size: below.length > 0 ? 0 : length });
  }
  return [...entries.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A host whose files are in memory, by their plain names. Names are taken from the folder `home`. */
export function memoryHost(files: ReadonlyMap<string, Uint8Array>, home = ''): Host {
  const folder = (path: string): Folder | undefined => {
    const root = plainName(`${home}/${path}`);
    const nameOf = (place: readonly string[]): string => plainName(`${root}/${plainName(place.join('/'))}`);
    if (root !== '' && entriesIn(files, root).length === 0) return undefined;
    return { path, list: (place) => entriesIn(files, nameOf(place)), read: (place) => files.get(nameOf(place)) };
  };
  return { read: (path) => ({ path, bytes: files.get(plainName(`${home}/${path}`)) }), folder };
}
