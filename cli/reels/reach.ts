// What a path in a reel may lead to. A reel may come from a stranger, and its report may go back to one.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import type { Context } from '../host/context';
import { isInPlainSight, nameFromReel, realPath, STANDARD_STREAM, wayDown } from '../host/paths';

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
  private readonly given = new Set<string>();
  private own?: string;

  constructor(
    private readonly reelPath: string,
    private readonly allowed: readonly string[] = [],
  ) {}

  /** A path from a flag or from the environment is the user's to give. It opens nothing beside it. */
  give(path: string): void {
    this.given.add(realPath(path));
  }

  /** Throws a `SyntaxError`, whether or not there is anything at the path. */
  check(name: string, path: string, kind: 'file' | 'folder'): void {
    const real = realPath(path);
    if (this.given.has(real) || this.covers(real)) return;
    const isHidden = [...this.roots()].some((root) => wayDown(root, real) !== undefined);
    const cause = isHidden ? 'it is hidden' : "it is outside the reel's folder, its project and the working folder";
    const folder = relative('.', kind === 'file' ? dirname(real) : real) || '.';
    throw new SyntaxError(`${name} is out of reach, since ${cause}; if you trust the reel, add --allow ${folder}`);
  }

  /** For a path whose links are resolved. */
  covers(real: string): boolean {
    for (const root of this.roots()) if (isInPlainSight(root, real)) return true;
    return this.allowed.some((folder) => wayDown(realPath(folder), real) !== undefined);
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

/** The name by which a reel that is being written finds a file. The user is told if a replay will not reach it. */
export function nameInNewReel(context: Context, reelPath: string, file: string): string {
  const name = nameFromReel(reelPath, file);
  if (!new Reach(reelPath).covers(realPath(file)))
    context.output.warn(
      `${reelPath}: warning: ${name} is out of its reach; move the reel beside it, or replay it with --allow`,
    );
  return name;
}
