import { plainName } from '../../../hardware/rig/contract/memory-host';

/** By path, with `/` between folders. */
export type Files = ReadonlyMap<string, Uint8Array>;

export const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');
export const inFolder = (folder: string, name: string): string => plainName(`${folder}/${name}`);
export const baseOf = (path: string): string => path.replace(/^.*\//, '');
export const depthOf = (path: string): number => path.split('/').length;
export const stemOf = (name: string): string => name.replace(/\.\w+$/, '');
export const endingOf = (path: string): string => /\.[^./]*$/.exec(path.toLowerCase())?.[0] ?? '';

/** The files that are in a folder or below it, by their paths from there. */
export function filesUnder(files: Files, folder: string): Files {
  const prefix = folder && `${folder}/`;
  return new Map(
    [...files].filter(([path]) => path.startsWith(prefix)).map(([path, bytes]) => [path.slice(prefix.length), bytes]),
  );
}
