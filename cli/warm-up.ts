// Run by the build, with the folder to work in: replays a reel, and keeps the bytecode that this needed.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { CODE_CACHE, compileMain } from './code-cache';

const REEL = `rom move
data level ${btoa('6#|#@$-.#|6#')}
set levels level
press right
wait 1s
expect moves = 1`;

const folder = resolve(process.argv[2]);
const reel = join(__dirname, 'warm-up.reel');
const script = compileMain(folder);
writeFileSync(reel, REEL);
process.argv.splice(2, 1, 'run', reel);
process.on('exit', () => writeFileSync(join(folder, CODE_CACHE), script.createCachedData()));
script.runInThisContext()(createRequire(join(folder, 'main.cjs')), folder);
