import { join } from 'node:path';
import type { Options, Tinypool } from 'tinypool';

/** Threads that each run the function `work`, exported by the file `NAME.worker.ts`. The build bundles each such file. */
export async function openPool(
  name: string,
  threads: number,
  settings: Pick<Options, 'env' | 'resourceLimits'> = {},
): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const filename = join(__dirname, `${name}.worker.cjs`);
  return new Tinypool({ filename, name: 'work', minThreads: threads, maxThreads: threads, ...settings });
}
