import { crc32 } from 'node:zlib';
import { pc } from '../hardware/pc/pc';
import type { Picture } from '../hardware/rig/contract/picture';
import { GAMES } from '../roms/list';
import { encodePlainly } from './baselines/png';
import { sceneOf } from './scenes';
import { fold, type Pass, type Workload } from './workload';

type Encoder = (picture: Picture) => Uint8Array;

/** From the end of a PNG file back to its zlib stream's own checksum: that, the chunk's, and the closing chunk. */
const ADLER_FROM_END = 20;
/** The signature and the first chunk. */
const HEADER_BYTES = 33;

/** The header, the palette and zlib's checksum of the pixels, which does not depend on how well they were compressed. */
function checksumOf(png: Uint8Array): number {
  const file = Buffer.from(png.buffer, png.byteOffset, png.length);
  const palette = file.subarray(file.indexOf('PLTE') - 4, file.indexOf('IDAT') - 4);
  return fold(crc32(palette, crc32(file.subarray(0, HEADER_BYTES))), file.readInt32BE(file.length - ADLER_FROM_END));
}

/** The encoder is handed in, since image files belong to the command line. */
export function pngExport(encode: Encoder): Workload {
  return {
    name: 'png-export',
    summary: 'VGA text to pixels to a PNG file in memory',
    unit: 'frames/s',
    prepare: () => {
      const machines = GAMES.filter((rom) => rom.machine.name === pc.name).map((rom) => sceneOf(rom).machine);
      const passWith =
        (encoder: Encoder): Pass =>
        () =>
          machines.reduce((sum, machine) => fold(sum, checksumOf(encoder(machine.picture()))), 0);
      return { units: machines.length, pass: passWith(encode), baseline: passWith(encodePlainly) };
    },
  };
}
