// A folder for a numbered series of frames. It ends up with this run's series alone, and with its other files as they were.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../host/context';
import { peekBytes } from '../host/files';
import { isOurPng } from '../host/png';
import { addFile, type Claim, checkClaim, removeFile } from '../host/safe-write';
import { attempt } from '../host/system';

const DIGITS = 6;
const FRAME: Claim = { as: 'own', what: 'a frame that keyreel wrote', isOurs: isOurPng };

export class FrameFolder {
  /** Clears the last series away. It refuses first if a frame up to this number would land on another file. */
  constructor(
    private readonly context: Context,
    private readonly path: string,
    lastNumber: number,
  ) {
    const names = existsSync(path) ? attempt('write', path, () => readdirSync(path)) : [];
    const old = names.flatMap((name) => {
      const [, digits] = /^frame-(\d{6,})\.png$/.exec(name) ?? [];
      const file = join(path, name);
      if (digits === undefined) return [];
      if (Number(digits) <= lastNumber || (statSync(file).isFile() && isOurPng(peekBytes(file)))) return file;
      context.output.warnOfMistake(`${file} is not one of keyreel's frames, so it stays beside the series`);
      return [];
    });
    for (const file of old) checkClaim(context, file, FRAME);
    for (const file of old) removeFile(context, file, FRAME);
  }

  add(number: number, png: Uint8Array): void {
    addFile(this.context, join(this.path, `frame-${String(number).padStart(DIGITS, '0')}.png`), png, FRAME);
  }
}
