// The adjustments for decimal arithmetic. `direction` is 1 after a sum and -1 after a difference.

import { flagged } from './arithmetic';
import { auxiliary, carry, setCarry, setResult } from './flags';
import { DIVIDE_ERROR, interrupt } from './interrupts';
import { cpu } from './state';
import { Lazy, Width } from './terms';

function isLowDigitOver(): bool {
  return (cpu.ax & 0xf) > 9 || auxiliary() === 1;
}

/** DAA and DAS. */
export function adjustPacked(direction: i32): void {
  const al = cpu.ax & 0xff;
  const isLowOver = isLowDigitOver();
  // Quirk: with an auxiliary carry, the 8086 lets the high digit pass up to 9Fh.
  const isHighOver = al > (auxiliary() ? 0x9f : 0x99) || carry() === 1;
  const adjusted = al + direction * ((isLowOver ? 0x06 : 0) + (isHighOver ? 0x60 : 0));
  cpu.ax = (cpu.ax & 0xff00) | (adjusted & 0xff);
  setResult(adjusted, Width.Byte);
  cpu.carries = isLowOver ? Lazy.IntoNibble : 0;
  setCarry(i32(isHighOver));
}

/** AAA and AAS. */
export function adjustUnpacked(direction: i32): void {
  const isOver = isLowDigitOver();
  const step = isOver ? direction : 0;
  setResult(cpu.ax + 6 * step, Width.Byte);
  cpu.ax = ((cpu.ax + 0x100 * step) & 0xff00) | ((cpu.ax + 6 * step) & 0xf);
  cpu.carries = isOver ? Lazy.IntoNibble : 0;
  setCarry(i32(isOver));
}

/** AAM. */
export function splitDigits(base: i32): void {
  const al = cpu.ax & 0xff;
  cpu.carries = 0;
  setResult(base === 0 ? 0 : al % base, Width.Byte);
  if (base === 0) interrupt(DIVIDE_ERROR);
  else cpu.ax = ((al / base) << 8) | (al % base);
}

/** AAD. */
export function joinDigits(base: i32): void {
  const al = cpu.ax & 0xff;
  const tens = ((cpu.ax >> 8) * base) & 0xff;
  cpu.ax = flagged(al, tens, al + tens, Width.Byte) & 0xff;
}
