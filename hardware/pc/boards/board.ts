// The PC's devices, wired together, with no software. A BIOS or a processor extends it, and says what a tick is.
import type { Cells, Input, Machine, Model } from '../../rig/contract/machine';
import type { Picture } from '../../rig/contract/picture';
import { TICK_RATE } from '../devices/clock';
import { InterruptController, IRQ } from '../devices/interrupt-controller';
import { IntervalTimer } from '../devices/interval-timer';
import { Keyboard } from '../devices/keyboard';
import { KEY_BY_NAME, KEYS, spell } from '../devices/keys';
import { Mouse } from '../devices/mouse';
import { Speaker } from '../devices/speaker';
import { rasterise } from '../vga/raster';
import { charactersOf, type Scan, scan, visibleBytes } from '../vga/scan';
import { ROWS, type Vga } from '../vga/vga';

export abstract class PcBoard<V extends Vga = Vga> implements Machine {
  readonly displayMemory: Uint8Array;
  readonly keyboard: Keyboard = new Keyboard();
  readonly mouse: Mouse = new Mouse();
  readonly intervalTimer: IntervalTimer = new IntervalTimer();
  readonly interrupts: InterruptController = new InterruptController();
  readonly speaker: Speaker = new Speaker(this.intervalTimer);
  abstract readonly stateful: readonly object[];

  constructor(readonly vga: V) {
    this.displayMemory = vga.memory;
  }

  /** Without the VGA's text memory, which is for whoever handed it in to list. */
  protected get deviceState(): object[] {
    const { vga, keyboard, mouse, intervalTimer, interrupts, speaker } = this;
    return [
      ...vga.stateful,
      keyboard.state,
      keyboard.buffer,
      keyboard.switches,
      mouse.state,
      intervalTimer.channels,
      interrupts.state,
      speaker.state,
    ];
  }

  abstract tick(): void;

  /** By clocks of the interval timer. */
  advance(clocks: number): void {
    if (this.intervalTimer.advance(clocks)) this.interrupts.raise(IRQ.timer);
    this.keyboard.advance(clocks);
    this.vga.advance(clocks);
  }

  input(input: Input): void {
    if (input.kind === 'key') {
      const key = KEY_BY_NAME.get(input.key);
      if (key) this.keyboard.change(key.code, input.down);
      else this.mouse.change(input.key, input.down);
    } else if (input.kind === 'point') this.mouse.point(input.x, input.y);
  }

  /** What pictures and digests are made from. */
  protected scanned(): Scan {
    return scan(this.vga);
  }

  picture(spare?: Picture): Picture {
    return rasterise(this.vga, this.scanned(), spare);
  }

  visible(): Uint8Array {
    return visibleBytes(this.vga, this.scanned());
  }

  /** A terminal blinks its own cursor, so this one is given in both halves of its blink. */
  cells(): Cells {
    const screen = scan(this.vga);
    const { columns, foreground, background, palette } = screen;
    const characters = charactersOf(this.vga, screen);
    return { columns, rows: ROWS, characters, foreground, background, palette, cursor: screen.cursor?.cell };
  }

  text(): string[] {
    const { columns, characters } = this.cells();
    return Array.from({ length: ROWS }, (_, row) => characters.slice(row * columns, (row + 1) * columns).join(''));
  }

  tone(): number {
    return this.speaker.tone();
  }
}

/** What every model on this board has in common. */
export const PC: Omit<Model, 'create' | 'summary'> = {
  name: 'pc',
  rate: TICK_RATE,
  keys: KEYS,
  spell,
  pointer: { width: 80, height: ROWS },
  otherSizes: [{ width: 640, height: 400 }],
  aspect: 4 / 3,
};
