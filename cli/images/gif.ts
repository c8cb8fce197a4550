import type { Picture } from '../../hardware/rig/picture';
import { stretch } from '../../hardware/rig/picture';

/** GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const SHORTEST_DELAY = 2;
const LONGEST_DELAY = 0xffff;
const MS_A_HUNDREDTH = 10;
const LEAVE_IN_PLACE = 1;

const isSamePalette = (a: Picture, b: Picture): boolean => a.palette.join() === b.palette.join();

/** An animation timed by the machine's clock. Delays are differences of rounded times, so no error builds up. */
export class GifWriter {
  private readonly gif = (require('gifenc') as typeof import('gifenc')).GIFEncoder();
  private pending?: { picture: Picture; from: number };
  private written?: Picture;

  add(frame: Picture, seconds: number): void {
    const { pending } = this;
    const now = Math.round(100 * seconds);
    const picture = pending ? stretch(frame, pending.picture.width, pending.picture.height) : frame;
    if (
      pending &&
      isSamePalette(picture, pending.picture) &&
      Buffer.compare(picture.pixels, pending.picture.pixels) === 0
    )
      return;
    const isTooShort = pending !== undefined && now - pending.from < SHORTEST_DELAY;
    if (!isTooShort) this.flush(now);
    this.pending = { picture, from: isTooShort ? pending.from : now };
  }

  finish(seconds: number): Uint8Array {
    this.flush(Math.max(Math.round(100 * seconds), (this.pending?.from ?? 0) + SHORTEST_DELAY));
    this.gif.finish();
    return this.gif.bytesView();
  }

  private flush(now: number): void {
    const { pending } = this;
    for (let left = pending ? now - pending.from : 0; pending && left > 0; left -= LONGEST_DELAY) {
      this.write(pending.picture, Math.min(left, LONGEST_DELAY));
    }
  }

  /** Pixels that stay as they were are left transparent, which compresses to almost nothing. */
  private write(picture: Picture, delay: number): void {
    const { width, height, palette } = picture;
    const before =
      this.written && isSamePalette(picture, this.written) && palette.length < 256 ? this.written.pixels : undefined;
    const pixels = picture.pixels.slice();
    if (before) for (let at = 0; at < pixels.length; at++) if (pixels[at] === before[at]) pixels[at] = palette.length;
    this.gif.writeFrame(pixels, width, height, {
      palette: [...palette, 0].slice(0, 256).map((rgb) => [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff]),
      delay: delay * MS_A_HUNDREDTH,
      transparent: before !== undefined,
      transparentIndex: palette.length,
      dispose: LEAVE_IN_PLACE,
    });
    this.written = picture;
  }
}
