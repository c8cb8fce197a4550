// The PC with a processor: an 8086 and 640 KB on the board, with its ports and its time.
//
//   00000  RAM    A0000  the font window    B0000  nothing    B8000  text    C0000  the ROMs, with nothing between them
//
// Left out: DMA, disks, serial and parallel ports and the joystick, whose ports read FFh; and the floating bus, so empty
// memory reads 0, and the font window keeps what is written to it even while it is shut.
import type { Input } from '../../rig/contract/machine';
import { PagedMemory } from '../../rig/contract/snapshot';
import { Refusal } from '../../rig/contract/stop';
import { TextScreen } from '../bios/text-screen';
import { CLOCKS_A_SECOND, CLOCKS_A_TICK } from '../devices/clock';
import { INTERRUPT_PORT } from '../devices/interrupt-controller';
import { TIMER_PORT } from '../devices/interval-timer';
import { KEYBOARD_PORT, KEYBOARD_STATUS_PORT, KeyboardPort } from '../devices/keyboard-port';
import { SPEAKER_PORT } from '../devices/speaker';
import { GLYPH_LINES } from '../fonts/font';
import * as reg from '../vga/registers';
import { type Scan, scan } from '../vga/scan';
import { MEMORY_CELLS } from '../vga/vga';
import { farAddress } from '../x86/memory';
import { type Bus, Cpu, type CpuModel } from '../x86/processor';
import { PcBoard } from './board';
import { FontWindow } from './font-window';

export const TEXT_MEMORY = 0xb8000;
const [MONOCHROME_MEMORY, FIRST_ROM, END_OF_MEMORY] = [0xb0000, 0xc0000, 0x100000];
const NOTHING_THERE = 0xff;
/** Bit 4 of port 61h flips with each refresh of memory, and programs time short waits by it. */
const CLOCKS_A_REFRESH = 18;
/** Looking for an idle loop costs time, so a busy program is looked at only now and then. */
const TICKS_BETWEEN_LOOKS = 32;
const LEAST_CLOCKS_BETWEEN_LOOKS = 16_384;

const isVgaPort = (port: number): boolean => port >= reg.ATTRIBUTE_PORT && port <= reg.STATUS_PORT;

export class Xt extends PcBoard<TextScreen> {
  readonly keyboardPort: KeyboardPort = new KeyboardPort(this.keyboard, this.interrupts);
  /** `advanced` is how far into this tick the devices are, in their clocks. `isKeyPaced` is of the last to go down. */
  readonly state = { ticks: 0, advanced: 0, isIdle: false, isKeyPaced: false };
  readonly stateful: readonly object[];
  /** The processor's. */
  clocksATick: number = 4 * CLOCKS_A_TICK;
  private readonly fontWindow: FontWindow;

  constructor(readonly cpu: Cpu = new Cpu()) {
    super(new TextScreen(cpu.memory.read(TEXT_MEMORY, 2 * MEMORY_CELLS)));
    const { fontPlane } = this.vga;
    this.fontWindow = new FontWindow(this.vga, cpu.memory);
    const devices = this.deviceState.map((part) => (part === fontPlane ? new PagedMemory(fontPlane) : part));
    this.stateful = [...cpu.stateful, ...devices, this.keyboardPort.state, this.fontWindow.state, this.state];
  }

  switchOn(model: CpuModel, megahertz: number, firmware: Pick<Bus, 'callService' | 'notice'>): void {
    this.clocksATick = Math.round((megahertz * 1e6 * CLOCKS_A_TICK) / CLOCKS_A_SECOND);
    this.cpu.reset(model, {
      readPort: (port) => this.readPort(port),
      writePort: (port, value) => this.writePort(port, value),
      acknowledge: () => this.acknowledge(),
      ...firmware,
    });
    this.cpu.memory.makeBlank(0, END_OF_MEMORY);
    this.cpu.memory.makeReadOnly(MONOCHROME_MEMORY, TEXT_MEMORY);
    this.cpu.memory.makeReadOnly(FIRST_ROM, END_OF_MEMORY);
  }

  override input(input: Input): void {
    if (input.kind === 'key' && input.down) this.state.isKeyPaced = input.isPaced === true;
    super.input(input);
  }

  /** The devices move with the processor, in `runTick`. */
  tick(): void {}

  /** Runs the processor from each event of the devices to the next. `mayBeIdle` changes nothing but speed. */
  runTick(mayBeIdle: boolean): void {
    const { cpu, state } = this;
    const [start, end] = [this.timeAt(0), this.timeAt(CLOCKS_A_TICK)];
    const looks = mayBeIdle || state.isIdle || state.ticks % TICKS_BETWEEN_LOOKS === 0;
    for (let nextLook = looks ? start : end; cpu.now < end; ) {
      this.catchUp();
      const untilEvent = Math.min(this.intervalTimer.untilInterrupt, this.keyboardPort.untilNextByte);
      const event = Math.min(end, this.timeAt(state.advanced + untilEvent));
      if (cpu.now < nextLook) {
        cpu.runTo(Math.min(event, nextLook));
        state.isIdle = cpu.registers.isHalted === 1;
      } else {
        state.isIdle = cpu.skipIdleLoopTo(event) || cpu.registers.isHalted === 1;
        if (!state.isIdle) nextLook = cpu.now + Math.max(LEAST_CLOCKS_BETWEEN_LOOKS, 3 * (cpu.now - start));
      }
    }
    this.catchUp();
    state.ticks++;
    state.advanced = 0;
  }

  override advance(clocks: number): void {
    super.advance(clocks);
    this.keyboardPort.advance(clocks);
    this.cpu.registers.isAsked = Number(this.interrupts.isAsking);
  }

  readPort(port: number): number {
    if (port === KEYBOARD_PORT) return this.keyboardPort.read();
    if (port === KEYBOARD_STATUS_PORT) return this.keyboardPort.status;
    this.catchUp();
    this.cpu.disturb();
    if (isVgaPort(port)) return this.vga.readPort(port);
    if ((port & ~1) === INTERRUPT_PORT) return this.interrupts.readPort(port);
    if ((port & ~3) === TIMER_PORT) return this.intervalTimer.readPort(port);
    if (port !== SPEAKER_PORT) return NOTHING_THERE;
    return (this.speaker.state.port & 0x0f) | (((this.state.advanced / CLOCKS_A_REFRESH) & 1) << 4);
  }

  writePort(port: number, value: number): void {
    this.catchUp();
    this.cpu.disturb();
    if (isVgaPort(port)) this.writeVga(port, value);
    else if (port === SPEAKER_PORT) this.speaker.state.port = value;
    else if ((port & ~1) === INTERRUPT_PORT) this.interrupts.writePort(port, value);
    else if ((port & ~3) === TIMER_PORT) this.intervalTimer.writePort(port, value);
    this.cpu.registers.isAsked = Number(this.interrupts.isAsking);
    if ((port & ~3) === TIMER_PORT || this.keyboard.hasByte) this.cpu.stop();
  }

  /** A reel must outlive a rebuild of its program, which moves every blink. */
  protected override scanned(): Scan {
    return scan(this.vga, 0);
  }

  /** The processor's clock at so many of the devices' clocks into this tick. */
  private timeAt(clocks: number): number {
    return this.state.ticks * this.clocksATick + Math.ceil((clocks * this.clocksATick) / CLOCKS_A_TICK);
  }

  private catchUp(): void {
    const due = Math.floor(((this.cpu.now - this.timeAt(0)) * CLOCKS_A_TICK) / this.clocksATick);
    const clocks = Math.min(due, CLOCKS_A_TICK) - this.state.advanced;
    this.state.advanced += clocks;
    this.advance(clocks);
  }

  private acknowledge(): number {
    const vector = this.interrupts.acknowledge();
    this.cpu.registers.isAsked = Number(this.interrupts.isAsking);
    this.cpu.disturb();
    return vector;
  }

  private writeVga(port: number, value: number): void {
    const { graphics, crtc } = this.vga;
    this.vga.writePort(port, value);
    this.fontWindow.update();
    const isGraphics = (graphics[reg.MEMORY_MAP] & reg.GRAPHICS_MODE) !== 0;
    if (!isGraphics && (crtc[reg.LAST_GLYPH_LINE] & 0x1f) === GLYPH_LINES - 1) return;
    const { cs, ip } = this.cpu.registers;
    const what = isGraphics ? 'a graphics mode' : 'another number of rows than 25';
    throw new Refusal(`${farAddress(cs, ip)}: ${what}, set through the VGA's ports, is not simulated`);
  }
}
