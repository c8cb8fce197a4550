// What became of one reel of a suite. It is plain data, so it comes back from any thread.
import type { Region } from '../../hardware/rig/contract/picture';
import type { Cause } from '../../hardware/rig/judge/failure';
import type { ProgramCoverage } from '../../roms/dos/debug/coverage';
import type { Readings } from '../reels/readings';
import type { ReportedFailure } from './failures';

/** A golden file as one reel's update sees it. */
export interface FrameUse {
  readonly path: string;
  /** Of the line that names it. */
  readonly place: string;
  readonly isFrame: boolean;
  /** The pixels or the cells that its digest leaves out. */
  readonly masked?: readonly Region[];
  /** The digest of what was found, and the file to write if the present one differs. */
  readonly digest: string;
  readonly content?: Uint8Array;
}

export interface ReelResult {
  readonly path: string;
  readonly name: string;
  /** The file of `--each` that it was run for. */
  readonly each?: string;
  readonly status: 'passed' | 'failed' | 'error';
  /** The gravest, unless it passed. */
  readonly cause?: Cause;
  readonly ticks: number;
  readonly seconds: number;
  readonly failures: readonly ReportedFailure[];
  /** Why the reel could not be run, or not to its end. */
  readonly error?: string;
  /** Whether that is a fault in the ROM or in keyreel, and not in the input. */
  readonly isFault?: boolean;
  readonly rom?: string;
  readonly warnings: readonly string[];
  readonly checksNothing?: boolean;
  /** Whether its checks are of an older version, and would see more in the newest. */
  readonly gainsByRaising?: boolean;
  /** The option that names the program under test. */
  readonly programOption?: string;
  /** The command to run next, if it did not pass. */
  readonly next?: string;
  /** In an update: whether more than its pictures failed, so that nothing of it was accepted. */
  readonly isLeftAlone?: boolean;
  /** With `--coverage`, until it has been added to the suite's. */
  readonly coverage?: readonly ProgramCoverage[];
  readonly frames: readonly FrameUse[];
  readonly readings: Readings;
  /** In an update: the reel's new file, the version that it replaces, and what changed. */
  readonly revision?: {
    readonly content: Uint8Array;
    readonly version: string;
    readonly checks: number;
    readonly pins: number;
  };
}

/** The first failure with the cause that the result is known by. */
export function gravestOf({ failures, cause }: ReelResult): ReportedFailure | undefined {
  return failures.find((failure) => failure.cause === cause);
}
