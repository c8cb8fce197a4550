import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeExit } from './interrupt';
import { attempt } from './system';

/** Lends a new, empty folder, and removes it afterwards. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = attempt('write', tmpdir(), () => mkdtempSync(join(tmpdir(), 'keyreel-')));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const callOff = beforeExit(remove);
  try {
    return await use(folder);
  } finally {
    callOff();
    remove();
  }
}
