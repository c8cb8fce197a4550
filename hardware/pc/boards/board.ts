// The PC's devices, wired together, with no software. A BIOS or a processor extends it, and says what a tick is.
import {
  type Cells,
  type ColouredText,
  type Input,
  type Machine,
  type Model,
  textOfRows,
} from '../../rig/contract/machine';
import type { Picture, Size } from '../../rig/contract/picture';
import { TICK_RATE } from '../devices/clock';
import { INTERRUPT_PORT, InterruptController, IRQ } from '../devices/interrupt-controller';
import { IntervalTimer, SPEAKER_CHANNEL } from '../devices/interval-timer';
import { Keyboard } from '../devices/keyboard';
import { KEY_BY_NAME, KEYS, spell } from '../devices/keys';
import { Mouse } from '../devices/mouse';
import { Speaker } from '../devices/speaker';
import { colouredCells } from '../vga/coloured-text';
import { cellsOf, visibleBytes } from '../vga/scan';
import type { Vga } from '../vga/vga';

export abstract class PcBoard<V extends Vga = Vga> implements Machine {
  readonly displayMemory: Uint8Array;
  readonly keyboard: Keyboard = new Keyboard();
  readonly mouse: Mouse = new Mouse();
  readonly intervalTimer: IntervalTimer = new IntervalTimer();
  readonly interrupts: InterruptController = new InterruptController(INTERRUPT_PORT, () =>
    this.intervalTimer.counters[0].output ? 0 : 1 << IRQ.timer,
  );
  readonly speaker: Speaker = new Speaker(this.intervalTimer.counters[SPEAKER_CHANNEL]);
  abstract readonly stateful: readonly object[];

  constructor(readonly vga: V) {
    this.displayMemory = vga.memory;
  }

  /** Without the VGA's planes. */
  protected get deviceState(): object[] {
    const { vga, keyboard, mouse, intervalTimer, interrupts, speaker } = this;
    return [
      ...vga.stateful,
      keyboard.state,
      keyboard.buffer,
      keyboard.switches,
      mouse.state,
      ...intervalTimer.stateful,
      interrupts.state,
      speaker.state,
    ];
  }

  abstract tick(): void;

  /** By clocks of the interval timer. The VGA keeps its own count, since a processor can run it ahead. */
  advance(clocks: number): void {
    if (clocks === 0) return;
    if (this.intervalTimer.advance(clocks)) this.interrupts.raise(IRQ.timer);
    this.keyboard.advance(clocks);
  }

  input(input: Input): void {
    if (input.kind === 'key') {
      const key = KEY_BY_NAME.get(input.key);
      if (key) this.keyboard.change(key.code, input.down);
      else this.mouse.change(input.key, input.down);
    } else if (input.kind === 'point') this.mouse.point(input.x, input.y);
  }

  /** The count of frames by which pictures and digests blink. */
  protected get frame(): number {
    return this.vga.controller.frames;
  }

  picture(spare?: Picture): Picture {
    return this.vga.picture(this.frame, spare);
  }

  steadyPicture(spare?: Picture): Picture {
    return this.vga.picture(0, spare);
  }

  visible(): Uint8Array {
    return visibleBytes(this.vga, this.frame);
  }

  cells(): Cells | undefined {
    return cellsOf(this.vga);
  }

  text(): string[] {
    const cells = this.cells();
    return cells ? textOfRows(cells) : [];
  }

  findColouredText(text: string): Iterable<ColouredText> {
    const cells = cellsOf(this.vga, 0);
    return cells ? colouredCells(cells, text) : [];
  }

  characterSize(): Size {
    const { width, columns, cellHeight } = this.vga.layout;
    return { width: width / columns, height: cellHeight };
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
  pointer: { width: 80, height: 25 },
  hasColouredText: true,
  otherSizes: [{ width: 640, height: 400 }],
  aspect: 4 / 3,
};
