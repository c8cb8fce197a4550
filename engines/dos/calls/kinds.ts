// The conventions by which INT 21h's functions return results and errors.
import { dosHex } from '../bytes';
import type { Registers } from '../computer';
import type { Call, Calls, Dos } from '../dos';
import { attempt, Code, fail } from '../errors';

/**
 * Clears the carry flag on success; on an error, sets it and puts the code in AX. The flag is cleared before the call,
 * because the call may switch stacks.
 */
export const fallible =
  (call: Call): Call =>
  (dos) => {
    dos.computer.returnCarry(false);
    const error = attempt(() => call(dos));
    if (!error) return;
    dos.state.lastError = dos.registers.ax = error.code;
    dos.computer.returnCarry(true);
  };

/** As in CP/M: AL is 0 on success, and FFh for any error. */
export const cpmStyle =
  (call: Call): Call =>
  (dos) => {
    const error = attempt(() => call(dos));
    dos.registers.al = error ? 0xff : 0;
    if (error) dos.state.lastError = error.code;
  };

/** Ends a call that changes nothing but these registers. */
export function answer({ computer, registers }: Dos, values: Partial<Registers>): void {
  Object.assign(registers, values);
  computer.noteNoSideEffect();
}

/** A fallible function with subfunctions, by AL. */
export const byAl = (subfunctions: Calls): Call =>
  fallible((dos) => {
    const call = subfunctions[dos.registers.al];
    if (!call) fail(Code.InvalidFunction);
    call(dos);
  });

export function refuseCall({ computer, registers }: Dos): never {
  return computer.refuse(
    `INT 21h function ${dosHex(registers.ah)} (with AL = ${dosHex(registers.al)}) is not implemented`,
  );
}
