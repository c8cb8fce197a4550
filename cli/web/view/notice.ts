// What the page says, and the guard that every user's action runs in.
import { InputError } from '../../../hardware/rig/base/input-error';
import { byId } from './dom';

const PLACES: readonly string[] = ['notice', 'options-notice', 'expect-notice'];

let afterAction = (): string => '';

/** `listener` runs after every action, and gives what the user should be told. */
export function whenActed(listener: () => string): void {
  afterAction = listener;
}

export function tell(text: string, isError = false, place = 'notice'): void {
  const notice = byId(place);
  notice.textContent = text;
  notice.className = isError ? 'failed' : '';
}

/** Bad input is shown, also at `place` if the user is there, and leaves what is open as it is. */
export async function guarded(action: () => unknown, place?: string, keepsNotice = false): Promise<void> {
  if (!keepsNotice) for (const id of PLACES) tell('', false, id);
  let fault: Error | undefined;
  try {
    const result = action();
    if (result instanceof Promise) await result;
  } catch (error) {
    fault = error as Error;
  }
  const remarks = afterAction();
  if (remarks) tell(remarks);
  if (!fault) return;
  for (const id of ['notice', place ?? 'notice']) tell(fault.message, true, id);
  if (!(fault instanceof InputError)) throw fault;
}
