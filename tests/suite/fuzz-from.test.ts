import { describe, expect, test } from 'vitest';
import { comOf, DO } from '../dos/support';
import { expectRefusal, scratch } from '../support/cli';

const keysIn = (reel) =>
  new Set(
    [...reel.matchAll(/^(?:press|hold|release) (.*)/gm)].flatMap(([, keys]) => keys.replace(/\*\d+/g, '').split(' ')),
  );

describe('fuzz', () => {
  test('plays only the keys that it is given', async () => {
    const box = scratch({ 'a.xsb': '9#|#@-$--.-#|#7-#|9#' });
    const fuzz = (keys) =>
      box.run(['fuzz', 'move', '--set', 'levels=a.xsb', '--keys', keys, '--until', 'pushes > 0', '--episodes', '20']);
    expect((await fuzz('up, down,LEFT')).status).toBe(1);
    expect((await fuzz('down,right')).status).toBe(0);
    expect(keysIn(box.read('fuzz-move-1.reel'))).toEqual(new Set(['right']));
  });

  test("starts where a reel ends, and its finding replays from that reel's first tick", async (context) => {
    const asks = (letter) => `${DO.key} | cmp al,'${letter}' | jne $-6`;
    const box = scratch({
      'A.COM': comOf(context, ...[...'open'].map(asks), DO.print('in'), asks('b'), 'jmp 9000h:0'),
      't/in.reel': 'include start\ntype "open"\nwait until output "in" within 9\nexpect exit = -1',
      't/start': 'rom dos\nset program ../A.COM\nmask 0 0 1 1',
    });
    expect((await box.run('fuzz dos --set program=A.COM --keys a,b --episodes 5')).status).toBe(0);
    expect((await box.run('fuzz --from t/in.reel --keys a,b --episodes 5 --out found.reel')).stdout).toContain(
      'found a crash',
    );
    expect(box.read('found.reel')).toMatch(
      /set program A.COM\n\nmask 0 0 1 1\ntype "open"\nwait until .*\n\n(press|hold) b\n/,
    );
    expect((await box.run('run found.reel --json')).json().cause).toBe('crash');
  });

  test("counts an episode's ticks from there, and keeps the reel's seed", async () => {
    const box = scratch({ 'a.reel': 'rom snipes\nset seed 5\nwait 40' });
    const { stdout } = await box.run([
      'fuzz',
      'snipes',
      '--from',
      'a.reel',
      '--ticks',
      '7',
      '--episodes',
      '3',
      '--keys',
      'up',
      '--json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ episodes: 3, ticks: 21 });
    await box.run(['fuzz', '--from', 'a.reel', '--until', 'frames > 45', '--out', 'b.reel']);
    expect([box.read('b.reel').match(/set seed.*/g), (await box.run('run b.reel')).status]).toEqual([
      ['set seed 5'],
      0,
    ]);
  });

  test('writes the options that were set into a finding from a reel', async () => {
    const box = scratch({ 'a.reel': 'rom move' });
    await box.run('fuzz --from a.reel --set level=2 --until moves>0 --out b.reel');
    expect(box.read('b.reel')).toContain('set level 2\n');
  });

  test.each([
    ['fuzz', /needs a ROM/],
    ['fuzz move --keys up,dwon', /--keys: unknown key "dwon"/],
    ['fuzz move --keys ,', /at least one key/],
    ['fuzz snipes --from good.reel', /is for move/],
    ['fuzz --from bad.reel', /bad.reel:2: .*needs a reel that passes/],
    ['fuzz --from ended.reel', /the program has ended/],
    ['fuzz --from good.reel --out good.reel', /also reads it/],
  ])('refuses %j', async (words, message) => {
    const ended = 'rom dos\npress esc\nwait until exit = 0 within 5s';
    const box = scratch({ 'good.reel': 'rom move', 'bad.reel': 'rom move\nexpect moves = 1', 'ended.reel': ended });
    expectRefusal(await box.run(words), message);
  });
});
