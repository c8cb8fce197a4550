// Files as people have them are read, and none costs out of proportion.
import { crc32, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { expectRefusal, scratch, weighed } from '../support/cli';

const BOARD = '#####\n#@$.#\n#####\n';

async function withGolden(change) {
  const box = scratch({ 'a.reel': 'rom move\nexpect frame f.png' });
  await box.run('test --update');
  box.write('f.png', Buffer.from(change(box.bytes('f.png').toString('latin1')), 'latin1'));
  return box;
}

describe('a golden PNG', () => {
  test('may have a newline after its end', async () => {
    const box = await withGolden((png) => `${png}\n`);
    expect((await box.run('run a.reel')).status).toBe(0);
  });

  test.each([
    [(png) => png.replaceAll('\r\n', '\n'), /line endings were converted/],
    [(png) => png.replace(/\r?\n/g, '\r\n'), /line endings were converted/],
    [() => 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n', /Git LFS pointer/],
  ])('that Git has spoilt is refused with the cause', async (change, cause) => {
    const box = await withGolden(change);
    expectRefusal(await box.run('run a.reel'), cause);
  });

  test('that inflates far past its size is refused in little memory', async () => {
    const chunk = (type, data) => {
      const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
      bytes.writeUInt32BE(data.length);
      bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
      return bytes.toString('latin1');
    };
    const interlaced = chunk('IHDR', Buffer.from('00000083000000400806000001', 'hex'));
    const bomb = chunk('IDAT', deflateSync(Buffer.alloc(200 * 2 ** 20)));
    const run = weighed(await withGolden((png) => png.slice(0, 8) + interlaced + bomb + png.slice(-12)), 'run a.reel');
    expectRefusal(run, /damaged/);
    expect(run.megabytes).toBeLessThan(100);
  });
});

test('an .slc is decoded as it declares', async () => {
  const level = '<Level Id="Fran\xe7ois"><L>#####</L><L>#@$.#</L><L>#####</L></Level>';
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?><SokobanLevels><LevelCollection>${level}</LevelCollection></SokobanLevels>`;
  expect(
    (await scratch({ 'a.slc': Buffer.from(xml, 'latin1') }).run('move levels a.slc --json')).json().levels[0].title,
  ).toBe('François');
});

test('a saved game is not a solution', async () => {
  const box = scratch({ 'a.sok': '######\n#@ $.#\n######\n\nSolution\nrR\n\nSaveGame 1/0\nr\n' });
  expect(await box.run('move verify a.sok')).toMatchObject({ status: 0, stdout: 'level 1: solved, 2 moves, 1 push\n' });
});

test('a lone line above a board is its title, with a colon too', async () => {
  const box = scratch({
    'a.xsb': `Chapter One: The Start\n${BOARD}Mood: grim\n\n${BOARD}\nAuthor: Nobody\n\n${BOARD}`,
  });
  expect((await box.run('move levels a.xsb --json')).json().levels.map(({ title }) => title)).toEqual([
    'Chapter One: The Start',
    '2',
    '3',
  ]);
});

test('a compressed font loads as the plain one does', async () => {
  const font = Buffer.concat([Buffer.from([0x36, 4, 0, 16]), Buffer.alloc(4096, 0x55)]);
  const box = scratch({ 'a.reel': 'rom snipes\nwait 1', 'f.psf': font, 'f.psf.gz': gzipSync(font) });
  const trace = async (name) => (await box.run(`run a.reel --trace --set font=${name}`)).json();
  expect(await trace('f.psf.gz')).toEqual(await trace('f.psf'));
});

test.each(['rom move\nset save', 'rom puck\nset scene', 'rom gfpoken\nset load'])(
  'a file that is not of the format is not quoted: %j',
  async (start) => {
    for (const content of [
      'hunter2 is my password',
      '"hunter2"',
      '{"a": hunter2}',
      '{"format": "hunter2", "ships": "hunter2"}',
    ]) {
      const run = await scratch({ 'a.reel': `${start} private.txt`, 'private.txt': content }).run('run a.reel');
      expectRefusal(run, /private.txt/);
      expect(run.stderr).not.toContain('hunter');
    }
  },
);

test("a slip in an optional field of a case is warned of once, and the user's own fields are not", async () => {
  const pair = { w: 1, h: 1, hidden: '1', player: '1', remark: '' };
  const cases = [pair, { ...pair, Rule: 'exact' }, { ...pair, Rule: 'exact' }];
  const box = scratch({ 'c.jsonl': cases.map((item) => JSON.stringify(item)).join('\n') });
  expect(await box.run('gfpoken check c.jsonl')).toMatchObject({
    status: 0,
    stderr: 'c.jsonl: warning: case 2: "Rule" is not read; did you mean "rules"?\n',
  });
});
