import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { decodePng, hasMark } from '../../cli/host/png';
import { GifWriter } from '../../cli/images/gif';
import { encodePng } from '../../cli/images/png';
import { seededPick } from '../../engines/random';
import { toRgba } from '../../hardware/rig/contract/picture';
import { expectRefusal, scratch } from '../support/cli';
import { imageMagick } from '../support/needs';

const REELS = { 'snipes.reel': 'rom snipes\nhold right\nwait 40', 'move.reel': 'rom move\npress right' };

test('part of a run is chosen by ticks or by times, and named by place or by tick', async () => {
  const box = scratch(REELS);
  const framesOf = async (flags, folder) =>
    (await box.run(`run snipes.reel --frames ${folder} ${flags}`)) && readdirSync(box.path(folder));
  expect(await framesOf('--from 30 --to 32', 'a')).toEqual([
    'frame-000000.png',
    'frame-000001.png',
    'frame-000002.png',
  ]);
  expect(await framesOf('--from 30 --to 2s --every 4 --name-by tick', 'b')).toEqual([
    'frame-000030.png',
    'frame-000034.png',
  ]);
  expect(await framesOf('--at 1s,30', 'c')).toEqual(['frame-000019.png', 'frame-000030.png']);
  await box.run('run snipes.reel --to 30 --png one.png');
  for (const path of ['a/frame-000000.png', 'b/frame-000030.png', 'c/frame-000030.png'])
    expect(box.bytes(path)).toEqual(box.bytes('one.png'));
  expectRefusal(await box.run('run snipes.reel --frames d --from 9 --to 3'), /--from/);
  expectRefusal(await box.run('run snipes.reel --frames d --at 99'), /no frame to export/);
});

test('a sheet holds its frames in rows, and --mono is black and white', async () => {
  const box = scratch(REELS);
  const sheet = async (flags) =>
    (await box.run(`run move.reel --at 0,1,2 --mono --sheet s.png ${flags}`)) && PNG.sync.read(box.bytes('s.png'));
  const [row, column] = [await sheet('--columns 3'), await sheet('--columns 1')];
  expect([Math.floor(row.width / 131), Math.floor(column.width / 131), Math.round(column.height / row.height)]).toEqual(
    [3, 1, 3],
  );
  expect(new Set(row.data)).toEqual(new Set([0, 255]));
  expectRefusal(await box.run('run snipes.reel --mono --png a.png'), /--mono/);
});

/** Noise, runs and small changes, in any size and number of colours. */
function* randomFrames(seed) {
  const pick = seededPick(seed);
  const [width, height] = [[8 * (1 + pick(40)), 1 + pick(300)][pick(2)], 1 + pick(200)];
  const paletteOf = () => Array.from({ length: [2, 3, 16, 31, 255, 256][seed % 6] }, () => pick(2 ** 24));
  let [palette, pixels] = [paletteOf(), new Uint8Array(width * height)];
  for (let frame = 0; frame < 4; frame++) {
    if (pick(5) === 0) palette = paletteOf();
    pixels = pixels.slice();
    pixels[0] = (pixels[0] + 1) % palette.length;
    for (let strokes = 10 ** pick(5); strokes > 0; strokes--) {
      const at = 1 + pick(pixels.length);
      pixels.fill(pick(palette.length), at, at + 1 + pick(9));
    }
    yield { width, height, pixels, palette };
  }
}

test.for([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  'other decoders read random frames back exactly, seed %i',
  (seed, context) => {
    const frames = [...randomFrames(seed)];
    const gif = new GifWriter(frames[0]);
    const pixels = frames.map((frame) => Buffer.from(toRgba(frame)));
    for (const [at, frame] of frames.entries()) {
      expect(pixels[at].equals(decodePng(encodePng(frame)))).toBe(true);
      expect(hasMark(encodePng(frame), 'frame')).toBe(true);
      gif.add(frame, at);
    }
    const convert = imageMagick(context, 'convert');
    const decoded = execFileSync(convert, ['gif:-', '-coalesce', '-depth', '8', 'rgba:-'], { input: gif.finish(4) });
    expect(decoded.equals(Buffer.concat(pixels))).toBe(true);
  },
);
