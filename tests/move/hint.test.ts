import { expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { play } from '../support/rig';
import { openShell } from '../support/tmux';

const ROOM = '8#|#6-#|#-$##--#|#@-$-..#|#6-#|8#';

function hintAfter(levels, keys, settings = '') {
  const presses = keys.map((key) => `press ${key}`).join('\n');
  const { rom, program } = play(`rom move\nset levels l\n${settings}\n${presses}`, { l: levels });
  return rom.hint(program);
}

test('hints solve a level a push at a time, with the keys that the player has chosen', () => {
  const keys = [];
  const messages = [];
  for (let hint = { keys }; hint.keys && messages.length < 30; ) {
    hint = hintAfter(ROOM, keys, 'set keys 25 35 34 95 31 32 33 55 52');
    keys.push(...(hint.keys ?? []));
    messages.push(hint.message);
  }
  expect(messages.slice(-2)).toEqual([expect.stringMatching(/that is the last/), 'No level is in play.']);
  expect(keys).toContain('plus');
  expect(keys).not.toContain('right');
});

test("the level's own solution is followed while the player keeps to it", () => {
  const level = '7#|#5-#|#@$-.-#|#5-#|7#';
  expect(hintAfter(level, ['right'])).toEqual({ message: 'Push right: that is the last.', keys: ['right'] });
  const detour = '8#|#6-#|#@$-.--#|#6-#|8#\n\nSolution\nRRRurrdL';
  expect(hintAfter(detour, []).message).toBe('Push right: 3 more to go.');
});

test('a lost position is called lost, and no key is pressed', () => {
  expect(hintAfter(ROOM, ['right', 'up'])).toEqual({ message: expect.stringMatching(/position is lost/) });
});

test('in the terminal, the hint key makes the push and the recording keeps it', async (context) => {
  const box = scratch({ 'room.xsb': '8#|#@-$-.-#|#6-#|8#' });
  const shell = await openShell(context, box);
  shell.run('keyreel play move --levels room.xsb --record game.reel');
  await shell.see('! hint');
  shell.type('!');
  await shell.see('Push right: 1 more to go.');
  await expect.poll(() => box.read('game.reel'), { timeout: 20_000 }).toMatch(/right\*2|right[\s\S]*right/);
  await shell.quit();
  expect((await box.run('run game.reel --json')).json().probes).toMatchObject({ moves: 2, pushes: 1 });
});
