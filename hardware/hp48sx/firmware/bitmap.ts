import { type Memory, RAM_START } from '../devices/memory';

/** A drawing surface in RAM, laid out as the display controller reads it. Drawing outside it does nothing. */
export class Bitmap {
  readonly rowBytes: number;
  private readonly bytes: Uint8Array;

  /** `address` is an even nibble address. */
  constructor(
    memory: Memory,
    readonly address: number,
    readonly width: number,
    readonly height: number,
  ) {
    this.rowBytes = Math.ceil(width / 8);
    this.bytes = new Uint8Array(
      memory.ram.buffer,
      memory.ram.byteOffset + (address - RAM_START) / 2,
      this.rowBytes * height,
    );
  }

  /** The first address after it. */
  get end(): number {
    return this.address + 2 * this.bytes.length;
  }

  clear(): void {
    this.bytes.fill(0);
  }

  plot(x: number, y: number, dark = true): void {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const at = y * this.rowBytes + (x >> 3);
    this.bytes[at] = dark ? this.bytes[at] | (1 << (x & 7)) : this.bytes[at] & ~(1 << (x & 7));
  }

  fill(left: number, top: number, width: number, height: number, dark = true): void {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.plot(x, y, dark);
  }

  /** Plots the `#` of each row, and leaves the other pixels alone. */
  draw(rows: readonly string[], left: number, top: number, dark = true): void {
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) if (row[x] === '#') this.plot(left + x, top + y, dark);
    });
  }
}
