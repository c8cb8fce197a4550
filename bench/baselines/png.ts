// A PNG of sixteen colours as one would write it plainly: two pixels to a byte, and zlib at the level that keyreel uses.
import { crc32, deflateSync } from 'node:zlib';
import type { Picture } from '../../hardware/rig/contract/picture';

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

export function encodePlainly({ width, height, pixels, palette }: Picture): Uint8Array {
  const rows = Buffer.alloc((1 + width / 2) * height);
  for (let y = 0, to = 1; y < height; y++, to++) {
    for (let at = y * width; at < (y + 1) * width; at += 2) rows[to++] = (pixels[at] << 4) | pixels[at + 1];
  }
  const chunks = Object.entries({
    IHDR: Buffer.concat([word(width), word(height), Buffer.of(4, 3, 0, 0, 0)]),
    PLTE: Buffer.concat(palette.map((rgb) => word(rgb).subarray(1))),
    IDAT: deflateSync(rows, { level: 3 }),
    IEND: Buffer.of(),
  }).flatMap(([type, data]) => [word(data.length), Buffer.from(type), data, word(crc32(data, crc32(type)))]);
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
}
