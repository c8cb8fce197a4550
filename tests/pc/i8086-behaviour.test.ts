// What the recorded cases leave out, with expectations from Intel's manuals.
import { expect, onTestFinished, test } from 'vitest';
import { assemble } from '../dos/support';
import { bareProcessor, step } from './processor';

const HANDLER = 0x500;

/** Every vector leads to a handler that counts in BP and returns. */
function load(context, source, model = '8086') {
  const processor = bareProcessor(model, {
    acknowledge: () => {
      processor.registers.intr = 0;
      return 8;
    },
  });
  onTestFinished(() => processor.dispose());
  for (let vector = 0; vector < 16; vector++) processor.memory.setWord(4 * vector, HANDLER);
  processor.memory.write(HANDLER, Uint8Array.of(0x45, 0xcf));
  processor.memory.write(0x10100, assemble(context, `${source} | hlt`));
  Object.assign(processor.registers, { cs: 0x1000, ds: 0x1000, es: 0x1000, ss: 0x1000, sp: 0xf000, ip: 0x100 });
  return processor;
}

test.for([
  [
    '8086',
    'mov si,s | mov di,200h | mov cx,2 | rep movsw | mov ax,[202h] | hlt | s: dw 1,2',
    { ax: 2, cx: 0, di: 0x204 },
  ],
  ['8086', 'mov byte [200h],7 | mov si,200h | mov di,201h | mov cx,9 | rep movsb | mov al,[209h]', { al: 7 }],
  [
    '8086',
    'mov cx,20000 | a: add ax,strict word 1 | loop a | inc byte [a+1] | mov cx,9 | dec bx | jpe a',
    { ax: 20_018 },
  ],
  ['8086', 'mov ax,1001h | push ax | db 0Fh | times 16 db 0F4h | wait | db 0F0h | inc ax', { cs: 0x1001, ax: 0x1002 }],
  ['8086', 'mov ax,1 | mov cl,33 | shl ax,cl', { ax: 0 }],
  [
    '80186',
    'mov ax,1 | mov cl,33 | shl ax,cl | shl ax,3 | imul bx,ax,-3 | push -2 | pop dx',
    { ax: 16, bx: 0xffd0, dx: 0xfffe },
  ],
  [
    '80186',
    'mov di,5 | pusha | mov di,[0EFF6h] | mov [200h],di | popa | mov ax,[200h]',
    { ax: 0xf000, di: 5, sp: 0xf000 },
  ],
  [
    '80186',
    'enter 4,0 | enter 6,2 | mov ax,bp | mov bx,sp | leave',
    { ax: 0xeff8, bx: 0xefee, bp: 0xeffe, sp: 0xeffa },
  ],
])('on the %s: %s', ([model, source, expected], context) => {
  const processor = load(context, source, model);
  processor.runTo(999_999);
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, processor.registers[name]]))).toEqual(expected);
});

test('the trap comes after each instruction but a load of SS', (context) => {
  const processor = load(context, 'mov bx,ss | pushf | mov ax,100h | push ax | popf | nop | mov ss,bx | nop | popf');
  processor.runTo(9999);
  expect(processor.registers.bp).toBe(3);
});

test('an interrupt waits for the instruction after STI, and after a load of SS', (context) => {
  const processor = load(context, 'mov bx,ss | sti | mov ss,bx | mov ax,bp | mov cx,bp');
  processor.registers.intr = 1;
  processor.runTo(9999);
  expect([processor.registers.ax, processor.registers.cx]).toEqual([0, 1]);
});

test('an interrupt comes in the middle of a REP, which then goes on, and ends a HLT', (context) => {
  const processor = load(context, 'sti | mov di,200h | mov cx,1000 | rep stosb | hlt | mov ax,bp');
  processor.runTo(5000);
  processor.registers.intr = 1;
  processor.runTo(5200);
  expect([processor.registers.bp, processor.registers.cx > 400]).toEqual([1, true]);
  processor.runTo(20_000);
  processor.registers.intr = 1;
  processor.runTo(21_000);
  expect([processor.registers.ax, processor.registers.di]).toEqual([2, 0x200 + 1000]);
});

test("time is from Intel's tables", (context) => {
  const processor = load(
    context,
    'mov ax,1 | add [es:bx+si+2],ax | mov cl,3 | shl ax,cl | jnz a | a: mov cx,4 | rep movsb',
  );
  for (let count = 0; count < 7; count++) step(processor);
  expect(processor.now).toBe(4 + (2 + 16 + 11) + 4 + (8 + 3 * 4) + 16 + 4 + (9 + 4 * 17));
});
