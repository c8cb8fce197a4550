// `keyreel/vitest`: importing it adds two matchers to `expect`.
import { dirname, resolve } from 'node:path';
import { expect, type MatcherState } from 'vitest';
import { compareFrame } from '../hardware/rig/frame-check';
import { inFile } from '../hardware/rig/input-error';
import type { Game, Rom } from '../roms/library';
import { ROMS } from '../roms/list';
import { FAILURES_FOLDER, failureLine, reportFailure } from './failures';
import { writeFile } from './files';
import { encodePng } from './images/png';
import { hostBeside } from './reels';
import { examine } from './workbench/examine';

declare module 'vitest' {
  // biome-ignore lint/suspicious/noExplicitAny: it must repeat the declaration that it extends
  interface Matchers<T = any> {
    /** The game's screen is exactly this PNG file, named from the test file. Only `vitest --update` writes it. */
    toMatchFrame(file: string): T;
    /** The reel at this path, from the test file, passes. */
    toPassAsReel(settings?: { roms?: readonly Rom[] }): T;
  }
}

interface Verdict {
  readonly pass: boolean;
  message(): string;
}

function toMatchFrame(this: MatcherState, game: Game, file: string): Verdict {
  const testPath = this.testPath ?? '.';
  const host = hostBeside(testPath);
  const { path, bytes } = host.read(file);
  const actual = game.picture();
  const difference = bytes
    ? inFile(path, () => compareFrame(actual, bytes, {}, host))
    : { message: 'the file is missing; "vitest --update" writes it' };
  const { snapshotState } = this as { snapshotState?: { snapshotUpdateState?: string } };
  const isUpdate = difference && !this.isNot && snapshotState?.snapshotUpdateState === 'all';
  if (isUpdate) writeFile(path, encodePng(actual));
  if (!difference || isUpdate) return { pass: true, message: () => `expected another frame than ${file}` };
  const failure = {
    kind: 'frame',
    line: 0,
    tick: game.tick,
    message: `expected frame ${file}, but ${difference.message}`,
  } as const;
  return {
    pass: false,
    message: () => reportFailure(path, { ...failure, frame: { ...difference, file, actual } }, FAILURES_FOLDER).message,
  };
}

function toPassAsReel(this: MatcherState, file: string, { roms = [] }: { roms?: readonly Rom[] } = {}): Verdict {
  const path = resolve(dirname(this.testPath ?? '.'), file);
  const { status, failures, error } = examine(path, [...ROMS, ...roms], { failuresFolder: FAILURES_FOLDER });
  // A reel that cannot be read has not failed, so `.not` must not accept it.
  if (error) throw new Error(error);
  const message = (): string =>
    failures.map((failure) => failureLine(file, failure)).join('\n') || `expected ${file} to fail`;
  return { pass: status === 'passed', message };
}

expect.extend({ toMatchFrame, toPassAsReel });
