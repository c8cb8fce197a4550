// The XT's one 8259, at ports 20h and 21h: eight edge-triggered lines, of which 0 is the most urgent. Left out: rotating
// priorities, the automatic end of an interrupt, polling, the special mask and a second controller.
import type { Device } from './device';

export const INTERRUPT_PORT = 0x20;
export const IRQ = { timer: 0, keyboard: 1, mouse: 4 } as const;
export const NO_INTERRUPT = -1;

/** A write to port 20h is ICW1 or OCW3 if it has that word's `mark`, and otherwise OCW2. */
const ICW1 = { mark: 0x10, single: 0x02, needsIcw4: 0x01 } as const;
const OCW2 = { eoi: 0x20, specific: 0x40, level: 0x07 } as const;
const OCW3 = { mark: 0x08, readRegister: 0x02, readIsr: 0x01 } as const;
const VECTOR_BITS = 0xf8;
export const END_OF_INTERRUPT: number = OCW2.eoi;

const lowestBit = (bits: number): number => bits & -bits;

export class InterruptController implements Device {
  readonly ports: readonly number[] = [INTERRUPT_PORT, INTERRUPT_PORT + 1];
  readonly state = {
    /** The request, in-service and mask registers, with a bit a line. */
    irr: 0,
    isr: 0,
    imr: 0,
    /** The vector of line 0, from ICW2. */
    base: 8,
    /** How many initialisation command words are still to come on port 21h. */
    icwsLeft: 0,
    awaitsIcw2: false,
    readsIsr: false,
  };
  readonly stateful: readonly object[] = [this.state];

  raise(line: number): void {
    this.state.irr |= 1 << line;
  }

  /** The line to the processor's INTR pin. */
  get intr(): boolean {
    return this.letsThrough(this.state.irr);
  }

  /** Whether any of these lines, a bit each, would reach the processor. */
  letsThrough(lines: number): boolean {
    const { imr, isr } = this.state;
    return (lines & ~imr & (lowestBit(isr) - 1)) !== 0;
  }

  /** INTA, the processor's answer. Gives the vector, or `NO_INTERRUPT`. */
  acknowledge(): number {
    const { state } = this;
    if (!this.intr) return NO_INTERRUPT;
    const bit = lowestBit(state.irr & ~state.imr);
    state.irr &= ~bit;
    state.isr |= bit;
    return state.base + 31 - Math.clz32(bit);
  }

  writePort(port: number, value: number): void {
    const { state } = this;
    if (port !== INTERRUPT_PORT) {
      if (state.icwsLeft > 0) this.writeLaterIcw(value);
      else state.imr = value;
    } else if (value & ICW1.mark) this.writeIcw1(value);
    else if (value & OCW3.mark) this.writeOcw3(value);
    else this.writeOcw2(value);
  }

  readPort(port: number): number {
    const { irr, isr, imr, readsIsr } = this.state;
    if (port !== INTERRUPT_PORT) return imr;
    return readsIsr ? isr : irr;
  }

  private writeIcw1(word: number): void {
    const { state } = this;
    const hasIcw3 = (word & ICW1.single) === 0;
    const hasIcw4 = (word & ICW1.needsIcw4) !== 0;
    state.imr = 0;
    state.isr = 0;
    state.icwsLeft = 1 + Number(hasIcw3) + Number(hasIcw4);
    state.awaitsIcw2 = true;
    state.readsIsr = false;
  }

  /** ICW3 and ICW4 choose nothing that is modelled. */
  private writeLaterIcw(word: number): void {
    const { state } = this;
    if (state.awaitsIcw2) state.base = word & VECTOR_BITS;
    state.awaitsIcw2 = false;
    state.icwsLeft--;
  }

  private writeOcw2(word: number): void {
    const { state } = this;
    if (word & OCW2.eoi) state.isr &= ~(word & OCW2.specific ? 1 << (word & OCW2.level) : lowestBit(state.isr));
  }

  private writeOcw3(word: number): void {
    if (word & OCW3.readRegister) this.state.readsIsr = (word & OCW3.readIsr) !== 0;
  }
}
