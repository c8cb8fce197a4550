// What makes the processor quick must not show: decoded instructions, translations and skipped loops, each at its edges.
import { describe, expect, onTestFinished, test } from 'vitest';
import { Area, Guard, Notice } from '../../hardware/pc/x86/kernel/terms';
import { copyState, restoreState } from '../../hardware/rig/contract/snapshot';
import { assemble } from '../dos/support';
import { word } from './caller';
import { bareProcessor, stateOf, step } from './processor';

const START = 0x10100;

function load(context, source, bus) {
  const processor = Object.assign(bareProcessor('80186', bus), { hot: 3 });
  onTestFinished(() => processor.dispose());
  processor.memory.write(START, assemble(context, source));
  Object.assign(processor.registers, { cs: 0x1000, ds: 0x2000, es: 0x2000, ss: 0x3000, sp: 0xf000, ip: 0x100 });
  return processor;
}

const isTranslated = ({ memory }, address) =>
  (new Uint8Array(memory.bytes.buffer, Area.Guards)[address] & Guard.Translated) !== 0;

describe('a decoded instruction', () => {
  test.for([
    ['a segment', 0x1000, 0xffff, 0x10000],
    ['memory', 0xffff, 0x000f, 0],
  ])('that runs over the end of %s is read again from where it wraps to', ([, cs, ip, wrapped], context) => {
    const processor = load(context, 'nop');
    processor.memory.setByte(16 * cs + ip, 0xb0);
    const loaded = [1, 2].map((value) => {
      processor.memory.setByte(wrapped, value);
      Object.assign(processor.registers, { cs, ip });
      step(processor);
      return processor.registers.al;
    });
    expect(loaded).toEqual([1, 2]);
  });

  test.for([
    ['mov ax,0', 3],
    ['mov word [es:bx+1000h],0', 7],
    ['db 26h | mov word [es:bx+1000h],0', 8],
    ['db 26h,26h | mov word [es:bx+1000h],0', 9],
  ])('sees a change to the last byte of %s', ([source, length], context) => {
    const processor = load(context, source);
    step(processor);
    processor.memory.setByte(START + length - 1, 7);
    processor.registers.ip = 0x100;
    step(processor);
    expect(processor.registers.ax + processor.memory.word(0x21000)).toBe(0x700);
  });
});

describe('a translation', () => {
  const LOOP = 'again: mov al,1 | inc bx | jmp again';
  const runOn = (processor) => {
    processor.runTo(processor.now + 2000);
    return processor.registers.al;
  };

  test.for([
    ['a byte', (memory) => memory.setByte(START + 1, 2)],
    ['a word', (memory) => memory.setWord(START, 0x02b0)],
    ['a block', (memory) => memory.write(START + 1, Uint8Array.of(2))],
  ])('goes when the firmware changes its code with %s', ([, patch], context) => {
    const processor = load(context, LOOP);
    expect([runOn(processor), isTranslated(processor, START)]).toEqual([1, true]);
    patch(processor.memory);
    expect(runOn(processor)).toBe(2);
  });

  test('goes when a long string is stored over its code', (context) => {
    // The string is 32 HLTs.
    const processor = load(context, `${LOOP} | times 100h-($-$$) nop | mov al,0F4h | rep stosb | jmp again`);
    expect([runOn(processor), isTranslated(processor, START)]).toEqual([1, true]);
    Object.assign(processor.registers, { ip: 0x200, es: 0x1000, di: 0x100, cx: 32 });
    expect([runOn(processor), processor.registers.ip]).toEqual([0xf4, 0x101]);
  });

  test('goes when a snapshot puts other code back', (context) => {
    const processor = load(context, LOOP);
    const saved = copyState(processor.stateful);
    processor.memory.setByte(START + 1, 2);
    expect([runOn(processor), isTranslated(processor, START)]).toEqual([2, true]);
    restoreState(processor.stateful, saved);
    expect(runOn(processor)).toBe(1);
  });

  test('is not entered from another segment, where its offsets would be wrong', (context) => {
    const processor = load(context, 'again: call next | next: pop ax | jmp again');
    runOn(processor);
    Object.assign(processor.registers, { cs: 0x1010, ip: 0 });
    runOn(processor);
    expect([isTranslated(processor, START), processor.registers.ax]).toEqual([true, 3]);
  });

  test('is not entered while the trap flag is set', (context) => {
    const processor = load(context, LOOP);
    runOn(processor);
    processor.memory.write(4, Uint8Array.of(0, 5, 0, 0));
    processor.registers.flags |= 0x100;
    const before = processor.instructions;
    processor.memory.setByte(0x500, 0xf4);
    runOn(processor);
    expect([processor.instructions - before, processor.registers.ip]).toEqual([2, 0x501]);
  });

  test('makes way when there are too many', (context) => {
    const processor = load(context, '%rep 300 | mov cx,9 | inc ax | loop $-1 | jmp 1000h:$+5 | %endrep | hlt');
    processor.runTo(999_999);
    const [first, last] = [0, 299].map((number) => isTranslated(processor, START + 11 * number + 3));
    expect([processor.registers.ax, first, last]).toEqual([2700, false, true]);
  });
});

describe('a loop', () => {
  test.for([
    ['only waits', 'jmp $', true],
    ['polls memory', 'again: cmp byte [0],0 | je again', true],
    ['puts back what it changed', 'again: inc byte [0] | inc byte [0] | sub byte [0],2 | jmp again', true],
    ['calls a routine', 'again: call empty | jmp again | empty: ret', true],
    ['comes round after 200 instructions', 'again: mov cx,200 | loop $ | jmp again', true],
    ['counts in a register', 'again: inc di | cmp ax,ax | jmp again', false],
    ['counts in memory', 'again: inc word [0] | cmp ax,ax | jmp again', false],
    [
      'counts beside what it puts back',
      'again: not byte [2] | not byte [2] | inc word [0] | cmp ax,ax | jmp again',
      false,
    ],
    [
      'counts after more changes than can be noted',
      'again: mov di,2 | mov cx,200 | not ax | rep stosb | inc word [0] | cmp ax,ax | jmp again',
      false,
    ],
  ])('that %s: %s is skipped: %s', ([, source, isIdle], context) => {
    const [plain, skipping] = [load(context, source), load(context, source)];
    const resultOf = (processor) => [stateOf(processor), processor.memory.word(0x20000)];
    let wasSkipped = false;
    plain.runTo(200_000);
    while (skipping.now < 200_000) wasSkipped = skipping.skipIdleLoopTo(200_000) || wasSkipped;
    expect([wasSkipped, resultOf(skipping)]).toEqual([isIdle, resultOf(plain)]);
  });
});

test.for(['noteSideEffect', 'stop'])('a loop is not skipped if a device calls %s', (method, context) => {
  const processor = load(context, 'again: out 0,al | jmp again', { writePort: () => processor[method]() });
  const skips = Array.from({ length: 9 }, () => processor.skipIdleLoopTo(9_999_999));
  expect(skips).not.toContain(true);
});

test.for([
  ['nothing', 'nop', true],
  ['a byte', 'mov byte [0],0F4h', false],
  ['the high byte of a word', 'mov ax,1FFFh | mov ds,ax | mov word [15],0F400h', false],
])('blank memory is noticed when it is run, after %s has been stored: %s', ([, store, isNoticed], context) => {
  const notices = [];
  const processor = load(context, `${store} | jmp 2000h:0`, { notice: (...what) => notices.push(what) });
  processor.memory.setByte(0x20000, 0xf4);
  processor.memory.makeBlank(0x20000, 0x20010);
  processor.runTo(999);
  expect(notices).toEqual(isNoticed ? [[Notice.Blank, 0]] : []);
});

test('read-only memory ignores a word that lies half in it, translated or not', (context) => {
  const processor = load(context, 'again: inc ax | mov [15],ax | mov [31],ax | cmp ax,303h | jne again | hlt');
  processor.memory.makeReadOnly(0x20010, 0x20020);
  processor.runTo(999_999);
  expect([processor.memory.word(0x2000f), processor.memory.word(0x2001f)]).toEqual([3, 0x300]);
});

describe('a handler of STI, 0Fh and IRET', () => {
  const HANDLERS = 'jmp short main | handler: sti | db 0Fh | iret | other: inc bx | iret | main:';
  const VECTORS = [
    [1, 0x105],
    [8, 0x105],
    [0x60, 0x102],
  ];
  const TRACED_CALL = 'pushf | mov ax,100h | push ax | popf | call 1000h:handler';

  test.for([
    ['only returns', 'int 60h', {}, {}],
    ['is called with the trap flag set', TRACED_CALL, {}, {}],
    ['is called with an interrupt waiting', 'int 60h', { intr: 1 }, {}],
    ['raises an interrupt', 'int 60h', {}, { intr: 1 }],
    ['sets the trap flag', 'int 60h', {}, { flags: 0x300 }],
    ['halts', 'int 60h', {}, { isHalted: 1 }],
  ])('that %s is as it is step by step, wherever a run ends', ([, call, atStart, afterService], context) => {
    const [whole, stepped] = [0, 1].map(() => {
      const processor = load(context, `${HANDLERS} ${call} | hlt`, {
        callService() {
          Object.assign(processor.registers, afterService);
          return true;
        },
        acknowledge() {
          processor.registers.intr = 0;
          return 8;
        },
      });
      for (const [vector, offset] of VECTORS)
        processor.memory.write(4 * vector, Uint8Array.of(...word(offset), ...word(0x1000)));
      Object.assign(processor.registers, atStart);
      return processor;
    });
    const saved = copyState(whole.stateful);
    for (let end = 1; end < 400; end++) {
      restoreState(whole.stateful, saved);
      whole.runTo(end);
      // A run of one clock has no time for a shortcut.
      stepped.runTo(end);
      expect(stateOf(whole), `at clock ${end}`).toEqual(stateOf(stepped));
    }
  });
});

test.for([
  ['its segment', 0x3000, 2, [0x3fffc, 0x3fffe, 0x30000]],
  ['memory', 0xffff, 0x12, [0xffffc, 0xffffe, 0]],
])("an interrupt's three words wrap at the end of %s, and IRET finds them", ([, ss, sp, places], context) => {
  const processor = load(context, 'int 60h | nop | iret');
  const { memory, registers } = processor;
  memory.write(4 * 0x60, Uint8Array.of(...word(0x103), ...word(0x1000)));
  Object.assign(registers, { ss, sp, flags: 0x0ad5 });
  const { flags } = registers;
  step(processor);
  expect(places.map((address) => memory.word(address))).toEqual([0x102, 0x1000, flags]);
  step(processor);
  expect(stateOf(processor)).toMatchObject({ ip: 0x102, cs: 0x1000, flags, sp });
});
