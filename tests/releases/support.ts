import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/cli';

export function copyOf(folder) {
  const box = scratch();
  cpSync(join(import.meta.dirname, folder), box.folder, { recursive: true });
  return box;
}
