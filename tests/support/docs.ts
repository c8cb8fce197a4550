import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './needs';

/** The code blocks of a page whose first line is a comment with a file name. */
export function examplesIn(page) {
  const blocks = readFileSync(join(ROOT, page), 'utf8').matchAll(/```\w+\n((?:\/\/|[#@]) ([\w.]+)\n[\s\S]*?)```/g);
  return Object.fromEntries([...blocks].map(([, code, name]) => [name, code]));
}
