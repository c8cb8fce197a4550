// Finds the files and programs that a command names.
import type { Dos } from '../dos';
import { isFolder, SECTOR_BYTES } from '../drive';
import { variableIn } from '../environment';
import { attempt } from '../errors';
import { type Found, isMatchedBy } from '../folders';
import { deviceIn, hasWildcards, isProgramName, nameIn, PROGRAM_ENDINGS, renamedBy } from '../names';

export const isWild = (text: string): boolean => /[*?]/.test(text);
export const isOnOtherDrive = (text: string): boolean => /^[^c]:/i.test(text);
/** The drive and folders at the start of a name, as they were typed. */
export const prefixOf = (text: string): string =>
  text.slice(0, Math.max(text.lastIndexOf('\\'), text.indexOf(':')) + 1);

/** The path, or `undefined` if the text cannot be one. */
export function tryPath({ folders }: Dos, text: string, allowsWildcards = false): string | undefined {
  let path: string | undefined;
  attempt(() => {
    path = folders.resolve(text, allowsWildcards);
  });
  return path;
}

/** The folder that the text names, with or without a backslash at its end. No text is the current folder. */
export function folderNamed(dos: Dos, text: string): string | undefined {
  const path = /^(c:)?$/i.test(text) ? dos.folders.state.current : tryPath(dos, text);
  return path !== undefined && isFolder(dos.drive.find(path)) ? path : undefined;
}

/** All that match a path. Hidden files, system files and folders count only if they are among the `attributes`. */
export function matching({ computer, drive, folders }: Dos, pattern: string | undefined, attributes = 0): Found[] {
  if (pattern === undefined) return [];
  let found: Found[] = [];
  if (hasWildcards(pattern) || deviceIn(pattern)) {
    attempt(() => {
      found = folders.searchAll(pattern, attributes);
    });
  } else {
    // A search would miss COMMAND.COM, and a first program from outside the drive.
    const entry = drive.find(pattern);
    if (entry && isMatchedBy(entry, attributes)) found.push({ name: nameIn(pattern), entry });
  }
  computer.charge(SECTOR_BYTES * found.length);
  return found;
}

/** As `renamedBy`, without the blanks that a short old name leaves. */
export const fillWildcards = (pattern: string, name: string): string => renamedBy(pattern, name).replaceAll(' ', '');

/** In the current folder, and then along the PATH. In each, .COM comes before .EXE, and that before .BAT. */
export function findProgram(dos: Dos, name: string, variables: readonly string[]): string | undefined {
  const onPath = name.includes('\\') ? [] : variableIn(variables, 'PATH').split(';').filter(Boolean);
  const bareName = name.replace(/^c:/i, '');
  const starts = [name, ...onPath.map((folder) => `${folder}\\${bareName}`)];
  const endings = nameIn(name).includes('.') ? [''] : PROGRAM_ENDINGS;
  for (const start of starts) {
    for (const ending of endings) {
      const path = tryPath(dos, start + ending) ?? '';
      const entry = isProgramName(path) ? dos.drive.find(path) : undefined;
      if (entry && !isFolder(entry)) return path;
    }
  }
  return undefined;
}
