import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { expectRefusal, keyreel, scratch } from '../support/cli';
import { SELF_CONTAINED } from '../support/rig';
import { openShell, PATIENCE } from '../support/tmux';

const ROOM = { 'room.xsb': '9#|#@4-$.#|#7-#|9#' };
const READY = '? keys';
const probesOf = async (box, reel) => (await box.run(`run ${reel} --json`)).json().probes;

test.for(SELF_CONTAINED.map((rom) => rom.name))(
  '%s is played and recorded, and the recording passes',
  async (name, context) => {
    const box = scratch();
    const shell = await openShell(context, box, { rows: 40 });
    shell.run(`keyreel play ${name} --record game.reel`);
    await shell.see(READY);
    shell.keys('Right', 'Down', 'Space', '3', 'Enter');
    await vi.waitFor(() => expect(box.read('game.reel')).toMatch(/(press|hold) .*enter/), PATIENCE);
    if (name === 'dos') shell.keys('C-]');
    shell.type('?');
    await shell.see(/Ctrl-P +pause/);
    await shell.quit();
    const elsewhere = scratch({ 'game.reel': box.read('game.reel') });
    expect((await elsewhere.run('test')).stdout).toContain('1 passed');
    expect(box.read('game.reel')).toMatch(/\ncheck \w{16} \w{16}\n$/);
  },
);

describe('the terminal is put back', () => {
  const MODES = '#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{mouse_sgr_flag} #{wrap_flag}';

  test.for([
    ['quit', (shell) => shell.keys('C-c'), 'status 0.'],
    ['SIGTERM', (shell) => process.kill(shell.job(), 'SIGTERM'), 'status 143.'],
    ['suspend', (shell) => shell.keys('C-z'), 'Stopped'],
    ['an error', undefined, /keyreel: cannot write[\s\S]*status 2./],
  ])('after %s', async ([name, act, sign], context) => {
    const box = scratch();
    const shell = await openShell(context, box);
    const before = shell.tmux('display', '-p', MODES);
    // With a file in the way of the data folder, the first save fails.
    if (!act) box.write('.local', '');
    shell.run('stty -g > before; keyreel play move');
    if (act) {
      await shell.see(READY);
      expect(shell.tmux('display', '-p', MODES)).not.toBe(before);
      act(shell);
    }
    await shell.see(sign);
    expect(shell.tmux('display', '-p', MODES)).toBe(before);
    shell.run('stty -g | cmp - before && echo same-$((1+1))');
    await shell.see('same-2');
    if (name !== 'suspend') return;
    shell.run('fg');
    await shell.see(READY);
    await shell.quit();
  });
});

test('a recording is tidy, survives a kill, and carries the save that it started from', async (context) => {
  const box = scratch(ROOM);
  const shell = await openShell(context, box);
  shell.run('keyreel play move --levels room.xsb --record first.reel');
  await shell.see(READY);
  for (const written of ['press right\n', 'press right*2\n', 'press right*3\n']) {
    shell.keys('Right');
    await vi.waitFor(() => expect(box.read('first.reel')).toContain(written), PATIENCE);
  }
  shell.keys('n');
  await vi.waitFor(() => expect(box.read('first.reel')).toContain('sto\nwait'), PATIENCE);
  process.kill(shell.job(), 'SIGKILL');
  expect((await box.run('test first.reel')).status).toBe(0);

  const again = await openShell(context, scratch());
  again.run(`cd ${box.folder}; HOME=$PWD keyreel play move --levels room.xsb --record second.reel`);
  await again.see(READY);
  again.keys('Down');
  await again.quit();
  expect(await probesOf(scratch({ 'second.reel': box.read('second.reel') }), 'second.reel')).toMatchObject({
    moves: 4,
    x: 4,
    y: 2,
  });
  again.run('HOME=$PWD keyreel play move --levels room.xsb --fresh --record third.reel');
  await again.see(READY);
  await again.quit();
  expect((await probesOf(box, 'third.reel')).moves).toBe(0);
});

test('hints in quick succession each start where the last one ended', async (context) => {
  const box = scratch({ 'room.xsb': '7#|#5-#|#-@$--#|#4-.#|7#' });
  const shell = await openShell(context, box);
  shell.run('keyreel play move --levels room.xsb --record a.reel');
  await shell.see(READY);
  shell.type('!!!');
  await vi.waitFor(
    async () => expect(await probesOf(box, 'a.reel')).toMatchObject({ solved: 1, 'last.pushes': 3 }),
    PATIENCE,
  );
  await shell.quit();
});

test('a damaged save is set aside', async (context) => {
  const folder = '.local/share/keyreel';
  const box = scratch({ [`${folder}/move-save.json`]: '{"format": ' });
  const shell = await openShell(context, box);
  shell.run('keyreel play move');
  await shell.see('set aside');
  await shell.quit();
  expect(readdirSync(box.path(folder))).toEqual(['move-save.json', 'move-save.json.damaged-1']);
  expect(box.read(`${folder}/move-save.json.damaged-1`)).toBe('{"format": ');
});

test('a reel is watched and then taken over, and a small window gets a message', async (context) => {
  const box = scratch({ ...ROOM, 'a.reel': 'rom move\nset levels room.xsb\npress right*2\nhold down\nwait 5' });
  const shell = await openShell(context, box, { columns: 40, rows: 10 });
  shell.run('keyreel play a.reel --record b.reel');
  await shell.see(/too small[\s\S]*66x16/);
  shell.tmux('resize-window', '-x', '140', '-y', '40');
  await shell.see(/▀▄[\s\S]*take over/);
  shell.keys('Up', 'Down');
  await shell.quit();
  expect(await probesOf(box, 'b.reel')).toMatchObject({ moves: 5, x: 3, y: 2 });
});

test("a level's title cannot steer the terminal", async (context) => {
  const box = scratch({ 'a.xsb': '; \x1b]2;taken\x07<script>\n5#|#@$.#|5#' });
  const shell = await openShell(context, box);
  shell.run('keyreel play move --levels a.xsb');
  await shell.see('\\u001b]2;taken\\u0007<script>');
  expect(shell.tmux('display', '-p', '#{pane_title}')).not.toContain('taken');
});

test('bad usage is refused before the terminal is touched', async () => {
  expectRefusal(await keyreel('play move'), /needs a terminal/);
  expectRefusal(await keyreel('play mvoe'), /did you mean "move"/);
  expectRefusal(await keyreel('play move --level 0'), /--level: expected a whole number/);
  expect((await keyreel('play move --help')).stdout).toMatch(/--memory[\s\S]*--kermit/);
});
