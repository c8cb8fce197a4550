// Plain words for a system call that fails.
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../hardware/rig/base/input-error';

/** The cause of a failed system call in plain words, or nothing if the error is of another kind. */
export function systemCause(error: unknown): string | undefined {
  const { errno } = (error ?? {}) as NodeJS.ErrnoException;
  return errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
}

/** Runs file operations, and words a failure as "cannot VERB PATH: cause". */
export function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = systemCause(error);
    throw cause ? new InputError(`cannot ${verb} ${path}: ${cause}`) : error;
  }
}
