// The commands, with frames that are waited for and frames of any size.
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { encodePng } from '../../cli/images/png';
import '../../cli/vitest/matchers';
import { toRgba } from '../../hardware/rig/contract/picture';
import { boot } from '../../roms/library';
import { expectRefusal, inTurn, scratch } from '../support/cli';
import { ROOT } from '../support/needs';
import slides, { bands } from '../support/slides';

const SHOW =
  'rom slides\npress space\nwait until frame a.png within 2s\npress space*2\nwait until frame b.png within 2s\n';

function suite(files) {
  const box = scratch(files);
  const run = (args) => box.run([...args.split(' '), '--rom-module', join(ROOT, 'tests/support/slides.ts')]);
  return { ...box, run, statuses: (...all) => inTurn(all, async (args) => (await run(args)).status) };
}

function inFullColour(picture) {
  return PNG.sync.write(Object.assign(new PNG(picture), { data: Buffer.from(toRgba(picture).buffer) }));
}

/** With no more chunks than a picture needs, as an optimiser leaves one. */
function optimised(picture) {
  const ours = Buffer.from(encodePng(picture));
  return Buffer.concat([ours.subarray(0, ours.indexOf('tEXt') - 4), ours.subarray(ours.indexOf('PLTE') - 4)]);
}

/** One of ours that an editor has saved again, with our mark and a chunk of its own. */
function edited(picture) {
  const ours = Buffer.from(encodePng(picture));
  const chunk = Buffer.from('\0\0\0\x03tEXtA\0b\0\0\0\0', 'latin1');
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([ours.subarray(0, -12), chunk, ours.subarray(-12)]);
}

const plain = (width, height) => ({ width, height, pixels: new Uint8Array(width * height), palette: [0, 0xff] });

test('a changed picture is reported as just that, and one update mends the reel', async () => {
  const box = suite({ 'a.reel': SHOW });
  expect(await box.statuses('stamp .', 'test', 'test --update', 'test')).toEqual([0, 1, 0, 0]);
  box.write('a.png', encodePng(bands(320, 200, { tint: 9 })));
  const [reel] = (await box.run('test --json')).json().reels;
  expect(reel).toMatchObject({ diagnosis: 'only the picture differs', failures: [{ line: 4, kind: 'frame' }] });
  expect(['expected', 'actual', 'diff'].filter((name) => box.has(reel.failures[0][name]))).toHaveLength(3);
  expect((await box.run('test --reporter html')).stdout.match(/<img/g)).toHaveLength(3);
  const stamped = box.read('a.reel');
  expect([...(await box.statuses('test --update', 'test')), box.read('a.reel')]).toEqual([0, 0, stamped]);
});

test('a wait is for the picture that an earlier line writes to its file, and two pictures in one file are an error', async () => {
  const start = 'rom slides\nexpect frame a.png\n';
  const box = suite({ 'a.reel': `${start}press space\nwait until frame a.png within 9\nexpect ticks = 2` });
  expect(await box.statuses('test --update', 'test')).toEqual([0, 0]);
  box.write('a.reel', `${start}hold space\nwait 3\nwait until frame a.png within 2`);
  expect((await box.run('test --update')).stderr).toMatch(/a.reel:2 and a.reel:5 want different pictures/);
});

test('a wait for a GROB is written and read', async () => {
  const box = scratch({ 'a.reel': 'rom move\nhold right\nwait until frame a.grob within 3\nexpect moves = 1' });
  expect(await inTurn(['test --update', 'test'], async (args) => (await box.run(args)).status)).toEqual([0, 0]);
  expect((await box.run('run a.reel --json')).json().ticks).toBeLessThan(3);
});

test('an update does not end a wait before a crash that lies within it', async () => {
  const box = scratch({
    'a.reel': 'rom dos\nset program A.COM\nwait until frame a.png within 9',
    'A.COM': Buffer.of(0xfa, 0xf4),
  });
  expect([(await box.run('test --update --json')).json().reels[0].cause, box.has('a.png')]).toEqual(['crash', false]);
});

test.each([
  ['an icon', optimised(plain(32, 32))],
  ['a drawing', inFullColour(plain(640, 480))],
  ['a frame that someone has edited', edited(plain(320, 200))],
  ['a sprite sheet', optimised(plain(320, 200))],
  ['a screenshot of text from DOSBox', optimised({ ...plain(640, 400), palette: Array(256).fill(0) })],
  ['a drawing of the size of a text screen', edited(plain(640, 400))],
  ['a photograph of the size of a text screen', optimised(bands(720, 400))],
])('%s is neither replaced nor pruned', async (_, content) => {
  const box = scratch({ 'a.reel': 'rom dos\nexpect frame a.png', 'a.png': content, 'golden/b.png': content });
  expectRefusal(await box.run('test --update'), /a.reel:2: cannot update a.png: .* keyreel wrote.*remove it yourself/);
  box.write('a.reel', 'rom dos');
  expect((await box.run('test --prune')).status).toBe(0);
  expect([box.bytes('a.png'), box.bytes('golden/b.png')]).toEqual([content, content]);
});

test('a text screen that an editor has saved is not pruned', async () => {
  const box = scratch({ 'a.reel': 'rom dos', 'a.png': edited(plain(720, 400)), 'b.png': optimised(plain(720, 400)) });
  expect((await box.run('test --json')).json().unusedFrames).toEqual(['b.png']);
});

test('our frames of any size are replaced, even if cut off, and so is any text screen', async () => {
  const ours = encodePng(bands(360, 240));
  for (const old of [ours, ours.subarray(0, 900), inFullColour(plain(640, 400))]) {
    const box = scratch({ 'a.reel': 'rom dos\nexpect frame a.png', 'a.png': old });
    expect(await inTurn(['test --update', 'test'], async (args) => (await box.run(args)).status)).toEqual([0, 0]);
  }
});

test("another program's picture can be waited for, and pruning spares it and what may be an export", async () => {
  const [usual, odd] = [encodePng(bands(320, 200)), encodePng(bands(360, 240))];
  const box = suite({
    'suite/a.reel': 'rom slides\npress space\nwait until frame shot.png within 9',
    'suite/shot.png': inFullColour(bands(320, 200, { tint: 1 })),
    'suite/unused.png': usual,
    'suite/export.png': odd,
    'suite/golden/unused.png': odd,
    'suite/golden/borrowed.png': usual,
    'b.reel': 'rom unknown\nwait until frame suite/golden/borrowed.png within 1',
  });
  const { passed, unusedFrames } = (await box.run('test suite --prune --json')).json();
  expect([passed, unusedFrames.sort()]).toEqual([1, ['suite/golden/unused.png', 'suite/unused.png']]);
});

test('a shrunk reel finds the frame that it waits for, and keeps only the time of one that never came', async () => {
  const box = suite({
    'a.reel': 'rom slides\npress space\nwait until frame a.png within 9\nexpect frame = 0',
    'a.png': encodePng(bands(320, 200, { tint: 1 })),
  });
  await box.run('shrink a.reel --out short/a.reel');
  expect(box.read('short/a.reel')).toContain('press space\nwait until frame ../a.png within 9\nexpect frame = 0');
  box.write('a.reel', box.read('a.reel').replace('a.png', 'none.png'));
  expect((await box.run('shrink a.reel')).stdout).toContain('press space\nwait 1\nexpect frame = 0');
});

test('compare pictures a difference of palette alone', async () => {
  const box = suite({ 'a.reel': 'rom slides\npress space' });
  const { picture } = (await box.run('compare a.reel --other-set tint=1 --json')).json();
  expect([picture.message, box.has(picture.diff)]).toEqual([expect.stringContaining('288,000 pixels'), true]);
});

test("the matcher goes by the game's own machine for the sizes that a frame may have", () => {
  const box = scratch({ 'a.png': encodePng(bands(320, 200, { tint: 1 })) });
  expect(boot(slides).press('space').step()).toMatchFrame(box.path('a.png'));
  expect(boot('dos')).not.toMatchFrame(box.path('a.png'));
  expect(() => expect(boot('snipes')).not.toMatchFrame(box.path('a.png'))).toThrow('the picture is 320x200');
  expect(() => expect(boot('dos')).not.toMatchFrame(box.path('none.png'))).toThrow('none.png is missing');
});
