import { readdirSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { commandLine } from '../../cli/commands/program';
import { decodePng } from '../../cli/host/png';
import { encodePng } from '../../cli/images/png';
import { digest } from '../../hardware/rig/base/digest';
import { toRgba } from '../../hardware/rig/contract/picture';
import { expectRefusal, keyreel, quietContext, scratch } from '../support/cli';
import { play } from '../support/rig';

const REEL = 'rom move\nset levels room.xsb\npress right*2 down\nwait 4\n';
const room = (extra = '') => scratch({ 'room.xsb': '8#|#@--$-.#|#6-#|8#', 'a.reel': REEL + extra });
const sizeOf = (bytes) => `${PNG.sync.read(bytes).width}x${PNG.sync.read(bytes).height}`;

test('--json gives the result, and the status follows it', async () => {
  const run = await room('expect moves = 4').run('run a.reel --json');
  expect(run.json()).toMatchObject({
    rom: 'move',
    ticks: 10,
    passed: false,
    probes: { moves: 3 },
    failures: [{ line: 5, tick: 10, message: 'expected moves = 4, actual 3' }],
  });
  expect(run.status).toBe(1);
});

test('--trace has a line a tick, and its GAME digest is that of --state', async () => {
  const box = room();
  const trace = (await box.run('run a.reel --trace')).jsonLines();
  expect(trace.map(({ tick, probes }) => [tick, probes.moves]).slice(0, 3)).toEqual([
    [1, 1],
    [2, 1],
    [3, 2],
  ]);
  expect(trace).toHaveLength(10);
  expect(digest((await box.run('run a.reel --state --to 3')).stdout.trim())).toBe(trace[2].game);
});

test('--set overrides an option, and - is standard input', async () => {
  const box = room();
  box.write('other/b.xsb', '5#|#@$.#|5#');
  expect(box.spawn('run - --set levels=other/b.xsb --json', { input: REEL }).json().probes.solved).toBe(1);
  expectRefusal(await box.run('run a.reel --set levle=2'), /--set: unknown option "levle"; did you mean "level"/);
});

test.each([
  ['', '131x64'],
  [' --scale 5', '655x320'],
  [' --bezel', '131x74'],
  [' --crop --scale 2', '64x32'],
  [' --region 1,2,30,40 --aspect', '30x40'],
])('--png%s is %s', async (flags, size) => {
  const box = room();
  expect((await box.run(`run a.reel --png out/a.png${flags}`)).status).toBe(0);
  expect(sizeOf(box.bytes('out/a.png'))).toBe(size);
});

test('any picture survives our PNG writer', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 19 }),
      fc.array(fc.nat(0xffffff), { minLength: 1, maxLength: 30, size: 'max' }),
      fc.infiniteStream(fc.nat()),
      (width, palette, numbers) => {
        const picture = {
          width,
          height: 3,
          palette,
          pixels: Uint8Array.from(numbers.take(3 * width), (number) => number % palette.length),
        };
        expect([...PNG.sync.read(encodePng(picture)).data]).toEqual([...toRgba(picture)]);
      },
    ),
  );
});

test.each([
  ['', 11],
  [' --every 5', 3],
  [' --on-change moves', 4],
  [' --to 2', 3],
])('--frames%s writes %i', async (flags, count) => {
  const box = room();
  await box.run(`run a.reel --frames out${flags}`);
  expect(readdirSync(box.path('out'))).toEqual(
    Array.from({ length: count }, (_, at) => `frame-${String(at).padStart(6, '0')}.png`),
  );
});

test.each(['f.grob', 'f.txt', 'f.png'])('an exported %s serves as a golden frame', async (name) => {
  const box = room();
  await box.run(`run a.reel --${name === 'f.png' ? 'png' : 'grob'} ${name}`);
  box.write('b.reel', `${REEL}expect frame ${name}\npress left\nexpect frame ${name}`);
  const { failures } = (await box.run('run b.reel --json')).json();
  expect(failures).toMatchObject([
    {
      line: 7,
      message: expect.stringMatching(/differs in 10 pixels, within 7x3 at \(56, 32\); see .*actual.png and .*diff.png/),
    },
  ]);
  expect([failures[0].actual, failures[0].diff].map((path) => sizeOf(box.bytes(path)))).toEqual(['131x64', '131x64']);
});

test('each limit is refused before any work', async () => {
  const box = room('wait 99999990');
  box.write('big.reel', '');
  truncateSync(box.path('big.reel'), 64 * 2 ** 20 + 1);
  box.write('folder.reel', 'rom move\nset levels .');
  box.write('wrong.reel', 'rom move\nexpect frame small.png');
  box.write('small.png', encodePng({ width: 1, height: 1, pixels: Uint8Array.of(0), palette: [0] }));
  expectRefusal(await box.run('run big.reel'), /64 MB/);
  expectRefusal(await box.run('run folder.reel'), /folder.reel:2: .*not a regular file/);
  expectRefusal(await box.run('run wrong.reel'), /wrong.reel:2: small.png: the picture is 1x1/);
  expectRefusal(await box.run('run a.reel --max-ticks 9'), /a.reel:4: /);
  expectRefusal(await box.run('run a.reel --png a.png --scale 33'), /1 to 32/);
  expectRefusal(await box.run('run a.reel --frames out'), /100,000 frames/);
  expectRefusal(await box.run('run gone.reel'), /cannot read gone.reel: no such file/);
  expect(box.has('out')).toBe(false);
});

test('roms and bench describe themselves', async () => {
  expect((await keyreel('roms move')).stdout).toMatch(/sto eval[\s\S]*memory[\s\S]*last.pushes/);
  const [result] = (await room().run('bench a.reel --json')).json().results;
  expect(result).toMatchObject({ name: 'a.reel', unit: 'ticks/s', checksum: expect.any(Number) });
  expect(result.best).toBeGreaterThanOrEqual(result.rate);
  expectRefusal(await keyreel('bench ray-trce'), /did you mean "ray-trace"/);
});

test("every command's help ends with an example", async () => {
  const visit = (command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(/\nExample:\n {2}keyreel .*\n$/);
    return 1 + command.commands.reduce((count, inner) => count + visit(inner), 0);
  };
  expect(visit(commandLine(quietContext()))).toBeGreaterThan(10);
  expect((await keyreel('move solve --help')).stdout).toMatch(/\nExample:\n {2}keyreel move solve .*\n$/);
});

test('a VGA frame is written as the same pixels as pngjs writes, in a smaller file', () => {
  for (const rom of ['snipes', 'gfpoken']) {
    const picture = play(`rom ${rom}\nwait 9`).machine.picture();
    const full = Object.assign(new PNG(), {
      ...picture,
      palette: undefined,
      data: Buffer.from(toRgba(picture).buffer),
    });
    const [ours, theirs] = [encodePng(picture), PNG.sync.write(full)];
    expect(Buffer.compare(decodePng(ours), decodePng(theirs))).toBe(0);
    expect(ours.length).toBeLessThan(theirs.length);
  }
});
