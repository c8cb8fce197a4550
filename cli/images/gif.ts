import type { Picture, Size } from '../../hardware/rig/contract/picture';
import { changesOf, isSamePalette } from './gif-changes';
import { compress } from './lzw';
import { paletteBytes } from './png';

/** GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const SHORTEST_DELAY = 2;
const LONGEST_DELAY = 0xffff;
const LONGEST_BLOCK = 255;
const Mark = { extension: 0x21, application: 0xff, control: 0xf9, image: 0x2c, trailer: 0x3b } as const;
const HAS_PALETTE = 0x80;
const FULL_COLOUR_RESOLUTION = 0x70;
const LEAVE_IN_PLACE = 1 << 2;
const HAS_TRANSPARENCY = 1;
const LOOP_FOR_EVER: readonly number[] = [
  Mark.extension,
  Mark.application,
  11,
  ...Buffer.from('NETSCAPE2.0'),
  3,
  1,
  0,
  0,
  0,
];

const word = (value: number): number[] => [value & 0xff, value >> 8];
/** With room for the transparent index. */
const depthOf = (palette: Picture['palette']): number => Math.min(8, Math.max(2, 32 - Math.clz32(palette.length)));

const tableOf = (palette: Picture['palette']): Uint8Array => paletteBytes(palette, 1 << depthOf(palette));

function inBlocks(bytes: Uint8Array): Uint8Array {
  const blocks = new Uint8Array(bytes.length + Math.ceil(bytes.length / LONGEST_BLOCK) + 1);
  for (let from = 0, to = 0; from < bytes.length; from += LONGEST_BLOCK, to += LONGEST_BLOCK + 1) {
    const block = bytes.subarray(from, from + LONGEST_BLOCK);
    blocks[to] = block.length;
    blocks.set(block, to + 1);
  }
  return blocks;
}

/** An animation timed by the machine's clock. Delays are differences of rounded times, so no error builds up. */
export class GifWriter {
  private readonly parts: Uint8Array[] = [];
  private pending?: { picture: Picture; from: number };
  private first?: Picture;
  private written?: Picture;
  private readonly scratch: Uint8Array;

  /** Every frame has this size. */
  constructor(private readonly size: Size) {
    this.scratch = new Uint8Array(size.width * size.height);
  }

  add(picture: Picture, seconds: number): void {
    const { pending } = this;
    const now = Math.round(100 * seconds);
    const isSame = pending && isSamePalette(picture, pending.picture);
    if (isSame && Buffer.compare(picture.pixels, pending.picture.pixels) === 0) return;
    const isTooShort = pending !== undefined && now - pending.from < SHORTEST_DELAY;
    if (!isTooShort) this.flush(now);
    this.pending = { picture, from: isTooShort ? pending.from : now };
  }

  finish(seconds: number): Uint8Array {
    this.flush(Math.max(Math.round(100 * seconds), (this.pending?.from ?? 0) + SHORTEST_DELAY));
    return Buffer.concat([...this.parts, Uint8Array.of(Mark.trailer)]);
  }

  private flush(now: number): void {
    const { pending } = this;
    for (let left = pending ? now - pending.from : 0; pending && left > 0; left -= LONGEST_DELAY) {
      this.write(pending.picture, Math.min(left, LONGEST_DELAY));
    }
  }

  private begin(picture: Picture): Picture {
    const { palette } = picture;
    const flags = HAS_PALETTE | FULL_COLOUR_RESOLUTION | (depthOf(palette) - 1);
    const header = [...Buffer.from('GIF89a'), ...word(this.size.width), ...word(this.size.height), flags, 0, 0];
    this.parts.push(Uint8Array.from(header), tableOf(palette), Uint8Array.from(LOOP_FOR_EVER));
    return picture;
  }

  private write(picture: Picture, delay: number): void {
    const { width, height } = this.size;
    this.first ??= this.begin(picture);
    const changes = this.written && changesOf(picture, this.written, this.scratch);
    const image = changes ?? picture;
    const transparent = changes ? changes.palette.length : 0;
    const depth = depthOf(image.palette);
    const disposal = LEAVE_IN_PLACE | (changes ? HAS_TRANSPARENCY : 0);
    const control = [Mark.extension, Mark.control, 4, disposal, ...word(delay), transparent, 0];
    const place = [Mark.image, ...word(0), ...word(0), ...word(width), ...word(height)];
    const hasOwnPalette = !isSamePalette(image, this.first);
    this.parts.push(Uint8Array.from([...control, ...place, hasOwnPalette ? HAS_PALETTE | (depth - 1) : 0]));
    if (hasOwnPalette) this.parts.push(tableOf(image.palette));
    this.parts.push(Uint8Array.of(depth), inBlocks(compress(image.pixels, depth, transparent)));
    this.written = picture;
  }
}
