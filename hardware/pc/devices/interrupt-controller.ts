// The XT's one 8259, at ports 20h and 21h: eight edge-triggered lines, of which 0 is the most urgent. Left out: rotating
// priorities, the automatic end of an interrupt, polling, the special mask and a second controller.

export const INTERRUPT_PORT = 0x20;
export const IRQ = { timer: 0, keyboard: 1, mouse: 4 } as const;
export const NO_INTERRUPT = -1;

const INITIALISE = 0x10;
const [NEEDS_MODE_WORD, IS_SINGLE] = [0x01, 0x02];
const READ_COMMAND = 0x08;
const [CHOOSES_IN_SERVICE, CHOOSES_REGISTER] = [0x01, 0x02];
export const END_OF_INTERRUPT = 0x20;
const IS_SPECIFIC = 0x40;

const lowestBit = (bits: number): number => bits & -bits;

export class InterruptController {
  /** A bit a line in the first three. `setUpWords` are still to come on port 21h, and the first of them is the base. */
  readonly state = {
    requested: 0,
    inService: 0,
    masked: 0,
    base: 8,
    setUpWords: 0,
    awaitsBase: false,
    readsInService: false,
  };

  raise(line: number): void {
    this.state.requested |= 1 << line;
  }

  /** The line to the processor. */
  get isAsking(): boolean {
    return this.letsThrough(this.state.requested);
  }

  /** Whether any of these lines, a bit each, would reach the processor. */
  letsThrough(lines: number): boolean {
    const { masked, inService } = this.state;
    return (lines & ~masked & (lowestBit(inService) - 1)) !== 0;
  }

  /** The processor's answer. Gives the vector, or `NO_INTERRUPT`. */
  acknowledge(): number {
    const { state } = this;
    if (!this.isAsking) return NO_INTERRUPT;
    const bit = lowestBit(state.requested & ~state.masked);
    state.requested &= ~bit;
    state.inService |= bit;
    return state.base + 31 - Math.clz32(bit);
  }

  writePort(port: number, value: number): void {
    const { state } = this;
    if (port === INTERRUPT_PORT) this.command(value);
    else if (state.setUpWords === 0) state.masked = value;
    else {
      if (state.awaitsBase) state.base = value & 0xf8;
      state.awaitsBase = false;
      state.setUpWords--;
    }
  }

  readPort(port: number): number {
    const { masked, readsInService, inService, requested } = this.state;
    return port !== INTERRUPT_PORT ? masked : readsInService ? inService : requested;
  }

  private command(word: number): void {
    const { state } = this;
    if (word & INITIALISE) {
      const setUpWords = 1 + Number(!(word & IS_SINGLE)) + (word & NEEDS_MODE_WORD);
      Object.assign(state, { masked: 0, inService: 0, setUpWords, awaitsBase: true, readsInService: false });
    } else if (word & READ_COMMAND) {
      if (word & CHOOSES_REGISTER) state.readsInService = (word & CHOOSES_IN_SERVICE) !== 0;
    } else if (word & END_OF_INTERRUPT)
      state.inService &= ~(word & IS_SPECIFIC ? 1 << (word & 7) : lowestBit(state.inService));
  }
}
