import { pc } from '../hardware/pc/pc';
import { type Picture, toRgba } from '../hardware/rig/picture';
import { ROMS } from '../roms/list';
import { sceneOf } from './scenes';
import { fold, type Pass, type Workload } from './workload';

type Encoder = (picture: Picture) => Uint8Array;

/** Where a PNG file states its width, and then its height. */
const SIZE_OFFSET = 16;

/** The usual way to write a PNG under Node. */
export function encodeWithPngjs(picture: Picture): Uint8Array {
  const { PNG }: typeof import('pngjs') = require('pngjs');
  const { width, height } = picture;
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data: Buffer.from(toRgba(picture).buffer) }));
}

/** Two encoders write different bytes, so the checksum can cover only the size that a file states. */
function statedPixels({ buffer, byteOffset }: Uint8Array): number {
  const header = new DataView(buffer, byteOffset + SIZE_OFFSET);
  return header.getUint32(0) * header.getUint32(4);
}

/** The encoder is handed in, since image files belong to the command line. */
export function pngExport(encode: Encoder): Workload {
  return {
    name: 'png-export',
    summary: 'VGA text to pixels to a PNG file in memory, against the defaults of pngjs',
    unit: 'frames/s',
    prepare: () => {
      const machines = ROMS.filter((rom) => rom.machine.name === pc.name).map((rom) => sceneOf(rom).machine);
      const passWith =
        (encoder: Encoder): Pass =>
        () =>
          machines.reduce((sum, machine) => fold(sum, statedPixels(encoder(machine.picture()))), 0);
      return { units: machines.length, pass: passWith(encode), baseline: passWith(encodeWithPngjs) };
    },
  };
}
