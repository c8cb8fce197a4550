// The ways in which a function of INT 21h reports.
import { hex } from '../bytes';
import type { Registers } from '../computer';
import type { Call, Calls, Dos } from '../dos';
import { attempt, Code, fail } from '../errors';

/** It clears the carry flag, or sets it and gives an error's code in AX. The flag is first, as the call may change stacks. */
export const fallible =
  (call: Call): Call =>
  (dos) => {
    dos.computer.returnCarry(false);
    const error = attempt(() => call(dos));
    if (!error) return;
    dos.state.lastError = dos.registers.ax = error.code;
    dos.computer.returnCarry(true);
  };

/** As in CP/M, it gives 0 in AL, or FFh for any error. */
export const oldStyle =
  (call: Call): Call =>
  (dos) => {
    const error = attempt(() => call(dos));
    dos.registers.al = error ? 0xff : 0;
    if (error) dos.state.lastError = error.code;
  };

/** It only answers a question, in registers. */
export const telling =
  (answer: (dos: Dos) => Partial<Registers>): Call =>
  (dos) => {
    Object.assign(dos.registers, answer(dos));
    dos.computer.noteHarmless();
  };

/** It has functions of its own, by AL. */
export const byAl = (calls: Calls): Call =>
  fallible((dos) => (calls[dos.registers.al] ?? (() => fail(Code.InvalidFunction)))(dos));

export function refuseCall({ computer, registers }: Dos): never {
  return computer.refuse(`INT 21h function ${hex(registers.ah)} (with AL = ${hex(registers.al)}) is not implemented`);
}
