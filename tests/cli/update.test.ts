import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, scratch } from '../support/cli';

const LEVEL = '8#|#@--$-.#|#6-#|8#';
const REEL = '\ufeffrom move\r\nset levels room.xsb\r\npress right # go\r\nexpect frame frames/a.png\r\n';
const ZEROS = '0'.repeat(16);

function stampedSuite() {
  const box = scratch({ 'room.xsb': LEVEL, 'a.reel': REEL });
  expect(['stamp .', 'test --update', 'test'].map((args) => box.run(args).status)).toEqual([0, 0, 0]);
  return box;
}

test('a missing golden frame fails, and only --update writes it', () => {
  const box = scratch({ 'room.xsb': LEVEL, 'a.reel': REEL });
  expect([box.run('test').status, box.has('frames/a.png')]).toEqual([1, false]);
  expect(box.run('test --update').stdout).toContain('updated frames/a.png');
  expect([box.run('test').status, box.read('a.reel')]).toEqual([0, REEL]);
});

test('--update accepts a new SCREEN digest and a damaged picture, and keeps the rest as typed', () => {
  const box = stampedSuite();
  const good = box.read('a.reel');
  expect(good).toMatch(/^\ufeffreel 2\r\nrom move\r\n/);
  box.write('a.reel', good.replace(/\w+\r\n$/, `${ZEROS}\r\n`));
  expect(box.run('test').stdout).toContain('only the picture diverged');
  box.write('frames/a.png', box.bytes('frames/a.png').subarray(0, 60));
  expect([box.run('test --update').status, box.run('test').status, box.read('a.reel')]).toEqual([0, 0, good]);
});

test('where the game diverged, only --update-all writes', () => {
  const box = stampedSuite();
  const before = [box.read('a.reel'), box.bytes('frames/a.png')];
  box.write('room.xsb', LEVEL.replace('$-.', '$.-'));
  const refused = box.run('test --update');
  expect([refused.status, box.read('a.reel'), box.bytes('frames/a.png')]).toEqual([1, ...before]);
  expect(refused.stdout).toContain('room.xsb has changed');
  expect([box.run('test --update-all').status, box.run('test').status]).toEqual([0, 0]);
});

test('no update or stamp mends an expect line', () => {
  const text = 'rom move\nexpect moves = 1\n';
  const box = scratch({ 'a.reel': text });
  expect([box.run('test --update-all').status, box.run('stamp a.reel').status, box.read('a.reel')]).toEqual([
    1,
    1,
    text,
  ]);
});

test.each(['../out.png', 'link/out.png', 'notes.md'])('an update does not write %s', (name) => {
  const box = scratch({ 'suite/a.reel': `rom move\nexpect frame ${name}` });
  symlinkSync(box.folder, box.path('suite/link'));
  expectRefusal(box.run('test suite --update'), /a.reel:2: cannot update/);
  expect([box.has('out.png'), box.has('suite/notes.md')]).toEqual([false, false]);
});

test('two reels that want different pictures in one file are an error', () => {
  const box = scratch({
    'a.reel': 'rom move\nexpect frame f.png',
    'b.reel': 'rom move\npress backspace\nexpect frame f.png',
  });
  const { status, stderr } = box.run('test --update');
  expect([status, box.has('f.png')]).toEqual([2, false]);
  expect(stderr).toContain('a.reel:2 and b.reel:3 want different pictures');
});

test('no reel at all is bad usage, and a broken one does not stop the others', () => {
  expectRefusal(scratch().run('test'), /no .reel file/);
  const { status, stdout } = scratch({ 'a.reel': 'rom nothing', 'b.reel': 'rom move' }).run('test');
  expect([status, stdout]).toEqual([2, expect.stringContaining('1 passed, 1 failed')]);
});
