// The BIOS for real programs: it switches the machine on, fills the vectors, and runs the ticks.

import type { Xt } from '../boards/xt-board';
import { END_OF_INTERRUPT, INTERRUPT_PORT } from '../devices/interrupt-controller';
import { builtInFont } from '../fonts/built-in';
import type { Font } from '../fonts/font';
import type { CpuModel } from '../x86/processor';
import { Clock } from './clock';
import { CrashWatch } from './crash-watch';
import { Firmware, OPCODE } from './firmware';
import { KeyWatch } from './key-watch';
import { KeyboardServices } from './keyboard-services';
import { MouseDriver } from './mouse-driver';
import { SystemServices } from './system-services';
import { VideoServices } from './video-services';

const KEYBOARD_VECTOR = 9;
/** The timer's two, and DOS's call while it is idle. */
const AT_WORK_WHILE_BLOCKED: readonly number[] = [0x08, 0x1c, 0x28];
/** Resident programs look among these for one that is 0, and so free. */
const isForPrograms = (vector: number): boolean => vector >= 0x60 && vector <= 0x66;

export interface Setup {
  readonly cpu: CpuModel;
  readonly mhz: number;
  readonly font?: Font;
}

export class Bios {
  readonly rom: Firmware;
  readonly keyWatch: KeyWatch = new KeyWatch();
  readonly clock: Clock;
  readonly keyboard: KeyboardServices;
  readonly video: VideoServices;
  readonly stateful: readonly object[];
  private readonly crashWatch: CrashWatch;
  private readonly mouse: MouseDriver;
  private readonly system: SystemServices;

  constructor(
    private readonly xt: Xt,
    { cpu, mhz, font = builtInFont() }: Setup,
  ) {
    const rom = new Firmware(xt.cpu);
    this.crashWatch = new CrashWatch(xt, rom);
    xt.switchOn(cpu, mhz, {
      callService: () => rom.callService(),
      notice: (what, offset) => this.crashWatch.notice(what, offset),
    });
    const nothing = rom.place(OPCODE.iret);
    for (let vector = 0; vector < 256; vector++) if (!isForPrograms(vector)) rom.attach(vector, nothing);
    const endOfInterrupt = (): void => xt.writePort(INTERRUPT_PORT, END_OF_INTERRUPT);
    this.rom = rom;
    this.clock = new Clock(rom, endOfInterrupt);
    this.keyboard = new KeyboardServices(xt, rom, this.keyWatch, endOfInterrupt);
    this.video = new VideoServices(xt.vga, rom, font);
    this.mouse = new MouseDriver(xt, rom, endOfInterrupt);
    this.system = new SystemServices(xt, rom, this.crashWatch);
    this.stateful = [this.keyWatch.state, this.keyboard.state, this.clock.state, this.mouse.state, this.system.state];
  }

  /** Whether every key so far has been taken. */
  get isReadyForKey(): boolean {
    return this.keyboard.first === undefined && !this.xt.keyboardPort.isBusy;
  }

  get isWaiting(): boolean {
    return this.keyWatch.state.isWaiting;
  }

  /** Whether it is blocked for a key, with no handler of its own that the timer could run meanwhile. */
  get isDormant(): boolean {
    return (
      this.isWaiting &&
      this.keyWatch.state.isBlocked &&
      !AT_WORK_WHILE_BLOCKED.some((vector) => this.rom.isHooked(vector))
    );
  }

  runTick(): void {
    const { xt, keyWatch, rom } = this;
    this.mouse.listen();
    this.system.listen();
    xt.runTick(keyWatch.state.earlierPolls > 0 || rom.isHooked(KEYBOARD_VECTOR));
    this.crashWatch.checkHalt();
    keyWatch.endTick(xt.cpu.now, xt.state.isIdle, rom.isHooked(KEYBOARD_VECTOR));
    keyWatch.state.isWaiting &&= this.isReadyForKey;
  }
}
