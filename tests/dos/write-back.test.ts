// Nothing is lost when `play` ends: neither what the program wrote, nor what was on the host.

import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Baseline } from '../../cli/drive/baseline';
import { prepareWriteBack } from '../../cli/drive/write-back';
import { loadReel } from '../../cli/reels/reels';
import { Playback } from '../../hardware/rig/judge/playback';
import { dos } from '../../roms/dos/rom';
import { expectRefusal, quietContext, scratch } from '../support/cli';
import { openShell } from '../support/tmux';
import { comOf, DO, TO_THE_END } from './support';

/** Runs a program on the drive `c`, and gives the function that writes back. */
function runOn(context, box, ...pieces) {
  box.write('c/go.com', comOf(context, ...pieces));
  box.write('a.reel', 'rom dos\nset program c/go.com\nwait 9');
  const { reel, host } = loadReel(quietContext(), box.path('a.reel'), [dos]);
  const playback = new Playback(reel, host);
  const writeBack = prepareWriteBack(quietContext(), playback.session.program, true);
  playback.runTo();
  return writeBack;
}

/** Every file below a folder, with its content. */
function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name)).filter((path) => !/go\.com$/.test(path));
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'utf8')]));
}

const keptAside = () => Object.values(filesIn(join(process.env.XDG_DATA_HOME, 'keyreel/dos')));

test('new folders, changed files and renamed ones all reach the host', (context) => {
  const box = scratch({ 'c/old.txt': 'old', 'c/Log.txt': 'a', 'c/café': 'b' });
  runOn(context, box, DO.mkdir('SUB'), DO.rename('OLD.TXT', 'SUB/NEW.TXT'), DO.save('LOG.TXT', 'new'))();
  expect(filesIn(box.path('c'))).toEqual({ 'SUB/NEW.TXT': 'old', 'Log.txt': 'new', café: 'b' });
});

test('a file that is only renamed keeps its mode and its date', (context) => {
  const box = scratch({ 'c/doc': 'private', 'c/doc.bak': 'older' });
  chmodSync(box.path('c/doc'), 0o600);
  utimesSync(box.path('c/doc'), 1e9, 1e9);
  runOn(context, box, DO.remove('DOC.BAK'), DO.rename('DOC', 'DOC.BAK'), DO.save('DOC', 'new'))();
  const [backup, doc] = ['c/doc.bak', 'c/doc'].map((name) => statSync(box.path(name)));
  expect([box.read('c/doc.bak'), backup.mode & 0o777, backup.mtimeMs]).toEqual(['private', 0o600, 1e12]);
  expect([box.read('c/doc'), doc.mode & 0o777]).toEqual(['new', 0o600]);
});

test('a folder is renamed with all that is in it, also what DOS cannot see, and is removed with its files', (context) => {
  const box = scratch({ 'c/a/x': 'x', 'c/a/y': 'y', 'c/a/a long name': 'z', 'c/b/w': 'w', 'c/gone/v': 'v' });
  const renames = [DO.rename('A', 'C'), DO.rename('B', 'A')];
  runOn(context, box, ...renames, DO.save('C/X', 'new'), DO.remove('C/Y'), DO.remove('GONE/V'), DO.rmdir('GONE'))();
  expect(filesIn(box.path('c'))).toEqual({ 'C/x': 'new', 'C/a long name': 'z', 'A/w': 'w' });
  expect(box.has('c/gone')).toBe(false);
});

test('a file gives way to a folder of its name, and a folder to a file', (context) => {
  const box = scratch({ 'c/x': 'old', 'c/y/inner': 'old', 'c/z': 'old' });
  const pieces = [DO.rename('X', 'T'), DO.mkdir('X'), DO.rename('T', 'X/T'), DO.remove('Z'), DO.mkdir('Z')];
  runOn(context, box, ...pieces, DO.remove('Y/INNER'), DO.rmdir('Y'), DO.save('Y', 'new'))();
  expect([filesIn(box.path('c')), readdirSync(box.path('c/Z'))]).toEqual([{ 'X/T': 'old', Y: 'new' }, []]);
});

test('nothing is written through a link to what is hidden', async (context) => {
  const box = scratch({ 'c/.env': 'precious', 'c/.git/config': 'precious' });
  symlinkSync('.env', box.path('c/out'));
  symlinkSync('.git', box.path('c/sub'));
  expect(runOn(context, box, DO.save('OUT', 'ours'), DO.mkdir('SUB'), DO.save('SUB/NEW', 'ours'))).toThrow(/a link/);
  expectRefusal(await box.run('run a.reel --files c'), /a link leads/);
  expect(filesIn(box.path('c'))).toEqual({ '.env': 'precious', '.git/config': 'precious' });
});

test('folders that cannot be renamed leave the drive as it was, and the files are kept aside', (context) => {
  const box = scratch({ 'c/a/x': 'x', 'c/b/x': 'y' });
  const swap = [DO.rename('A', 'T'), DO.rename('B', 'A'), DO.rename('T', 'B')];
  expect(runOn(context, box, ...swap, DO.save('A/X', 'swapped'))).toThrow(/is in the way.*A\/X can be found in/);
  expect([filesIn(box.path('c')), keptAside()]).toEqual([
    { 'a/x': 'x', 'b/x': 'y' },
    expect.arrayContaining(['swapped']),
  ]);
});

test('a file is left alone if its content has changed meanwhile, whatever its date, or if it lies behind a link', (context) => {
  const box = scratch({
    'c/a.txt': 'first',
    'c/touched': 'same',
    'c/gone': 'stays',
    older: 'theirs',
    secret: 'outside',
  });
  symlinkSync('../secret', box.path('c/link'));
  utimesSync(box.path('older'), 1, 1);
  const saves = ['A.TXT', 'TOUCHED', 'LINK', 'FRESH'].map((name) => DO.save(name, `our ${name}`));
  const writeBack = runOn(context, box, ...saves, DO.remove('GONE'));
  renameSync(box.path('older'), box.path('c/a.txt'));
  box.write('c/fresh', 'also theirs');
  utimesSync(box.path('c/touched'), 4e9, 4e9);
  expect(writeBack).toThrow(/a.txt: it has changed since the program started/);
  expect(filesIn(box.path('c'))).toEqual({
    'a.txt': 'theirs',
    touched: 'our TOUCHED',
    fresh: 'also theirs',
    gone: 'stays',
  });
  expect([box.read('secret'), keptAside()]).toEqual([
    'outside',
    expect.arrayContaining(['our A.TXT', 'our LINK', 'our FRESH']),
  ]);
});

test.for([
  ['has been taken meanwhile', (box) => box.write('c/new', 'theirs'), /new: it has changed since the program started/],
  ['has become a folder', (box) => mkdirSync(box.path('c/new')), /new: it is not a regular file/],
  ['has become a link', (box) => symlinkSync('../elsewhere', box.path('c/new')), /new: a link leads out of the drive/],
])('a renamed file keeps its old name if the new one %s', ([, interfere, message], context) => {
  const box = scratch({ 'c/old': 'precious', 'c/sub/inner': 'also precious' });
  const writeBack = runOn(context, box, DO.rename('OLD', 'NEW'), DO.remove('SUB/INNER'), DO.rmdir('SUB'));
  interfere(box);
  expect(writeBack).toThrow(message);
  expect([box.read('c/old'), box.read('c/sub/inner'), box.has('elsewhere')]).toEqual([
    'precious',
    'also precious',
    false,
  ]);
  expect(keptAside()).toContain('precious');
});

test('a file that the program removed stays if somebody has changed it meanwhile, and so does its folder', (context) => {
  const box = scratch({ 'c/sub/doc': 'first', 'c/full/doc': 'first' });
  const writeBack = runOn(context, box, DO.remove('SUB/DOC'), DO.rmdir('SUB'), DO.remove('FULL/DOC'), DO.rmdir('FULL'));
  box.write('c/sub/doc', 'later');
  box.write('c/full/a long name', 'unseen');
  expect(writeBack).toThrow(/cannot remove .*doc: it has changed since the program started/);
  expect(filesIn(box.path('c'))).toEqual({ 'sub/doc': 'later', 'full/a long name': 'unseen' });
});

test('a file in a renamed folder is still known by its content, so a change to it is seen', (context) => {
  const box = scratch({ 'c/a/x': 'x', 'c/a/y': 'y' });
  const writeBack = runOn(context, box, DO.rename('A', 'B'), DO.save('B/X', 'our x'), DO.save('B/Y', 'our y'));
  box.write('c/a/y', 'their y');
  expect(writeBack).toThrow(/y: it has changed since the program started/);
  expect(filesIn(box.path('c'))).toEqual({ 'B/x': 'our x', 'B/y': 'their y' });
});

test('a file does not make way for a folder while another is half written', (context) => {
  const box = scratch({ 'c/x': 'precious' });
  const writeBack = runOn(context, box, DO.remove('X'), DO.mkdir('X'), DO.create('X/Y', 'half'), DO.key);
  expect(writeBack).toThrow(/cannot make .*x.*still open/s);
  expect(box.read('c/x')).toBe('precious');
});

test('a file that is still open does not replace the old one, unless the program has ended', (context) => {
  const box = scratch({ 'c/doc': 'whole', 'c/spare': 'spare' });
  runOn(context, box, DO.save('DONE', 'done'), DO.remove('SPARE'), DO.create('DOC', 'half'), DO.key)();
  expect([filesIn(box.path('c')), keptAside()]).toEqual([
    { doc: 'whole', spare: 'spare', DONE: 'done' },
    expect.arrayContaining(['half']),
  ]);
  runOn(context, box, DO.create('DOC', 'committed'), 'mov ah,68h | int 21h', DO.key)();
  expect(box.read('c/doc')).toBe('committed');
  runOn(context, box, DO.create('DOC', 'ended'))();
  expect(box.read('c/doc')).toBe('ended');
});

test('what one run kept aside is not replaced by the next, and the same run again makes no other folder', (context) => {
  const box = scratch();
  const count = (text) => keptAside().filter((each) => each === text).length;
  for (const text of ['first try', 'other try', 'first try']) runOn(context, box, DO.create('DOC', text), DO.key)();
  expect([count('first try'), count('other try')]).toEqual([1, 1]);
});

test('a file that is too large to be read at the start is known by the time of its last change', async () => {
  const box = scratch({ large: '', small: 'small' });
  truncateSync(box.path('large'), 257 * 2 ** 20);
  const changedAt = () => statSync(box.path('large')).ctimeMs;
  await vi.waitUntil(() => Date.now() > changedAt() + 1);
  const baseline = new Baseline(box.folder);
  const startedAt = Date.now();
  const changes = () => ['large', 'small'].map((name) => baseline.hasChanged(box.path(name)));
  expect(changes()).toEqual([false, false]);
  await vi.waitUntil(() => {
    utimesSync(box.path('large'), 1, 1);
    return changedAt() > startedAt;
  });
  expect(changes()).toEqual([true, false]);
});

test('in a terminal a save outlasts a refusal and a crash, and without --write it is kept aside', async (context) => {
  const saving = (text, fault) => comOf(context, DO.save('SAVE', text), DO.print('ready'), DO.key, fault);
  const box = scratch({
    'c/a.com': saving('one', 'int 13h'),
    'c/b.com': saving('two', 'jmp 0:0'),
    'c/c.com': saving('three', 'nop'),
  });
  const shell = await openShell(context, box, { columns: 200 });
  const play = async (words, ending) => {
    shell.run(`keyreel play dos ${words}`);
    await shell.see(/ready.*quit/s);
    shell.keys('x');
    await shell.see(ending);
  };
  await play('c/a.com --write', /INT 13h.*status 2\./s);
  expect(box.read('c/SAVE')).toBe('one');
  await play('c/b.com --write --record b.reel', /crashed at 0000:0000.*status 1\./s);
  expect([box.read('c/SAVE'), (await box.run('run b.reel --json')).json().cause]).toEqual(['two', 'crash']);
  await play('c/c.com --record c.reel', /wrote 1 file.*status 0\./s);
  const [, folder] = /see (\S+)/.exec(shell.screen());
  expect([box.read('c/SAVE'), filesIn(folder)]).toEqual(['two', { SAVE: 'three' }]);
  expect(box.read('c.reel')).toMatch(/wait until exit = 0 .*\ncheck \w+ \w+\n$/);
});

test('run --files never replaces a file of the drive, in any letter case, and makes no twin of one elsewhere', async (context) => {
  const reel = `rom dos\nset program a.com\n${TO_THE_END}`;
  const box = scratch({
    'a.com': comOf(context, DO.save('NEW', 'n'), DO.save('LOW.TXT', 'new')),
    'a.reel': reel,
    'low.txt': 'old',
  });
  expectRefusal(await box.run('run a.reel --files .'), /low.txt: it is on the program's drive/);
  expect([box.read('low.txt'), box.has('LOW.TXT'), box.has('NEW')]).toEqual(['old', false, false]);
  mkdirSync(box.path('out'));
  box.write('out/low.txt', 'earlier');
  expect((await box.run('run a.reel --files out')).status).toBe(0);
  expect(filesIn(box.path('out'))).toEqual({ NEW: 'n', 'low.txt': 'new' });
});

test('run --files saves none if one is refused', async (context) => {
  const box = scratch({
    'a.com': comOf(context, DO.save('A', 'ours'), DO.save('B', 'ours'), DO.save('C', 'ours')),
    'a.reel': `rom dos\nset program a.com\n${TO_THE_END}`,
    'out/B': 'theirs',
  });
  chmodSync(box.path('out/B'), 0o444);
  expectRefusal(await box.run('run a.reel --files out'), /B: it is read-only/);
  expect(filesIn(box.path('out'))).toEqual({ B: 'theirs' });
});
