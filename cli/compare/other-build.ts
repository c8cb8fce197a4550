// Another keyreel, run as a command. Every release can be asked in the same words.

import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { InputError } from '../../hardware/rig/base/input-error';
import { ReelEdits } from '../../hardware/rig/reel/edit';
import { isFolder } from '../host/folders';
import { beforeExit } from '../host/interrupt';
import { realPath, STANDARD_STREAM } from '../host/paths';
import { Scratch } from '../host/scratch';
import { WITHOUT_PROJECT } from '../reels/project';
import type { ReelFile, ReelFlags } from '../reels/reels';

/** Its paths are absolute, since it may be run in another folder. */
export interface Call {
  readonly args: readonly string[];
  readonly folder?: string;
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

export interface Ending {
  /** Nothing if a signal ended it. */
  readonly status: number | null;
  readonly stderr: string;
}

const PLACES: readonly string[] = ['dist/keyreel.cjs', 'keyreel.cjs', 'node_modules/keyreel/dist/keyreel.cjs'];

export const repeated = (flag: string, values: readonly string[]): string[] => values.flatMap((value) => [flag, value]);

export class OtherBuild {
  readonly script: string;

  /** `path` is a built checkout, an installed package, a project that has one, or the command itself. */
  constructor(
    readonly path: string,
    private readonly side = 'the other side',
  ) {
    const script = isFolder(path) ? PLACES.map((place) => join(path, place)).find(existsSync) : realPath(path);
    if (!script || !['keyreel.cjs', 'main.cjs'].includes(basename(script)))
      throw new InputError(`${path}: there is no built keyreel here; expected a folder with dist/keyreel.cjs`);
    this.script = resolve(script);
  }

  get library(): string {
    return join(dirname(this.script), 'library.js');
  }

  async helpOf(command: string): Promise<string> {
    const lines: string[] = [];
    for await (const line of this.lines({ args: [command, '--help'] })) lines.push(line);
    return lines.join('\n');
  }

  /** How to hand it a reel. A build from before `--allow` reads only version 1, so it gets the text without its version. */
  async callFor({ path, reel }: ReelFile, { maxTicks, allow = [] }: ReelFlags): Promise<Call> {
    const limit = maxTicks === undefined ? [] : ['--max-ticks', String(maxTicks)];
    const allowed = allow.map((folder) => resolve(folder));
    if ((await this.helpOf('run')).includes('--allow'))
      return { args: [...limit, ...repeated('--allow', allowed), resolve(path)] };
    const edits = new ReelEdits();
    if (reel.versionLine !== undefined) edits.replace(reel.versionLine, 'reel 1');
    return { args: [...limit, STANDARD_STREAM], folder: dirname(path), input: edits.applyTo(reel.text) };
  }

  /** Neither the process nor its scratch folders outlive this one. */
  start(call: Call, nodeFlags: readonly string[] = [], stdio: StdioOptions = 'pipe'): [ChildProcess, Promise<Ending>] {
    const scratch = new Scratch();
    const env = { ...scratch.env, [WITHOUT_PROJECT]: '1', ...call.env };
    const child = spawn(process.execPath, [...nodeFlags, this.script, ...call.args], { cwd: call.folder, env, stdio });
    const callOff = beforeExit(() => child.kill('SIGKILL'));
    // It may end before it has read all of its input.
    child.stdin?.on('error', () => {}).end(call.input);
    const ending = Promise.all([once(child, 'exit'), text(child.stderr as Readable)])
      .finally(callOff)
      .finally(() => scratch.close());
    return [child, ending.then(([[status], stderr]) => ({ status, stderr }))];
  }

  /**
   * Its standard output as it comes. It is ended if the caller stops early. A status of 1 is a verdict, and not a failure
   * of the command; so is 2, if its last line `isResult`.
   */
  async *lines(call: Call, isResult: (line: string) => boolean = () => false): AsyncGenerator<string> {
    const [child, ending] = this.start(call);
    try {
      let last = '';
      for await (last of createInterface({ input: child.stdout as Readable })) yield last;
      const { status, stderr } = await ending;
      if (status === null || status > (isResult(last) ? 2 : 1)) throw this.complaint(stderr);
    } finally {
      child.kill('SIGKILL');
      child.stdout?.destroy();
      await ending;
    }
  }

  complaint(stderr: string): InputError {
    const cause = stderr.split('\n').find((line) => line !== '' && !line.includes('warning: ')) ?? 'it was ended';
    return new InputError(`${this.side} cannot run it: ${cause.replace(/^keyreel: /, '')}`);
  }
}
