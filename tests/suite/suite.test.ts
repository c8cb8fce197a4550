import { spawn } from 'node:child_process';
import { parseXml } from '@rgrove/parse-xml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { encodePng } from '../../cli/images/png';
import { CLI, expectRefusal, inTurn, scratch } from '../support/cli';

const LEVEL = '8#|#@--$-.#|#6-#|8#';
const reel = (body) => `rom move\nset levels room.xsb\n${body}\n`;

function mixedSuite() {
  const reels = Array.from({ length: 30 }, (_, at) => [
    `r${String(at).padStart(2, '0')}.reel`,
    reel(`press right\nexpect moves = ${at % 7 === 3 ? 2 : 1}`),
  ]);
  return scratch({ 'room.xsb': LEVEL, ...Object.fromEntries(reels), 'z.reel': 'rom broken' });
}

test('the results are the same for any number of jobs and any sharding', async () => {
  const box = mixedSuite();
  const reelsOf = async (flags) => (await box.run(`test --reporter json ${flags}`)).json().reels;
  const whole = (await box.run('test --reporter json --jobs 1')).json();
  expect(whole).toMatchObject({ passed: 26, failed: 4, errors: 1 });
  expect(await reelsOf('--jobs 3')).toEqual(whole.reels);
  expect(
    (await inTurn([1, 2, 3], (shard) => reelsOf(`--shard ${shard}/3`)))
      .flat()
      .sort((a, b) => a.path.localeCompare(b.path)),
  ).toEqual(whole.reels);
  for (const jobs of [1, 2]) expect(await reelsOf(`--bail --jobs ${jobs}`)).toEqual(whole.reels.slice(0, 4));
  expect(await reelsOf('--filter R1')).toHaveLength(10);
  expectRefusal(await box.run('test --shard 4/3'), /I from 1 to N/);
  expectRefusal(await box.run('test --filter nothing'), /no reel has/);
});

test('markup in a name or a text stays text in JUnit and HTML', async () => {
  const name = `<img src=x onerror="a">&'.reel`;
  const box = scratch({ [name]: 'rom move\nexpect text "]]></failure><script>\\u001b" # \x07<b>' });
  const [suite] = parseXml((await box.run('test --reporter junit')).stdout).root.children.filter((node) => node.name);
  const [testCase] = suite.children.filter((node) => node.name);
  expect([testCase.attributes.name, testCase.text]).toEqual([name, expect.stringContaining('</failure><script>')]);
  expect((await box.run('test --reporter html')).stdout).not.toMatch(/<script|<img src=x|# .{0,6}<b>/);
});

test('a change to a rule, a glyph or a level file is reported as that, with its pictures', async () => {
  const box = scratch({ 'room.xsb': LEVEL, 'other.xsb': LEVEL });
  for (const name of ['rule', 'glyph', 'level'])
    box.write(
      `${name}.reel`,
      reel(`press right\nexpect frame ${name}.png`).replace('room', name === 'level' ? 'other' : 'room'),
    );
  await box.run('stamp .');
  await box.run('test --update');
  box.write('rule.reel', box.read('rule.reel').replace('press right', 'press down'));
  await box.run('run glyph.reel --to 0 --png start.png');
  box.write('glyph.png', box.bytes('start.png'));
  box.write('other.xsb', LEVEL.replace('$-.', '$.-'));
  expect((await box.run('test --reporter json')).json().reels.map(({ diagnosis }) => diagnosis)).toEqual([
    'only the picture differs',
    'a file that it names has changed',
    'the game diverged',
  ]);
  expect((await box.run('test --reporter html --out report.html')).stdout).toContain('0 passed, 3 failed');
  expect(box.read('report.html').match(/src="data:image\/png/g)).toHaveLength(12);
});

test('unused frames are listed, and pruned only when every reel has run', async () => {
  const box = scratch({ 'room.xsb': LEVEL, 'a.reel': reel('expect frame frames/a.png') });
  await box.run('test --update');
  box.write('frames/old.png', box.bytes('frames/a.png'));
  box.write('elsewhere/export.png', box.bytes('frames/a.png'));
  box.write('logo.png', encodePng({ width: 1, height: 1, pixels: Uint8Array.of(0), palette: [0] }));
  expect((await box.run('test --reporter json')).json().unusedFrames).toEqual(['frames/old.png']);
  for (const flags of ['a.reel', '--shard 1/2', '--filter a'])
    expectRefusal(await box.run(`test --prune ${flags}`), /every reel/);
  box.write('b.reel', 'rom broken');
  expect(await box.run('test --prune')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nothing was pruned'),
  });
  expect(box.has('frames/old.png')).toBe(true);
  box.write('b.reel', 'rom move');
  expect((await box.run('test --prune')).stdout).toContain('removed frames/old.png');
  expect(['frames/old.png', 'frames/a.png', 'logo.png', 'elsewhere/export.png'].map(box.has)).toEqual([
    false,
    true,
    true,
    true,
  ]);
});

test('--watch runs again when a level file changes', async () => {
  const box = scratch({ 'room.xsb': LEVEL, 'a.reel': reel('press right\nexpect moves = 1') });
  const child = spawn(process.execPath, [CLI, 'test', '--watch'], { cwd: box.folder });
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await vi.waitFor(() => expect(output).toContain('1 passed'), 30_000);
  box.write('room.xsb', '5#|#.$@#|5#');
  await vi.waitFor(() => expect(output).toContain('1 failed'), 30_000);
});
