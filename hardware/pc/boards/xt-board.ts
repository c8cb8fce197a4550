// The board with a processor: an 8086 and 640 KB, the devices behind their ports, and the time that they share.
//
//   00000  RAM    A0000  the font window    B0000  nothing    B8000  text    C0000  the BIOS, with nothing around it
//
// Left out: DMA, disks, serial and parallel ports and the joystick, whose ports read FFh; and the floating bus, so empty
// memory reads 0, and the font window keeps what is written to it even while it is shut.

import { hex } from '../../rig/base/text';
import type { Input } from '../../rig/contract/machine';
import { PagedMemory } from '../../rig/contract/snapshot';
import { CLOCKS_A_SECOND, CLOCKS_A_TICK } from '../devices/clock';
import type { Device, MemoryRange } from '../devices/device';
import { KeyboardPort } from '../devices/keyboard-port';
import { PortB } from '../devices/port-b';
import type { Scan } from '../vga/scan';
import { scan } from '../vga/scan';
import { TextScreen } from '../vga/text-screen';
import { MEMORY_CELLS } from '../vga/vga';
import { type Bus, type CpuModel, Processor } from '../x86/processor';
import { PcBoard } from './board';
import { TEXT_MEMORY, VgaAdapter } from './vga-adapter';

const RAM: MemoryRange = { start: 0, end: 640 * 1024 };
const END_OF_MEMORY = 0x100000;
const NOTHING_THERE = 0xff;
/** Looking for an idle loop costs time, so a busy program is looked at only now and then. */
const TICKS_BETWEEN_LOOKS = 32;
const LEAST_CLOCKS_BETWEEN_LOOKS = 16_384;

export abstract class XtBoard extends PcBoard<TextScreen> {
  readonly keyboardPort: KeyboardPort = new KeyboardPort(this.keyboard, this.interrupts);
  readonly state = {
    ticks: 0,
    /** How far into this tick the devices are, in their clocks. */
    advanced: 0,
    isIdle: false,
    /** Whether the last key to go down came from `press` or `type`. */
    isKeyPaced: false,
  };
  /** The processor's clocks in a tick. */
  clocksATick: number = 4 * CLOCKS_A_TICK;
  private readonly devices: readonly Device[];
  private readonly byPort = new Map<number, Device>();

  constructor(readonly processor: Processor = new Processor()) {
    super(new TextScreen(processor.memory.read(TEXT_MEMORY, 2 * MEMORY_CELLS)));
    this.devices = [
      this.interrupts,
      this.intervalTimer,
      this.keyboardPort,
      new PortB(this.speaker, () => this.state.advanced),
      new VgaAdapter(this.vga, processor),
    ];
    for (const device of this.devices) for (const port of device.ports) this.claim(port, device);
  }

  /** `firmware` hears what the processor cannot deal with by itself. */
  powerUp(model: CpuModel, megahertz: number, firmware: Pick<Bus, 'callService' | 'notice'>): void {
    const { processor } = this;
    this.clocksATick = Math.round((megahertz * 1e6 * CLOCKS_A_TICK) / CLOCKS_A_SECOND);
    processor.reset(model);
    processor.connect({
      readPort: (port) => this.readPort(port),
      writePort: (port, value) => this.writePort(port, value),
      acknowledge: () => this.acknowledge(),
      ...firmware,
    });
    processor.memory.makeBlank(0, END_OF_MEMORY);
    const claims = [RAM, ...this.devices.flatMap(({ memory = [] }) => memory)].sort((a, b) => a.start - b.start);
    for (const [at, { end }] of claims.entries())
      processor.memory.makeReadOnly(end, claims[at + 1]?.start ?? END_OF_MEMORY);
  }

  override input(input: Input): void {
    if (input.kind === 'key' && input.down) this.state.isKeyPaced = input.isPaced === true;
    super.input(input);
  }

  override advance(clocks: number): void {
    super.advance(clocks);
    this.keyboardPort.advance(clocks);
    this.updateIntr();
  }

  readPort(port: number): number {
    const device = this.byPort.get(port);
    if (!device?.isSteady) {
      this.catchUp();
      this.processor.noteSideEffect();
    }
    return device ? device.readPort(port) : NOTHING_THERE;
  }

  writePort(port: number, value: number): void {
    const device = this.byPort.get(port);
    this.catchUp();
    this.processor.noteSideEffect();
    device?.writePort?.(port, value);
    this.updateIntr();
    // The end of one key's interrupt lets the next byte come.
    if (device?.movesEvents || this.keyboard.hasByte) this.processor.stop();
  }

  protected get boardState(): object[] {
    const { fontPlane } = this.vga;
    const chips = this.deviceState.map((part) => (part === fontPlane ? new PagedMemory(fontPlane) : part));
    const devices = this.devices.flatMap(({ stateful }) => stateful);
    return [...new Set([...this.processor.stateful, ...chips, ...devices, this.state])];
  }

  /** Runs the processor from each event of the devices to the next. `mayBeIdle` changes nothing but speed. */
  protected runTick(mayBeIdle: boolean): void {
    const { processor, state } = this;
    const start = this.timeAt(0);
    const end = this.timeAt(CLOCKS_A_TICK);
    const looks = mayBeIdle || state.isIdle || state.ticks % TICKS_BETWEEN_LOOKS === 0;
    let nextLook = looks ? start : end;
    while (processor.now < end) {
      this.catchUp();
      const untilEvent = Math.min(this.intervalTimer.untilInterrupt, this.keyboardPort.untilNextByte);
      const event = Math.min(end, this.timeAt(state.advanced + untilEvent));
      if (processor.now < nextLook) {
        processor.runTo(Math.min(event, nextLook));
        state.isIdle = processor.registers.isHalted === 1;
      } else {
        state.isIdle = processor.skipIdleLoopTo(event) || processor.registers.isHalted === 1;
        if (!state.isIdle) nextLook = processor.now + Math.max(LEAST_CLOCKS_BETWEEN_LOOKS, 3 * (processor.now - start));
      }
    }
    this.catchUp();
    state.ticks++;
    state.advanced = 0;
  }

  /** Blinking is always lit, so frames do not depend on a program's timing. */
  protected override scanned(): Scan {
    return scan(this.vga, 0);
  }

  private claim(port: number, device: Device): void {
    if (this.byPort.has(port)) throw new TypeError(`two devices claim port ${hex(port)}h`);
    this.byPort.set(port, device);
  }

  /** The processor's clock at so many of the devices' clocks into this tick. */
  private timeAt(clocks: number): number {
    return this.state.ticks * this.clocksATick + Math.ceil((clocks * this.clocksATick) / CLOCKS_A_TICK);
  }

  /** Advances the devices to the processor's time. */
  private catchUp(): void {
    const due = Math.floor(((this.processor.now - this.timeAt(0)) * CLOCKS_A_TICK) / this.clocksATick);
    const clocks = Math.min(due, CLOCKS_A_TICK) - this.state.advanced;
    this.state.advanced += clocks;
    this.advance(clocks);
  }

  private updateIntr(): void {
    this.processor.registers.intr = Number(this.interrupts.intr);
  }

  private acknowledge(): number {
    const vector = this.interrupts.acknowledge();
    this.updateIntr();
    this.processor.noteSideEffect();
    return vector;
  }
}
