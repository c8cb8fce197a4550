// The one place that turns results into an exit status. Commands note what they find, and the worst of it counts.

import { constants } from 'node:os';
import { InputError } from '../../hardware/rig/base/input-error';
import { Fault } from '../../hardware/rig/run/fault';
import type { Output } from './output';
import { systemCause } from './system';

const STATUS = { passed: 0, failed: 1, badInput: 2, fault: 70 } as const;
const SIGNALLED = 128;

export type Outcome = keyof typeof STATUS | NodeJS.Signals;

export function statusOf(outcome: Outcome): number {
  if (outcome in STATUS) return STATUS[outcome as keyof typeof STATUS];
  return SIGNALLED + constants.signals[outcome as NodeJS.Signals];
}

export class Status {
  code = 0;
  /** Whether an error ended the command, which may have left sockets or timers open. */
  isAborted = false;

  constructor(private readonly output: Output) {}

  note(outcome: Outcome): void {
    this.code = Math.max(this.code, statusOf(outcome));
  }

  /** Bad input and a failing system get one plain message. Anything else is a fault, and keeps its stack trace. */
  noteError(error: unknown): void {
    const { output } = this;
    const message = error instanceof InputError ? error.message : systemCause(error);
    this.note(message === undefined ? 'fault' : 'badInput');
    output.showProgress();
    if (message !== undefined) output.warn(`keyreel: ${message}`);
    else output.warn(error instanceof Fault ? error.report() : String((error as Error | undefined)?.stack ?? error));
  }
}
