// What a path in a reel may lead to. A reel may come from a stranger, and its report may go back to one.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { isInPlainSight, realPath, STANDARD_STREAM, wayDown } from './paths';

const PROJECT_MARKS: readonly string[] = ['.git', 'package.json'];

/** The home folder, and any above it, holds too much that is private to be anybody's project. */
export function holdsHome(realFolder: string): boolean {
  return wayDown(realFolder, realPath(homedir())) !== undefined;
}

/** The projects at or above a resolved folder, the nearest first. */
export function* projectsAround(realFolder: string): Generator<string> {
  for (let folder = realFolder; folder !== dirname(folder); folder = dirname(folder))
    if (PROJECT_MARKS.some((mark) => existsSync(join(folder, mark))) && !holdsHome(folder)) yield folder;
}

export class Reach {
  private readonly givenFiles = new Set<string>();
  private readonly givenFolders = new Set<string>();
  private own?: string;

  constructor(
    private readonly reelPath: string,
    private readonly allowed: readonly string[] = [],
  ) {}

  /** A path from a flag or from the environment is the user's to give. A program brings its folder, for a drive. */
  give(path: string): void {
    this.givenFiles.add(realPath(path));
    this.givenFolders.add(realPath(path)).add(realPath(dirname(path)));
  }

  /** Throws a `SyntaxError`, whether or not there is anything at the path. */
  check(name: string, path: string, kind: 'file' | 'folder'): void {
    const real = realPath(path);
    if ((kind === 'file' ? this.givenFiles : this.givenFolders).has(real)) return;
    let cause = "it is outside the reel's folder, its project and the working folder";
    for (const root of this.roots()) {
      if (isInPlainSight(root, real)) return;
      if (wayDown(root, real) !== undefined) cause = 'it is hidden';
    }
    if (this.allowed.some((folder) => wayDown(realPath(folder), real) !== undefined)) return;
    const folder = relative('.', kind === 'file' ? dirname(real) : real) || '.';
    throw new SyntaxError(`${name} is out of reach, since ${cause}; if you trust the reel, add --allow ${folder}`);
  }

  /** One at a time, since the first nearly always does. */
  private *roots(): Generator<string> {
    this.own ??= realPath(dirname(this.reelPath));
    if (this.reelPath !== STANDARD_STREAM) yield this.own;
    const [project] = projectsAround(this.own);
    if (project !== undefined) yield project;
    if (!holdsHome(realPath('.'))) yield realPath('.');
  }
}
