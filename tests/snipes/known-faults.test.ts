// What went wrong for people who played the port of the 1982 game, a test for each report.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { IMPORTERS } from '../../roms/list';
import { snipes } from '../../roms/snipes/rom';
import { CLI, expectRefusal, keyreel, scratch } from '../support/cli';
import { ROOT, vector } from '../support/needs';
import { play } from '../support/rig';
import { openShell, PATIENCE } from '../support/tmux';

/** Of the kitty keyboard protocol. */
const HAS_RELEASES = '\x1b[?15u';
const ASKS_FOR_RELEASES = '\x1b[>15u';
const CYRILLIC_AT_W = '\x1b[1094::119u';
const KEYPAD_LEFT = '\x1b[57417u';
const BLUR = '\x1b[O';

async function startGame(context, flags) {
  const box = scratch();
  const shell = await openShell(context, box, { columns: 80, rows: 26 });
  shell.tmux('pipe-pane', `cat > '${box.path('output')}'`);
  shell.run(`keyreel play snipes --seed 1982 --record game.reel ${flags}`);
  await shell.see('Ctrl-C quit');
  const recorded = (pattern) => vi.waitFor(() => expect(box.read('game.reel')).toMatch(pattern), PATIENCE);
  return { box, shell, recorded };
}

async function giveUp(shell) {
  shell.keys('Escape');
  await shell.see('Give up this game?');
  shell.keys('y');
}

test("it starts in a bare terminal with the original's flags and no font file, and Ctrl-Z only pauses", async (context) => {
  const { box, shell } = await startGame(context, '-dsjq c3');
  await shell.see(/Skill +C3[\s\S]*◄►/);
  shell.keys('C-z');
  await shell.see('Paused - press Enter');
  shell.keys('Enter');
  await giveUp(shell);
  await shell.see('The snipes win.');
  shell.keys('n');
  await shell.see('status 0.');
  expect(box.read('game.reel')).toMatch(/set display svgalib\nset jenny on\nset quiet on/);
});

test('with no display, or a font that is missing or damaged, it says why', async () => {
  const { run } = scratch({ 'cut.psf': Buffer.of(0x36, 0x04, 0, 16, 0xff) });
  expectRefusal(await run('play snipes'), /needs a terminal/);
  expectRefusal(await run('play snipes --font lost.psf'), /cannot read lost\.psf/);
  expectRefusal(await run('play snipes --font cut.psf'), /cut\.psf: /);
});

test('a replay that ends anywhere in its header is refused', () => {
  for (let length = 0; length < 6; length++) {
    const bytes = readFileSync(vector('snipes/01-A1.SnipesGame')).subarray(0, length);
    expect(() => IMPORTERS['.snipesgame'](bytes)).toThrow(`it has ${length} of the header's 6 bytes`);
  }
});

test('a replay gives the same checksums under either of the WebAssembly compilers', () => {
  const last = readFileSync(vector('snipes/17-Z9.tsv'), 'utf8').trim().split('\n').at(-1);
  for (const flag of ['--liftoff-only', '--no-liftoff']) {
    const trace = execFileSync(process.execPath, [flag, CLI, 'snipes', 'trace', vector('snipes/17-Z9.SnipesGame')]);
    expect(String(trace).trim().split('\n').at(-1)).toBe(last);
  }
});

test('it has a help text and a version, and its page names every option', async () => {
  expect((await keyreel('play snipes --help')).stdout).toMatch(
    /\[level\][\s\S]*-c .*-d .*-s .*-x .*-j .*-k .*-q .*-v /s,
  );
  expect(await keyreel('play snipes -v')).toMatchObject({ status: 0, stdout: expect.stringMatching(/\d+\.\d+\.\d+/) });
  expectRefusal(await keyreel('play snipes A0'), /a letter from A to Z and a digit/);
  const page = readFileSync(join(ROOT, 'docs/3-games/snipes.md'), 'utf8');
  expect(Object.keys(snipes.options).filter((name) => !page.includes(`\`${name}`))).toEqual([]);
});

test('keys go by place, the keypad moves, and losing focus pauses and lets go of them', async (context) => {
  const { box, shell, recorded } = await startGame(context, '');
  shell.type(HAS_RELEASES + CYRILLIC_AT_W + KEYPAD_LEFT);
  await recorded(/hold (w.*|.*\bw\s+hold )left/s);
  await vi.waitFor(
    async () => expect((await box.run('run game.reel --json')).json().probes.x).toBeLessThan(124),
    PATIENCE,
  );
  shell.type(BLUR);
  await shell.see('Paused. Press a key.');
  shell.keys('Enter');
  await recorded(/release (w left|left w)/);
  await shell.quit();
  expect(box.read('output')).toContain(ASKS_FOR_RELEASES);
});

test('with -k, it does not ask for key releases, and the keys latch', async (context) => {
  const { box, shell, recorded } = await startGame(context, '-k');
  shell.type('q');
  await recorded(/hold w a\n[\s\S]*release w a/);
  await shell.quit();
  expect(box.read('output')).toContain('Alive');
  expect(box.read('output')).not.toContain(ASKS_FOR_RELEASES);
});

test.each(['linux', 'dos'])('under the %s rules a new game starts with no key held', (rules) => {
  const session = play(`rom snipes\nset rules ${rules}\nhold left w\nwait 4\npress esc y enter`);
  const { x } = session.probes();
  session.step(20);
  expect(session.probes()).toMatchObject({ outcome: 'playing', x, 'bullet.x': -1 });
});

test('a replay ignores live keys, and a lost one ends with its message', async (context) => {
  const box = scratch();
  await box.run(['snipes', 'import', vector('snipes/12-R7.SnipesGame'), '--out', 'lost.reel']);
  const shell = await openShell(context, box, { columns: 80, rows: 26 });
  shell.run('keyreel play lost.reel --speed 15 --record again.reel');
  await shell.see('watching');
  shell.keys('Left', 'w', 'Escape');
  await shell.see(/0 Men Left[\s\S]*The reel has ended/);
  shell.keys('Enter');
  await shell.see(/The snipes win\. *\n *Play again/);
  await shell.quit();
  const [first, second] = ['lost', 'again'].map(
    (name) => box.spawn(`snipes export ${name}.reel`, { encoding: 'buffer' }).stdout,
  );
  expect([first.length, second.equals(first)]).toEqual([6 + 840, true]);
});

test('latched keys are let go in a pause, and at a prompt a letter is only a letter', async (context) => {
  const { shell, recorded } = await startGame(context, '-k --rules dos');
  shell.keys('Left');
  await recorded(/hold left/);
  shell.keys('C-z');
  await recorded(/release .*left/);
  shell.keys('Enter');
  await giveUp(shell);
  await shell.see(/again/i);
  shell.keys('y');
  await shell.see(/level/i);
  shell.keys('c', '4', 'Enter');
  await shell.see(/Skill +C4/);
  await shell.quit();
});
