// Redirects the shell's standard input and output to files for one command, whose program inherits them.
import { takeRedirections } from './command-line';
import type { Dos } from './dos';
import { Access, STDIN, STDOUT } from './files';

/** Each redirected standard handle, with a duplicate of what it was before. */
export type Kept = [standard: number, saved: number][];
export const KEPT_HANDLES = 2;

/** Applies the line's redirections, and returns the line without them. */
export function redirect({ drive, files, folders }: Dos, kept: Kept, line: string): string {
  const { text, input, output, appends } = takeRedirections(line);
  const replace = (standard: number, handle: number): void => {
    kept.push([standard, files.keep(standard)]);
    files.duplicate(handle, standard);
    files.close(handle);
  };
  if (input) replace(STDIN, files.open(folders.resolve(input), Access.Read));
  if (output) {
    const path = folders.resolve(output);
    replace(STDOUT, appends && drive.find(path) ? files.open(path, Access.Both) : files.create(path));
    files.get(STDOUT).position = files.sizeOf(files.get(STDOUT));
  }
  return text;
}

export function undoRedirections({ files }: Dos, kept: Kept): void {
  for (const [standard, saved] of kept.splice(0)) {
    files.duplicate(saved, standard);
    files.close(saved);
  }
}

/** What a whole batch file is redirected to lasts until the shell ends. */
export function keepRedirections({ files }: Dos, kept: Kept): void {
  for (const [, saved] of kept.splice(0)) files.close(saved);
}
