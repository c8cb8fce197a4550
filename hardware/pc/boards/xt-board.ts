// The board with a processor: 640 KB, the devices behind their ports, and the time that they share. For a 386 it
// takes the AT's chips too.
//
//   00000  RAM    A0000  the VGA's window    C0000  the BIOS, with nothing around it
//
// Left out: DMA, the cards of `empty-slots.ts`, and the floating bus, so empty memory reads 0.

import { hex } from '../../rig/base/text';
import type { Input } from '../../rig/contract/machine';
import type { Size } from '../../rig/contract/picture';
import { Refusal } from '../../rig/contract/stop';
import { CLOCKS_A_SECOND, CLOCKS_A_TICK } from '../devices/clock';
import type { Device, MemoryRange } from '../devices/device';
import { KeyboardPort } from '../devices/keyboard-port';
import { PortB } from '../devices/port-b';
import { TextScreen } from '../vga/text-screen';
import { STEADY_BYTE } from '../x86/kernel/terms';
import { farAddress } from '../x86/memory';
import { CPU_TRAITS, type CpuModel } from '../x86/models';
import { type Bus, Processor } from '../x86/processor';
import { AtChips } from './at-chips';
import { PcBoard } from './board';
import { EmptySlots } from './empty-slots';
import { END_OF_HMA, MEGABYTE } from './physical-memory';
import { VgaAdapter } from './vga-adapter';

const RAM: MemoryRange = { start: 0, end: 640 * 1024 };
const NOTHING_THERE = 0xff;
/** Looking for an idle loop costs time, so a busy program is looked at only now and then. */
const TICKS_BETWEEN_LOOKS = 32;
/** After this many ticks of nothing but work, it is looked at less often still. */
const LONG_WORK = { ticks: 1024, ticksBetweenLooks: 512 } as const;
const LEAST_CLOCKS_BETWEEN_LOOKS = 16_384;

/** The firmware hears what the processor cannot deal with by itself, and may ask for RAM above the VGA's. */
type FirmwareWiring = Pick<Bus, 'callService' | 'notice' | 'mirror' | 'rest' | 'repeatPolls' | 'repeatWrites'> & {
  readonly upperRam: readonly MemoryRange[];
  onAcknowledge(): void;
};

export abstract class XtBoard extends PcBoard<TextScreen> {
  readonly keyboardPort: KeyboardPort = new KeyboardPort(this.keyboard, this.interrupts, (message) =>
    this.refuse(message),
  );
  readonly state = {
    ticks: 0,
    /** How far into this tick the devices are, in their clocks. */
    advanced: 0,
    isIdle: false,
    /** The last tick in which it was idle, or seemed likely to be. */
    restedAt: 0,
    /** Whether the last key to go down came from `press` or `type`. */
    isKeyPaced: false,
  };
  /** The processor's clocks in a tick. */
  clocksATick: number = 4 * CLOCKS_A_TICK;
  /** From `powerUp`, on an AT. */
  at?: AtChips;
  private emptySlots!: EmptySlots;
  private devices: readonly Device[] = [];
  private readonly byPort = new Map<number, Device>();
  private onRefresh?: (share: number) => void;

  constructor(readonly processor: Processor = new Processor()) {
    super(new TextScreen(processor.chip.kernel));
  }

  powerUp(model: CpuModel, megahertz: number, { upperRam, onAcknowledge, ...firmware }: FirmwareWiring): void {
    const { processor } = this;
    this.clocksATick = Math.round((megahertz * 1e6 * CLOCKS_A_TICK) / CLOCKS_A_SECOND);
    processor.reset(model);
    processor.connect({
      readPort: (port) => this.readPort(port) | (this.byPort.get(port)?.isSteady ? STEADY_BYTE : 0),
      writePort: (port, value) => this.writePort(port, value),
      acknowledge: () => {
        onAcknowledge();
        return this.acknowledge();
      },
      raiseCoprocessorError: () => this.raiseCoprocessorError(),
      ...firmware,
    });
    this.emptySlots = new EmptySlots(processor, megahertz * 1e6, (message) => this.refuse(message));
    if (CPU_TRAITS[model].isAt) {
      this.at = new AtChips(processor, this.interrupts, this.keyboardPort, (message) => this.refuse(message));
      this.intervalTimer.become8254();
    }
    this.devices = [
      this.interrupts,
      this.intervalTimer,
      new PortB(this.speaker, () => this.state.advanced),
      new VgaAdapter(this.vga),
      ...(this.at?.devices ?? [this.keyboardPort]),
    ];
    for (const device of this.devices) for (const port of device.ports) this.claim(port, device);
    processor.memory.makeBlank(0, this.at ? END_OF_HMA : MEGABYTE);
    processor.memory.attachVga();
    const claims = [RAM, ...upperRam, ...this.devices.flatMap(({ memory = [] }) => memory)];
    claims.sort((a, b) => a.start - b.start);
    for (const [at, { end }] of claims.entries()) processor.memory.makeReadOnly(end, claims[at + 1]?.start ?? MEGABYTE);
  }

  /** The 387's error line. */
  private raiseCoprocessorError(): void {
    this.at?.coprocessor.raiseError();
    this.updateIntr();
    this.processor.noteSideEffect();
  }

  override input(input: Input): void {
    if (input.kind === 'key' && input.down) this.state.isKeyPaced = input.isPaced === true;
    super.input(input);
  }

  /** On a text screen there are always 80 across, as there are for a mouse driver. */
  pointerRange(): Size {
    const { vga } = this;
    const { width, height } = vga.layout;
    return vga.showsText ? { width: 80, height: vga.rows } : { width, height };
  }

  watchRefreshes(listener?: (share: number) => void): void {
    this.onRefresh = listener;
  }

  override advance(clocks: number): void {
    super.advance(clocks);
    this.keyboardPort.advance(clocks);
    this.at?.clock.advance(clocks);
    this.updateIntr();
  }

  readPort(port: number): number {
    const device = this.byPort.get(port);
    if (!device?.isSteady) {
      this.catchUp();
      this.processor.noteSideEffect();
    }
    this.emptySlots.noteRead(port);
    const value = device ? device.readPort(port) : NOTHING_THERE;
    this.updateIntr();
    return value;
  }

  writePort(port: number, value: number): void {
    const device = this.byPort.get(port);
    this.catchUp();
    this.processor.noteSideEffect();
    device?.writePort?.(port, value);
    this.updateIntr();
    // The end of one key's interrupt lets the next byte come.
    if (device?.movesEvents || this.keyboardPort.hasByte) this.processor.stop();
  }

  hasDeviceAt(port: number): boolean {
    return this.byPort.has(port);
  }

  protected get boardState(): object[] {
    const devices = this.devices.flatMap(({ stateful }) => stateful);
    return [
      ...new Set([
        ...this.processor.stateful,
        ...this.deviceState,
        ...devices,
        ...(this.at?.memory.stateful ?? []),
        this.emptySlots.state,
        this.state,
      ]),
    ];
  }

  /** Runs the processor from each event of the devices to the next. `mayBeIdle` says that it seems to watch the keyboard. */
  protected runTick(mayBeIdle: boolean): void {
    const { processor, state, vga } = this;
    const start = this.timeAt(0);
    const end = this.timeAt(CLOCKS_A_TICK);
    this.emptySlots.state.watchesKeys = mayBeIdle;
    if (mayBeIdle || state.isIdle) state.restedAt = state.ticks;
    const period = state.ticks - state.restedAt < LONG_WORK.ticks ? TICKS_BETWEEN_LOOKS : LONG_WORK.ticksBetweenLooks;
    let nextLook = state.restedAt === state.ticks || state.ticks % period === 0 ? start : end;
    this.catchUp();
    while (processor.now < end) {
      const event = Math.min(end, this.nextEvent);
      // In graphics a run ends at each refresh whether anyone is watching or not, so that watching can change nothing.
      const refresh = state.advanced + (vga.showsText ? Number.POSITIVE_INFINITY : vga.kernel.untilFrameIsDrawn());
      const pause = Math.min(event, this.timeAt(refresh));
      if (processor.now < nextLook) {
        processor.runTo(this.beginRun(Math.min(pause, nextLook)));
        state.isIdle = processor.registers.isHalted === 1;
      } else {
        const isSkipped = processor.skipIdleLoopTo(this.beginRun(state.isIdle ? event : pause));
        state.isIdle = isSkipped || processor.registers.isHalted === 1;
        if (!state.isIdle) nextLook = processor.now + Math.max(LEAST_CLOCKS_BETWEEN_LOOKS, 3 * (processor.now - start));
      }
      this.catchUp();
      if (state.advanced >= refresh) this.onRefresh?.(refresh / CLOCKS_A_TICK);
    }
    vga.endTick();
    state.ticks++;
    state.advanced = 0;
  }

  /** Blinking is always lit, so frames do not depend on a program's timing. */
  protected override get frame(): number {
    return 0;
  }

  /** In the processor's clocks. */
  private get nextEvent(): number {
    const untilClock = this.at?.clock.untilEvent ?? Number.POSITIVE_INFINITY;
    const until = Math.min(this.intervalTimer.untilInterrupt, this.keyboardPort.untilNextByte, untilClock);
    return this.timeAt(this.state.advanced + until);
  }

  /** An access to any port lets a waiting key come. With none waiting, the VGA's ports need nothing of the board. */
  private beginRun(end: number): number {
    const { kernel } = this.processor.chip;
    if (this.keyboardPort.hasByte) kernel.closeVgaPorts();
    else kernel.openVgaPorts(end - this.timeAt(0), this.clocksATick, CLOCKS_A_TICK);
    return end;
  }

  private refuse(message: string): never {
    const { cs, ip } = this.processor.registers;
    throw new Refusal(`${farAddress(cs, ip)}: ${message}`);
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
    this.vga.kernel.advanceBeamTo(this.state.advanced);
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
