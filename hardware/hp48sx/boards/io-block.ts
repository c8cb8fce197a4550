// The 64 I/O nibbles as the processor sees them. A nibble reads back what was written, unless it is listed here. The CRC
// is in the kernel. Left out: a change of cards, low batteries, the reset bit's reset, and traffic on the serial and infrared ports,
// whose registers read as idle.
import { type Lcd, LINES, MENU, SKIP, START } from '../devices/lcd';
import { IO_START, type Memory, type Register } from '../devices/memory';
import { TIMER1_CONTROL, type Timers } from '../devices/timers';
import type { Interrupts } from './interrupts';

const LOW_BATTERIES = 0x108;
const POWER_CONTROL = 0x109;
const MODE = 0x10a;
const CARD_CONTROL = 0x10e;
const CARD_STATUS = 0x10f;
const RECEIVER = 0x111;
const TRANSMITTER = 0x112;
const CLEAR_ERROR = 0x113;
const RECEIVED = 0x114;
const REQUESTS = 0x118;
const MORE_REQUESTS = 0x119;
const RESERVED = 0x11b;
const LED = 0x11c;
const AFTER_MENU = 0x135;

const RESET_SEEN = 0b0001;
const SOFTWARE_INTERRUPT = 0b0001;
const DETECT_CARDS = 0b1000;
const CONTROL_BITS = 0b1100;
const LINE_IDLE = 0b1000;
const TIMER_REQUEST = 0b0100;
const KEY_DOWN = 0b1000;
const NO_REQUEST = 0b0100;
const NO_CARD_EVENT = 0b0010;
/** Quirk: the display's addresses are write only, and read as this in every nibble. */
const WRITE_ONLY = 3;

function isIn({ address: start, nibbles }: Register, address: number): boolean {
  return address >= start && address < start + nibbles;
}

export class IoBlock {
  /** What the card status register gives while detection is on. */
  cardStatus = 0;

  constructor(
    private readonly memory: Memory,
    private readonly lcd: Lcd,
    private readonly timers: Timers,
    private readonly interrupts: Interrupts,
  ) {
    memory.io[POWER_CONTROL - IO_START] = RESET_SEEN;
  }

  /** What a read would return, without its side effects. `counts` is the time into the tick, at 8192 Hz. */
  peek(offset: number, counts: number): number {
    const address = IO_START + offset;
    const written = this.memory.io[offset];
    switch (address) {
      case LOW_BATTERIES:
      case MODE:
      case CLEAR_ERROR:
      case RECEIVED:
      case RECEIVED + 1:
      case RESERVED:
      case AFTER_MENU:
      case AFTER_MENU + 1:
        return 0;
      case CARD_STATUS:
        return this.memory.io[CARD_CONTROL - IO_START] & DETECT_CARDS ? this.cardStatus : 0;
      case CARD_CONTROL:
      case TRANSMITTER:
      case LED:
        return written & CONTROL_BITS;
      case RECEIVER:
        return LINE_IDLE;
      case REQUESTS:
        return this.timers.asksForInterrupt ? TIMER_REQUEST : 0;
      case MORE_REQUESTS:
        return (
          (this.interrupts.state.sensed ? KEY_DOWN : 0) |
          (this.timers.asksForInterrupt ? 0 : NO_REQUEST) |
          NO_CARD_EVENT
        );
      case LINES.address:
        return this.lcd.linesAt(counts) & 0xf;
    }
    // Quirk: the upper nibble of LINES repeats up to the timers' controls.
    if (address > LINES.address && address < TIMER1_CONTROL.address) return this.lcd.linesAt(counts) >> 4;
    return isIn(START, address) || isIn(SKIP, address) || isIn(MENU, address) ? WRITE_ONLY : written;
  }

  read(offset: number, counts: number): number {
    const nibble = this.peek(offset, counts);
    if (IO_START + offset === POWER_CONTROL) this.memory.io[offset] &= ~RESET_SEEN;
    return nibble;
  }

  write(offset: number, nibble: number): void {
    const address = IO_START + offset;
    const isChanged = this.memory.io[offset] !== nibble;
    this.memory.io[offset] = nibble;
    if (address === CARD_CONTROL && nibble & SOFTWARE_INTERRUPT) this.interrupts.state.isRequested = true;
    if (address >= TIMER1_CONTROL.address) this.timers.written(address, isChanged);
  }
}
