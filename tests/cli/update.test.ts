import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, inTurn, scratch } from '../support/cli';

const LEVEL = '8#|#@--$-.#|#6-#|8#';
const REEL = '\ufeffrom move\r\nset levels room.xsb\r\npress right # go\r\nexpect frame frames/a.png\r\n';
const ZEROS = '0'.repeat(16);

async function stampedSuite() {
  const box = scratch({ 'room.xsb': LEVEL, 'a.reel': REEL });
  expect(await inTurn(['stamp .', 'test --update', 'test'], async (args) => (await box.run(args)).status)).toEqual([
    0, 0, 0,
  ]);
  return box;
}

test('a missing golden frame fails, and only --update writes it', async () => {
  const box = scratch({ 'room.xsb': LEVEL, 'a.reel': REEL });
  expect([(await box.run('test')).status, box.has('frames/a.png')]).toEqual([1, false]);
  expect((await box.run('test --update')).stdout).toContain('updated frames/a.png');
  expect([(await box.run('test')).status, box.read('a.reel')]).toEqual([0, REEL]);
});

test('--update accepts a new SCREEN digest and a damaged picture, and keeps the rest as typed', async () => {
  const box = await stampedSuite();
  const good = box.read('a.reel');
  expect(good).toMatch(/^\ufeffreel 2\r\nrom move\r\n/);
  box.write('a.reel', good.replace(/\w+\r\n$/, `${ZEROS}\r\n`));
  expect((await box.run('test')).stdout).toContain('only the picture diverged');
  box.write('frames/a.png', box.bytes('frames/a.png').subarray(0, 60));
  expect([(await box.run('test --update')).status, (await box.run('test')).status, box.read('a.reel')]).toEqual([
    0,
    0,
    good,
  ]);
});

test('where the game diverged, only --update-all writes', async () => {
  const box = await stampedSuite();
  const before = [box.read('a.reel'), box.bytes('frames/a.png')];
  box.write('room.xsb', LEVEL.replace('$-.', '$.-'));
  const refused = await box.run('test --update');
  expect([refused.status, box.read('a.reel'), box.bytes('frames/a.png')]).toEqual([1, ...before]);
  expect(refused.stdout).toContain('room.xsb has changed');
  expect([(await box.run('test --update-all')).status, (await box.run('test')).status]).toEqual([0, 0]);
});

test('no update or stamp mends an expect line', async () => {
  const text = 'rom move\nexpect moves = 1\n';
  const box = scratch({ 'a.reel': text });
  expect([
    (await box.run('test --update-all')).status,
    (await box.run('stamp a.reel')).status,
    box.read('a.reel'),
  ]).toEqual([1, 1, text]);
});

test.each(['../out.png', 'link/out.png', 'notes.md'])('an update does not write %s', async (name) => {
  const box = scratch({ 'suite/a.reel': `rom move\nexpect frame ${name}` });
  symlinkSync(box.folder, box.path('suite/link'));
  expectRefusal(await box.run('test suite --update'), /a.reel:2: cannot update/);
  expect([box.has('out.png'), box.has('suite/notes.md')]).toEqual([false, false]);
});

test('two reels that want different pictures in one file are an error', async () => {
  const box = scratch({
    'a.reel': 'rom move\nexpect frame f.png',
    'b.reel': 'rom move\npress backspace\nexpect frame f.png',
  });
  const { status, stderr } = await box.run('test --update');
  expect([status, box.has('f.png')]).toEqual([2, false]);
  expect(stderr).toContain('a.reel:2 and b.reel:3 want different pictures');
});

test('no reel at all is bad usage, and a broken one does not stop the others', async () => {
  expectRefusal(await scratch().run('test'), /no .reel file/);
  const tested = await scratch({ 'a.reel': 'rom nothing', 'b.reel': 'rom move' }).run('test');
  expectRefusal(tested, /a.reel:1: unknown ROM "nothing"/i);
  expect(tested.stdout).toContain('1 passed, 1 failed');
});
