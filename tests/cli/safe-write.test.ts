// No command destroys a file that is not its own to touch.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, linkSync, readdirSync, statSync, symlinkSync, watch } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test, vi } from 'vitest';
import { bash, CLI, expectRefusal, scratch } from '../support/cli';

const LEVEL = '8#|#@--$-.#|#6-#|8#';
const REEL = 'rom move\nset levels room.xsb\npress right\n';
const JPEG = Buffer.from('ffd8ffe000104a46494600', 'hex');

/** A photograph of just the LCD's size. */
function photograph() {
  const png = new PNG({ width: 131, height: 64 });
  png.data.set(png.data.map((_, at) => at % 251));
  return PNG.sync.write(png);
}

test('--prune removes only what decodes as a frame of a known screen', async () => {
  const others = {
    'holiday.png': JPEG,
    'protein.gro': 'Lysozyme in water\n',
    'small.png': photograph(),
    'empty.png': '',
  };
  const box = scratch({ 'a.reel': 'rom move', ...others });
  await box.run('run a.reel --png old.png --grob old.gro');
  expect((await box.run('test --prune --reporter json')).json().unusedFrames).toEqual(['old.gro', 'old.png']);
  expect(readdirSync(box.folder).sort()).toEqual(['a.reel', ...Object.keys(others)].sort());
});

test('--prune keeps a frame that is exported elsewhere, outside the folders that it was given, or behind a link', async () => {
  const box = scratch({ 'suite/a.reel': 'rom move\nexpect frame ../common/used.png', 'b.reel': 'rom move' });
  await box.run('run b.reel --png common/used.png');
  const kept = ['suite/exports/a.png', 'common/spare.png', 'golden/spare.png', 'suite/a.png.bak'];
  const strays = ['suite/Goldens/b.png', 'suite/beside.PNG', 'suite/golden/a.png'];
  for (const name of [...kept, ...strays]) box.write(name, box.bytes('common/used.png'));
  symlinkSync('../golden/spare.png', box.path('suite/link.png'));
  expect((await box.run('test suite --prune')).status).toBe(0);
  expect([...kept, 'suite/link.png', ...strays].filter(box.has)).toEqual([...kept, 'suite/link.png']);
});

test('a new reel replaces only a reel, or an empty file', async () => {
  const failing = 'rom move\npress right*2\nexpect moves = 0';
  const box = scratch({ 'a.reel': failing, 'NOTES.TXT': 'my only notes', empty: '', 'old.txt': 'rom move\n' });
  for (const command of ['play dos --record', 'shrink a.reel --out', 'fuzz move --out'])
    expectRefusal(await box.run(`${command} NOTES.TXT`), /NOTES.TXT: it is not a reel/);
  expect(box.read('NOTES.TXT')).toBe('my only notes');
  for (const name of ['empty', 'old.txt']) {
    await box.run(`shrink a.reel --out ${name}`);
    expect(box.read(name)).toContain('expect moves = 0');
  }
});

describe('an update', () => {
  test.each([
    ['notes.txt', Buffer.from('Prose, which mentions a GROB 131 64 in passing.')],
    ['holiday.png', JPEG],
    ['small.png', photograph()],
  ])('leaves %s alone', async (name, content) => {
    const box = scratch({ 'a.reel': `rom move\nexpect frame ${name}`, [name]: content });
    expectRefusal(await box.run('test --update'), /a.reel:2: cannot update .*not a frame of this screen/);
    expect(box.bytes(name)).toEqual(content);
  });

  test.each(['f.png', 'f.grob', 'f.txt'])('replaces %s if it is empty or cut off', async (name) => {
    const box = scratch({ 'a.reel': `rom move\nexpect frame ${name}` });
    await box.run('test --update');
    const whole = box.bytes(name);
    for (const length of [0, 50]) {
      box.write(name, whole.subarray(0, length));
      expect([(await box.run('test --update')).status, box.bytes(name)]).toEqual([0, whole]);
    }
  });

  test.each([1, 2])('never replaces a file that a reel reads, with %i jobs', async (jobs) => {
    const box = scratch({ 'a.reel': 'rom move\nexpect frame f.txt' });
    await box.run('test --update');
    const both = `${box.read('f.txt')}\n${LEVEL}\n`;
    box.write('f.txt', both);
    box.write('b.reel', 'rom move\nset levels f.txt');
    expectRefusal(await box.run(`test --update --jobs ${jobs}`), /also reads it/);
    expect(box.read('f.txt')).toBe(both);
  });
});

test.each([
  ['run a.reel --png a.reel', /cannot write a.reel: this command also reads it/],
  ['run a.reel --gif room.xsb', /cannot write room.xsb: this command also reads it/],
  ['run a.reel --grob soft.grob', /cannot write soft.grob: this command also reads it/],
  ['run a.reel --png hard.png', /cannot write hard.png: this command also reads it/],
  ['run a.reel --png other.reel', /cannot write other.reel: it is a reel/],
  ['run a.reel --png other.txt', /cannot write other.txt: it is a reel/],
  ['run a.reel --png x.png --gif x.png', /two outputs cannot go to one file/],
  ['run a.reel --png x.png --gif ./x.png', /two outputs cannot go to one file/],
  ['run a.reel --png x.png --sheet here/x.png', /two outputs cannot go to one file/],
  ['run a.reel --frames -', /--frames needs a folder/],
  ['run a.reel --png x.png --columns 3', /--columns needs --sheet/],
  ['run a.reel --png x.png --name-by tick', /--name-by needs --frames/],
  ['run a.reel --png x.png --grob other.reel', /cannot write other.reel: it is a reel/],
  ['run a.reel --png other.reel --grob x.grob', /cannot write other.reel: it is a reel/],
  ['run - --png room.xsb < a.reel', /cannot write room.xsb: this command also reads it/],
  ['run - --png a.reel < a.reel', /cannot write a.reel: this command also reads it/],
  ['shrink a.reel --out a.reel', /cannot write a.reel: this command also reads it/],
  [
    'test a.reel other.reel --jobs 2 --reporter json --out room.xsb',
    /cannot write room.xsb: this command also reads it/,
  ],
  ['fuzz move --set levels=room.xsb --until x=2 --out room.xsb', /cannot write room.xsb: this command also reads it/],
  ['move solve room.xsb --reel link.reel', /cannot write link.reel: this command also reads it/],
  ['web --out .', /cannot write index.html: it is not marked as a file of keyreel's page/],
])('%s is refused, and nothing is lost or written', async (line, message) => {
  const files = {
    'a.reel': `${REEL}expect x = 1`,
    'room.xsb': LEVEL,
    'other.reel': 'rom move',
    'other.txt': 'rom move',
    'index.html': '<title>keyreel</title> and my own notes on it',
  };
  const box = scratch(files);
  for (const name of ['soft.grob', 'link.reel']) symlinkSync('room.xsb', box.path(name));
  linkSync(box.path('room.xsb'), box.path('hard.png'));
  symlinkSync('.', box.path('here'));
  const names = readdirSync(box.folder);
  expectRefusal(line.includes('<') ? bash(box, `keyreel ${line}`) : await box.run(line), message);
  for (const [name, content] of Object.entries(files)) expect(box.read(name)).toBe(content);
  expect(readdirSync(box.folder).filter((name) => name !== 'keyreel-failures')).toEqual(names);
});

test.each(['png', 'sheet', 'gif', 'grob'])('--%s warns of a name with another ending', async (flag) => {
  const box = scratch({ 'a.reel': 'rom move' });
  const ending = flag === 'sheet' ? 'png' : flag;
  expect((await box.run(`run a.reel --${flag} x.jpg`)).stderr).toContain(
    `--${flag} writes a .${ending} file, whatever`,
  );
  for (const name of ['x', `x.${ending.toUpperCase()}`])
    expect((await box.run(`run a.reel --${flag} ${name}`)).stderr).toBe('');
});

test.each(['index.html', 'style.css', 'page.js'])('web --out writes nothing beside a foreign %s', async (name) => {
  const box = scratch({ [`site/${name}`]: 'mine' });
  expectRefusal(await box.run('web --out site'), new RegExp(`cannot write site/${name}: it is not marked`));
  expect([readdirSync(box.path('site')), box.read(`site/${name}`)]).toEqual([[name], 'mine']);
});

test("web --out replaces keyreel's own page", async () => {
  const box = scratch();
  expect([(await box.run('web --out site')).status, (await box.run('web --out site')).status]).toEqual([0, 0]);
});

test("a folder's series is the last run's alone, and its other files stay", async () => {
  const box = scratch({ 'a.reel': 'rom move\nwait 200', 'd/notes.txt': 'mine', 'd/frame-900000.png': JPEG });
  await box.run('run a.reel --frames d --every 10');
  await box.run('run a.reel --frames d --every 100');
  expect(readdirSync(box.path('d')).join(' ')).toBe(
    'frame-000000.png frame-000001.png frame-000002.png frame-900000.png notes.txt',
  );
});

test('a longer series goes whole, but pictures of ours under other names are no part of it', async () => {
  const box = scratch({ 'a.reel': 'rom move' });
  await box.run('run a.reel --png d/frame-1000000.png');
  const others = ['frame-000001.png.bak', 'frame-00001.png', 'my-frame-000001.png'];
  for (const name of others) box.write(`d/${name}`, box.bytes('d/frame-1000000.png'));
  await box.run('run a.reel --frames d');
  expect(readdirSync(box.path('d'))).toEqual(['frame-000000.png', ...others]);
});

test.each([0, 1, 2])('a foreign file as frame %i of 0 to 2 is refused before the old series goes', async (number) => {
  const box = scratch({ 'a.reel': 'rom move\nwait 200' });
  await box.run('run a.reel --frames d --every 10');
  const names = readdirSync(box.path('d'));
  box.write(`d/frame-00000${number}.png`, JPEG);
  expectRefusal(
    await box.run('run a.reel --frames d --every 100'),
    new RegExp(`frame-00000${number}.png: it is not a frame that keyreel wrote`),
  );
  expect(readdirSync(box.path('d'))).toEqual(names);
});

describe('stamp', () => {
  test('leaves a reel alone that has changed meanwhile', async () => {
    const box = scratch({
      'a.reel': 'rom editor\nwait 1\n',
      'editor.mjs': `import { appendFileSync } from 'node:fs';
        import { defineRom, pc } from '${CLI.replace('keyreel.cjs', 'library.js')}';
        const tick = () => appendFileSync('a.reel', '# added\\n');
        export default defineRom({ name: 'editor', machine: pc, options: {}, probes: {}, controls: [],
          boot: () => ({ stateful: [], describe: () => 0, tick }) });`,
    });
    expectRefusal(await box.run('stamp a.reel --rom-module editor.mjs'), /changed since it was read/);
    expect(box.read('a.reel')).toBe('rom editor\nwait 1\n# added\n');
  });

  test('does not make a reel that nothing would read', async () => {
    const box = scratch({ 'a.reel': 'rom move\nwait 300000\n' });
    appendFileSync(box.path('a.reel'), `#${'-'.repeat(63 * 2 ** 20)}\n`);
    expectRefusal(await box.run('stamp a.reel --every 1'), /64 MB/);
    expect(statSync(box.path('a.reel')).size).toBeLessThan(64 * 2 ** 20);
  });

  test('keeps every other byte and the mode, and respects a read-only reel', async () => {
    const typed = Buffer.from('rom move # caf\xe9\nwait 150 # \xa0\xe9\n', 'latin1');
    const wide = Buffer.from('\ufeffrom move # é\r\n', 'utf16le');
    const marked = { 'big.reel': Buffer.from(wide).swap16(), 'marked.reel': '\ufeffreel 1\nrom move # é\n' };
    const box = scratch({ 'a.reel': typed, 'locked.reel': typed, 'wide.reel': wide, ...marked });
    chmodSync(box.path('a.reel'), 0o664);
    chmodSync(box.path('locked.reel'), 0o444);
    expectRefusal(await box.run('stamp .'), /locked.reel: it is read-only/);
    expect(box.bytes('a.reel').toString('latin1')).toMatch(/^reel 2\nrom move # caf\xe9\nwait 100 # \xa0\xe9\ncheck /);
    expect(box.bytes('wide.reel').toString('utf16le')).toMatch(/^\ufeffreel 2\r\nrom move # é\r\ncheck \w+ \w+\r\n$/);
    expect(box.bytes('big.reel').swap16()).toEqual(box.bytes('wide.reel'));
    expect(box.read('marked.reel')).toMatch(/^\ufeffreel 2\nrom move # é\ncheck /);
    expect([statSync(box.path('a.reel')).mode & 0o777, box.bytes('locked.reel')]).toEqual([0o664, typed]);
  });

  test('stamps the rest of a folder that has a reel which cannot be read', async () => {
    const box = scratch({ 'a.reel': 'rom nothing', 'b.reel': 'rom move' });
    expectRefusal(await box.run('stamp .'), /a.reel:1: unknown ROM "nothing"/i);
    expect(box.read('b.reel')).toContain('check');
  });

  test('leaves no draft behind when it is interrupted while it writes', async () => {
    const box = scratch({ 'a.reel': `rom move\n${'# a comment\n'.repeat(2_000_000)}` });
    const child = spawn(process.execPath, [CLI, 'stamp', 'a.reel'], { cwd: box.folder });
    const interrupt = vi.fn(() => child.kill('SIGINT'));
    const watcher = watch(box.folder).once('change', interrupt);
    await once(child, 'exit');
    watcher.close();
    expect([interrupt.mock.calls.length, readdirSync(box.folder)]).toEqual([1, ['a.reel']]);
  });
});
