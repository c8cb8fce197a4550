import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { program } from '../support/needs';
import { build, copyOf, EXIT, project, TO_THE_END } from './support';

async function recordsOf(box, words = '') {
  const result = await box.run(`test --coverage c.info ${words}`.trim());
  const lines = box.read('c.info').split('\n');
  return {
    ...result,
    all: (tag) => lines.filter((line) => line.startsWith(`${tag}:`)).map((line) => line.slice(tag.length + 1)),
  };
}

const BY_KEY = `start: mov ah,8 | int 21h | cmp al,'a' | jne .other | call one | ret | .other: cmp al,'b' | je .end | call never | .end: ret
  one: dec cl | jnz one | ret | never: jcxz one | ret | db 1,2,3`;

function suite(context) {
  const box = project(context, BY_KEY, `press a\n${TO_THE_END}`);
  box.write('more/b.reel', `rom dos\nset program ../a.com\npress b\nwait 2\nexpect exit = 9\n`);
  box.write('game.reel', 'rom snipes\nwait 1\n');
  return box;
}

test('lines, branches and routines are summed over the suite, with reels that fail, on any number of threads', async (context) => {
  const box = suite(context);
  const { all, stdout, status } = await recordsOf(box);
  expect([status, all('SF')]).toEqual([1, ['a.asm']]);
  // CL starts at FFh.
  expect(all('DA').join(' ')).toBe('2,2 3,2 4,2 5,2 6,1 7,1 8,1 9,1 10,0 11,1 12,255 13,255 14,1 15,0 16,0');
  expect(all('BRDA').join(' ')).toBe('5,0,0,1 5,0,1,1 9,0,0,1 9,0,1,0 13,0,0,254 13,0,1,1 15,0,0,- 15,0,1,-');
  expect([all('FN'), all('FNDA')]).toEqual([
    ['2,start', '12,one', '15,never'],
    ['2,start', '1,one', '0,never'],
  ]);
  expect(['LH', 'LF', 'BRH', 'BRF', 'FNH', 'FNF'].flatMap(all)).toEqual(['12', '15', '5', '8', '2', '3']);
  expect(stdout).toMatch(/\na\.asm +12\/15 80\.0% +5\/8 62\.5% +2\/3 66\.6% +10, 15-16\n/);
  const alone = box.read('c.info');
  expect((await recordsOf(box, '--jobs 2 --json')).json().coverage.lines).toEqual({ hit: 12, found: 15 });
  expect(box.read('c.info')).toBe(alone);
});

test('counts are exact in translated code, in a repeated instruction and in a skipped loop', async (context) => {
  const box = project(
    context,
    `mov dx,5 | outer: mov cx,40000 | inner: test cl,3 | jz skip | mov [n],cx | skip: loop inner | mov di,1000h | mov cx,50000 | rep stosb | dec dx | jnz outer
     cli | idle: nop | jmp idle | n: dw 0`,
    'wait 600',
  );
  const { all } = await recordsOf(box);
  const counts = all('DA').map((record) => Number(record.split(',')[1]));
  expect(counts.slice(0, 12)).toEqual([1, 5, 200_000, 200_000, 150_000, 200_000, 5, 5, 5, 5, 5, 1]);
  expect(all('BRDA').slice(0, 4)).toEqual(['5,0,0,50000', '5,0,1,150000', '7,0,0,199995', '7,0,1,5']);
  const { instructions } = (await box.run('run a.reel --json')).json().probes;
  // The rest are DOS's and the timer's.
  expect(instructions - counts.reduce((sum, count) => sum + count)).toSatisfy((rest) => rest > 0 && rest < 1000);
});

test('each program of a batch file has its own counts, and a shared include the sum', async (context) => {
  const box = scratch({
    'GO.BAT': 'one\r\ntwo\r\none\r\n',
    'exit.inc': 'mov ax,4C00h\nint 21h\n',
    'a.reel': `rom dos\nset program GO.BAT\n${TO_THE_END}\n`,
  });
  for (const name of ['one', 'two']) build(context, box, name, 'nop | %include "exit.inc"');
  const { all } = await recordsOf(box);
  expect([all('SF'), all('DA')]).toEqual([
    ['exit.inc', 'one.asm', 'two.asm'],
    ['1,3', '2,3', '2,2', '2,1'],
  ]);
  // A run without coverage leaves no counts for the next.
  await box.run('test');
  expect((await recordsOf(box)).all('DA')).toEqual(all('DA'));
});

test('an .EXE has lines in each of its segments', async () => {
  const box = copyOf('tests/debug/words', ['WORDS.ASM', 'WORDS.EXE', 'WORDS.LST', 'WORDS.MAP']);
  box.write('a.reel', `rom dos\nset program WORDS.EXE\ntype "a b\\n"\n${TO_THE_END}\n`);
  const { stdout, all } = await recordsOf(box);
  expect([stdout, all('FNDA')]).toEqual([
    expect.stringMatching(/WORDS\.ASM +45\/48 .* 32-34\n/),
    ['1,print_count', '1,start', '1,read_line', '1,count_words'],
  ]);
});

test('a program with no lines, and a suite with no program, get a warning and no figures', async (context) => {
  const box = project(context, EXIT);
  rmSync(box.path('a.lst'));
  expect(await recordsOf(box)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^A\.COM: warning: it has no coverage/),
  });
  box.write('a.reel', 'rom snipes\nwait 1\n');
  const { stderr, stdout } = await recordsOf(box);
  expect([stderr, stdout.includes('%'), box.read('c.info')]).toEqual([
    expect.stringMatching(/no reel has run a DOS program/),
    false,
    '',
  ]);
});

test('genhtml renders it, and agrees with the summary', async (context) => {
  const box = suite(context);
  await recordsOf(box);
  const said = execFileSync(program(context, 'genhtml'), ['--branch-coverage', 'c.info', '-o', 'pages'], {
    cwd: box.folder,
    encoding: 'utf8',
  });
  expect(said).toMatch(/12 of 15 lines[\s\S]*2 of 3 functions[\s\S]*5 of 8 branches/);
});

test('a branch in a skipped loop is taken in every round', async (context) => {
  const box = project(context, 'cli | xor ax,ax | idle: jz idle | ret', 'wait 20');
  const [, runs] = (await recordsOf(box)).all('DA')[2].split(',');
  expect((await recordsOf(box)).all('BRDA')).toEqual([`4,0,0,${runs}`, '4,0,1,0']);
});

test("a macro's line has the count of its busiest instruction", async (context) => {
  const box = project(context, `%macro delay 0 | mov cx,7 | loop $ | nop | %endmacro | delay | ${EXIT}`);
  expect((await recordsOf(box)).all('DA')).toEqual(['7,7', '8,1', '9,1']);
});

test('a handler is a routine, a jump from another is a call of it, and a loop is none', async (context) => {
  const box = project(
    context,
    `start: jmp main | quit: ${EXIT} | main: cmp al,5 | call [table] | jne quit | call quit | ret | first: ret | second: ret | table: dw first`,
  );
  expect((await recordsOf(box)).all('FNDA')).toEqual(['1,start', '1,quit', '1,first', '0,second']);
});

test('an instruction that faults has run, and a jump is taken whatever its distance and the trap flag', async (context) => {
  const box = project(
    context,
    'xor cx,cx | jcxz $+2 | push 100h | popf | jz $ | mov bx,-1 | mov ax,[bx]',
    'set cpu 386\nwait 1',
  );
  const { all } = await recordsOf(box);
  expect([all('BRDA'), all('DA').at(-1)]).toEqual([['3,0,0,1', '3,0,1,0', '6,0,0,0', '6,0,1,1'], '8,1']);
});

test("the listings of a program's other modules count too, and another program's does not", async () => {
  const box = copyOf('tests/symbols/samples', [
    'SMALL.ASM',
    'SMALL.EXE',
    'SMALL.LST',
    'SMALL.MAP',
    'TWICE.ASM',
    'TWICE.LST',
    'SHOP.LST',
  ]);
  box.write('a.reel', 'rom dos\nset program SMALL.EXE\nwait 1\n');
  const { all, stderr } = await recordsOf(box);
  expect([all('SF'), stderr.includes('SHOP')]).toEqual([['SMALL.ASM', 'TWICE.ASM'], false]);
});

test('a program that loads an overlay into a buffer of its own keeps its symbols and its counts', async (context) => {
  const source = `start: mov ax,cs | add ax,(buffer-start+100h)/16 | mov [block],ax | again: mov dx,name | mov bx,block
    | mov ax,4B03h | int 21h | inc word [done] | cmp word [done],3 | jb again | ret
    | name: db 'O.OVL',0 | block: dd 0 | done: dw 0 | align 16,db 0 | buffer: db 0`;
  const box = project(context, source, `${TO_THE_END}\nexpect word[done] = 3`);
  box.write('O.OVL', Uint8Array.of(0x90, 0xcb));
  const { all, status } = await recordsOf(box);
  expect([status, all('DA').map((record) => Number(record.split(',')[1]))]).toEqual([
    0,
    [1, 1, 1, 3, 3, 3, 3, 3, 3, 3, 1],
  ]);
});
