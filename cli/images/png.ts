import type { Picture } from '../../hardware/rig/picture';
import { zlib } from '../zlib';

const SIGNATURE: readonly number[] = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const PALETTE_COLOUR = 3;
const BIT_DEPTHS: readonly number[] = [1, 2, 4, 8];
/** Twice as fast as the default, and still well under the size of a full-colour file. */
const DEFLATE_LEVEL = 4;

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(zlib().crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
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

/** Writes a palette PNG, which pngjs cannot: it is several times quicker to make than full colour, and smaller. */
export function encodePng(picture: Picture): Uint8Array {
  const depth = BIT_DEPTHS.find((bits) => picture.palette.length <= 1 << bits) ?? 8;
  const header = Buffer.alloc(13);
  header.writeUInt32BE(picture.width);
  header.writeUInt32BE(picture.height, 4);
  header.set([depth, PALETTE_COLOUR], 8);
  return Buffer.concat([
    Uint8Array.from(SIGNATURE),
    chunk('IHDR', header),
    chunk('PLTE', Uint8Array.from(picture.palette.flatMap((rgb) => [rgb >> 16, rgb >> 8, rgb]))),
    chunk('IDAT', zlib().deflateSync(packRows(picture, depth), { level: DEFLATE_LEVEL })),
    chunk('IEND', new Uint8Array()),
  ]);
}

/** Any PNG, as four bytes a pixel. */
export function decodePng(bytes: Uint8Array): Uint8Array {
  const { PNG }: typeof import('pngjs') = require('pngjs');
  try {
    return PNG.sync.read(Buffer.from(bytes)).data;
  } catch {
    throw new SyntaxError('the PNG file is damaged');
  }
}
