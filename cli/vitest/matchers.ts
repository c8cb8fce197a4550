// `keyreel/vitest`: importing it adds two matchers to `expect`.

import { dirname, resolve } from 'node:path';
import { expect, type MatcherState } from 'vitest';
import { locate } from '../../hardware/rig/base/input-error';
import { differenceOnScreen, type FrameDifference, frameMiss, GoldenFrame } from '../../hardware/rig/judge/frame-check';
import type { Game, Rom } from '../../roms/library';
import { ROMS } from '../../roms/list';
import { Context } from '../host/context';
import { writeFile } from '../host/safe-write';
import { encodePng } from '../images/png';
import { hostBeside } from '../reels/disk-host';
import { FAILURES_FOLDER, failureReport, reportFailure, stemFor } from '../reports/failures';
import { examine } from '../suite/examine';
import { goldenFrameClaim } from '../suite/our-frames';
import { acceptUpdates } from '../suite/updates';

interface ReelSettings {
  readonly roms?: readonly Rom[];
  /** Folders that the reel's paths may reach into too, as with `--allow`. */
  readonly allow?: readonly string[];
}

// Each major version of vitest gives its own `Matchers` other parameters, but all of them extend this one.
declare global {
  namespace Chai {
    interface Assertion {
      /** The game's screen is exactly this PNG file, named from the test file. Only `vitest --update` writes it. */
      toMatchFrame(file: string): void;
      /** The reel at this path, from the test file, passes. `vitest --update` accepts its new pictures. */
      toPassAsReel(settings?: ReelSettings): void;
    }
  }
}

interface Verdict {
  readonly pass: boolean;
  message(): string;
}

/** vitest 4.0 has only the private field. */
function isUpdating(state: MatcherState): boolean {
  const { snapshotState } = state as object as {
    snapshotState?: { snapshotUpdateState?: string; _updateSnapshot?: string };
  };
  return !state.isNot && (snapshotState?.snapshotUpdateState ?? snapshotState?._updateSnapshot) === 'all';
}

function toMatchFrame(this: MatcherState, game: Game, file: string): Verdict {
  const context = new Context();
  const host = hostBeside(context, this.testPath ?? '.');
  const { path, bytes } = host.read(file, 'golden');
  // A picture that is not there has not been seen to differ.
  if (!bytes && this.isNot) throw new Error(`${file} is missing`);
  const actual = game.picture();
  const { screen } = game;
  const model = screen.rom.machine;
  const passed = { pass: true, message: (): string => `expected another frame than ${file}` };
  let difference: FrameDifference | undefined = { message: 'the file is missing; "vitest --update" writes it' };
  try {
    if (bytes) difference = differenceOnScreen(GoldenFrame.read(bytes, actual, model, host), actual, screen);
  } catch (error) {
    if (!isUpdating(this)) throw locate(error, path);
  }
  if (!difference) return passed;
  if (isUpdating(this)) {
    const fixedScreens = ROMS.map(({ machine }) => machine).filter(({ largestPicture }) => !largestPicture);
    writeFile(context, path, encodePng(actual), goldenFrameClaim([model, ...fixedScreens]));
    return passed;
  }
  const failure = {
    kind: 'frame',
    cause: 'expectation',
    line: 0,
    tick: game.tick,
    message: frameMiss(file, difference),
  } as const;
  return {
    pass: false,
    message: () =>
      reportFailure(context, { ...failure, frame: { ...difference, file, actual } }, stemFor(path, FAILURES_FOLDER))
        .message,
  };
}

function toPassAsReel(this: MatcherState, file: string, { roms = [], allow }: ReelSettings = {}): Verdict {
  const context = new Context();
  const path = resolve(dirname(this.testPath ?? '.'), file);
  const all = [...ROMS, ...roms];
  const examined = examine(context, path, all, {
    failuresFolder: FAILURES_FOLDER,
    allow,
    update: isUpdating(this) ? 'pictures' : undefined,
  });
  const [{ status, failures, error }] = acceptUpdates(context, [examined], all).results;
  // A reel that cannot be read has not failed, so `.not` must not accept it.
  if (error) throw new Error(error);
  const message = (): string => failureReport(file, failures, undefined).join('\n') || `expected ${file} to fail`;
  return { pass: status === 'passed', message };
}

expect.extend({ toMatchFrame, toPassAsReel });
