// What a reel can fail by.

import type { Picture } from '../contract/picture';
import type { Evidence } from './evidence';
import type { FrameDifference } from './frame-check';

/** From the gravest down. The first two are refusals, which say nothing about the program. */
const CAUSES = ['input', 'unsupported', 'crash', 'timeout', 'expectation'] as const;
export type Cause = (typeof CAUSES)[number];

export interface Failure {
  readonly line: number;
  readonly tick: number;
  /** `game` and `screen` are the two digests of a check. `statement` and `golden` are of a ROM's own statements. */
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

const MENDED_BY_UPDATES: readonly Failure['kind'][] = ['frame', 'golden', 'game', 'screen', 'pin'];

/** Whether no new digest or picture can mend it. */
export function isBrokenExpectation({ kind }: Pick<Failure, 'kind'>): boolean {
  return !MENDED_BY_UPDATES.includes(kind);
}

export function gravestCause(failures: readonly Pick<Failure, 'cause'>[]): Cause | undefined {
  return CAUSES.find((cause) => failures.some((failure) => failure.cause === cause));
}
