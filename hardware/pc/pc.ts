// The PC: its devices, wired together. No processor is emulated, so a program is TypeScript that uses them.

import { Line } from '../rig/line';
import type { Cells, Input, Machine, Model } from '../rig/machine';
import type { Picture } from '../rig/picture';
import { KeyReader } from './key-reader';
import { Keyboard } from './keyboard';
import { KEY_BY_NAME, KEYS, spell } from './keys';
import { Mouse } from './mouse';
import { rasterise } from './raster';
import { charactersOf, scan, visibleBytes } from './scan';
import { TICK_RATE, Timer } from './timer';
import { ROWS, Vga } from './vga';

export class Pc implements Machine {
  readonly vga: Vga = new Vga();
  readonly displayMemory: Uint8Array = this.vga.memory;
  /** A program reads either scancodes from `keyboard` or events from `keys`, which takes them from it. */
  readonly keyboard: Keyboard = new Keyboard();
  readonly keys: KeyReader = new KeyReader(this.keyboard);
  readonly mouse: Mouse = new Mouse();
  readonly timer: Timer = new Timer();
  readonly line: Line = new Line();
  readonly stateful: readonly object[] = [
    ...this.vga.stateful,
    this.keyboard.state,
    this.keyboard.buffer,
    this.keyboard.switches,
    this.keys.held,
    this.mouse.state,
    this.timer.state,
    this.line.state,
  ];

  input(input: Input): void {
    if (input.kind === 'key') {
      const key = KEY_BY_NAME.get(input.key);
      if (key) this.keyboard.change(key.code, input.down);
      else this.mouse.change(input.key, input.down);
    } else if (input.kind === 'point') this.mouse.point(input.x, input.y);
    else if (input.kind === 'receive') this.line.deliver(input.bytes);
    else if (input.kind === 'hangup') this.line.hangUp();
  }

  tick(): void {
    this.timer.tick();
    this.keyboard.tick();
    this.vga.tick();
  }

  picture(): Picture {
    return rasterise(this.vga, scan(this.vga));
  }

  visible(): Uint8Array {
    return visibleBytes(this.vga, scan(this.vga));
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
    return this.timer.tone();
  }

  takeSent(): string {
    return this.line.takeSent();
  }
}

export const pc: Model<Pc> = {
  name: 'pc',
  summary: 'PC: VGA text mode, raw keyboard, mouse, speaker, a line to a peer',
  rate: TICK_RATE,
  keys: KEYS,
  spell,
  pointer: { width: 80, height: ROWS },
  peer: true,
  aspect: 4 / 3,
  create: () => new Pc(),
};
