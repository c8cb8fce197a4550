import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeExit } from './interrupt';
import { attempt } from './system';

/** Names the scratch folder of whoever started this process or thread. */
const OUTER_VARIABLE = 'KEYREEL_SCRATCH';

/** A new, empty folder, which does not outlast the process. */
export class Scratch {
  readonly folder: string;
  // From before the folder is made until it has gone, so that no signal falls between.
  private readonly callOff: () => Promise<void> = beforeExit(() => this.remove());

  constructor() {
    const outer = process.env[OUTER_VARIABLE] ?? tmpdir();
    try {
      this.folder = attempt('write', outer, () => mkdtempSync(join(outer, 'keyreel-')));
    } catch (error) {
      void this.callOff();
      throw error;
    }
  }

  /** For a process or a thread that we may end, which then cannot tidy up. Its scratch folders go inside this one. */
  get env(): Record<string, string> {
    return { ...(process.env as Record<string, string>), [OUTER_VARIABLE]: this.folder };
  }

  close(): Promise<void> {
    this.remove();
    return this.callOff();
  }

  private remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const scratch = new Scratch();
  try {
    return await use(scratch.folder);
  } finally {
    await scratch.close();
  }
}
