// What the page says, and the guard that every user's action runs in.
import { InputError } from '../../../hardware/rig/base/input-error';
import { byId } from './dom';

const PLACES: readonly string[] = ['notice', 'options-notice', 'expect-notice', 'drive-notice', 'debug-notice'];

let afterAction = (): readonly string[] => [];

/** `listener` runs after every action, and gives what the user should be told. */
export function whenActed(listener: () => readonly string[]): void {
  afterAction = listener;
}

export function tell(text: string, isError = false, place = 'notice'): void {
  const notice = byId(place);
  notice.textContent = text;
  notice.className = isError ? 'error' : '';
}

/** Anything but bad input is a fault in some code, whose stack goes to the console. */
export function tellOfError(error: unknown, place = 'notice'): void {
  const isInput = error instanceof InputError;
  if (!isInput) console.error(error);
  for (const id of ['notice', place])
    tell(isInput ? error.message : `Something went wrong: ${String(error)}`, true, id);
}

/** Bad input is shown, also at `place` if the user is there. */
export async function guarded(action: () => unknown, place?: string): Promise<void> {
  for (const id of PLACES) tell('', false, id);
  const errors: unknown[] = [];
  try {
    const result = action();
    if (result instanceof Promise) await result;
  } catch (error) {
    errors.push(error);
  }
  try {
    const remarks = afterAction().filter(Boolean);
    if (remarks.length > 0) tell(remarks.join('\n'));
  } catch (error) {
    errors.push(error);
  }
  if (errors.length > 0) tellOfError(errors[0], place);
}
