// What each reel last passed with on this computer: keyreel itself, the user's ROM modules, and all that the run read.
// That is kept, so that `compare` has another side without being told of one.

import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stemOf } from '../../engines/symbols/base/text';
import { digest } from '../../hardware/rig/base/digest';
import { SYMBOL_ENDINGS } from '../../roms/dos/symbols/symbol-files';
import type { Context } from '../host/context';
import { peekBytes, versionOf } from '../host/files';
import { realPath, STANDARD_STREAM } from '../host/paths';
import { DiskFolder } from '../reels/disk-folder';
import { bundleForNode, OWN_LIBRARY } from '../reels/module-bundles';
import type { Readings } from '../reels/readings';
import { type Pass, PassCache, quietly } from './pass-cache';

interface Run {
  readonly path: string;
  readonly readings: Readings;
}

export const MAIN = 'main.cjs';
export const isModule = (tool: string): boolean => tool.startsWith('rom-');

const placeOf = (reelPath: string): string => join(realPath(dirname(reelPath)), basename(reelPath));

function mapValues<A, B>(table: Readonly<Record<string, A>>, change: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
}

export class LastPasses {
  readonly cache: PassCache;
  /** By path and version, where its content is kept. */
  private readonly kept = new Map<string, string | null>();
  /** By program. */
  private readonly symbolFiles = new Map<string, readonly string[]>();
  private readonly toolDigests: Pass['tools'];

  private constructor(
    context: Context,
    private readonly tools: Readonly<Record<string, Uint8Array>>,
  ) {
    this.cache = new PassCache(context);
    this.toolDigests = mapValues(tools, digest);
  }

  /** A module that cannot be bundled cannot be kept, and then nothing is. */
  static async open(context: Context, modules: readonly string[]): Promise<LastPasses | undefined> {
    const bundles = await Promise.all(modules.map((path) => bundleForNode(path, './library.mjs'))).catch(
      () => undefined,
    );
    const toolsWith = (codes: readonly string[]): Record<string, Uint8Array> => ({
      [MAIN]: peekBytes(join(__dirname, MAIN)),
      ...(codes.length > 0 && { 'library.mjs': peekBytes(OWN_LIBRARY) }),
      ...Object.fromEntries(codes.map((code, at) => [`rom-${at}.mjs`, Buffer.from(code)])),
    });
    return bundles && quietly(() => new LastPasses(context, toolsWith(bundles.map(({ code }) => code))));
  }

  /** The last pass, if something that it was made with has changed since. */
  before(reelPath: string): Pass | undefined {
    const pass = this.cache.read(placeOf(reelPath));
    return pass && quietly(() => this.isCurrent(pass)) !== true ? pass : undefined;
  }

  remember(runs: readonly Run[]): void {
    const keepAll = (): boolean => {
      this.kept.clear();
      for (const bytes of Object.values(this.tools)) this.cache.keepContent(bytes);
      const passes = runs.flatMap((run) => (run.path !== STANDARD_STREAM && quietly(() => this.passOf(run))) || []);
      return passes.filter((pass) => this.cache.keepPass(pass)).length > 0;
    };
    quietly(() => {
      if (runs.length === 0) return;
      this.cache.open();
      if (!keepAll()) return;
      this.cache.sweep();
      // Another run's sweep may have taken a file between its keeping and the record that needs it.
      const names = [...Object.values(this.toolDigests), ...this.kept.values()];
      if (names.some((name) => name !== null && !existsSync(this.cache.pathOf(name)))) keepAll();
    });
  }

  private isCurrent({ tools, files, listings }: Pass): boolean {
    const contentAt = (path: string): string | null => (existsSync(path) ? digest(peekBytes(path)) : null);
    return (
      isDeepStrictEqual(tools, this.toolDigests) &&
      Object.entries(files).every(([path, content]) => contentAt(path) === content) &&
      listings.every(({ root, place, pattern, entries }) =>
        isDeepStrictEqual(new DiskFolder(root).list(place, new RegExp(...pattern)), entries),
      )
    );
  }

  /** Golden files make no difference to a run, and firmware from the environment is not ours to copy. */
  private passOf({ path, readings }: Run): Pass | undefined {
    const files: Pass['files'] = {};
    for (const [file, { role, version, variable }] of readings.files) {
      if (role === 'golden' || version === undefined || variable || file === resolve(path)) continue;
      if (!this.keep(file, version, files)) return undefined;
      for (const beside of this.symbolFilesOf(file)) this.keep(beside, versionOf(beside), files);
    }
    const listings = [...readings.listings.values()] as Pass['listings'];
    return { reel: placeOf(path), tools: this.toolDigests, files, listings };
  }

  /** Says whether it could, which it cannot if the file has changed since the run. */
  private keep(file: string, version: string, files: Pass['files']): boolean {
    const key = `${version} ${file}`;
    if (!this.kept.has(key)) {
      const bytes = existsSync(file) ? peekBytes(file) : undefined;
      if (versionOf(file) !== version) return false;
      this.kept.set(key, bytes ? this.cache.keepContent(bytes) : null);
    }
    files[file] = this.kept.get(key) ?? null;
    return true;
  }

  /** A run that passes does not read its program's listing and map, but `compare` needs them to name the routines. */
  private symbolFilesOf(file: string): readonly string[] {
    if (!/\.(com|exe|img|ima|bin)$/i.test(file)) return [];
    const folder = dirname(file);
    const names = SYMBOL_ENDINGS.map((ending) => (stemOf(file) + ending).toLowerCase());
    const found = (): string[] =>
      new DiskFolder(folder)
        .list([], /\.(lst|map)$/i)
        .flatMap(({ name, isFolder }) => (!isFolder && names.includes(name.toLowerCase()) ? join(folder, name) : []));
    const files = this.symbolFiles.get(file) ?? quietly(found) ?? [];
    this.symbolFiles.set(file, files);
    return files;
  }
}
