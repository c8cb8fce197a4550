// The panel's slow response, by which programs show grey: each pixel is as dark as its share of the last refreshes. Left
// out: the decay of the real liquid crystal, in which a later refresh counts for more.
import { HEIGHT, pack, ROW_BYTES, unpack, WIDTH } from './lcd';

const PLANE_BYTES: number = HEIGHT * ROW_BYTES;
/** One second. */
export const MOST_REFRESHES = 64;

/** A share's index in the palette. Clear and dark are 0 and 1, as without a blend, and the greys follow from the lightest. */
const indexOf = (dark: number, refreshes: number): number => (dark === refreshes ? 1 : dark && dark + 1);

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
    return this.timesDark().map((dark) => indexOf(dark, this.refreshes));
  }

  /** The pixels that were dark more often than not, laid out as a GROB. */
  mostlyDark(): Uint8Array {
    return pack(
      this.timesDark().map((dark) => Number(2 * dark > this.refreshes)),
      WIDTH,
      HEIGHT,
    );
  }

  private timesDark(): Uint8Array {
    const sums = new Uint8Array(WIDTH * HEIGHT);
    for (let at = 0; at < this.refreshes; at++) {
      const pixels = unpack(this.planeAt(at), WIDTH, HEIGHT);
      for (let pixel = 0; pixel < sums.length; pixel++) sums[pixel] += pixels[pixel];
    }
    return sums;
  }

  private planeAt(at: number): Uint8Array {
    return this.state.planes.subarray(at * PLANE_BYTES, (at + 1) * PLANE_BYTES);
  }
}
