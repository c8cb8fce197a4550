// The declarations that the package ships: those that its two entry points reach.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { runTool } from './tools';

const TYPES = '.build/types';

/** Node's own resolution wants an ending on every relative import, which the source leaves out. */
export async function writeTypes(): Promise<void> {
  await runTool('node_modules/typescript/bin/tsc', '-p', 'tsconfig.library.json');
  const pending = new Set([`${TYPES}/roms/library.d.ts`, `${TYPES}/cli/vitest/matchers.d.ts`]);
  for (const path of pending) {
    const text = readFileSync(path, 'utf8').replace(/(from |import\()(['"])(\.[^'"]+)\2/g, (_, lead, quote, target) => {
      pending.add(join(dirname(path), `${target}.d.ts`));
      return `${lead}${quote}${target}.js${quote}`;
    });
    const shipped = join('dist/types', relative(TYPES, path));
    mkdirSync(dirname(shipped), { recursive: true });
    writeFileSync(shipped, text);
  }
}
