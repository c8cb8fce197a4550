import { describe, expect, test } from 'vitest';
import { inTurn, scratch } from '../support/cli';
import {
  build,
  firstFailure,
  placesIn,
  postMortemOf,
  project,
  routinesOf,
  typing,
  WORD_COUNTERS,
  wordsOfCommand,
} from './support';

describe.for(Object.entries(WORD_COUNTERS))('in %s', ([, { open, program, faults }]) => {
  test('a stack imbalance leads to the return and to the push', async () => {
    const box = open();
    box.write('a.reel', typing(program, ''));
    const { cause, postMortem, debug } = await firstFailure(box);
    expect([cause, routinesOf(postMortem)]).toEqual(['crash', ['print_count', 'start']]);
    expect(postMortem.clues.map(({ text }) => text)).toEqual([
      expect.stringMatching(`^the return at ${faults.stack} .*print_count has left 2 bytes`),
    ]);
    expect(placesIn([postMortem.clues[0].written.by])).toEqual([faults.pushed]);
    const [trace, writes] = await inTurn(debug, async (command) =>
      (await box.run(`${wordsOfCommand(command)} --json`)).jsonLines(),
    );
    expect([placesIn(trace).includes(faults.stack), placesIn(writes).at(-1)]).toEqual([true, faults.pushed]);
  });

  test('an overwritten variable leads to the store, by the command that is printed', async () => {
    const box = open();
    box.write('a.reel', typing(program, 'the quick brown fox', 'expect word[words] = 4'));
    const [, command] = /debug: (.*--writes.*)/.exec((await box.run('test a.reel')).stdout);
    const writes = (await box.run(`${wordsOfCommand(command)} --json`)).jsonLines();
    // "fo" are the 17th and 18th letters.
    expect(writes.filter(({ text }) => text === 'stosb').map((step) => [...placesIn([step]), step.changes[1]])).toEqual(
      [
        [faults.store, '[words]=0066 (was 0000)'],
        [faults.store, '[words]=6F66 (was 0066)'],
      ],
    );
  });

  test('an endless loop leads to its lines', async () => {
    const box = open();
    box.write('a.reel', typing(program, 'a\\tb'));
    const { cause, postMortem } = await firstFailure(box);
    expect([cause, routinesOf(postMortem).slice(-2)]).toEqual(['timeout', ['count_words', 'start']]);
    expect(postMortem.doing).toMatch(/^it was looping in count_words \(\w+\.asm:\d+-\d+\)/i);
    expect(placesIn(postMortem.instructions)).toContain(faults.loop);
  });

  test('a program that a batch file starts from another folder has its lines too', async () => {
    const from = open();
    const stem = program.split('.')[0];
    const names = ['asm', 'lst'].map((ending) => `${stem}.${stem === 'WORDS' ? ending.toUpperCase() : ending}`);
    const box = scratch({
      ...Object.fromEntries([program, ...names].map((name) => [`bin/${name}`, from.bytes(name)])),
      'GO.BAT': `@echo off\r\nbin\\${stem}\r\n`,
      'a.reel': typing('GO.BAT', ''),
    });
    const postMortem = await postMortemOf(box);
    expect([routinesOf(postMortem), placesIn(postMortem.calls)[0]]).toEqual([
      ['print_count', 'start'],
      `bin/${faults.stack}`,
    ]);
  });
});

test('every report shows where it crashed, with the source as text', async (context) => {
  const box = project(context, 'call f | ret | f: xor cx,cx | div cx ; <b>&\x1b[2J');
  for (const reporter of ['text', 'junit', 'html']) {
    const { stdout } = await box.run(`test a.reel --reporter ${reporter}`);
    expect(stdout).toMatch(/call stack:\n.*a\.asm:\d[\s\S]*a\.asm:5 +div cx[\s\S]*keyreel debug a\.reel/);
    expect([stdout.includes('\x1b'), stdout.includes('; <b>&')]).toEqual([false, reporter === 'text']);
  }
});

test.for([
  ['call key | key: mov ah,8 | int 21h', /^it was waiting for a key$/, ['INT 21h/08h', 'key', 'A.COM']],
  ['poll: mov ah,1 | int 16h | jmp poll', /^it was waiting for a key, in poll \(a\.asm:2-4\)/],
  [
    'mov dx,300h | spin: in al,dx | test al,1 | jnz spin',
    /^it was polling port 300h, which has nothing on it, in spin/,
    ['A.COM'],
  ],
  ['spin: in al,0E0h | jmp spin', /polling port E0h/],
  ['mov dx,3DAh | spin: in al,dx | in al,61h | jmp spin', /^it was looping in spin \(a\.asm:3-5\)$/],
  ['here: jmp here', /^it was looping in here \(a\.asm:2\)$/, ['here']],
  ['mov ax,4C03h | int 21h', /^it had ended, with the exit code 3$/, []],
])('the time-out of %s says what it was doing', async ([source, doing, calls], context) => {
  const postMortem = await postMortemOf(project(context, source, 'wait until exit = 0 within 2s'));
  expect(postMortem.doing).toMatch(doing);
  if (calls) expect(routinesOf(postMortem)).toEqual(calls);
});

test('a later time-out and a later crash each get their own tick, and the flags are repeated', async (context) => {
  const box = project(
    context,
    'mov ah,8 | int 21h | jmp 0:0',
    'expect ax = 1234\nwait until exit = 0 within 3\npress a\nwait 1',
  );
  const { failures } = (await box.run('run a.reel --json --set cpu=386')).json();
  expect(failures.map(({ postMortem, debug }) => [postMortem !== undefined, debug[0]])).toEqual([
    [false, 'keyreel debug a.reel --set cpu=386'],
    [true, 'keyreel debug a.reel --to 3 --set cpu=386'],
    [true, 'keyreel debug a.reel --to 4 --set cpu=386'],
  ]);
  expect((await box.run('run a.reel --set cpu=386')).stdout).toMatch(/registers: EAX=00000861 /);
});

test('a boot sector has its lines', async (context) => {
  const box = scratch({ 'a.reel': 'rom dos\nset program a.img\nwait 3\n' });
  build(context, box, 'a', 'boot: call f | f: xor cx,cx | div cx | times 510-($-$$) db 0 | dw 0AA55h', {
    origin: '7C00h',
    ending: 'img',
  });
  const postMortem = await postMortemOf(box);
  expect([routinesOf(postMortem), placesIn(postMortem.instructions)]).toEqual([
    ['f', 'boot'],
    ['a.asm:2', 'a.asm:3', 'a.asm:4'],
  ]);
});

test('work that polls is not called waiting', async (context) => {
  const box = project(
    context,
    'work: inc dx | mov cx,150 | loop $ | mov ah,1 | int 16h | jmp work',
    'wait until exit = 0 within 5',
  );
  expect((await postMortemOf(box)).doing).toMatch(/^it was looping in work .*, and looking for a key as it went$/);
});

test('under --each a crash is explained, and a time-out gets only its command', async (context) => {
  const box = project(context, 'jmp $');
  build(context, box, 'b', 'jmp 0:0');
  const { reels } = (await box.run('test --each program=*.com --json')).json();
  expect(reels.map(({ failures: [{ postMortem, debug }] }) => [postMortem !== undefined, debug])).toEqual([
    [false, ['keyreel debug a.reel --set program=a.com']],
    [true, ['keyreel debug a.reel --set program=b.com']],
  ]);
});
