// The keyboard's interface: it holds one byte at port 60h, for as many reads as a program likes, and raises IRQ 1 for each.
// The keyboard keeps the next until that one has been dealt with, so none is lost. Left out: commands and the lamps.
import type { Device } from './device';
import { type InterruptController, IRQ } from './interrupt-controller';
import type { Keyboard } from './keyboard';

export const KEYBOARD_PORT = 0x60;
const STATUS_PORT = 0x64;
/** A byte takes about a millisecond on the wire. */
const CLOCKS_A_BYTE = 1200;
const OUTPUT_BUFFER_FULL = 0x01;
const IDLE_STATUS = 0x14;
const LINE: number = 1 << IRQ.keyboard;

export class KeyboardPort implements Device {
  readonly ports: readonly number[] = [KEYBOARD_PORT, STATUS_PORT];
  readonly isSteady = true;
  readonly state = { byte: 0, isUnread: false, untilNext: 0 };
  readonly stateful: readonly object[] = [this.state];

  constructor(
    private readonly keyboard: Keyboard,
    private readonly interrupts: InterruptController,
  ) {}

  get untilNextByte(): number {
    return this.keyboard.hasByte ? this.state.untilNext || CLOCKS_A_BYTE : Number.POSITIVE_INFINITY;
  }

  /** Whether a key is still on its way to the program. */
  get isBusy(): boolean {
    return this.keyboard.hasByte || this.isBeingHandled;
  }

  advance(clocks: number): void {
    const { state } = this;
    state.untilNext = Math.max(0, state.untilNext - clocks);
    if (state.untilNext > 0 || !this.keyboard.hasByte || this.isBeingHandled) return;
    state.byte = this.keyboard.read();
    state.isUnread = true;
    state.untilNext = CLOCKS_A_BYTE;
    this.interrupts.raise(IRQ.keyboard);
  }

  readPort(port: number): number {
    if (port === STATUS_PORT) return IDLE_STATUS | (this.state.isUnread ? OUTPUT_BUFFER_FULL : 0);
    this.state.isUnread = false;
    return this.state.byte;
  }

  /**
   * Whether IRQ 1 is in service, or is pending with its byte unread. A program that masks it and polls the port is thus
   * done with a byte once it has read it.
   */
  private get isBeingHandled(): boolean {
    const { irr, isr } = this.interrupts.state;
    return (isr & LINE) !== 0 || (this.state.isUnread && (irr & LINE) !== 0);
  }
}
