// The BIOS for real programs: it powers the board up, fills the interrupt vector table, and tracks whether the program
// is waiting for a key or the mouse.

import type { AtChips } from '../boards/at-chips';
import type { XtBoard } from '../boards/xt-board';
import { END_OF_INTERRUPT, INTERRUPT_PORT } from '../devices/interrupt-controller';
import { builtInFont } from '../fonts/built-in';
import type { Font } from '../fonts/font';
import { Flag } from '../x86/kernel/terms';
import { CPU_TRAITS, type CpuModel } from '../x86/models';
import { extendToAt } from './at-bios';
import { ALARM_VECTOR, CLOCK_CHIP_VECTOR } from './at-clock';
import { Clock } from './clock';
import { CrashWatch } from './crash-watch';
import { Ems } from './ems';
import { FRAME, type PageFrame } from './ems-frame';
import { Firmware, OPCODE } from './firmware';
import { InputWatch } from './input-watch';
import { KeyboardServices } from './keyboard-services';
import { MouseDriver } from './mouse-driver';
import { SystemServices } from './system-services';
import { VideoServices } from './video-services';
import { WaitMeter } from './wait-meter';
import { XMS_HOOK, Xms } from './xms';

const KEYBOARD_VECTOR = 9;
const TIMER_VECTOR = 8;
const USER_TICK_VECTOR = 0x1c;
/** The user vectors are left at 0, since TSRs look among them for a free one. */
const isForPrograms = (vector: number): boolean => vector >= 0x60 && vector <= 0x66;

/** By vector, where IBM's BIOS has the handler. Programs call some of them there, to go past any hooks. */
// biome-ignore format: two rows of five
const FIXED_ENTRIES = [
  [0x08, 0xffea5], [0x09, 0xfe987], [0x10, 0xff065], [0x11, 0xff84d], [0x12, 0xff841],
  [0x14, 0xfe739], [0x15, 0xff859], [0x16, 0xfe82e], [0x17, 0xfefd2], [0x1a, 0xffe6e],
];
const FIXED_IRET = 0xfff53;
/** How many keys may come after the program's end. A reel with more has lost its way, and must not pass. */
const SPARE_KEYS = 2;

export interface Setup {
  readonly cpu: CpuModel;
  readonly mhz?: number;
  readonly font?: Font;
  /** Whether an AT has XMS and EMS from the start, which it does unless this is false. */
  readonly hasMemoryDrivers?: boolean;
}

export class Bios {
  readonly firmware: Firmware;
  readonly keyWatch: InputWatch = new InputWatch();
  readonly mouseWatch: InputWatch = new InputWatch();
  readonly waitMeter: WaitMeter;
  readonly clock: Clock;
  readonly keyboard: KeyboardServices;
  readonly video: VideoServices;
  /** Whether there is an EMS driver, whose device, `EMS_DEVICE`, an operating system should offer. */
  readonly hasEms: boolean;
  /** The vectors that are called while a program waits for a key. An operating system may add its own. */
  readonly backgroundVectors: number[] = [TIMER_VECTOR, USER_TICK_VECTOR];
  readonly stateful: readonly object[];
  private readonly state = { hasProgramEnded: false };
  private emsFrame?: PageFrame;
  readonly crashWatch: CrashWatch;
  private readonly mouse: MouseDriver;
  private readonly system: SystemServices;

  constructor(
    private readonly xt: XtBoard,
    { cpu, mhz = CPU_TRAITS[cpu].mhz, font = builtInFont(), hasMemoryDrivers = true }: Setup,
  ) {
    const firmware = new Firmware(xt.processor);
    this.crashWatch = new CrashWatch(xt, firmware);
    this.waitMeter = new WaitMeter(xt.processor);
    this.hasEms = CPU_TRAITS[cpu].isAt && hasMemoryDrivers;
    xt.powerUp(cpu, mhz, {
      callService: () => firmware.callService(),
      notice: (what, offset) => this.crashWatch.notice(what, offset),
      mirror: (address, value) => this.emsFrame?.mirror(address, value),
      rest: (clocks, instructions, rounds) => this.waitMeter.noteRest(clocks, instructions, rounds, this.needsNoPoll),
      repeatPolls: (count, clocks, instructions) => this.keyboard.noteRepeatedPolls(count, clocks, instructions),
      repeatWrites: (place, length) => firmware.keptCalls.noteWrites(place, length),
      onAcknowledge: () => this.waitMeter.noteInterrupt(),
      upperRam: this.hasEms ? [FRAME, XMS_HOOK] : [],
    });
    const nothing = firmware.place(OPCODE.iret);
    for (let vector = 0; vector < 256; vector++) if (!isForPrograms(vector)) firmware.attach(vector, nothing);
    const endOfInterrupt = (): void => xt.writePort(INTERRUPT_PORT, END_OF_INTERRUPT);
    this.firmware = firmware;
    this.clock = new Clock(firmware, endOfInterrupt);
    this.keyboard = new KeyboardServices(xt, firmware, this.keyWatch, this.waitMeter, endOfInterrupt);
    this.video = new VideoServices(xt.vga, firmware, font);
    this.mouse = new MouseDriver(xt, firmware, this.mouseWatch, endOfInterrupt);
    this.video.onReshape = (isNewMode) => this.mouse.fitScreen(isNewMode);
    this.system = new SystemServices(xt, firmware, this.crashWatch);
    for (const [vector, address] of FIXED_ENTRIES) firmware.jumpToHandlerFrom(address, vector);
    firmware.memory.writeRom(FIXED_IRET, Uint8Array.of(OPCODE.iret));
    if (xt.at) {
      extendToAt(xt, xt.at, firmware, this.clock, this.system);
      this.backgroundVectors.push(CLOCK_CHIP_VECTOR, ALARM_VECTOR);
    }
    this.stateful = [
      ...(xt.at && this.hasEms ? this.loadMemoryDrivers(xt.at) : []),
      this.state,
      this.keyWatch.state,
      this.mouseWatch.state,
      this.waitMeter.state,
      this.keyboard.state,
      this.clock.state,
      ...this.mouse.stateful,
      this.system.state,
    ];
  }

  /** Whether every key so far has been taken, or is a spare one. */
  get isReadyForKey(): boolean {
    return this.keyboard.count < (this.state.hasProgramEnded ? SPARE_KEYS : 1) && !this.xt.keyboardPort.isBusy;
  }

  get isWaiting(): boolean {
    return this.keyWatch.state.isWaiting;
  }

  /** Whether it is blocked for a key, with no handler of its own that the timer could run meanwhile. */
  get isDormant(): boolean {
    return (
      this.isWaiting &&
      this.keyWatch.state.isBlocked &&
      !this.backgroundVectors.some((vector) => this.firmware.isHooked(vector))
    );
  }

  /** The program has ended and keys are waiting that nothing will read, so nothing more can happen. */
  get isAtStandstill(): boolean {
    return this.state.hasProgramEnded && this.keyboard.count >= SPARE_KEYS;
  }

  /** Whether the program is likely to be polling for a key. */
  get mayBeIdle(): boolean {
    return this.keyWatch.state.earlierPolls > 0 || this.firmware.isHooked(KEYBOARD_VECTOR);
  }

  /** The last program has ended. The BIOS takes its vectors back, and goes on taking keys and counting time. */
  endProgram(): void {
    this.firmware.unhookAll();
    this.state.hasProgramEnded = true;
    this.waitMeter.noteEnd();
  }

  /** The program has written something, or used a file, so it is not merely waiting. */
  noteWork(): void {
    this.keyWatch.noteWork();
    this.mouseWatch.noteWork();
    this.waitMeter.noteWork();
  }

  beginTick(): void {
    this.mouse.listen();
    this.system.listen();
  }

  endTick(): void {
    const { xt, keyWatch, firmware } = this;
    this.crashWatch.checkHalt();
    keyWatch.endTick(xt.processor.now, xt.state.isIdle, firmware.isHooked(KEYBOARD_VECTOR));
    keyWatch.state.isWaiting &&= this.isReadyForKey;
    this.mouseWatch.endTick(xt.processor.now, xt.state.isIdle, false);
  }

  /** Whether a rest is a wait even with no poll: the program has the keyboard's interrupt, or has halted for good. */
  private get needsNoPoll(): boolean {
    const { isHalted, control } = this.firmware.registers;
    return (isHalted === 1 && (control & Flag.Interrupt) === 0) || this.firmware.isHooked(KEYBOARD_VECTOR);
  }

  /** Gives their state. */
  private loadMemoryDrivers({ memory }: AtChips): object[] {
    const xms = new Xms(memory, this.firmware, this.system);
    const ems = new Ems(memory, this.firmware);
    this.emsFrame = ems.frame;
    return [...xms.stateful, ...ems.stateful];
  }
}
