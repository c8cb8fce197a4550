#!/usr/bin/env node
// The installed command. It is a file apart from the rest, so that Node's compile cache is on before that is loaded.
import * as modules from 'node:module';
import { join } from 'node:path';

(modules as { enableCompileCache?(): void }).enableCompileCache?.();
(require(join(__dirname, 'main.cjs')) as { main(): void }).main();
