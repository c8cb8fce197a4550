import { type Picture, stretch } from '../../hardware/rig/contract/picture';
import { compress } from './lzw';

/** GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const SHORTEST_DELAY = 2;
const LONGEST_DELAY = 0xffff;
const MOST_COLOURS = 256;
const LONGEST_BLOCK = 255;
const Mark = { extension: 0x21, application: 0xff, control: 0xf9, image: 0x2c, trailer: 0x3b } as const;
const HAS_PALETTE = 0x80;
const FULL_COLOUR_RESOLUTION = 0x70;
const LEAVE_IN_PLACE = 1 << 2;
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
const isSamePalette = (a: Picture, b: Picture): boolean =>
  a.palette === b.palette || a.palette.join() === b.palette.join();
/** With room for the transparent index. */
const depthOf = ({ palette }: Picture): number => Math.min(8, Math.max(2, 32 - Math.clz32(palette.length)));

function paletteOf(picture: Picture): number[] {
  const colours = Array.from({ length: 1 << depthOf(picture) }, (_, at) => picture.palette[at] ?? 0);
  return colours.flatMap((rgb) => [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff]);
}

function inBlocks(bytes: Uint8Array): Uint8Array {
  const blocks = new Uint8Array(bytes.length + Math.ceil(bytes.length / LONGEST_BLOCK) + 1);
  for (let from = 0, to = 0; from < bytes.length; from += LONGEST_BLOCK, to += LONGEST_BLOCK + 1) {
    const block = bytes.subarray(from, from + LONGEST_BLOCK);
    blocks[to] = block.length;
    blocks.set(block, to + 1);
  }
  return blocks;
}

/** Pixels that stay as they were are left transparent, which compresses to almost nothing. */
function markChanges(changes: Uint8Array, pixels: Uint8Array, before: Uint8Array, transparent: number): Uint8Array {
  const [now, then] = [pixels, before].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const { length } = pixels;
  changes.fill(transparent);
  for (let at = 0; at < length; at += 8) {
    const isSame =
      at + 8 <= length &&
      now.getInt32(at, true) === then.getInt32(at, true) &&
      now.getInt32(at + 4, true) === then.getInt32(at + 4, true);
    if (isSame) continue;
    for (let pixel = at; pixel < Math.min(at + 8, length); pixel++)
      if (pixels[pixel] !== before[pixel]) changes[pixel] = pixels[pixel];
  }
  return changes;
}

/** An animation timed by the machine's clock. Delays are differences of rounded times, so no error builds up. */
export class GifWriter {
  private readonly parts: Uint8Array[] = [];
  private pending?: { picture: Picture; from: number };
  private first?: Picture;
  private written?: Picture;
  private changes = new Uint8Array();

  add(frame: Picture, seconds: number): void {
    const { pending } = this;
    const now = Math.round(100 * seconds);
    const picture = pending ? stretch(frame, pending.picture.width, pending.picture.height) : frame;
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
    const size = [...word(picture.width), ...word(picture.height)];
    const flags = HAS_PALETTE | FULL_COLOUR_RESOLUTION | (depthOf(picture) - 1);
    this.parts.push(
      Uint8Array.from([...Buffer.from('GIF89a'), ...size, flags, 0, 0, ...paletteOf(picture), ...LOOP_FOR_EVER]),
    );
    this.changes = new Uint8Array(picture.pixels.length);
    return picture;
  }

  private write(picture: Picture, delay: number): void {
    const { width, height, palette, pixels } = picture;
    this.first ??= this.begin(picture);
    const { written } = this;
    const before = written && isSamePalette(picture, written) && palette.length < MOST_COLOURS ? written : undefined;
    const depth = depthOf(picture);
    const common = before ? palette.length : 0;
    const indices = before ? markChanges(this.changes, pixels, before.pixels, common) : pixels;
    const control = [
      Mark.extension,
      Mark.control,
      4,
      LEAVE_IN_PLACE | Number(before !== undefined),
      ...word(delay),
      common,
      0,
    ];
    const ownPalette = isSamePalette(picture, this.first) ? [0] : [HAS_PALETTE | (depth - 1), ...paletteOf(picture)];
    const image = [Mark.image, ...word(0), ...word(0), ...word(width), ...word(height), ...ownPalette, depth];
    this.parts.push(Uint8Array.from([...control, ...image]), inBlocks(compress(indices, depth, common)));
    this.written = picture;
  }
}
