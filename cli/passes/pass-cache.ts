// The user's cache folder: a record for each reel that has passed, and the files that those need, named by their content.
// Nothing in it changes a verdict, so what is damaged or cannot be written is only absent.

import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import {
  array,
  boolean,
  type InferOutput,
  nullable,
  number,
  object,
  pipe,
  record,
  regex,
  string,
  tuple,
} from 'valibot';
import { parseJsonFile } from '../../engines/json-lines';
import { digest } from '../../hardware/rig/base/digest';
import { InputError } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';
import type { Context } from '../host/context';
import { peekBytes, statsOf } from '../host/files';
import { makeFolder } from '../host/replace-file';
import { type Claim, overwriteCached, sweepCache, writeFile } from '../host/safe-write';
import { systemCause } from '../host/system';

const CONTENT = pipe(string(), regex(/^[\da-f]{16}$/));
const ENTRY = object({ name: string(), isFolder: boolean(), size: number() });
const PASS = object({
  reel: string(),
  /** keyreel and the user's ROM modules, by the names that they need. */
  tools: record(pipe(string(), regex(/^[\w-]+\.[cm]js$/)), CONTENT),
  /** By absolute path. One that was asked for in vain has no content. */
  files: record(string(), nullable(CONTENT)),
  listings: array(
    object({ root: string(), place: array(string()), pattern: tuple([string(), string()]), entries: array(ENTRY) }),
  ),
});
export type Pass = InferOutput<typeof PASS>;

const CACHE: Claim = { as: 'cache' };
const PRIVATE_FOLDER = 0o700;
const RECORD_ENDING = '.json';

export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError || systemCause(error)) return undefined;
    throw error;
  }
}

export function contentsOf({ tools, files }: Pass): string[] {
  return [...Object.values(tools), ...Object.values(files)].filter((content) => content !== null);
}

export class PassCache {
  private readonly folder = join(envPaths('keyreel', { suffix: '' }).cache, 'last-pass');

  constructor(private readonly context: Context) {}

  pathOf(name: string): string {
    return join(this.folder, name);
  }

  /** Nothing unless all that it needs is there and whole. */
  read(reel: string): Pass | undefined {
    const pass = this.parse(digest(reel) + RECORD_ENDING);
    const isWhole = (content: string): boolean => quietly(() => digest(peekBytes(this.pathOf(content)))) === content;
    return pass && contentsOf(pass).every(isWhole) ? pass : undefined;
  }

  /** Call before writing. Only its owner may look in. */
  open(): void {
    makeFolder(this.folder, PRIVATE_FOLDER);
    for (const folder of [dirname(this.folder), this.folder]) chmodSync(folder, PRIVATE_FOLDER);
  }

  keepContent(bytes: Uint8Array): string {
    const name = digest(bytes);
    const isThere = statsOf(this.pathOf(name))?.size === bytes.length && digest(peekBytes(this.pathOf(name))) === name;
    if (!isThere) writeFile(this.context, this.pathOf(name), bytes, CACHE);
    return name;
  }

  /** Says whether it differs from the one before. A record is a file of its own, so that runs at once forget nothing. */
  keepPass(pass: Pass): boolean {
    const path = this.pathOf(digest(pass.reel) + RECORD_ENDING);
    const bytes = Buffer.from(JSON.stringify(pass));
    // Never half written, or another run's sweep would take it for damaged.
    if (statsOf(path)?.size !== bytes.length) writeFile(this.context, path, bytes, CACHE);
    else if (bytes.equals(peekBytes(path))) return false;
    else overwriteCached(path, bytes);
    return true;
  }

  /** Removes the records of reels that are gone, and all that no record needs. */
  sweep(): void {
    sweepCache(this.folder, () => this.needed());
  }

  private needed(): Set<string> {
    const needed = new Set<string>();
    for (const name of readdirSync(this.folder).filter((each) => each.endsWith(RECORD_ENDING))) {
      const pass = this.parse(name);
      if (pass && existsSync(pass.reel)) for (const each of [name, ...contentsOf(pass)]) needed.add(each);
    }
    return needed;
  }

  private parse(name: string): Pass | undefined {
    return quietly(() => parseJsonFile(decodeText(peekBytes(this.pathOf(name))), PASS));
  }
}
