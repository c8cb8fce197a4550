// A reel outlives a rebuild of its program.
import { expect, test, vi } from 'vitest';
import { stampReel } from '../../hardware/rig/record/stamp';
import { boot } from '../../roms/library';
import { scratch } from '../support/cli';
import { reelOf } from '../support/rig';
import { openShell, PATIENCE } from '../support/tmux';
import { assemble, hostWith, run } from './support';

/** Greets each line that is typed, until one is empty. */
function greeter(context, { greeting = 'Hello, ', rounds = 1 } = {}) {
  const source = `a: call delay | mov ah,0Ah | mov dx,line | int 21h | call delay | mov cl,[line+1] | jcxz z
    mov ah,9 | mov dx,hello | int 21h | mov ah,40h | mov bx,1 | mov dx,line+2 | int 21h | jmp a | z: ret
    delay: mov bx,${rounds} | d: mov cx,20000 | loop $ | dec bx | jnz d | ret
    hello: db 10,'${greeting}$' | line: db 20,0`;
  return { 'A.COM': assemble(context, source) };
}

function expectToOutliveRebuild(context, reel) {
  for (const rounds of [1, 3, 40]) expect(run(reel, greeter(context, { rounds })).failures).toEqual([]);
  expect(run(reel, greeter(context, { greeting: 'Hullo, ' })).failures[0]).toMatch(/the game diverged/);
}

test('a recording passes with a faster or a slower build, and fails with other output', (context) => {
  const game = boot('dos', { program: 'A.COM' }, { files: greeter(context, { rounds: 3 }), record: true });
  game
    .step(30)
    .type('Al\n')
    .step(130)
    .hold('b')
    .step(3)
    .release('b')
    .step(4)
    .press('enter')
    .step(30)
    .press('enter')
    .step(30);
  const reel = game.reel();
  expect(reel).toMatch(
    /^set program A.COM$.*^wait until waiting = 1 within 60s\ncheck .*^press enter$.*^wait until exit = 0/ms,
  );
  expect(reel).not.toMatch(/^(data|pin) /m);
  expectToOutliveRebuild(context, reel);
});

test('so does a stamp, which is the same when it is made again', (context) => {
  const stamp = (text) => stampReel(reelOf(text), hostWith(greeter(context)), 5).text;
  const reel = stamp('rom dos\nset program A.COM\nwait 8\ntype "Al\\n"\nwait 30\ntype "Bo\\n"\nwait 9\n');
  expect(stamp(reel)).toBe(reel);
  expectToOutliveRebuild(context, reel);
});

test('in a terminal a program gets every key, and --write saves its files', async (context) => {
  const logger = `mov ah,3Ch | xor cx,cx | mov dx,n | int 21h | xchg bx,ax | mov ah,9 | mov dx,m | int 21h
    a: mov ah,0 | int 16h | cmp al,13 | je z | mov [k],ax | mov ah,40h | mov cx,2 | mov dx,k | int 21h | jmp a
    z: ret | n: db 'KEYS.BIN',0 | m: db 'ready$' | k:`;
  const box = scratch({ 'c/log.com': assemble(context, logger), 'c/keys.bin': 'old' });
  const shell = await openShell(context, box);
  shell.run('keyreel play dos c/log.com --write --record a.reel');
  await shell.see('ready');
  shell.keys('?', '!', 'M-x', 'F2', 'C-p', 'C-z', 'C-]', 'C-c', 'l', 'l', 'l', 'Enter');
  await shell.see('status 0.');
  await vi.waitFor(
    () => expect(box.bytes('c/keys.bin').toString('hex')).toBe('3f352102002d003c10191a2c032e6c266c266c26'),
    PATIENCE,
  );
  expect(box.read('a.reel')).toContain('set program c/log.com');
  expect((await box.run('run a.reel')).status).toBe(0);
});
