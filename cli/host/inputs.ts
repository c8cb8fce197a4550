// The files that a command has read, so that none of its outputs can land on one.

import type { Stats } from 'node:fs';
import { resolve } from 'node:path';
import { inFile } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';
import type { FileRole } from '../../hardware/rig/contract/host';
import { inodeOf, peekBytes, statsOf } from './files';
import { displayName, STANDARD_STREAM } from './paths';

const MOST_KEPT = 16;

export class Inputs {
  /** By inode, so that no link or other spelling of a path hides an input. */
  private readonly roles = new Map<string, { readonly path: string; readonly role: FileRole }>();
  /** By path, the least recently read first. */
  private readonly kept = new Map<string, { readonly version: string; readonly bytes: Uint8Array }>();

  note(path: string, role: FileRole = 'input'): void {
    const stats = statsOf(path);
    if (!stats?.isFile() || this.roleOf(stats) === 'input') return;
    this.roles.set(inodeOf(stats), { path: path === STANDARD_STREAM ? path : resolve(path), role });
  }

  /** How this command has used the file. An inode may have gone to another file since. */
  roleOf(stats: Stats): FileRole | undefined {
    const input = this.roles.get(inodeOf(stats));
    return input && inodeOf(statsOf(input.path)) === inodeOf(stats) ? input.role : undefined;
  }

  read(path: string): Uint8Array {
    this.note(path);
    return peekBytes(path);
  }

  /** Reads a text file and parses it. A parser's `SyntaxError` gains the file's name. */
  parse<T>(path: string, parse: (text: string) => T): T {
    const bytes = this.read(path);
    return inFile(displayName(path), () => parse(decodeText(bytes)));
  }

  /** For a file that has been noted. Many reels name one level file, and the same bytes let its option skip the parsing. */
  contentOf(path: string, version: string): Uint8Array {
    const { kept } = this;
    const known = kept.get(path);
    const bytes = known?.version === version ? known.bytes : peekBytes(path);
    kept.delete(path);
    kept.set(path, { version, bytes });
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
    return bytes;
  }
}
