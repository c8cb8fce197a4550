// The one place that turns results into an exit status. Commands note what they find, and the worst of it counts.
import { constants } from 'node:os';
import { Fault } from '../../hardware/rig/fault';
import { InputError } from '../../hardware/rig/input-error';
import { showProgress, warn } from './output';
import { systemCause } from './system';

const STATUS = { passed: 0, failed: 1, badInput: 2, fault: 70 } as const;
const SIGNALLED = 128;

export type Outcome = keyof typeof STATUS | NodeJS.Signals;

let worst = 0;

export function noteOutcome(outcome: Outcome): void {
  const status =
    outcome in STATUS
      ? STATUS[outcome as keyof typeof STATUS]
      : SIGNALLED + constants.signals[outcome as NodeJS.Signals];
  worst = Math.max(worst, status);
}

/** Bad input and a failing system get one plain message. Anything else is a fault, and keeps its stack trace. */
export function noteError(error: unknown): void {
  const message = error instanceof InputError ? error.message : systemCause(error);
  noteOutcome(message === undefined ? 'fault' : 'badInput');
  showProgress();
  if (message !== undefined) warn(`keyreel: ${message}`);
  else warn(error instanceof Fault ? error.report() : String((error as Error | undefined)?.stack ?? error));
}

/** Call after the last write. */
export function settleStatus(): void {
  process.exitCode = worst;
}

/** Ends the process although sockets or timers are open. */
export function exitNow(): never {
  process.exit(worst);
}
