import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { traceLines } from '../../cli/commands/snipes/trace';
import { parseRecording, writeRecording } from '../../engines/snipes/recording';
import { IMPORTERS } from '../../roms/list';
import { expectRefusal, scratch, spawnKeyreel } from '../support/cli';
import { vector } from '../support/needs';
import { play } from '../support/rig';

const WON = vector('snipes/02-A1.SnipesGame');

test('a recording is traced, imported, replayed and exported again', async () => {
  const { run, bytes } = scratch();
  const traced = (await run(['snipes', 'trace', vector('snipes/04-C3.SnipesGame')])).stdout.split('\n');
  expect(traced).toHaveLength(563);
  expect(traced).toEqual(expect.arrayContaining(readFileSync(vector('snipes/04-C3.tsv'), 'utf8').split('\n')));
  expect((await run(['snipes', 'import', WON, '--out', 'won.reel'])).status).toBe(0);
  expect((await run('run won.reel --json')).json()).toMatchObject({
    passed: true,
    ticks: 501,
    probes: { outcome: 'won' },
  });
  await run('snipes export won.reel --out won.SnipesGame');
  expect(bytes('won.SnipesGame')).toEqual(readFileSync(WON));
});

test('export leaves out pauses and later games', () => {
  const input = Buffer.from('rom snipes\nset rules dos\nset seed 941\npress left ctrl+z enter esc y enter\nwait 9');
  const { stdout, stderr } = spawnKeyreel('snipes export -', { input, encoding: 'buffer' });
  expect([...stdout]).toEqual([2, 0, 2, 0, 0, 1, 7, 0, 0, 0]);
  expect(String(stderr)).toMatch(/only the first/);
});

test.each([
  ['snipes trace bad', Buffer.of(1, 0, 1), /bad: too short/],
  ['snipes import bad', Buffer.of(0, 0, 0, 0, 0, 1), /bad: .*first random number is 0/],
  ['snipes import bad', Buffer.of(1, 0, 1, 0, 0, 1, 0, 0, 0x89), /bad: frame 3 /],
  ['snipes export bad', 'rom snipes\nwait 3', /bad: .*rules dos/],
  ['run bad', 'rom snipes\nset level A0', /bad:2: level: .*"A0"/],
  ['run bad', 'rom snipes\nset skewed-shots on\nset rules dos', /bad:2: .*rules linux/],
  ['run bad', 'rom snipes\nset font bad', /bad: this is not a PSF1 or PSF2/],
])('%s is refused (%#)', async (command, bad, message) => {
  expectRefusal(await scratch({ bad }).run(command), message);
});

test('a header is accepted exactly when all of it is in range, and then writes back the same', () => {
  const near = (highest) => fc.oneof(fc.nat(highest + 1), fc.constantFrom(0, 1, highest, highest + 1));
  const reads = (a, b, letter, digit) => {
    const bytes = Uint8Array.of(a, a >> 8, b, b >> 8, letter, digit, 0xff);
    const isValid = a >= 1 && a <= 940 && b >= 1 && b <= 946 && letter <= 25 && digit >= 1 && digit <= 9;
    if (isValid) expect(writeRecording(parseRecording(bytes))).toEqual(bytes);
    else expect(() => parseRecording(bytes)).toThrow(/this is not a .SnipesGame file: its .* must be/);
  };
  fc.assert(fc.property(near(940), near(946), near(25), near(9), reads));
});

test('any bytes that a keyboard can make play the same as key presses', () => {
  const input = fc.oneof(fc.nat(127), fc.integer({ min: 128, max: 136 }));
  const playsTheSame = (a, letter, inputs) => {
    const bytes = Uint8Array.of(a, 0, 9, 1, letter, 9, ...inputs);
    const last = [...traceLines(parseRecording(bytes))].at(-1).split('\t').map(Number);
    const session = play(IMPORTERS['.snipesgame'](bytes));
    const { random, player } = session.program.describe();
    expect([session.tick, ...random, player.x, player.y]).toEqual([0, 1, 2, 5, 6].map((column) => last[column]));
    session.dispose();
  };
  const inputs = fc.array(input, { maxLength: 200, size: 'max' });
  fc.assert(fc.property(fc.integer({ min: 1, max: 255 }), fc.nat(25), inputs, playsTheSame), { numRuns: 40 });
});
