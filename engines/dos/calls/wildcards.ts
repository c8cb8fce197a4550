// Deleting and renaming all that a pattern matches, as FCBs and servers can.
import type { Dos } from '../dos';
import { Attribute, isFolder, SECTOR_BYTES } from '../drive';
import { Code, fail } from '../errors';
import type { Found } from '../folders';
import { deviceIn, folderOf, joined, nameIn, renamedBy } from '../names';

function matchesOf({ folders, computer }: Dos, pattern: string, attributes: number): Found[] {
  const all = folders.searchAll(pattern, attributes);
  computer.charge(SECTOR_BYTES * all.length);
  if (deviceIn(pattern)) fail(Code.AccessDenied);
  return all.length > 0 ? all.filter(({ name }) => !name.startsWith('.')) : fail(Code.FileNotFound);
}

/** A read-only file goes only if the attributes say so. */
export function removeAll(dos: Dos, pattern: string, attributes: number): void {
  if (dos.folders.findLabel(pattern, attributes)) {
    dos.folders.setLabel(undefined);
    return;
  }
  const removable = matchesOf(dos, pattern, attributes).filter(
    ({ entry }) => !isFolder(entry) && (entry.attributes & Attribute.ReadOnly & ~attributes) === 0,
  );
  if (removable.length === 0) fail(Code.AccessDenied);
  for (const { name } of removable) dos.files.remove(joined(folderOf(pattern), name), true);
}

export function renameAll(dos: Dos, pattern: string, to: string, attributes: number): void {
  const renamed = (name: string): string => renamedBy(nameIn(to), name);
  const label = dos.folders.findLabel(pattern, attributes);
  if (label) {
    dos.folders.setLabel(renamed(label.name));
    return;
  }
  for (const { name } of matchesOf(dos, pattern, attributes))
    dos.files.rename(joined(folderOf(pattern), name), joined(folderOf(to), renamed(name)));
}
