// The places among a document's files that its reel names, and which of them dropped files fit.

import { namesFile, namesProgram } from '../../../hardware/rig/contract/options';
import { baseOf, depthOf, type Files, filesUnder, folderOf, inFolder } from '../documents/paths';
import type { Outline } from './run';

export interface Wanted {
  readonly files: readonly string[];
  readonly folders: readonly string[];
  /** It is among the files, and brings the rest of its folder with it. */
  readonly program?: string;
}

export const NOTHING_WANTED: Wanted = { files: [], folders: [] };

export function wantedBy({ rom, settings, data, files, includes }: Outline, home: string): Wanted {
  const pathOf = (name: string): string => inFolder(home, name);
  const named = settings.flatMap(({ name, text }) => {
    const option = rom.options[name.toLowerCase()];
    return namesFile(option, text) && !option.variable && !data.has(text) ? [{ option, path: pathOf(text) }] : [];
  });
  const program = named.find(({ option }) => namesProgram(option))?.path;
  const pathsOf = (isFolder: boolean): string[] =>
    named.filter(({ option }) => (option.type === 'folder') === isFolder).map(({ path }) => path);
  return {
    files: [
      ...new Set([...pathsOf(false), ...files.map(({ name }) => pathOf(name)), ...[...includes.keys()].map(pathOf)]),
    ],
    folders: pathsOf(true),
    program,
  };
}

const endsIn = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);
/** A drop says nothing of the folders above it, but those that it does name must agree. */
const mayBe = (one: string, other: string): boolean => endsIn(one, other) || endsIn(other, one);

/** The dropped files that fit, by their places; or the reason why that cannot be told. An empty place comes first. */
export function placed(dropped: Files, wanted: Wanted, present: Files): Files | string {
  const found = new Map<string, Uint8Array>();
  const bringFolder = (from: string, to: string): void => {
    for (const [path, bytes] of filesUnder(dropped, from)) found.set(inFolder(to, path), bytes);
  };
  const sources = new Map<string, string>();
  // A file that is just where the reel says comes first, and then those nearest the top.
  const rankOf = (path: string): number => (wanted.files.includes(path) ? 0 : depthOf(path));
  for (const [path, bytes] of [...dropped].sort(([one], [other]) => rankOf(one) - rankOf(other))) {
    const fitting = wanted.files.includes(path) ? [path] : wanted.files.filter((place) => mayBe(place, path));
    const empty = fitting.filter((place) => !present.has(place) && !found.has(place));
    const [place, other] = empty.length > 0 ? empty : fitting;
    if (other !== undefined) return `${path} could be ${place} or ${other}; drop the folder that holds it`;
    const rival = sources.get(place);
    if (rival !== undefined && rankOf(rival) === rankOf(path))
      return `${rival} or ${path} could be ${place}; drop just one`;
    if (place === undefined || found.has(place)) continue;
    sources.set(place, path);
    if (place === wanted.program) bringFolder(folderOf(path), folderOf(place));
    found.set(place, bytes);
  }
  for (const folder of wanted.folders) if (folder !== '') bringFolder(baseOf(folder), folder);
  return found;
}
