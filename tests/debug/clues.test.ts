import { describe, expect, test } from 'vitest';
import { firstFailure, placeOf, placesIn, postMortemOf, project, routinesOf, TO_THE_END } from './support';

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
