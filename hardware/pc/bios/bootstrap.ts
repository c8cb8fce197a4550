// How a machine with no operating system starts and starts again: INT 19h, which boots the floppy; INT 18h, by which a
// boot sector gives up; and the reset vector. A reset puts back the vectors, the BIOS's data, the interrupt mask, the
// timer, the speaker and the video mode. Left out: the rest of the power-on self test, so other memory is not cleared.

import type { XtBoard } from '../boards/xt-board';
import type { Floppy } from '../devices/floppy';
import { END_OF_INTERRUPT, INTERRUPT_PORT, LINES } from '../devices/interrupt-controller';
import { Flag } from '../x86/kernel/terms';
import type { Bios } from './bios';
import { FLOPPY_DRIVE } from './disk-services';
import { OPCODE } from './firmware';
import { RESET_ADDRESSES } from './system-services';

/** The last word of a boot sector. */
export const BOOT_SIGNATURE = 0xaa55;
export const BOOT_ADDRESS = 0x7c00;
/** Clear of the sector, and of what a careless one keeps just below itself. */
const BOOT_STACK = 0x6f00;
const VIDEO_VECTOR = 0x10;
const NO_BOOT_VECTOR = 0x18;
const BOOT_VECTOR = 0x19;
/** The vectors and the BIOS's data. */
const LOW_MEMORY_BYTES = 0x500;
/** Function 00h of INT 10h, for mode 3. */
const SET_TEXT_MODE = 0x0003;
const MASK_PORT: number = INTERRUPT_PORT + 1;
// biome-ignore format: a line a device
const RESET_WRITES: readonly (readonly [port: number, value: number])[] = [
  [0x43, 0x36], [0x40, 0], [0x40, 0], // the timer's channel 0: a square wave, 18.2 times a second
  [0x61, 0], //                          the speaker: off
];

export class Bootstrap {
  readonly state = { hasGivenUp: false };
  /** As they are at power-on. */
  private readonly lowMemory: Uint8Array;
  private readonly interruptMask: number;

  /** Make it when every other service has been attached. The next instruction is then the boot sector's first. */
  constructor(
    private readonly xt: XtBoard,
    private readonly bios: Bios,
    private readonly floppy: Floppy,
  ) {
    const { firmware } = bios;
    const { cli, hlt, int } = OPCODE;
    const giveUp = (): void => {
      this.state.hasGivenUp = true;
    };
    const boot = (): void => this.boot();
    firmware.attach(NO_BOOT_VECTOR, firmware.place(giveUp, cli, hlt));
    firmware.attach(BOOT_VECTOR, firmware.place(boot));
    const restart = firmware.place(() => this.reset(), [int, VIDEO_VECTOR], boot);
    for (const address of RESET_ADDRESSES) firmware.jumpFrom(address, restart);
    this.lowMemory = firmware.memory.read(0, LOW_MEMORY_BYTES).slice();
    this.interruptMask = xt.interrupts.state.imr;
    this.boot();
  }

  private boot(): void {
    const { registers, memory } = this.bios.firmware;
    memory.write(BOOT_ADDRESS, this.floppy.read(0));
    for (const name of ['bx', 'cx', 'si', 'di', 'bp', 'cs', 'ds', 'es', 'ss'] as const) registers[name] = 0;
    registers.ax = BOOT_SIGNATURE;
    registers.dx = FLOPPY_DRIVE;
    registers.sp = BOOT_STACK;
    registers.ip = BOOT_ADDRESS;
    registers.flags = Flag.Interrupt;
    this.bios.noteWork();
  }

  /** Leaves the registers ready for INT 10h. The time of day goes on. */
  private reset(): void {
    const { xt } = this;
    const { clock, firmware } = this.bios;
    const { registers, memory } = firmware;
    const { ticks } = clock;
    memory.write(0, this.lowMemory);
    clock.ticks = ticks;
    for (let line = 0; line < LINES; line++) xt.writePort(INTERRUPT_PORT, END_OF_INTERRUPT);
    xt.writePort(MASK_PORT, this.interruptMask);
    for (const [port, value] of RESET_WRITES) xt.writePort(port, value);
    registers.flags = 0;
    registers.ss = 0;
    registers.sp = BOOT_STACK;
    registers.ax = SET_TEXT_MODE;
  }
}
