// The files that go with one document, and how dropped files find their places among them.

import { InputError } from '../../../hardware/rig/base/input-error';
import type { Folder, Host } from '../../../hardware/rig/contract/host';
import { memoryHost, plainName } from '../../../hardware/rig/contract/memory-host';
import type { Files } from './document';

/** What the page gives every document. */
export interface Surroundings {
  decodePng(bytes: Uint8Array): Uint8Array;
  /** The files that an environment variable would point to, by the variable. */
  readonly variables: Map<string, Uint8Array>;
}

export const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');
export const baseOf = (path: string): string => path.replace(/^.*\//, '');
export const endingOf = (path: string): string => /\.[^./]*$/.exec(path.toLowerCase())?.[0] ?? '';

const endsIn = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);
/** A drop says nothing of the folders above it, but those that it does name must agree. */
const mayBe = (one: string, other: string): boolean => endsIn(one, other) || endsIn(other, one);

export class Folio implements Host {
  /** The paths that have been asked for, whether or not they were there. */
  readonly asked = new Set<string>();
  private readonly askedFolders = new Set<string>();
  /** The variables that were asked for in vain. */
  readonly unset = new Set<string>();
  readonly files: Map<string, Uint8Array>;
  private readonly host: Host;

  constructor(
    files: Files,
    readonly home: string,
    private readonly surroundings: Surroundings,
  ) {
    this.files = new Map(files);
    this.host = memoryHost(this.files, home);
  }

  read(name: string): ReturnType<Host['read']> {
    const bytes = this.surroundings.variables.get(name);
    if (bytes) return { path: name, bytes };
    this.asked.add(this.pathOf(name));
    return this.host.read(name);
  }

  folder(name: string): Folder | undefined {
    this.askedFolders.add(this.pathOf(name));
    return this.host.folder?.(name);
  }

  fileIn(variable: string): string | undefined {
    if (this.surroundings.variables.has(variable)) return variable;
    this.unset.add(variable);
    return undefined;
  }

  decodePng(bytes: Uint8Array): Uint8Array {
    return this.surroundings.decodePng(bytes);
  }

  missing(): string[] {
    return [...this.asked].filter((path) => !this.files.has(path));
  }

  /** Says what to do if an action fails for want of a file. */
  wanting<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError) || this.missing().length + this.unset.size === 0) throw error;
      const where = this.unset.size > 0 ? ' It stays in this browser.' : '';
      throw new InputError(`${error.message}\nDrop the file on this page.${where}`);
    }
  }

  /** Puts dropped files in those of these places that they fit. Says whether there was one. */
  adopt(dropped: Files, places: readonly string[] = this.missing()): boolean {
    const found = new Map<string, Uint8Array>();
    for (const [path, bytes] of dropped) {
      const fitting = places.includes(path) ? [path] : places.filter((place) => mayBe(place, path));
      const empty = fitting.filter((place) => !this.files.has(place) && !found.has(place));
      const likely = empty.length > 0 ? empty : fitting;
      if (likely.length > 1)
        throw new InputError(`${path} could be ${likely.slice(0, 2).join(' or ')}; drop the folder that holds it`);
      if (likely.length === 1 && !found.has(likely[0])) found.set(likely[0], bytes);
      for (const folder of this.askedFolders) {
        const place = plainName(`${folderOf(folder)}/${path}`);
        if (path.startsWith(`${baseOf(folder)}/`) && !this.files.has(place)) found.set(place, bytes);
      }
    }
    for (const [place, bytes] of found) this.files.set(place, bytes);
    return found.size > 0;
  }

  pathOf(name: string): string {
    return plainName(`${this.home}/${name}`);
  }
}
