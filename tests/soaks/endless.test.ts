// Programs and searches that go on until a limit stops them.

import { expect, test } from 'vitest';
import { Playback } from '../../hardware/rig/judge/playback';
import { assemble, DO, hostWith, stamped } from '../dos/support';
import { scratch } from '../support/cli';
import { reelOf } from '../support/rig';

test('the last check stays at the end of the input if the program never stops changing, or goes on to what is refused', (context) => {
  for (const source of [`a: ${DO.print('x')} | loop $ | jmp a`, 'loop $ | loop $ | mov cx,0 | loop $ | int 13h']) {
    const reel = stamped('wait 1', { 'A.COM': assemble(context, source) });
    expect(reel).toMatch(/wait 1\ncheck \w+ \w+\n$/);
  }
});

test('endless output is refused at its limit, and a program that runs itself stops when memory is full', () => {
  const play = (bytes) =>
    new Playback(
      reelOf('rom dos\nset program A.BAT\nset mhz 1000\nwait 20'),
      hostWith({ 'A.BAT': 'b', 'B.COM': bytes }),
    );
  // mov ah,40h; mov bx,1; mov cx,0F000h; int 21h; jmp again
  expect(() => play([0xb4, 0x40, 0xbb, 1, 0, 0xb9, 0, 0xf0, 0xcd, 0x21, 0xeb, 0xf4]).runTo()).toThrow(/limit of 16 MB/);
  const nested = new Playback(
    reelOf(`rom dos\nset program A.BAT\nset env BULK=${'x'.repeat(9000)}\nwait 5s`),
    hostWith({ 'A.BAT': '@command /c a' }),
  );
  nested.runTo();
  expect(nested.session.text().join()).toContain('too big to fit in memory');
});

test('a long generation tells of its progress, and --seconds ends it', async () => {
  const { stderr, status } = await scratch().run('move generate --width 32 --height 16 --boxes 40 --seconds 6');
  expect(stderr).toMatch(/^level 1 of 1, \d+ s: /);
  expect(status).toBeLessThan(2);
});
