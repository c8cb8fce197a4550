// Parsing the bundle takes longer than Node's own start, so the build keeps V8's bytecode for it. Another version of
// Node rejects that bytecode, and parses as usual.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

export const CODE_CACHE = 'main.bytecode';

/** The script's value is a function of `require` and `__dirname`, which runs the command line. */
export function compileMain(folder: string, cachedData?: Buffer): Script {
  const filename = join(folder, 'main.cjs');
  return new Script(`(function (require, __dirname) {${readFileSync(filename, 'utf8')}\n})`, { filename, cachedData });
}
