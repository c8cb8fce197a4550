// What a reel can fail by.

import type { Picture } from '../contract/picture';
import type { Origin } from '../reel/origin';
import type { Evidence } from './evidence';
import type { FrameDifference } from './frame-check';

/** From the gravest down. The first two are refusals, which say nothing about the program. */
const CAUSES = ['input', 'unsupported', 'crash', 'timeout', 'expectation'] as const;
export type Cause = (typeof CAUSES)[number];

export interface Failure extends Origin {
  readonly tick: number;
  /** `game` and `screen` are the two digests of a check. `statement` is a ROM's own, and `golden` any golden file but a frame. */
  readonly kind:
    | 'probe'
    | 'event'
    | 'text'
    | 'still'
    | 'invariants'
    | 'trace'
    | 'frame'
    | 'game'
    | 'screen'
    | 'pin'
    | 'statement'
    | 'golden'
    | 'crash'
    | 'refusal';
  readonly cause: Cause;
  readonly message: string;
  readonly frame?: Omit<FrameDifference, 'message'> & { readonly file: string; readonly actual: Picture };
  readonly evidence?: Evidence;
}

/** Whether it is of a `check` or a `pin` line. */
export const isDigest = ({ kind }: Pick<Failure, 'kind'>): boolean =>
  kind === 'game' || kind === 'screen' || kind === 'pin';

/** Whether no new digest or picture can mend it. */
export function isBrokenExpectation(failure: Pick<Failure, 'kind'>): boolean {
  return !isDigest(failure) && failure.kind !== 'frame' && failure.kind !== 'golden';
}

/** Whether it still fails once its reel has been stamped and updated. Neither touches an included file. */
export function outlastsUpdate(failure: Pick<Failure, 'kind' | 'file'>): boolean {
  return isBrokenExpectation(failure) || (isDigest(failure) && failure.file !== undefined);
}

export function gravestCause(failures: readonly Pick<Failure, 'cause'>[]): Cause | undefined {
  return CAUSES.find((cause) => failures.some((failure) => failure.cause === cause));
}
