// What neither the 286's recordings nor QEMU can show, with expectations from Intel's manual for the 386.
import { expect, onTestFinished, test } from 'vitest';
import { Notice } from '../../hardware/pc/x86/kernel/terms';
import { NEVER_HOT } from '../../hardware/pc/x86/processor';
import { assemble } from '../dos/support';
import { bareProcessor, step } from './processor';

const HANDLERS = 0x500;
const HLT = 0xf4;

/** Each vector leads to a HLT of its own. */
function load(context, source, bus = {}) {
  const processor = bareProcessor('386', bus);
  onTestFinished(() => processor.dispose());
  for (let vector = 0; vector < 256; vector++) processor.memory.setWord(4 * vector, HANDLERS + vector);
  processor.memory.write(HANDLERS, new Uint8Array(256).fill(HLT));
  processor.memory.write(0x10100, assemble(context, `${source} | hlt`));
  Object.assign(processor.registers, { cs: 0x1000, ds: 0x1000, es: 0x2000, ss: 0x3000, sp: 0xf000, ip: 0x100 });
  return processor;
}

const some = (registers, like) => Object.fromEntries(Object.keys(like).map((name) => [name, registers[name]]));

test.for([
  ['push 0 | popf | pushf | pop ax', { ax: 0x0002 }],
  ['push dword -1 & ~100h | popfd | pushfd | pop eax', { eax: 0x7ed7 }],
  ['push sp | pop ax', { ax: 0xf000 }],
  ['smsw ax | mov ebx,cr0', { ax: 0x10, ebx: 0x10 }],
  ['mov ax,0Eh | lmsw ax | clts | smsw bx', { bx: 0x16 }],
  [
    'mov eax,12345678h | mov cr2,eax | mov dr3,eax | mov tr7,eax | mov ebx,cr2 | mov ecx,dr3 | mov edx,dr2 | mov esi,cr3',
    { ebx: 0x12345678, ecx: 0x12345678, edx: 0, esi: 0 },
  ],
  ['sidt [200h] | mov ax,[200h] | mov ebx,[202h]', { ax: 0x3ff, ebx: 0 }],
  [
    'lgdt [t] | sgdt [200h] | o32 lgdt [t] | sgdt [210h] | mov eax,[202h] | mov ebx,[212h] | hlt | t: dw 7 | dd 12345678h',
    { eax: 0x345678, ebx: 0x12345678 },
  ],
  [
    'mov word [200h],h | mov [202h],cs | lidt [t] | int 0 | h: inc cx | hlt | t: dw 3 | dd 10200h',
    { cx: 1, cs: 0x1000 },
  ],
  ['lock add [200h],ax | lock bts [200h],ax | lock xchg [200h],ax | inc cx', { cx: 1 }],
  ['mov byte [0FFFFh],7 | mov ax,[0FFFEh] | mov ebx,[0FFFCh]', { ax: 0x700, ebx: 0x7000000 }],
  [
    'fld1 | fadd st0 | fistp word [200h] | mov ax,[200h] | fldz | ftst | mov ebx,-1 | xchg eax,ebx | fnstsw ax',
    { bx: 2, eax: 0xffff7800 },
  ],
  [
    'fld1 | fstp tword [es:0] | fnstenv [200h] | mov ax,[206h] | mov bx,[20Ah] | mov cx,[20Ch] | mov dx,[es:8]',
    { ax: 0x102, bx: 0, cx: 0x2000, dx: 0x3fff },
  ],
])('%s', ([source, expected], context) => {
  const processor = load(context, source);
  processor.runTo(99_999);
  expect(some(processor.registers, expected)).toEqual(expected);
});

const [DIVIDE, INVALID, NO_387, TABLE, STACK, GENERAL] = [0, 6, 7, 8, 12, 13];

test.for([
  ['mov ax,5', 'mov ax,[0FFFFh]', GENERAL],
  ['mov eax,5', 'add [0FFFDh],eax', GENERAL],
  ['mov ebx,10000h', 'mov al,[ebx]', GENERAL],
  ['mov ebx,-1', 'mov [ebx],al', GENERAL],
  ['mov bp,-1', 'mov ax,[bp]', STACK],
  ['mov ebp,10000h', 'mov al,[ebp]', STACK],
  ['mov bp,-1', 'mov ax,[ds:bp]', GENERAL],
  ['mov sp,-1', 'pop ax', STACK],
  ['mov sp,-2', 'pop eax', STACK],
  ['mov sp,7', 'pusha', STACK],
  ['mov bp,-1', 'leave', STACK],
  ['mov ax,5', 'pop word [0FFFFh]', GENERAL],
  ['mov di,-1', 'movsw', GENERAL],
  ['mov si,-1 | mov cx,9', 'rep cmpsw', GENERAL],
  ['mov ax,5', 'les ax,[0FFFDh]', GENERAL],
  ['mov ax,5', 'fld qword [0FFFAh]', GENERAL],
  ['mov eax,10000h', 'jmp eax', GENERAL],
  ['mov eax,10000h', 'call eax', GENERAL],
  ['push dword 10000h', 'o32 ret', GENERAL],
  ['mov ax,5', 'jmp dword 2000h:10000h', GENERAL],
  ['mov ax,5', 'times 15 db 26h | nop', GENERAL],
  ['mov eax,5 | mov edx,1 | mov ebx,1', 'div ebx', DIVIDE],
  ['xor eax,eax | mov edx,80000000h | mov ebx,-1', 'idiv ebx', DIVIDE],
  ['mov ax,4 | lmsw ax', 'fld1', NO_387],
  ['mov ax,0Ah | lmsw ax', 'wait', NO_387],
  ['lidt [t] | jmp $+8 | t: dw 3Fh | dd 0', 'db 0CDh,21h', TABLE, 2],
  ...[
    'db 0F0h,40h',
    'db 0F0h,39h,7',
    'db 8Dh,0C0h',
    'db 0C4h,0C0h',
    'db 0FFh,0D8h',
    'db 8Eh,0C8h',
    'db 8Ch,0F0h',
    'db 8Fh,0C8h',
  ]
    .concat('arpl ax,bx', 'sldt ax', 'cpuid', 'bswap eax', 'xadd ax,bx', 'cmovz ax,bx', 'mov eax,cr4', 'fcomi st1')
    .map((source) => ['mov ax,5', source, INVALID]),
])('after %s, %s raises exception %i and has changed nothing', ([before, source, vector, skipped = 0], context) => {
  const processor = load(context, `${before} | hlt | ${source}`);
  const { registers, memory } = processor;
  processor.runTo(9999);
  registers.isHalted = 0;
  const { ip, sp, flags } = registers;
  const others = some(registers, { eax: 0, ebx: 0, ecx: 0, edx: 0, ebp: 0, esi: 0, edi: 0, es: 0 });
  const data = memory.read(0x10000, 0x20000).slice();
  processor.runTo(19_999);
  expect(registers.ip - 1 - HANDLERS).toBe(vector);
  expect(some(registers, others)).toEqual(others);
  expect(Buffer.compare(memory.read(0x10000, 0x20000), data)).toBe(0);
  const frame = [0, 2, 4].map((at) => memory.word(0x30000 + registers.sp + at));
  expect([registers.sp, ...frame]).toEqual([(sp - 6) & 0xffff, ip + skipped, 0x1000, flags]);
});

test('AAM 0 leaves the flags of half of AL, as a real 286 does', (context) => {
  const flagsAfter = (al) => {
    const processor = load(context, `mov al,${al} | aam 0`);
    processor.runTo(9999);
    return processor.registers.flags & 0xc4;
  };
  expect([0x9a, 0x4a].map(flagsAfter)).toEqual([0x04, 0x00]);
});

test('a REP that faults keeps the repetitions that it has made', (context) => {
  const processor = load(context, 'mov edi,0FF00h | mov ecx,1000 | a32 rep stosd');
  processor.runTo(9999);
  expect(some(processor.registers, { edi: 0, ecx: 0, ip: 0 })).toEqual({
    edi: 0x10000,
    ecx: 936,
    ip: HANDLERS + GENERAL + 1,
  });
});

test('an instruction that lies over the end of its segment faults', (context) => {
  const processor = load(context, 'mov byte [0FFFFh],0B0h | jmp 0FFFFh');
  processor.runTo(9999);
  expect(processor.registers.ip).toBe(HANDLERS + GENERAL + 1);
});

test.for([
  ['mov eax,cr0 | inc ax | mov cr0,eax', Notice.ProtectedMode],
  ['mov ax,1 | lmsw ax', Notice.ProtectedMode],
  ['mov sp,3 | int 3', Notice.Shutdown],
  ['lidt [200h] | int 3', Notice.Shutdown],
])('%s is reported to the bus', ([source, notice], context) => {
  const heard = [];
  const processor = load(context, source, { notice: (what) => heard.push(what) });
  for (let count = source.split('|').length; count > 0; count--) step(processor);
  expect(heard).toEqual([notice]);
});

test('addresses wrap at one megabyte only while A20 is off', (context) => {
  const read = (isA20On) => {
    const processor = load(context, 'push 0FFFFh | pop ds | mov dword [0Eh],11223344h | mov ax,[10h]');
    processor.isA20On = isA20On;
    processor.runTo(9999);
    const { registers, memory } = processor;
    return [registers.ax, memory.word(0), memory.word(0x100000), memory.read(0xffffe, 4).length];
  };
  expect([read(false), read(true)]).toEqual([
    [0x1122, 0x1122, 0x1122, 2],
    [0x1122, HANDLERS, 0x1122, 4],
  ]);
});

test('a traced INT is not followed by the trap', (context) => {
  const processor = load(context, 'push 100h | popf | int 21h');
  processor.runTo(9999);
  expect(processor.registers.ip).toBe(HANDLERS + 0x21 + 1);
});

test('a dword goes through four ports, the low byte first', (context) => {
  const written = [];
  const bus = { readPort: (port) => port + 1, writePort: (port, value) => written.push(port, value) };
  load(context, 'in eax,60h | out 40h,eax', bus).runTo(9999);
  expect(written).toEqual([0x40, 0x61, 0x41, 0x62, 0x42, 0x63, 0x43, 0x64]);
});

test.for([NEVER_HOT, 2])(
  'an unmasked exception of the 387 raises ERROR once, and at once, with hot = %i',
  (hot, context) => {
    const divisions = 'mov word [200h],9 | a: dec word [200h] | fld1 | fidiv word [200h] | inc ax | fstp st0 | jmp a';
    let raised = 0;
    const raiseCoprocessorError = () => {
      raised++;
      processor.registers.intr = 1;
    };
    const processor = load(context, `sti | mov word [202h],37Bh | fldcw [202h] | ${divisions}`, {
      raiseCoprocessorError,
    });
    processor.hot = hot;
    processor.runTo(99_999);
    expect([raised, processor.registers.ax, processor.registers.ip]).toEqual([1, 8, HANDLERS + 8 + 1]);
  },
);

test('a store that meets an unmasked exception leaves its target as it was', (context) => {
  // The stack is empty, which is an invalid operation.
  const source = 'mov word [200h],1234h | mov word [202h],37Eh | fldcw [202h] | fistp word [200h] | mov ax,[200h]';
  const processor = load(context, source);
  processor.runTo(9999);
  expect(processor.registers.ax).toBe(0x1234);
});

test.for([
  ['fnop', '4'],
  ['fnop', '8'],
  ['wait', '0Ah'],
])('%s, though translated, raises exception 7 once the status word is %s', ([source, status], context) => {
  const loop = `a: mov cx,9 | b: inc dx | ${source} | loop b`;
  const processor = load(context, `${loop} | mov ax,${status} | lmsw ax | jmp a`);
  processor.hot = 2;
  processor.runTo(9999);
  expect(processor.chip.translator.footprints.count).toBeGreaterThan(0);
  expect([processor.registers.dx, processor.registers.ip]).toEqual([10, HANDLERS + NO_387 + 1]);
});

test.for(['fstp qword', 'fstp tword', 'fnstenv', 'fnsave', 'o32 fnsave'])(
  'a translated %s that creeps up on ROM changes none of it',
  (store, context) => {
    const processor = load(context, `mov cx,100h | a: fninit | fldpi | ${store} [es:di] | inc di | loop a`);
    const { memory, registers } = processor;
    const rom = new Uint8Array(0x100).fill(0xaa);
    memory.write(0x20100, rom);
    memory.makeReadOnly(0x20100, 0x20200);
    processor.hot = 2;
    processor.runTo(999_999);
    expect(processor.chip.translator.footprints.count).toBeGreaterThan(0);
    expect([registers.di, memory.read(0x20100, 0x100)]).toEqual([0x100, rom]);
  },
);

test('a loop that changes only the 387 is not idle', (context) => {
  const processor = load(context, 'fld1 | fldz | a: fadd st1 | jmp a');
  expect(processor.skipIdleLoopTo(9_999_999)).toBe(false);
});

test.for([
  ['imul eax,ebx,3', 12],
  ['pop ds', 7],
  ['pop fs', 7],
  ['mov ax,[0]', 4],
])('%s takes %i clocks', ([source, clocks], context) => {
  const processor = load(context, source);
  step(processor);
  expect(processor.now).toBe(clocks);
});

test("time is from Intel's tables", (context) => {
  const source =
    'mov eax,1 | add [es:bx+si+2],eax | add ax,[bx] | shl eax,7 | div dword [es:2] | jmp a | a: mov cx,4 | rep movsd';
  const processor = load(context, source);
  for (let count = 0; count < 8; count++) step(processor);
  expect(processor.now).toBe(2 + 7 + 6 + 3 + 41 + (7 + 2) + 2 + (5 + 4 * 4));
});

// A product's time depends on the multiplier: 9 to 14 clocks for a byte, 22 for a word and 38 for a dword. The middle is taken.
test.for([
  ['mul bl', 12],
  ['mul bx', 16],
  ['mul ebx', 24],
  ['imul word [bx]', 19],
  ['imul ax,bx', 16],
  ['imul eax,[bx]', 27],
  ['imul eax,ebx,12345678h', 24],
])('%s takes %i clocks', ([source, clocks], context) => {
  const processor = load(context, source);
  step(processor);
  expect(processor.now).toBe(clocks);
});
