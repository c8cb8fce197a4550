// The writing under every command: whole or not at all, and with what the old file had.
import { chmodSync, chownSync, lstatSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { versionOf } from '../../cli/host/files';
import { addFile, OUTPUT, REEL, removeFile, setAside, sweepCache, writeFile } from '../../cli/host/safe-write';
import { MAX_FILE_BYTES } from '../../hardware/rig/base/limits';
import { quietContext, scratch } from '../support/cli';

const modeOf = (path) => statSync(path).mode & 0o777;
const own = (isOurs) => ({ as: 'own', what: 'one of ours', isOurs: () => isOurs });

test('pieces are written in order, whatever their sizes, and the folder is made', () => {
  const box = scratch();
  const pieces = ['a', 'b'.repeat(300_000), Buffer.from('c'), '', 'é'.repeat(200_000), 'e'];
  writeFile(quietContext(), box.path('new/deep/out'), pieces);
  expect([box.read('new/deep/out') === pieces.join(''), readdirSync(box.path('new/deep'))]).toEqual([true, ['out']]);
});

test('the old file stands until the new one is whole, and stays if that fails', () => {
  const box = scratch({ out: 'old' });
  function* failing() {
    yield 'x'.repeat(300_000);
    throw new RangeError(`meanwhile it held ${box.read('out')}`);
  }
  expect(() => writeFile(quietContext(), box.path('out'), failing())).toThrow('meanwhile it held old');
  expect([box.read('out'), readdirSync(box.folder)]).toEqual(['old', ['out']]);
});

test('a revision is given up if the file changes or goes while it is being written', () => {
  const box = scratch({ 'a.reel': 'old' });
  const path = box.path('a.reel');
  function* slowly() {
    yield 'ours';
    writeFileSync(path, 'theirs');
  }
  const claim = { as: 'revision', version: versionOf(path) };
  expect(() => writeFile(quietContext(), path, slowly(), claim)).toThrow(/it has changed since it was read/);
  expect(() => writeFile(quietContext(), box.path('gone'), 'ours', claim)).toThrow(/it has gone since it was read/);
  expect([box.read('a.reel'), readdirSync(box.folder)]).toEqual(['theirs', ['a.reel']]);
});

test('a reel may be as large as the limit, and no larger, however it is cut into pieces', () => {
  const box = scratch();
  const half = Buffer.alloc(MAX_FILE_BYTES / 2);
  expect(() => writeFile(quietContext(), box.path('a.reel'), [half, half, '\n'], REEL)).toThrow(/limit of 64 MB/);
  expect(readdirSync(box.folder)).toEqual([]);
  writeFile(quietContext(), box.path('a.reel'), [half, half], REEL);
  expect(statSync(box.path('a.reel')).size).toBe(MAX_FILE_BYTES);
});

test('a replaced file keeps its mode, its owner and the link that leads to it', () => {
  const box = scratch({ 'real/out': 'old' });
  const owner = process.getuid() === 0 ? 1234 : process.getuid();
  symlinkSync('real/out', box.path('link'));
  chownSync(box.path('real/out'), owner, process.getgid());
  chmodSync(box.path('real/out'), 0o777);
  writeFile(quietContext(), box.path('link'), 'new');
  expect([box.read('real/out'), modeOf(box.path('real/out')), statSync(box.path('link')).uid]).toEqual([
    'new',
    0o777,
    owner,
  ]);
  expect(lstatSync(box.path('link')).isSymbolicLink()).toBe(true);
});

test('a link that leads nowhere is neither replaced nor followed', () => {
  const box = scratch();
  symlinkSync('gone', box.path('link'));
  expect(() => writeFile(quietContext(), box.path('link'), 'x')).toThrow(
    /link: it is a broken link, so it is left alone/,
  );
  expect([lstatSync(box.path('link')).isSymbolicLink(), readdirSync(box.folder)]).toEqual([true, ['link']]);
});

test.for(['save', 'cache'])('a %s is private, however it is written', (as) => {
  const box = scratch({ old: 'anything' });
  writeFile(quietContext(), box.path('old'), 'x', { as });
  writeFile(quietContext(), box.path('new'), 'x', { as });
  addFile(quietContext(), box.path('added'), Buffer.from('x'), { as });
  expect(['old', 'new', 'added'].map((name) => modeOf(box.path(name)))).toEqual([0o600, 0o600, 0o600]);
});

test('adding and removing ask whose the file is, and leave a folder alone', () => {
  const box = scratch({ theirs: 'theirs', ours: 'ours', spare: 'ours', 'folder/inner': '' });
  const context = quietContext();
  expect(() => addFile(context, box.path('theirs'), Buffer.from('x'), own(false))).toThrow(
    /write .*: it is not one of ours/,
  );
  expect(() => removeFile(context, box.path('theirs'), own(false))).toThrow(/remove .*: it is not one of ours/);
  expect(() => writeFile(context, box.path('folder'), 'x', OUTPUT)).toThrow(/folder: it is not a regular file/);
  addFile(context, box.path('ours'), Buffer.from('x'), own(true));
  removeFile(context, box.path('spare'), own(true));
  expect([box.read('theirs'), box.read('ours'), box.has('spare')]).toEqual(['theirs', 'x', false]);
});

test('only an update of a golden file may replace one that was read, and only in the command that read it', () => {
  const box = scratch({ golden: 'a', both: 'b' });
  const context = quietContext();
  const update = { ...own(true), as: 'golden' };
  context.inputs.note(box.path('golden'), 'golden');
  for (const role of ['golden', 'input', 'golden']) context.inputs.note(box.path('both'), role);
  expect(() => writeFile(context, box.path('golden'), 'x')).toThrow(/also reads it/);
  expect(() => writeFile(context, box.path('both'), 'x', update)).toThrow(/also reads it/);
  writeFile(context, box.path('golden'), 'new', update);
  writeFile(quietContext(), box.path('both'), 'new');
  expect([box.read('golden'), box.read('both')]).toEqual(['new', 'new']);
});

test('a file is set aside under a name that is free', () => {
  const box = scratch({ save: 'third', 'save.damaged-1': 'first', 'save.damaged-2': 'second' });
  expect(setAside(box.path('save'), 'damaged')).toBe(box.path('save.damaged-3'));
  expect(readdirSync(box.folder).map(box.read)).toEqual(['first', 'second', 'third']);
});

test('only what is named by a digest is removed from the cache', () => {
  const box = scratch({ '0123456789abcdef': '', '0123456789abcdef.json': '', '0123456789abcdef.txt': '', notes: '' });
  sweepCache(box.folder, () => new Set());
  expect(readdirSync(box.folder)).toEqual(['0123456789abcdef.txt', 'notes']);
});

test('an entry that another run comes to need during a sweep stays, and so does one that it writes anew', () => {
  const [late, anew, spare] = [...'abc'].map((digit) => digit.repeat(16));
  const box = scratch({ [late]: 'late', [anew]: 'old', [spare]: 'spare' });
  sweepCache(box.folder, () => {
    if (box.has(late)) return new Set();
    box.write(anew, 'new');
    return new Set([late, anew]);
  });
  expect(readdirSync(box.folder).map(box.read)).toEqual(['late', 'new']);
});
