// Reports a reel's failures, and leaves the pictures of those that have any.
import { basename, join, resolve } from 'node:path';
import { digest } from '../hardware/rig/digest';
import { InputError } from '../hardware/rig/input-error';
import type { Failure } from '../hardware/rig/judge';
import { writeFile } from './files';
import { encodePng } from './images/png';

export const FAILURES_FOLDER = 'keyreel-failures';

export interface ReportedFailure extends Omit<Failure, 'frame'> {
  /** The paths of a failed frame's pictures. */
  readonly expected?: string;
  readonly actual?: string;
  readonly diff?: string;
}

export function reportFailure(reelPath: string, { frame, ...failure }: Failure, folder: string): ReportedFailure {
  if (!frame) return failure;
  // Reels in different folders may share a name.
  const stem = join(
    folder,
    `${basename(reelPath, '.reel')}-${digest(resolve(reelPath)).slice(0, 6)}-line${failure.line}`,
  );
  const actual = `${stem}.actual.png`;
  const diff = frame.diff && `${stem}.diff.png`;
  const expected = frame.expected && `${stem}.expected.png`;
  try {
    if (expected && frame.expected)
      writeFile(expected, 'pixels' in frame.expected ? encodePng(frame.expected) : frame.expected);
    writeFile(actual, encodePng(frame.actual));
    if (diff && frame.diff) writeFile(diff, encodePng(frame.diff));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...failure, message: `${failure.message}; ${error.message}` };
  }
  return {
    ...failure,
    message: `${failure.message}; see ${actual}${diff ? ` and ${diff}` : ''}`,
    expected,
    actual,
    diff,
  };
}

export function failureLine(reelName: string, { line, tick, message }: Omit<Failure, 'frame'>): string {
  return `${reelName}:${line}: tick ${tick}: ${message}`;
}
