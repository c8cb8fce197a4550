// The panel's slow response, by which programs show grey: each pixel is as dark as its share of the last refreshes. Left
// out: the decay of the real liquid crystal, in which a later refresh counts for more.
import { HEIGHT, pack, ROW_BYTES, WIDTH } from './lcd';

const PLANE_BYTES: number = HEIGHT * ROW_BYTES;
/** One second. */
export const MOST_REFRESHES = 64;

/** A share's index in the palette. Clear and dark are 0 and 1, as without a blend, and the greys follow from the lightest. */
const indexOf = (dark: number, refreshes: number): number => (dark === refreshes ? 1 : dark && dark + 1);

/** Each bit of a nibble, as the lowest of a byte. */
const spread = (nibble: number): number => (nibble * 0x204081) & 0x01010101;

/** The share of each index, from 0 to 1. */
export function sharesOf(refreshes: number): number[] {
  return [0, 1, ...Array.from({ length: refreshes - 1 }, (_, at) => (at + 1) / refreshes)];
}

export class Blend {
  /** A ring of refreshes, each laid out as a GROB. */
  readonly state: { planes: Uint8Array; newest: number };

  /** It starts as if `plane` had always been on show. */
  constructor(
    readonly refreshes: number,
    plane: Uint8Array,
  ) {
    this.state = { planes: new Uint8Array(refreshes * PLANE_BYTES), newest: 0 };
    for (let at = 0; at < refreshes; at++) this.add(plane);
  }

  /** With nothing, the refresh is like the last. */
  add(plane: Uint8Array = this.planeAt(this.state.newest)): void {
    const { state } = this;
    state.newest = (state.newest + 1) % this.refreshes;
    this.planeAt(state.newest).set(plane);
  }

  /** A palette index for each pixel. */
  pixels(): Uint8Array {
    return this.byTimesDark((dark) => indexOf(dark, this.refreshes));
  }

  /** The pixels that were dark more often than not, laid out as a GROB. */
  mostlyDark(): Uint8Array {
    return pack(
      this.byTimesDark((dark) => Number(2 * dark > this.refreshes)),
      WIDTH,
      HEIGHT,
    );
  }

  /** A wait looks after every tick, so four pixels are counted at a time, in the bytes of a word. */
  private byTimesDark(valueFor: (dark: number) => number): Uint8Array {
    const { planes } = this.state;
    const words = new Uint32Array(2 * PLANE_BYTES);
    for (let start = 0; start < planes.length; start += PLANE_BYTES) {
      for (let at = 0; at < PLANE_BYTES; at++) {
        words[2 * at] += spread(planes[start + at] & 0xf);
        words[2 * at + 1] += spread(planes[start + at] >> 4);
      }
    }
    const counts = new Uint8Array(words.buffer);
    const values = Uint8Array.from({ length: this.refreshes + 1 }, (_, dark) => valueFor(dark));
    const pixels = new Uint8Array(WIDTH * HEIGHT);
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) pixels[y * WIDTH + x] = values[counts[8 * ROW_BYTES * y + x]];
    }
    return pixels;
  }

  private planeAt(at: number): Uint8Array {
    return this.state.planes.subarray(at * PLANE_BYTES, (at + 1) * PLANE_BYTES);
  }
}
