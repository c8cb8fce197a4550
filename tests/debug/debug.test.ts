import { describe, expect, test } from 'vitest';
import { DiskFolder } from '../../cli/reels/disk-folder';
import { loadReel } from '../../cli/reels/reels';
import { Playback } from '../../hardware/rig/judge/playback';
import { ROMS } from '../../roms/list';
import { expectRefusal, quietContext, scratch } from '../support/cli';
import { build, EXIT, placeOf, placesIn, project, stepsOf, TO_THE_END } from './support';

const COUNTER = `mov cx,3 | again: inc word [count] | loop again | ${EXIT} | count: dw 7`;
/** Adds to `count` in each tick. */
const TICKER = 'again: inc word [count] | hlt | jmp again | count: dw 0';

test('debug lists the last instructions, each with its place and what it changed', async (context) => {
  const box = project(context, COUNTER);
  const steps = await stepsOf(box);
  const segment = steps[0].address.slice(0, 4);
  expect(steps.map(({ line }) => line)).toEqual([2, 3, 4, 3, 4, 3, 4, 5, 6]);
  expect(steps.slice(0, 2)).toEqual([
    {
      tick: 1,
      address: `${segment}:0100`,
      symbol: null,
      file: 'a.asm',
      line: 2,
      text: 'mov cx, 0x3',
      source: 'mov cx,3',
      changes: ['cx=0003'],
    },
    {
      tick: 1,
      address: `${segment}:0103`,
      symbol: 'again',
      file: 'a.asm',
      line: 3,
      text: 'inc word [0x10e]',
      source: 'again: inc word [count]',
      changes: ['[count]=0008'],
    },
  ]);
  expect(await stepsOf(box, '--last 2')).toEqual(steps.slice(-2));
});

test('it shows flags, all 32 bits, and code as it was when it ran', async (context) => {
  const box = project(
    context,
    `mov ebx,12345678h | stc | patched: mov al,1 | inc byte [patched+1] | ${EXIT}`,
    `set cpu 386\n${TO_THE_END}`,
  );
  expect((await stepsOf(box)).slice(0, 3).map(({ text, changes }) => [text, ...changes])).toEqual([
    ['mov ebx, 0x12345678', 'ebx=12345678'],
    ['stc', 'cf=1'],
    ['mov al, 0x1', 'ax=0001'],
  ]);
});

test('it ends at the first failure, or where it is told to, and has the status of the reel', async (context) => {
  const box = project(context, TICKER, 'wait 5\nexpect word[count] = 0\nwait 900');
  const ticksOf = async (words) =>
    (await stepsOf(box, `--writes count ${words}`.trim())).filter(({ line }) => line).map(({ tick }) => tick);
  expect((await ticksOf('')).at(-1)).toBe(5);
  expect(await ticksOf('--to 800 --last 3')).toEqual([798, 799, 800]);
  expect(await ticksOf('--from 510 --to 515')).toEqual([510, 511, 512, 513, 514, 515]);
  expect(await ticksOf('--from 510 --to 515 --last 2')).toEqual([514, 515]);
  expect(await ticksOf('--from 514 --to 515 --last 9')).toEqual([514, 515]);
  expect(await ticksOf('--to 900 --last 700')).toEqual(Array.from({ length: 700 }, (_, at) => 201 + at));
  expect([(await box.run('debug a.reel')).status, (await box.run('debug a.reel --to 4')).status]).toEqual([1, 0]);
});

test('the last instructions are found however long ago they ran, in translated code too', async (context) => {
  const box = project(
    context,
    'mov dx,9 | outer: inc word [n] | loop outer | dec dx | jnz outer | mov ah,0 | int 16h | n: dw 0',
    'wait 2000',
  );
  expect((await stepsOf(box, '--last 6')).map(({ line }) => line)).toEqual([3, 4, 5, 6, 7, 8]);
  // CX starts at FFh, and then wraps eight times.
  expect((await stepsOf(box, '--writes n --last 1'))[0].changes).toContain('[n]=00FF (was 00FE)');
});

test('a loop that changes nothing is counted and not listed', async (context) => {
  const { stdout } = await project(context, 'jmp $', 'wait 3').run('debug a.reel');
  expect(stdout).toMatch(/jmp 0x100 +\(then [\d,]+ more rounds/);
});

describe('--writes finds', () => {
  const writers = async (box, address) =>
    (await stepsOf(box, `--writes ${address}`)).filter(({ text }) => !text.includes('loads'));

  test.for([
    ['a block that is stored at once', 'mov di,data | mov cx,60 | rep stosb ; here', 'data+40'],
    ['a store of the same value', 'mov byte [data],0 ; here', 'data'],
    ['a store to the last byte of a variable', 'mov byte [data+99],1 ; here | mov byte [data+100],1', 'data'],
    ['a word over the edge', 'mov word [data+9],1 ; here | mov byte [data+9],1', 'byte[data+10]'],
    ['the stack', 'mov sp,data+12 | push ax ; here | mov sp,0', 'word[ds:data+10]'],
    ["DOS's call", 'mov ah,47h | mov dl,0 | mov si,data | int 21h ; here', 'data'],
    [
      "DOS's read of a file",
      'mov ax,3D00h | mov dx,name | int 21h | xchg bx,ax | mov ah,3Fh | mov cx,50 | mov dx,data | int 21h ; here',
      'data+30',
    ],
    ["the BIOS's teletype", 'mov ax,0E41h | int 10h ; here', 'B800:0000'],
    ['a store to the screen', 'push 0B800h | pop es | xor di,di | stosw ; here', 'word[B800:0000]'],
  ])('%s', async ([, source, address], context) => {
    const box = project(context, `${source} | ${EXIT} | name: db 'A.LST',0 | data: times 100 db 0 | after: db 0`);
    expect(placesIn(await writers(box, address))).toEqual([placeOf(box, 'here')]);
  });

  test('a line that DOS reads over many ticks, at the call that asked for it', async (context) => {
    const box = project(
      context,
      `mov dx,line | mov ah,0Ah | int 21h ; here | ${EXIT} | line: db 9,0 | text: times 9 db 0`,
      `wait 20\ntype "hi\\n"\n${TO_THE_END}`,
    );
    const steps = await writers(box, 'word[text]');
    expect([new Set(placesIn(steps)), steps.at(-1).tick > 20]).toEqual([new Set([placeOf(box, 'here')]), true]);
    expect(steps.at(-1).changes.at(-1)).toMatch(/^\[text\]=6968/);
  });

  test("the timer's interrupt, which is no instruction of the program's", async (context) => {
    const steps = await writers(project(context, 'again: inc ax | jmp again', 'wait 3'), '0040:006C');
    expect(steps.slice(-2)).toMatchObject(
      [2, 3].map((tick) => ({ tick, line: null, text: '(the BIOS, on interrupt 08h)' })),
    );
  });

  test('the screen in a loop that has been translated', async (context) => {
    const box = project(
      context,
      `push 0B800h | pop es | mov cx,30000 | again: mov [es:2],cx ; here | loop again | ${EXIT}`,
    );
    expect((await stepsOf(box, '--writes word[B800:0002] --last 1'))[0].changes).toEqual([
      '[B800:0002]=0001 (was 0002)',
    ]);
  });

  test('nothing, and says so', async (context) => {
    expect((await project(context, COUNTER).run('debug a.reel --writes 9000:0000')).stdout).toMatch(
      /nothing wrote to 9000:0000 in 1 tick/,
    );
  });
});

test.for([
  ['debug a.reel --writes cuont', /--writes: unknown symbol "cuont"; did you mean "count"/],
  ['debug a.reel --writes 1:2:3', /--writes: expected an address/],
  ['debug a.reel --from 9 --to 3', /--from, tick 9, is after --to/],
  ['debug a.reel --from 99', /the run ends at tick 1/],
  ['debug a.reel --to soon', /--to: expected ticks or a time/],
  ['debug a.reel --last 0', /from 1 to 100000/],
  ['debug game.reel', /game\.reel:1: debug is for a DOS program, and this reel is for snipes/],
  ['profile game.reel', /profile is for a DOS program/],
  ['profile a.reel --out a.asm', /ends in \.cpuprofile/],
  ['test --coverage a.reel', /cannot write a\.reel/],
  ['test a.reel --coverage a.lst', /not an LCOV file/],
  ['test a.reel --coverage c.info --update', /cannot be used with/],
  ['test a.reel --coverage c.info --json --out c.info', /a file of its own/],
])('%s is refused', async ([words, message], context) => {
  const box = project(context, COUNTER);
  box.write('game.reel', 'rom snipes\nwait 1\n');
  expectRefusal(await box.run(words), message);
});

describe('an address in a probe', () => {
  const SOURCE = `mov bx,2 | mov di,table+4 | push 1234h | mov bp,sp | mov ah,8 | int 21h | ${EXIT} | table: dw 11,22,33,0,0,66 | Count: db 5 | face: db 6`;

  test('may have symbols and registers, while the program waits and after it has ended', async (context) => {
    const conditions = [
      ...[
        'word[table] = 11',
        'word[TABLE+2] = 22',
        'word[ table + bx ] = 22',
        'word[table+10] = 66',
        'word[table+0Ah] = 66',
        'word[count-0x2] = 66',
      ],
      ...[
        'word[di] = 33',
        'word[es:di] = 33',
        'word[ds:table+bx+2] = 33',
        'word[bp] = 1234h',
        'word[ss:sp] = 1234h',
        'byte[count] = 5',
        'byte[face] = 6',
      ],
      ...['byte[cs:0100] = 0BBh', 'word[ds:0000] = 20CDh', 'dword[table] = 1441803'],
    ].map((condition) => `expect ${condition}`);
    const box = project(context, SOURCE, ['wait 2', ...conditions, 'press a', TO_THE_END, ...conditions].join('\n'));
    expect((await box.run('run a.reel --json')).json().failures).toEqual([]);
  });

  test.for([
    ['expect word[tabel] != 0', /a\.reel:4: unknown symbol "tabel"; did you mean "table"/],
    ['wait until word[nothing] = 1 within 5s', /a\.reel:4: unknown symbol/],
    ['expect word[0496] = 0', /a\.reel:4: expected an address/],
    ['expect word[table+count] = 0', /expected an address/],
    ['expect word[table-bx] = 0', /expected an address/],
  ])('%s is refused', async ([line, message], context) => {
    expectRefusal(await project(context, SOURCE, `wait 2\n${line}`).run('run a.reel'), message);
  });

  test('is refused if two symbols differ only in case, or there are none', async (context) => {
    const box = project(context, `${EXIT} | n: db 1 | N: db 2`, 'wait 1\nexpect byte[n] = 1');
    expectRefusal(await box.run('run a.reel'), /more than one symbol "n"/);
    box.write('b.com', box.bytes('a.com'));
    expectRefusal(await box.run('run a.reel --set program=b.com'), /no NAME\.lst or NAME\.map/);
  });

  test('waits for a batch file to load the program that has the symbol, and nothing holds of it until then', async (context) => {
    const box = scratch({
      'GO.BAT': 'first\r\nsecond\r\n',
      'a.reel':
        'rom dos\nset program GO.BAT\nwait 3\nexpect byte[early] = 1\nexpect byte[late] != 9\npress a\nwait until byte[late] = 2 within 1s\n',
    });
    build(context, box, 'first', 'mov ah,8 | int 21h | ret | early: db 1');
    build(context, box, 'second', 'jmp $ | late: db 2');
    expect((await box.run('run a.reel --json')).json().failures).toMatchObject([
      { line: 5, message: expect.stringMatching(/no program with that symbol/) },
    ]);
  });
});

test('an address with BP or SP is in the stack, and one with any other register in DS', async (context) => {
  const conditions = ['word[bp] = 1234h', 'word[sp] = 1234h', 'word[bp+si] = 1234h', 'word[bx] = 5678h'];
  const box = project(
    context,
    'push 1234h | mov bp,sp | mov bx,sp | xor si,si | push 8000h | pop ds | mov word [bx],5678h | jmp $',
    ['wait 2', ...conditions.map((condition) => `expect ${condition}`)].join('\n'),
  );
  expect((await box.run('run a.reel --json')).json().failures).toEqual([]);
});

test('a hook that goes on to DOS is shown with its prefix while the call goes on', async (context) => {
  const hook =
    'mov ax,3521h | int 21h | mov [old],bx | mov [old+2],es | mov ah,8 | pushf | call far [cs:old] | jmp $ | old: dd 0';
  const steps = await stepsOf(project(context, hook, 'wait 2\npress a'), '--from 0');
  expect(steps.filter(({ remark }) => remark === 'the call goes on').map(({ text }) => text)).toEqual([
    expect.stringMatching(/^call far \[cs:/),
  ]);
});

test('debug and profile fail with a reel whose pin is stale', async (context) => {
  const box = project(context, EXIT, 'set font f.psf\npin f.psf 0123456789abcdef\nwait 1');
  box.write('f.psf', Buffer.concat([Buffer.from([0x36, 4, 0, 16]), Buffer.alloc(4096)]));
  for (const command of ['debug', 'profile'])
    expect(await box.run(`${command} a.reel`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/f\.psf has changed/),
    });
});

test('what a run has looked for is remembered as it was asked, so that --watch sees no change', async (context) => {
  const box = project(context, COUNTER, `${TO_THE_END}\nexpect word[count] = 10`);
  const { reel, host, readings } = loadReel(quietContext(), box.path('a.reel'), ROMS);
  new Playback(reel, host).runTo();
  const listings = [...readings.listings.values()];
  const again = listings.map(({ root, place, pattern }) => new DiskFolder(root).list(place, new RegExp(...pattern)));
  expect([again, again.flat().length]).toEqual([listings.map(({ entries }) => entries), 2]);
});
