// What the recorded cases leave out, with expectations from Intel's manuals.
import { expect, onTestFinished, test } from 'vitest';
import { assemble } from '../dos/support';
import { bareProcessor, step } from './processor';

const HANDLER = 0x500;

/** Every vector leads to a handler that counts in BP and returns. */
function load(context, source, model = '8086', bus = {}) {
  const processor = bareProcessor(model, {
    ...bus,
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
  [
    '80186',
    'push 11h | push 22h | lea bp,[0F000h] | enter 0,35 | pop ax | pop bx | pop cx | pop dx',
    { ax: 0xeffa, bx: 0x22, cx: 0x11, dx: 0xf000 },
  ],
  ['80186', 'enter 0,1 | pop ax', { ax: 0xeffe, bp: 0xeffe, sp: 0xeffe }],
  ['80186', 'mov ax,-2 | bound ax,[b] | mov ax,5 | bound ax,[b] | hlt | b: dw -2,5', { bp: 0 }],
  // Where the two chips differ.
  ['8086', 'mov ax,-256 | mov bl,2 | idiv bl', { ax: 0xff00, bp: 1 }],
  ['80186', 'mov ax,-256 | mov bl,2 | idiv bl', { ax: 0x80, bp: 0 }],
  ['80186', 'mov ax,-258 | mov bl,2 | idiv bl', { ax: 0xfefe, bp: 1 }],
  ['80186', 'mov ax,256 | mov bl,2 | idiv bl', { ax: 0x100, bp: 1 }],
  ['8086', 'mov dx,-1 | mov ax,0 | mov bx,2 | idiv bx', { ax: 0, bp: 1 }],
  ['80186', 'mov dx,-1 | mov ax,0 | mov bx,2 | idiv bx', { ax: 0x8000, dx: 0, bp: 0 }],
  ['8086', 'mov ax,7 | mov bl,2 | db 0F3h | idiv bl', { ax: 0x1fd }],
  ['80186', 'mov ax,7 | mov bl,2 | db 0F3h | idiv bl', { ax: 0x103 }],
  ['8086', 'mov al,7 | mov bl,2 | db 0F3h | imul bl', { ax: 0xfff2 }],
  ['80186', 'mov al,7 | mov bl,2 | db 0F3h | imul bl', { ax: 14 }],
  ['8086', 'mov ax,3 | db 0D1h,0F0h', { ax: 0xffff }],
  ['80186', 'mov ax,3 | db 0D1h,0F0h | mov cl,2 | db 0D3h,0F0h', { ax: 24 }],
  ['8086', 'mov ax,3 | db 0F1h | inc ax', { ax: 4, bp: 0 }],
])('on the %s: %s', ([model, source, expected], context) => {
  const processor = load(context, source, model);
  processor.runTo(999_999);
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, processor.registers[name]]))).toEqual(expected);
});

test.for(['0Fh', '63h', '64h', '65h', '66h', '67h', '0F1h', '0FFh,0F8h', '8Eh,0C8h', '0FEh,0D0h', '0FEh,0F8h'])(
  'on the 80186, %s is invalid, and interrupt 6 returns to its prefix',
  (bytes, context) => {
    const processor = load(context, `db 26h,${bytes}`, '80186');
    const { memory, registers } = processor;
    memory.setWord(4 * 6, 0x600);
    step(processor);
    expect([registers.cs, registers.ip, memory.word(0x10000 + registers.sp)]).toEqual([0, 0x600, 0x100]);
  },
);

test('a word goes through two ports, the low byte first', (context) => {
  const written = [];
  const bus = { readPort: (port) => port + 1, writePort: (port, value) => written.push([port, value]) };
  const strings = 'mov dx,70h | mov di,200h | insw | insb | mov si,200h | outsb | outsw';
  const processor = load(context, `in ax,60h | out 40h,ax | ${strings}`, '80186', bus);
  processor.runTo(9999);
  expect(written).toEqual([
    [0x40, 0x61],
    [0x41, 0x62],
    [0x70, 0x71],
    [0x70, 0x72],
    [0x71, 0x71],
  ]);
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

test('a REP stops at the first repetition that spends the clocks, and its own 9 are charged at its end', (context) => {
  const leftAfter = (clocks) => {
    const processor = load(context, 'rep stosb');
    Object.assign(processor.registers, { cx: 9, di: 0x200 });
    processor.runTo(clocks);
    return [processor.registers.cx, processor.now];
  };
  expect([20, 21, 90].map(leftAfter).join(' ')).toBe('7,20 6,30 0,99');
});

test('a REP that is traced takes the trap after each repetition', (context) => {
  const processor = load(context, 'mov di,200h | mov cx,5 | pushf | push 100h | popf | rep stosb | popf', '80186');
  processor.runTo(9999);
  expect([processor.registers.bp, processor.registers.di]).toEqual([5 + 1, 0x205]);
});
