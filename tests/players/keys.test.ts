// Real terminals and real keyboards.
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { expectRefusal, keyreel, scratch } from '../support/cli';
import { openShell, PATIENCE } from '../support/tmux';

const ROOMS = { 'rooms.xsb': '6#|#@-$.#|6#\n\n9#|#@4-$.#|#7-#|9#' };
const KITTY = '\x1b[?15u';

async function playing(context, args, size = {}, box = scratch(ROOMS)) {
  const shell = await openShell(context, box, size);
  shell.run(`keyreel play ${args} --record a.reel`);
  await vi.waitFor(() => expect(box.read('a.reel')).toContain('check'), PATIENCE);
  const probes = async () => (await box.run('run a.reel --json')).json().probes;
  return {
    ...shell,
    box,
    probes,
    reach: (wanted) => vi.waitFor(async () => expect(await probes()).toMatchObject(wanted), PATIENCE),
    recorded: (text) => vi.waitFor(() => expect(box.read('a.reel')).toMatch(text), PATIENCE),
  };
}

test('an arrow that arrives in two parts is an arrow, and Esc asks before it gives up', async (context) => {
  const game = await playing(context, 'snipes');
  game.type('\x1b');
  await pause(50);
  game.type('[C');
  await game.recorded(/hold right/);
  game.type('?');
  await game.see(/Esc +give up/);
  game.keys('x', 'Escape');
  await game.see('Give up this game?');
  game.keys('n', 'Left');
  await game.recorded(/release right/);
  expect((await game.probes()).outcome).toBe('playing');
  game.keys('Escape');
  await game.see('Give up this game?');
  game.keys('y');
  await game.reach({ outcome: 'lost' });
});

test.for(['KP6', '6'])('%s moves right in Snipes', async (key, context) => {
  const game = await playing(context, 'snipes');
  game.keys(key);
  await game.recorded(/hold right/);
});

test("the Linux console's F3 is F3", async (context) => {
  const game = await playing(context, 'gfpoken');
  game.type('\x1b[[C');
  await game.recorded(/press f3/);
});

test("on another layout only Snipes' fire keys go by place", async (context) => {
  const game = await playing(context, 'snipes');
  // AZERTY's Z, a German Y, and Dvorak's Ctrl-C.
  game.type(`${KITTY}\x1b[122::119u\x1b[121::122u`);
  await game.recorded(/hold w y/);
  game.type('\x1b[99::105;5u');
  await game.see('status 0.');
});

test("the keypad's arrows move in MOVE, which counts, undoes and drops a hint with its level", async (context) => {
  const game = await playing(context, 'move --levels rooms.xsb');
  game.type(`${KITTY}\x1b[57418u\x1b[57418;1:3u`);
  await game.see('1 move, 0 pushes');
  game.keys('C-u');
  await game.see('0 moves, 0 pushes');
  await game.see('Ctrl-R redo press right');
  game.keys('C-r');
  await game.see('1 move, 0 pushes');
  game.keys('C-u');
  await game.see('0 moves, 0 pushes');
  game.type('!');
  await game.reach({ level: 2, mode: 'play', 'last.moves': 2 });
  await game.see('Level 2');
  expect(game.screen()).not.toContain('Push right');
  await game.quit();
  expect((await game.box.run('test a.reel')).status).toBe(0);
});

test('a game that does not wait is paused by Undo, which says what comes next', async (context) => {
  const game = await playing(context, 'dos');
  game.keys('Right');
  await game.recorded(/right/);
  game.keys('C-]', 'C-u');
  await game.see('Paused. Press a key.   Ctrl-] Ctrl-R redo press right');
  expect(game.box.read('a.reel')).not.toContain('right');
  game.keys('C-r');
  await game.recorded(/right/);
  await game.quit();
  expect((await game.box.run('test a.reel')).status).toBe(0);
});

test('text screens play in 80x24, and scroll to what is new', async (context) => {
  const game = await playing(context, 'snipes --rules dos', { columns: 80, rows: 24 });
  await game.see('Skill');
  game.keys('Escape');
  await game.see('Give up');
  game.keys('y');
  await game.see('Play again?');
});

test('in 80x24 a blank last row tells how to reach the hidden one', async (context) => {
  const game = await playing(context, 'gfpoken', { columns: 80, rows: 24 });
  await game.see('? keys   ! hint   Ctrl-N scroll');
  expect(game.screen()).not.toContain('Legend');
  game.keys('C-n');
  await game.see('Legend');
});

test("a second player's older game does not take progress back", async (context) => {
  const behind = await playing(context, 'move --levels rooms.xsb');
  const ahead = await openShell(context, scratch());
  const start = `cd ${behind.box.folder}; HOME=$PWD keyreel play move --levels rooms.xsb`;
  ahead.run(start);
  await ahead.see('Level 1');
  ahead.keys('Right', 'Right');
  await ahead.see('Level 2');
  await ahead.quit();
  behind.keys('Right', 'n');
  await behind.recorded('sto');
  await behind.quit();
  ahead.run(start);
  await ahead.see('Level 2');
  await ahead.quit();
});

test('a player with no peer does not sit through the count to a faceoff', async (context) => {
  const began = performance.now();
  const game = await playing(context, 'puck', { rows: 40 });
  await vi.waitFor(
    async () => expect((await game.box.run('run a.reel --json')).json().ticks).toBeGreaterThan(300),
    PATIENCE,
  );
  // More ticks have run than the real clock allows.
  expect((await game.box.run('run a.reel --json')).json().ticks).toBeGreaterThan((performance.now() - began) / 100);
});

test.each(['play snipes 33', 'play snipes -y', 'play snipes A1 B2'])('%s gives the usage', async (line) => {
  expectRefusal(await keyreel(line), /usage: keyreel play snipes \[-cdsxjkqv\] \[level\]/);
});
