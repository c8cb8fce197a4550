// Exports of a program that changes the size of its picture as it runs.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { hasMark, isOurPng } from '../../cli/host/png';
import { fit } from '../../cli/images/fit';
import { Framer } from '../../cli/images/framing';
import { GifWriter } from '../../cli/images/gif';
import { toRgba } from '../../hardware/rig/contract/picture';
import { expectRefusal, scratch } from '../support/cli';
import { imageMagick, ROOT } from '../support/needs';

const MODULE = join(ROOT, 'tests/support/modes-rom.ts');

/** Runs five ticks, which are six frames. */
function exported(modes, flags) {
  const box = scratch({ 'a.reel': `rom modes\nset modes ${modes}\nwait 5` });
  const result = box.spawn(['run', 'a.reel', '--rom-module', MODULE, ...flags.split(' ')]);
  const sizeOf = (name) => {
    const bytes = box.bytes(name);
    const { width, height } = name.endsWith('.gif')
      ? { width: bytes.readUInt16LE(6), height: bytes.readUInt16LE(8) }
      : PNG.sync.read(bytes);
    return `${width}x${height}`;
  };
  const frames = () => readdirSync(box.path('f')).map((name) => `f/${name}`);
  return { box, result, sizeOf, frames };
}

test.each([
  ['text,320x200*3,8x1,text', '', '720x400 320x200 8x1', '320x200'],
  ['text*3,640x480', '', '720x400 640x480', '640x480'],
  ['text*4,640x480', '', '720x400 640x480', '720x480'],
  ['text,640x200*3,320x400,360x480', ' --aspect', '720x540 640x480 533x400', '640x480'],
  ['text,320x200', ' --crop --scale 2', '720x400 320x200', '320x200'],
  ['text,640x480', ' --region 0,420,64,60', '72x50 64x60', '64x60'],
])('%s%s has frames of %s and a GIF of %s', (modes, flags, sizes, gif) => {
  const { box, result, sizeOf, frames } = exported(modes, `--frames f --gif a.gif${flags}`);
  expect(result.stderr).toBe('');
  expect([[...new Set(frames().map(sizeOf))].join(' '), sizeOf('a.gif')]).toEqual([sizes, gif]);
  expect(frames().every((name) => isOurPng(box.bytes(name)))).toBe(true);
  expect(hasMark(box.bytes(frames()[1]), 'frame')).toBe(!/aspect|scale|region/.test(flags));
});

test('a sheet is laid out for the main mode, and the last frame by its own size', () => {
  const mixed = exported('text,320x200', '--sheet s.png --png a.png --region 0,0,320,100');
  expect(mixed.sizeOf('s.png')).toBe(exported('320x100', '--sheet s.png').sizeOf('s.png'));
  expect(exported('text,320x200', '--png a.png --scale 9').sizeOf('a.png')).toBe('2880x1800');
});

test.each([
  ['text,320x200', '--frames f --region 300,0,40,40', /outside the 320x200 picture/],
  ['text,320x200', '--png a.png --region 300,0,40,40', /outside the 320x200 picture/],
  ['640x480*5,text', '--frames f --png a.png --region 0,420,9,9', /outside the 720x400 picture/],
  ['320x200*4,800x600', '--frames f --scale 7', /5600x4200 picture is past the limit/],
])('%s with %s is refused before anything is written', (modes, flags, message) => {
  const { box, result } = exported(modes, flags);
  expectRefusal(result, message);
  expect(readdirSync(box.folder)).toEqual(['a.reel']);
});

test('--aspect gives every size the shape of the tube, and drops no row or column', () => {
  const sizes = fc.record({ width: fc.integer({ min: 1, max: 800 }), height: fc.integer({ min: 1, max: 600 }) });
  fc.assert(
    fc.property(sizes, (size) => {
      const { width, height } = new Framer({ scale: 1, aspect: true }, { aspect: 4 / 3 }, [size]).sizeOf(size);
      expect(Math.min(width - size.width, height - size.height)).toBe(0);
      expect(Math.abs(width - (4 / 3) * height)).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});

const GREYS = Array.from({ length: 256 }, (_, index) => index * 0x010101);
const RAMPS = Uint8Array.from({ length: 320 * 200 }, (_, at) => (at % 320) * Math.ceil(at / 320));
const SHADED = { width: 320, height: 200, pixels: RAMPS, palette: GREYS };

test('a frame that is shrunk keeps its thin lines, within one palette', () => {
  const lines = { width: 4, height: 1, pixels: Uint8Array.of(0, 1, 0, 0), palette: [0, 0xfefefe] };
  expect([...toRgba(fit(lines, { width: 2, height: 1 }))]).toEqual([127, 127, 127, 255, 0, 0, 0, 255]);
  const colourful = { ...SHADED, palette: GREYS.map((_, index) => (index * 0x9e3779) & 0xffffff) };
  expect(fit(colourful, { width: 100, height: 70 }).palette.length).toBeLessThanOrEqual(256);
});

function gifOf(frames) {
  const gif = new GifWriter(SHADED);
  for (const [at, frame] of frames.entries()) gif.add(frame, at);
  return gif.finish(frames.length);
}

function expectShown(context, frames) {
  const decoded = execFileSync(imageMagick(context, 'convert'), ['gif:-', '-coalesce', '-depth', '8', 'rgba:-'], {
    input: gifOf(frames),
    maxBuffer: 2 ** 24,
  });
  expect(decoded.equals(Buffer.concat(frames.map((frame) => Buffer.from(toRgba(frame)))))).toBe(true);
}

test('a GIF of 256 colours holds little more than what changes, and follows its palette', (context) => {
  const sprite = (at) => ({ ...SHADED, pixels: RAMPS.slice().fill(255, 1000 * at, 1000 * at + 20) });
  const cycled = { ...sprite(4), palette: GREYS.with(7, GREYS[9]).with(9, GREYS[7]) };
  const faded = { ...cycled, palette: GREYS.map((rgb) => (rgb >> 1) & 0x7f7f7f) };
  const frames = [sprite(1), sprite(2), sprite(3), sprite(4), cycled, faded];
  expect(gifOf(frames.slice(0, -1)).length).toBeLessThan(1.2 * gifOf([SHADED]).length);
  expectShown(context, frames);
});

test('a GIF keeps a small change that has all 256 colours, and so leaves no index for transparent', (context) => {
  const ramp = Uint8Array.from(GREYS, (_, index) => index);
  const frames = [ramp, ramp.toReversed()].map((line) => {
    const pixels = new Uint8Array(320 * 200).fill(7);
    pixels.set(line);
    return { ...SHADED, pixels };
  });
  expectShown(context, frames);
});
