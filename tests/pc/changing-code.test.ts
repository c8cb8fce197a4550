// Code that patches itself and code that is laid over code stay translated, and stay exact.
import { describe, expect, onTestFinished, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { Area } from '../../hardware/pc/x86/kernel/terms';
import { NEVER_HOT } from '../../hardware/pc/x86/processor';
import { assemble } from '../dos/support';
import { bareProcessor, stateOf } from './processor';

const SEGMENT = 0x1000;
const START = 0x10100;

/** One that translates, and one that only interprets. */
function pairWith(code, model = '386') {
  return [3, NEVER_HOT].map((hot) => {
    const processor = Object.assign(bareProcessor(model), { hot });
    onTestFinished(() => processor.dispose());
    const pick = seededPick(1);
    processor.memory.write(
      0x20000,
      Uint8Array.from({ length: 0x10000 }, () => pick(256)),
    );
    processor.memory.write(START, code);
    Object.assign(processor.registers, { cs: SEGMENT, ds: 0x2000, es: 0x2000, ss: 0x3000, sp: 0xf000, ip: 0x100 });
    return processor;
  });
}

function runBoth([quick, plain], clocks) {
  for (const processor of [quick, plain]) processor.runTo(processor.now + clocks);
  const allOf = (processor) => [stateOf(processor), [...processor.registers.words.subarray(0, 8)]];
  expect(allOf(quick)).toEqual(allOf(plain));
  expect(Buffer.compare(quick.memory.bytes, plain.memory.bytes)).toBe(0);
}

const hasEntry = ({ memory }, address) => new Int32Array(memory.bytes.buffer, Area.Entries)[address] !== 0;

/** Translates nothing more, and gives how many instructions it interprets in so many clocks. */
function interpretedBy(pair, clocks) {
  const heat = new Uint16Array(pair[0].memory.bytes.buffer, Area.Heat, 0x10000).fill(0);
  pair[0].hot = NEVER_HOT;
  runBoth(pair, clocks);
  return heat.reduce((sum, steps) => sum + steps);
}

describe('a loop that patches', () => {
  const patching = (context, instruction, patch) =>
    assemble(
      context,
      `again: imul cx,cx,77 | inc cx | mov dx,cx | and dx,7FFEh | mov ${patch} | it: ${instruction} | past: adc di,bx | jmp again`,
    );

  test.for([
    ['add bx,strict word 0', '[cs:past-2],cx'],
    ['add bx,strict word 0', '[cs:past-1],ch'],
    ['sub bx,byte 0', '[cs:past-1],ch'],
    ['sbb bh,0', '[cs:past-1],ch'],
    ['cmp bx,byte 0', '[cs:past-1],ch'],
    ['mov bl,0', '[cs:past-1],ch'],
    ['xor ebx,byte 0', '[cs:past-1],ch'],
    ['add ebx,strict dword 0', '[cs:past-2],cx'],
    ['test word [8],0', '[cs:past-2],cx'],
    ['mov word [si+100h],0', '[cs:past-2],cx'],
    ['mov word [si+100h],5', '[cs:past-4],dx'],
    ['add word [si+100h],1234h', '[cs:past-3],dh'],
    ['add bx,[si+1]', '[cs:past-1],dl'],
    ['xchg bl,[bp+si+1]', '[cs:past-1],cl'],
    ['mov ax,[0] | add bx,ax', '[cs:it+1],dx'],
    ['lea bx,[bx+100h]', '[cs:past-2],cx'],
    ['add bx,[dword esi*2+0]', '[cs:past-4],dx'],
    ['add word [esi+esi],1234h', '[cs:past-2],cx'],
    ['imul bx,di,byte 0', '[cs:past-1],ch'],
    ['push byte 0 | pop bx', '[cs:it+1],ch'],
    ['add word [cs:past-2],1234h', 'bx,[cs:past-2]'],
  ])('%s by a move to %s is still translated', ([instruction, patch], context) => {
    const pair = pairWith(patching(context, instruction, patch));
    runBoth(pair, 20_000);
    expect(interpretedBy(pair, 20_000)).toBeLessThan(20);
  });

  test.for([
    ['a count of places', 'rol bx,2 | inc bx', '[cs:it+2],cl'],
    ['an opcode', 'inc bx', 'ax,cx | and al,8 | or al,43h | mov [cs:it],al'],
    ['a jump', 'jmp short past | inc bx | inc bx', 'ax,cx | and al,1 | mov [cs:it+1],al'],
  ])('%s is exact', ([, instruction, patch], context) => {
    runBoth(pairWith(patching(context, instruction, patch)), 20_000);
  });

  test('leaves other translations alone, even one that shares bytes with it', (context) => {
    const code = 'first: mov al,1 | jmp shared | second: mov al,2 | shared: add bl,al | jmp far [cs:back] | back: dd 0';
    const pair = pairWith(assemble(context, code));
    const goRound = (ip) => {
      for (const { memory, registers } of pair) {
        memory.write(START + 13, Uint8Array.of(ip, ip >> 8, SEGMENT, SEGMENT >> 8));
        registers.ip = ip;
      }
      runBoth(pair, 999);
    };
    for (const ip of [0x100, 0x104]) goRound(ip);
    for (const { memory } of pair) memory.setByte(START + 5, 3);
    expect([START, START + 4].map((address) => hasEntry(pair[0], address))).toEqual([true, false]);
    for (const { memory } of pair) memory.setByte(START + 6, 0x28);
    goRound(0x100);
  });
});

describe('an overlay', () => {
  const overlay = (context, work) => assemble(context, `again: ${work} | times 30 inc dx | jmp again`);
  const load = (pair, code) => {
    for (const { memory, registers } of pair) {
      memory.write(START, code);
      registers.ip = 0x100;
    }
    runBoth(pair, 5000);
  };

  test('is translated once, however often it comes back', (context) => {
    const overlays = ['add bx,dx', 'sub bx,dx', 'nop | xor bx,dx'].map((work) => overlay(context, work));
    const pair = pairWith(overlays[0]);
    for (const code of overlays) load(pair, code);
    pair[0].hot = NEVER_HOT;
    const pick = seededPick(2);
    for (let turn = 0; turn < 20; turn++) {
      load(pair, overlays[pick(3)]);
      expect(hasEntry(pair[0], START)).toBe(true);
    }
  });

  test('that differs only in its last byte is not taken for the other', (context) => {
    const codes = ['again', 'again+2'].map((to) => assemble(context, `again: add bx,dx | inc dx | jmp short ${to}`));
    const pair = pairWith(codes[0]);
    for (const number of [0, 1, 0, 1]) load(pair, codes[number]);
  });

  test('that is patched while another is in its place is not taken for what it was', (context) => {
    const [first, second] = ['add bx,dx', 'sub bx,dx'].map((work) => overlay(context, work));
    const pair = pairWith(first);
    for (const code of [first, second]) load(pair, code);
    for (const { memory } of pair) memory.setByte(START + 9, 0x43);
    load(pair, first.subarray(0, 2));
  });

  test.for(['8086', '386'])('that REP MOVS brings in is translated once too, on the %s', (model, context) => {
    const routine = (work) => `mov cx,40 | .next: ${work} | times 40 inc dx | loop .next | ret | align 64`;
    const code = `push cs | pop ds | push cs | pop es | mov bp,one
      | again: xor bp,40h | mov si,bp | mov di,800h | mov cx,64 | rep movsb | call 800h | jmp again
      | align 128 | one: ${routine('add bx,dx')} | two: ${routine('sub bx,dx')}`;
    const pair = pairWith(assemble(context, code), model);
    runBoth(pair, 100_000);
    expect(interpretedBy(pair, 100_000)).toBeLessThan(200);
    for (let clocks = 1; clocks < 9000; clocks += 97) runBoth(pair, clocks);
  });
});

test('a patch of its very last byte ends a translation', (context) => {
  const pair = pairWith(assemble(context, 'again: add bx,dx | inc dx | jmp short again'));
  runBoth(pair, 999);
  for (const { memory } of pair) memory.setByte(START + 4, 0xfd);
  runBoth(pair, 999);
});
