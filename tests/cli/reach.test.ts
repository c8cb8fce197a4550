// A stranger's reel gets at nothing that is private.

import { symlinkSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { servedReelOf } from '../../cli/reels/served-reel';
import { memoryHost } from '../../hardware/rig/contract/memory-host';
import { Playback } from '../../hardware/rig/judge/playback';
import { ROMS } from '../../roms/list';
import { comOf, DO, TO_THE_END } from '../dos/support';
import { STAND_IN } from '../hp48/support';
import { expectRefusal, quietContext, scratch } from '../support/cli';
import { reelOf } from '../support/rig';

const SECRET = 'the secret itself';
const like = (path) => `rom dos\nexpect file COMMAND.COM like ${path}\n`;

/** A home folder with a project in it, whose reels are run from `home/work`. */
function home(files) {
  const box = scratch({
    'home/private/key': SECRET,
    'home/project/package.json': '{}',
    'home/project/.env': SECRET,
    'home/project/.hidden/key': SECRET,
    'home/project/data/open': 'in the project',
    'home/work/open': 'in the working folder',
    'image.rom': STAND_IN,
    ...files,
  });
  const env = { HOME: box.path('home'), KEYREEL_HP48_ROM: box.path('image.rom') };
  const run = (args, folder = 'home/work') => box.run(args, { cwd: box.path(folder), env });
  const play = async (reel, flags = '', folder = undefined) => {
    box.write('home/project/tests/a.reel', reel);
    return await run(`run ${box.path('home/project/tests/a.reel')} ${flags}`.trim(), folder);
  };
  return { ...box, run, play };
}

test.each([
  like('../../private/key'),
  like('../../private/missing'),
  like('../.env'),
  like('../.hidden/key'),
  like('link'),
  like('linked/key'),
  like('..\\..\\private\\key'),
  'rom dos\nset drive ../../private\nwait 1',
  'rom dos\nset drive ../.hidden\nwait 1',
  'rom dos\nset program ../../private/key\nwait 1',
  'rom dos\nexpect frame ../../private/key',
  'rom move\nset levels ../../private/key',
  'rom hp48\nload ../../private/key',
])('%j is refused, at its line', async (reel) => {
  const box = home({ 'home/project/tests/x': '' });
  symlinkSync('../../private/key', box.path('home/project/tests/link'));
  symlinkSync('../../private', box.path('home/project/tests/linked'));
  expectRefusal(await box.play(reel), /a.reel:2: .*out of reach.*--allow /);
});

test('no command reads, shows or writes what is out of reach, until it is allowed', async () => {
  const box = home({
    'home/work/a.reel': like('../private/key'),
    'home/work/b.reel': 'rom move\nexpect frame .git/a.png',
  });
  const reports = ['text', 'json', 'junit', 'html'].map((reporter) => `test a.reel --reporter ${reporter}`);
  const others = ['stamp', 'shrink', 'web', 'bench', 'play', 'compare --other-set cpu=8086'].map(
    (words) => `${words} a.reel`,
  );
  for (const command of [...reports, ...others, 'test b.reel --update']) {
    const { status, stdout, stderr } = await box.run(command);
    expect([command, status, stderr.includes('out of reach'), (stdout + stderr).includes(SECRET)]).toEqual([
      command,
      2,
      true,
      false,
    ]);
  }
  const allowed = await box.run('test a.reel --allow ../private --jobs 2');
  expect(allowed).toMatchObject({ status: 1, stdout: expect.stringContaining('17 bytes') });
  expect(allowed.stdout).toMatch(/next: .* --allow \.\.\/private/);
});

test('a reel reaches its project and the working folder, but the home folder only as its own', async () => {
  const box = home({
    'home/.git/config': '',
    'home/loose/a.reel': like('../private/key'),
    'home/own.reel': like('private/key'),
  });
  for (const path of ['../data/open', '../../work/open']) expect((await box.play(like(path))).status).toBe(1);
  const OUTSIDE = /is out of reach, since it is outside the reel's folder/;
  expectRefusal(await box.play(like('../../work/open'), '', 'home/project'), OUTSIDE);
  for (const folder of ['home', '.']) expectRefusal(await box.play(like('../../private/key'), '', folder), OUTSIDE);
  expectRefusal(await box.run('run ../loose/a.reel'), OUTSIDE);
  expect((await box.run('run ../own.reel')).status).toBe(1);
});

test("a path from a flag is the user's to give, but opens nothing else to the reel", async (context) => {
  const box = home({ 'home/private/a.com': comOf(context, DO.show('KEY')) });
  const flags = '--set program=../private/a.com --output';
  expect(await box.play(`rom dos\n${TO_THE_END}`, flags)).toMatchObject({ status: 0, stdout: SECRET });
  expect((await box.play('rom dos\nset font ../../private/key', flags)).stderr).toContain('out of reach');
});

test('only a program brings its folder as a drive', async () => {
  const font = Buffer.concat([Buffer.from([0x36, 0x04, 0, 16]), Buffer.alloc(256 * 16)]);
  const box = home({ 'home/private/my.psf': font });
  expect((await box.play('rom dos', '--set font=../private/my.psf')).status).toBe(0);
  expectRefusal(await box.play('rom dos\nset drive ../../private', '--set font=../private/my.psf'), /out of reach/);
  expect((await box.play('rom dos', '--set drive=../private')).status).toBe(0);
});

test('a link on a drive leads to nothing hidden', async (context) => {
  const box = scratch({
    'a.com': comOf(context, DO.show('KEY'), DO.show('SUB/KEY'), DO.show('FAIR')),
    '.ssh/key': SECRET,
    open: 'fair',
  });
  for (const [target, name] of [
    ['.ssh/key', 'key'],
    ['.ssh', 'sub'],
    ['open', 'fair'],
  ])
    symlinkSync(target, box.path(name));
  box.write('a.reel', `rom dos\nset program a.com\n${TO_THE_END}`);
  expect((await box.run('run a.reel --output')).stdout).toBe('fair');
});

test('the page is served what a run reads, and only the names and sizes of what it lists', async (context) => {
  const unread = { '.env': SECRET, 'a long name.txt': SECRET, 'listed.txt': SECRET, 'sub/x': SECRET };
  const reel = `rom dos\nset program a.com\n${TO_THE_END}\n`;
  const box = scratch({
    'a.com': comOf(context, DO.list, DO.show('READ.TXT')),
    'read.txt': 'read',
    'a.reel': reel,
    ...unread,
  });
  box.write('video.mp4', '');
  truncateSync(box.path('video.mp4'), 200e6);
  await box.run('stamp a.reel');
  const served = Object.entries(servedReelOf(quietContext(), box.path('a.reel'), ROMS).files).map(([name, text]) => [
    name,
    Buffer.from(text, 'base64'),
  ]);
  expect(served.map(([name]) => name).sort()).toEqual(['.keyreel-unread', 'a.com', 'a.reel', 'read.txt']);
  expect(served.join()).not.toMatch(/secret|\.env|long name/);
  const play = (text) => {
    const playback = new Playback(reelOf(text), memoryHost(new Map(served)));
    playback.runTo();
    return playback.failures();
  };
  expect(play(box.read('a.reel'))).toEqual([]);
  expect(() => play(`${reel}expect file LISTED.TXT = ""`)).toThrow(
    /^test.reel:\d+: tick \d+: cannot read listed.txt: .* its content is missing/,
  );
});

test('a folder to allow must be there', async () => {
  expectRefusal(await scratch({ 'a.reel': 'rom move' }).run('run a.reel --allow nope'), /nope.*no such folder/);
});
