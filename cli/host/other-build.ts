// Another keyreel, run as a command. Every release can be asked in the same words.

import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { InputError } from '../../hardware/rig/input-error';
import { isFolder } from './folders';
import { realPath } from './paths';
import { WITHOUT_PROJECT } from './project';

export interface Ending {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

const MOST_OUTPUT: number = 256 * 2 ** 20;
const PLACES: readonly string[] = ['dist/keyreel.cjs', 'keyreel.cjs', 'node_modules/keyreel/dist/keyreel.cjs'];

export class OtherBuild {
  readonly script: string;
  private readonly env = { ...process.env, [WITHOUT_PROJECT]: '1' };

  /** `path` is a built checkout, an installed package, a project that has one, or the command itself. */
  constructor(
    readonly path: string,
    private readonly side = 'the other side',
  ) {
    const script = isFolder(path) ? PLACES.map((place) => join(path, place)).find(existsSync) : realPath(path);
    if (!script || !['keyreel.cjs', 'main.cjs'].includes(basename(script)))
      throw new InputError(`${path}: there is no built keyreel here; expected a folder with dist/keyreel.cjs`);
    this.script = script;
  }

  get library(): string {
    return join(dirname(this.script), 'library.js');
  }

  /** A status of 1 is a verdict, and not a failure of the command. */
  run(args: readonly string[]): Promise<Ending> {
    return new Promise((resolve, reject) => {
      execFile(
        process.execPath,
        [this.script, ...args],
        { maxBuffer: MOST_OUTPUT, env: this.env },
        (error, stdout, stderr) => {
          const status = error ? Number(error.code ?? Number.NaN) : 0;
          if (status <= 1) resolve({ status, stdout, stderr });
          else reject(this.complaint(stderr));
        },
      );
    });
  }

  /** Its standard output as it comes. It is ended if the caller stops early. */
  async *lines(args: readonly string[]): AsyncGenerator<string> {
    const child = spawn(process.execPath, [this.script, ...args], { stdio: ['ignore', 'pipe', 'pipe'], env: this.env });
    const closed = new Promise<number | null>((resolve) => child.on('close', resolve));
    let stderr = '';
    child.stderr.on('data', (text) => {
      stderr = (stderr + text).slice(-MOST_OUTPUT);
    });
    try {
      yield* createInterface({ input: child.stdout });
      if (((await closed) ?? 2) > 1) throw this.complaint(stderr);
    } finally {
      child.kill('SIGKILL');
      child.stdout.destroy();
      await closed;
    }
  }

  complaint(stderr: string): InputError {
    const cause = stderr.split('\n').find((line) => line !== '' && !line.includes('warning: ')) ?? 'it was ended';
    return new InputError(`${this.side} cannot run it: ${cause.replace(/^keyreel: /, '')}`);
  }
}
