import { expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { build, EXIT, firstFailure, placeOf, placesIn, postMortemOf, project, routinesOf } from './support';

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

test("a call of DOS is at its own line, also after the timer's interrupt", async (context) => {
  const box = project(context, 'start: hlt | hlt | mov ah,8 | int 21h ; here | ret', 'wait until exit = 0 within 9');
  const { calls } = (await firstFailure(box)).postMortem;
  expect(placesIn(calls.filter(({ routine }) => routine === 'start'))).toEqual([placeOf(box, 'here')]);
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
