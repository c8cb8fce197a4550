import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';

/** Where kernels and prepared data may be. */
export const PORTABLE_FOLDERS: readonly string[] = ['hardware', 'engines', 'roms'];

export function filesEndingIn(suffix: string, folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith(suffix))
      .map((path) => join(folder, path).replaceAll('\\', '/')),
  );
}

/** A tool's output is shown only if it fails, since `npm pack` prints its result among ours. */
export async function runTool(script: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(process.execPath, [script, ...args]).catch(({ stdout, stderr }) => {
    throw new Error(`${basename(script)} failed\n${stdout}${stderr}`);
  });
}
