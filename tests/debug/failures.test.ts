import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inTurn, scratch } from '../support/cli';
import {
  build,
  EXIT,
  firstFailure,
  placeOf,
  placesIn,
  project,
  TO_THE_END,
  typing,
  WORD_COUNTERS,
  wordsOfCommand,
} from './support';

const postMortemOf = async (box, reel) => (await firstFailure(box, reel)).postMortem;
const routinesOf = ({ calls }) => calls.map(({ routine }) => routine);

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

test('without symbols, all is by address', async (context) => {
  const box = project(context, 'call f | ret | f: push cs | ret');
  rmSync(box.path('a.lst'));
  const { clues, calls, warnings } = await postMortemOf(box);
  const segment = calls[0].address.slice(0, 4);
  expect([routinesOf({ calls }), warnings]).toEqual([[`${segment}:0104`, 'A.COM'], []]);
  expect(clues[0].text).toBe(
    `the return at ${segment}:0105 went to ${segment}:${segment}, and not back to its call at ${segment}:0100: ${segment}:0104 has left 2 bytes on the stack`,
  );
});

describe('a clue names', () => {
  test.for([
    [
      'a pop too many',
      'push cs | call f | ret | f: pop ax | ret ; here',
      /a\.asm:6 .*f has taken 2 bytes too many/,
      undefined,
    ],
    [
      'an overwritten return address',
      'call f | ret | f: mov bp,sp | mov word [bp],9000h ; here | nop | ret',
      /a\.asm:7 went to \w+:9000.*has been overwritten/,
      'here',
    ],
    [
      'overwritten code',
      'mov word [x],0FFFFh ; here | jmp x | x: nop | nop | ret',
      /the code at a\.asm:4 has been changed/,
      'here',
    ],
    [
      'an overwritten pointer',
      'mov word [p],9000h ; here | call [p] | ret | p: dw 0',
      /left its code at a\.asm:3, after "call/,
      'here',
    ],
    ['a divisor', 'dec word [n] ; here | div word [n] | ret | n: dw 1', /operand at n$/, 'here'],
    ['running on into data', 'nop | nop | db 90h,90h', /left its code at a\.asm:3/, undefined],
  ])('%s', async ([, source, text, writer], context) => {
    const box = project(context, source);
    const { clues } = await postMortemOf(box);
    expect(clues.map((clue) => clue.text)).toEqual([expect.stringMatching(text)]);
    expect(clues[0].written && placesIn([clues[0].written.by])[0]).toBe(writer && placeOf(box, writer));
  });

  test.for([
    ['a return that is used as a jump', 'f: push g | ret | g: ret'],
    ['arguments after a call', 'f: call g | db 1,2 | ret | g: pop si | inc si | inc si | push si | ret'],
    [
      'a return by a jump, with the stack grown',
      'f: mov bp,sp | call g | mov sp,bp | ret | g: pop cx | sub sp,20 | jmp cx',
    ],
    ['a call that fetches IP', 'f: call g | g: pop ax | ret'],
  ])('nothing in %s', async ([, routine], context) => {
    const postMortem = await postMortemOf(
      project(context, `start: call f | call stuck | stuck: jmp stuck | ${routine}`),
    );
    expect([postMortem.clues, routinesOf(postMortem)]).toEqual([[], ['stuck', 'start']]);
  });
});

test('a return that ends the program by accident is told by debug', async (context) => {
  const box = project(
    context,
    `call f | mov dl,65 | mov ah,2 | int 21h | ret | f: push bx | ret`,
    `${TO_THE_END}\nexpect output "A"`,
  );
  expect((await firstFailure(box)).debug).toEqual(['keyreel debug a.reel']);
  expect((await box.run('debug a.reel')).stdout).toMatch(
    /had ended.*\n {2}the return at a\.asm:8 .*f has left 2 bytes/,
  );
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

test('a routine that calls itself is one row, and a child program is above its parent', async (context) => {
  const box = project(
    context,
    `start: mov sp,1000h | mov bx,100h | mov ah,4Ah | int 21h | mov [block+4],cs | mov dx,name | mov bx,block | mov ax,4B00h | int 21h | ret
     name: db 'B.COM',0 | block: dw 0,80h,0,0,0,0,0`,
  );
  build(context, box, 'b', 'child: mov cx,30 | call down | down: dec cx | jz $ | call down');
  const { calls } = await postMortemOf(box);
  expect(calls.map(({ routine, times, file }) => [routine, times, file])).toEqual([
    ['down', 1, 'b.asm'],
    ['down', 29, 'b.asm'],
    ['child', 1, 'b.asm'],
    ['INT 21h/4Bh', 1, undefined],
    ['start', 1, 'a.asm'],
  ]);
});

test('after too many calls to follow, the outer ones that still stand are shown, and those that have ended are not', async (context) => {
  const box = project(
    context,
    `start: call outer | outer: call first | push ax | jmp again
     first: mov dx,10 | .more: call leaf | loop .more | dec dx | jnz .more | ret
     again: inc word [n] | call leaf | jmp again | leaf: ret | n: dw 0`.replace('start:', 'start: xor cx,cx |'),
    'set mhz 50\nwait until exit = 0 within 3s',
  );
  const postMortem = await postMortemOf(box);
  expect([postMortem.hasGap, routinesOf(postMortem).filter((name) => name !== 'leaf')]).toEqual([
    true,
    ['outer', 'start'],
  ]);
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

describe('symbols that cannot be used', () => {
  const spoilers = {
    'another build': (box) => box.write('a.lst', box.read('a.lst').replace('B8004C', 'B8014C')),
    'no listing at all': (box) => box.write('a.lst', '\x00\xff nonsense'),
  };

  test.for(Object.entries(spoilers))(
    'from %s are a warning with its line, and change no verdict',
    async ([, spoil], context) => {
      const box = project(context, `nop | ${EXIT}`, `${TO_THE_END}\nexpect exit = 0`);
      box.write('named.reel', box.read('a.reel').replace('wait', 'set symbols a.lst\nwait'));
      box.write('late.reel', box.read('a.reel').replace('exit >= 0', 'exit = 1'));
      spoil(box);
      const warning = expect.stringMatching(/^a\.lst:\d+: warning: [^\n]*\n/);
      expect(await box.run('test a.reel')).toMatchObject({ status: 0, stderr: '' });
      for (const words of [
        'test named.reel',
        'run named.reel',
        'debug a.reel',
        'profile a.reel',
        'test a.reel --coverage c.info',
      ])
        expect(await box.run(words), words).toMatchObject({ status: 0, stderr: warning });
      for (const command of ['test', 'run'])
        expect(await box.run(`${command} late.reel`)).toMatchObject({ status: 1, stderr: warning });
    },
  );

  test('a named file that is missing, or out of reach, is a warning too', async (context) => {
    const box = project(context, EXIT, `set symbols gone.lst\n${TO_THE_END}`);
    expect(await box.run('test a.reel')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/gone\.lst: warning: .*no such file/),
    });
    box.write('a.reel', box.read('a.reel').replace('gone.lst', '.hidden/a.lst'));
    expect(await box.run('test a.reel')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/warning: .*out of reach/),
    });
  });

  test("a source outside the reel's reach is never shown", async (context) => {
    const box = scratch({ 'p/a.reel': 'rom dos\nset program a.com\nwait 1\n', 'secret.inc': 'jmp 0:0\n' });
    build(context, box, 'p/a', '%include "secret.inc"');
    for (const name of ['p/a.asm', 'p/a.lst']) box.write(name, box.read(name).replace('"secret', '"../secret'));
    const placeFrom = async (flags) =>
      (await box.run(`debug a.reel --json${flags}`, { cwd: box.path('p') })).jsonLines()[0].file;
    expect([await placeFrom(''), await placeFrom(' --allow ..')]).toEqual([
      expect.stringMatching(/^a\.(lst|asm)$/),
      '../secret.inc',
    ]);
  });
});

test('`set symbols` names a listing in another folder, whose source is beside it', async (context) => {
  const box = scratch({ 'a.reel': 'rom dos\nset program game.com\nset symbols src/main.lst\nwait 1\n' });
  build(context, box, 'src/main', 'jmp 0:0');
  box.write('game.com', box.bytes('src/main.com'));
  expect(placesIn((await postMortemOf(box)).instructions)).toEqual(['src/main.asm:2']);
});

test("a call of DOS is at its own line, also after the timer's interrupt", async (context) => {
  const box = project(context, 'start: hlt | hlt | mov ah,8 | int 21h ; here | ret', 'wait until exit = 0 within 9');
  const { calls } = (await firstFailure(box)).postMortem;
  expect(placesIn(calls.filter(({ routine }) => routine === 'start'))).toEqual([placeOf(box, 'here')]);
});

test('a divisor is found by both of its registers', async (context) => {
  const box = project(
    context,
    'mov bx,table | mov si,2 | dec word [n] ; here | div word [bx+si] | ret | table: dw 5 | n: dw 1',
  );
  const { clues } = (await firstFailure(box)).postMortem;
  expect(clues.map(({ written }) => [written.address, ...placesIn([written.by])])).toEqual([
    ['n', placeOf(box, 'here')],
  ]);
});

test('a program that ends deep in its calls leaves none of them, and none of its strays, to the next', async (context) => {
  const box = scratch({ 'GO.BAT': 'one\r\ntwo\r\n', 'a.reel': 'rom dos\nset program GO.BAT\nwait 3\n' });
  build(
    context,
    box,
    'one',
    `call f | f: push down | mov cx,400 | ret | down: dec cx | jz stop | call down | stop: ${EXIT}`,
  );
  build(context, box, 'two', 'second: xor cx,cx | div cx | ret');
  const postMortem = await postMortemOf(box);
  expect([routinesOf(postMortem), postMortem.clues]).toEqual([['second'], []]);
});

test('a stack that wraps round its segment is followed', async (context) => {
  const source =
    'start: mov sp,4 | call one | stuck: jmp stuck | one: call two | ret | two: call three | ret | three: cmp [n],byte 0 | inc byte [n] | jnz $ | call one | n: db 0FFh';
  const postMortem = await postMortemOf(
    project(context, `push 5000h | pop ss | ${source}`, 'wait until exit = 0 within 2'),
  );
  expect([postMortem.clues, routinesOf(postMortem)]).toEqual([
    [],
    ['three', 'two', 'one', 'three', 'two', 'one', 'A.COM'],
  ]);
});

test.for([
  ['a far return from a near call', 'push 9000h | call f | ret | f: retf', /near and the other far/],
  [
    'a routine that takes too much for its caller',
    'push cs | call f | ret | f: call g | ret | g: ret 2',
    /f, or a routine that it called, has taken 2/,
  ],
  [
    'the last of very many strays',
    '%rep 70 | call $+5 | jmp short $+8 | call $+3 | nop | pop ax | ret | %endrep | call f | f: push word 9000h | ret',
    /f has left 2/,
  ],
])('the clue to %s says so', async ([, source, text], context) => {
  expect((await postMortemOf(project(context, source))).clues.at(-1).text).toMatch(text);
});

test('a return that the outermost routine uses as a jump is no clue, and a first jump names that routine', async (context) => {
  const postMortem = await postMortemOf(
    project(context, 'jmp main | db 1 | main: push go | ret | go: jmp go', 'wait until exit = 0 within 2'),
  );
  expect([postMortem.clues, routinesOf(postMortem)]).toEqual([[], ['main']]);
});

test('work that polls is not called waiting', async (context) => {
  const box = project(
    context,
    'work: inc dx | mov cx,150 | loop $ | mov ah,1 | int 16h | jmp work',
    'wait until exit = 0 within 5',
  );
  expect((await postMortemOf(box)).doing).toMatch(/^it was looping in work .*, and looking for a key as it went$/);
});

test('a listing whose variables have since changed places gives no false pass', async (context) => {
  const source = (first, second) => `inc word [errors] | ${EXIT} | ${first}: dw 0 | ${second}: dw 0`;
  const box = project(context, source('errors', 'score'), `${TO_THE_END}\nexpect word[errors] = 0`);
  const stale = box.read('a.lst');
  build(context, box, 'a', source('score', 'errors'));
  box.write('a.lst', stale);
  expect(await box.run('test a.reel')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no symbol "errors"; a\.lst:2: warning: .*address/),
  });
});

test('a reel that names a symbol warns of a source that has been edited since', async (context) => {
  const box = project(context, `${EXIT} | n: db 0`, `${TO_THE_END}\nexpect byte[n] = 0`);
  box.write('a.asm', `nop\n${box.read('a.asm')}`);
  for (const command of ['test', 'run'])
    expect(await box.run(`${command} a.reel`)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^a\.lst:1: warning: a\.asm:1 has changed/),
    });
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
