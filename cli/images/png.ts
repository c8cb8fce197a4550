import { constants, crc32, deflateSync } from 'node:zlib';
import type { Picture } from '../../hardware/rig/contract/picture';
import { MARKS, type Mark, SIGNATURE } from '../host/png';

const PALETTE_COLOUR = 3;
const BIT_DEPTHS: readonly number[] = [1, 2, 4, 8];
/** The last of zlib's quick levels. The next makes a text screen a seventh smaller, and takes three times as long. */
const DEFLATE_LEVEL = 3;
const FILTER_UP = 2;
const HIGH_BITS = 0x80808080;
/** A picture is busy if a smaller share of it repeats the row above. */
const LEAST_QUIET_SHARE = 1 / 4;

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

/** Red, green and blue for each colour, and black for any more entries. */
export function paletteBytes(palette: Picture['palette'], entries: number = palette.length): Uint8Array {
  const bytes = Buffer.alloc(3 * entries);
  for (let at = 0; at < palette.length; at++) bytes.writeUIntBE(palette[at], 3 * at, 3);
  return bytes;
}

/** Four pixels, of a byte each, as four nibbles. */
function nibblesOf(four: number): number {
  const pairs = (four | (four >>> 4)) & 0x00ff00ff;
  return (pairs | (pairs >>> 8)) & 0xffff;
}

/** Sixteen colours in a width that divides by eight, as a text screen has, can go eight pixels at a time. */
function packNibbles({ width, height, pixels }: Picture): Uint8Array {
  const rows = new Uint8Array((1 + width / 2) * height);
  const source = new DataView(pixels.buffer, pixels.byteOffset, pixels.length);
  const target = new DataView(rows.buffer);
  for (let y = 0, from = 0, to = 1; y < height; y++, to++) {
    for (const end = from + width; from < end; from += 8, to += 4)
      target.setInt32(to, (nibblesOf(source.getInt32(from)) << 16) | nibblesOf(source.getInt32(from + 4)));
  }
  return rows;
}

/** Each row is a filter byte of 0, then its pixels, the leftmost in the high bits. */
function packRows({ width, height, pixels }: Picture, depth: number): Uint8Array {
  const rowBytes = 1 + Math.ceil((width * depth) / 8);
  const rows = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) {
    let at = y * rowBytes + 1;
    let bits = 1;
    for (let pixel = y * width; pixel < (y + 1) * width; pixel++) {
      // The leading 1 reaches bit 8 just when the byte is full.
      bits = (bits << depth) | pixels[pixel];
      if (bits < 0x100) continue;
      rows[at++] = bits;
      bits = 1;
    }
    if (bits > 1) rows[at] = bits << (8 - ((width * depth) % 8));
  }
  return rows;
}

/**
 * A screen of 256 colours is often shaded all over, and the differences between its rows compress better and sooner than its
 * pixels. In a busy one, a search for matches takes most of the time and finds few, so only runs are looked for.
 */
function deflateDifferences({ width, height, pixels }: Picture): Uint8Array {
  const rows = Buffer.allocUnsafe((1 + width) * height);
  const source = new DataView(pixels.buffer, pixels.byteOffset, pixels.length);
  const target = new DataView(rows.buffer, rows.byteOffset, rows.length);
  let repeated = 0;
  for (let y = 0, from = 0, to = 0; y < height; y++) {
    rows[to++] = FILTER_UP;
    for (const end = from + width; from < end; from += 4, to += 4) {
      const four = source.getInt32(from, true);
      const above = y === 0 ? 0 : source.getInt32(from - width, true);
      if (four === above) repeated += 4;
      // Four subtractions at once: with the high bits set apart, no byte borrows from the next.
      target.setInt32(to, ((four | HIGH_BITS) - (above & ~HIGH_BITS)) ^ ((four ^ ~above) & HIGH_BITS), true);
    }
  }
  const strategy = repeated < LEAST_QUIET_SHARE * pixels.length ? constants.Z_RLE : constants.Z_DEFAULT_STRATEGY;
  return deflateSync(rows, { level: constants.Z_BEST_SPEED, strategy });
}

function imageData(picture: Picture, depth: number): Uint8Array {
  const { width, palette } = picture;
  if (palette.length === 1 << 8 && width % 4 === 0) return deflateDifferences(picture);
  const rows = depth === 4 && width % 8 === 0 ? packNibbles(picture) : packRows(picture, depth);
  return deflateSync(rows, { level: DEFLATE_LEVEL });
}

/** Writes a palette PNG, which pngjs cannot: it is several times quicker to make than full colour, and smaller. */
export function encodePng(picture: Picture, mark: Mark = 'frame'): Uint8Array {
  const depth = BIT_DEPTHS.find((bits) => picture.palette.length <= 1 << bits) ?? 8;
  const header = Buffer.alloc(13);
  header.writeUInt32BE(picture.width);
  header.writeUInt32BE(picture.height, 4);
  header.set([depth, PALETTE_COLOUR], 8);
  return Buffer.concat([
    Uint8Array.from(SIGNATURE),
    chunk('IHDR', header),
    chunk('tEXt', Buffer.from(MARKS[mark], 'latin1')),
    chunk('PLTE', paletteBytes(picture.palette)),
    chunk('IDAT', imageData(picture, depth)),
    chunk('IEND', new Uint8Array()),
  ]);
}
