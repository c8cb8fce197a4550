// `play --write`: puts what a DOS program changed on C: into the host's folder, each file whole or not at all.
import { existsSync, lstatSync, mkdirSync, readdirSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Folder } from '../../../hardware/rig/host';
import { InputError } from '../../../hardware/rig/input-error';
import type { Program } from '../../../hardware/rig/rom';
import { DosProgram } from '../../../roms/dos/program';
import { type Claim, checkClaim, removeFile, writeFile } from '../../host/custody';
import { versionOf } from '../../host/files';
import { print } from '../../host/output';
import { isWithin } from '../../host/paths';
import { attempt } from '../../host/system';

const NEW_FILE: Claim = { as: 'own', what: 'a file that the program could see', isOurs: () => false };

/** Names that the host already has keep their letter case. */
function hostPath(folder: Folder, dosPath: string): string {
  const place: string[] = [];
  for (const name of dosPath.split('/'))
    place.push(folder.list(place).find((entry) => entry.name.toUpperCase() === name)?.name ?? name);
  return join(folder.path, ...place);
}

/** A file is the program's to replace only if it is on the drive, and nobody else has changed it during the run. */
function claimOn(folder: Folder, path: string, startedAt: number, verb: string): Claim {
  const refusal = (cause: string): Error => new InputError(`cannot ${verb} ${path}: ${cause}, so it is left alone`);
  const isThere = attempt(verb, path, () => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
  if (!isWithin(folder.path, path) || (isThere && !existsSync(path))) throw refusal('a link leads out of the drive');
  if (isThere && statSync(path).mtimeMs > startedAt) throw refusal('it has changed since the program started');
  const claim: Claim = isThere ? { as: 'revision', version: versionOf(path) } : NEW_FILE;
  checkClaim(path, claim, verb);
  return claim;
}

/** What cannot go in its place is kept under a free name in the top folder. */
function write(folder: Folder, dosPath: string, bytes: Uint8Array, startedAt: number): void {
  const path = hostPath(folder, dosPath);
  try {
    writeFile(path, bytes, claimOn(folder, path, startedAt, 'write'));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const spare = join(folder.path, `${dosPath.replaceAll('/', '-')}.${startedAt}`);
    writeFile(spare, bytes, NEW_FILE);
    throw new InputError(`${error.message}; the program's version is in ${spare}`);
  }
  print(`wrote ${path}`);
}

function remove(folder: Folder, path: string, startedAt: number): void {
  if (!existsSync(path)) return;
  if (!statSync(path).isDirectory()) removeFile(path, claimOn(folder, path, startedAt, 'remove'));
  else if (readdirSync(path).length === 0) attempt('remove', path, () => rmdirSync(path));
  if (!existsSync(path)) print(`removed ${path}`);
}

function makeFolder(folder: Folder, path: string): void {
  if (!existsSync(path) && isWithin(folder.path, path)) attempt('make', path, () => mkdirSync(path));
}

function writeBack(program: DosProgram, folder: Folder, startedAt: number): void {
  const { removed, foldersMade } = program.otherChanges();
  const problems: string[] = [];
  const each = <T>(items: Iterable<T>, act: (item: T) => void): void => {
    for (const item of items) {
      try {
        act(item);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(error.message);
      }
    }
  };
  each(foldersMade, (path) => makeFolder(folder, hostPath(folder, path)));
  each(program.written(), ([path, bytes]) => write(folder, path, bytes, startedAt));
  // A file that was renamed must not go before its new name is safely there.
  if (problems.length === 0) each(removed.toReversed(), (path) => remove(folder, hostPath(folder, path), startedAt));
  if (problems.length > 0) throw new InputError(problems.join('; '));
}

/** Call before the program runs. Gives the function to call when it has ended. */
export function prepareWriteBack(program: Program): () => void {
  if (!(program instanceof DosProgram) || !program.folder)
    throw new InputError('--write is for a DOS program and its folder, as in "keyreel play dos EDIT.EXE --write"');
  const [folder, startedAt] = [program.folder, Date.now()];
  return () => writeBack(program, folder, startedAt);
}
