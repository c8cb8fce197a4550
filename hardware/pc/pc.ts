// The PC as a ROM in TypeScript gets it: the board, the BIOS's services as methods, and a line to a peer.
import instantiate, { type Kernel } from '#kernels/vga';
import { Pool } from '../rig/base/pool';
import { Line } from '../rig/contract/line';
import type { Input, Model } from '../rig/contract/machine';
import { KeyReader } from './bios/key-reader';
import { Timer } from './bios/timer';
import { PC, PcBoard } from './boards/board';
import { CLOCKS_A_TICK } from './devices/clock';
import { TextScreen } from './vga/text-screen';

const vgaKernels = new Pool(() => instantiate());

export class Pc extends PcBoard<TextScreen> {
  /** A program reads either scancodes from `keyboard` or events from `keys`, which takes them from it. */
  readonly keys: KeyReader = new KeyReader(this.keyboard);
  readonly timer: Timer = new Timer(this.speaker);
  readonly line: Line = new Line();
  readonly stateful: readonly object[] = [
    // With no processor, the rest of the planes cannot be written.
    this.vga.memory,
    this.vga.fontPlane,
    ...this.deviceState,
    this.keys.held,
    this.timer.state,
    this.line.state,
  ];

  /** @internal A subclass may bring a kernel that has the VGA linked in, and then disposes of it itself. */
  constructor(kernel: Kernel = vgaKernels.take()) {
    super(new TextScreen(kernel));
  }

  override input(input: Input): void {
    if (input.kind === 'receive') this.line.deliver(input.bytes);
    else if (input.kind === 'hangup') this.line.hangUp();
    else super.input(input);
  }

  /** The interval timer stands still: with no processor, nothing reads its counts or takes its interrupt. */
  tick(): void {
    this.keyboard.advance(CLOCKS_A_TICK);
    this.vga.endTick();
    this.timer.tick();
  }

  takeSent(): string {
    return this.line.takeSent();
  }

  dispose(): void {
    vgaKernels.give(this.vga.kernel);
  }
}

export const pc: Model<Pc> = {
  ...PC,
  summary: 'PC: VGA text mode, raw keyboard, mouse, speaker, a line to a peer',
  peer: true,
  create: () => new Pc(),
};
