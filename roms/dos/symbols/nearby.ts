// The host's files around a program, found by the names that DOS's tools write: in any letter case, with either slash.

import { fileNameOf } from '../../../engines/symbols/base/text';
import { unlessItThrows } from '../../../hardware/rig/base/unless-it-throws';
import type { Folder, FolderEntry, Host } from '../../../hardware/rig/contract/host';

export interface FoundFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const folderOf = (path: string): string => path.replace(/[^/\\]*$/, '');

function entryIn(folder: Folder, place: readonly string[], name: string): string | undefined {
  const pattern = new RegExp(`^${name.replace(/[^\w\u0080-\uffff]/g, '\\$&')}$`, 'i');
  const names = folder.list(place, pattern).map((entry) => entry.name);
  return names.includes(name) ? name : names[0];
}

export class Nearby {
  /** `folder` is as a reel would name it. `within` leads on from there, in any letter case. */
  constructor(
    private readonly host: Host | undefined,
    private readonly folder: string,
    private readonly within: string = '',
  ) {}

  static beside(host: Host | undefined, file: string): Nearby {
    return new Nearby(host, folderOf(file));
  }

  /** Those beside a file that is below this folder. */
  beside(file: string): Nearby {
    return new Nearby(this.host, this.folder, folderOf(file));
  }

  /** A name from another computer, such as `C:\SRC\SUM.C`, is also tried without its folders. What is out of reach is not there. */
  find(name: string): FoundFile | undefined {
    return (
      unlessItThrows(() => this.at(this.within + name)) ?? unlessItThrows(() => this.at(this.within + fileNameOf(name)))
    );
  }

  /** The names of the files in this folder that match. */
  names(pattern: RegExp): string[] {
    const list = (): readonly FolderEntry[] | undefined => {
      const { folder, place } = this.open(this.within) ?? {};
      return place && folder?.list(place, pattern);
    };
    return (unlessItThrows(list) ?? []).filter(({ isFolder }) => !isFolder).map(({ name }) => name);
  }

  private at(name: string): FoundFile | undefined {
    const found = this.open(name);
    const bytes = found?.folder.read(found.place);
    if (!found || !bytes) return undefined;
    const path = [found.folder.path.replace(/[/\\]$/, ''), ...found.place].join('/').replace(/^\.\//, '');
    return { path, bytes };
  }

  private open(name: string): { readonly folder: Folder; readonly place: readonly string[] } | undefined {
    const parts: string[] = [];
    let top = this.folder.replace(/(?<=[^/\\])$/, '/');
    for (const part of name.split(/[/\\]/).filter((each) => each !== '' && each !== '.')) {
      if (part !== '..') parts.push(part);
      else if (parts.pop() === undefined) top += '../';
    }
    const folder = this.host?.folder?.(top || '.');
    let place: readonly string[] = [];
    for (const part of parts) {
      const entry = folder && entryIn(folder, place, part);
      if (entry === undefined) return undefined;
      place = [...place, entry];
    }
    return folder && { folder, place };
  }
}
