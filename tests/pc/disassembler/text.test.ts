// The disassembler's text for a table of forms, and what else it tells of an instruction.

import { describe, expect, test } from 'vitest';
import { Op, Operand, Width } from '../../../hardware/pc/x86/kernel/terms';
import { bytesOf, disassemblerOf } from './support';

/** Each is at offset 100h. */
const ON_EVERY_MODEL = {
  '26 8b 40 10': 'mov ax, [es:bx+si+0x10]',
  '3e 8a 66 00': 'mov ah, [ds:bp]',
  '2e 26 a3 34 12': 'mov [es:0x1234], ax',
  '80 06 2a 01 05': 'add byte [0x12a], 0x5',
  '83 ec fe': 'sub sp, 0xfffe',
  '8c 5f fe': 'mov [bx-0x2], ds',
  'c4 3e 00 80': 'les di, [0x8000]',
  'f0 ff 07': 'lock inc word [bx]',
  'd2 27': 'shl byte [bx], cl',
  'd1 d8': 'rcr ax, 1',
  '75 1a': 'jnz 0x11c',
  'e2 fe': 'loop 0x100',
  'e8 00 fe': 'call 0xff03',
  '9a 10 00 34 12': 'call 0x1234:0x10',
  'ff 1f': 'call far [bx]',
  'ff 27': 'jmp [bx]',
  'ff 37': 'push word [bx]',
  'ca 04 00': 'retf 0x4',
  'f3 a4': 'rep movsb',
  'f3 2e a7': 'repe cs cmpsw',
  'f2 ae': 'repne scasb',
  '26 d7': 'es xlatb',
  'cd 21': 'int 0x21',
  'cd 03': 'int 0x3',
  cc: 'int3',
  90: 'nop',
  91: 'xchg ax, cx',
  '9b': 'wait',
  'e4 60': 'in al, 0x60',
  ef: 'out dx, ax',
  'd4 0a': 'aam',
  'd5 10': 'aad 0x10',
  d6: 'salc',
  'dd 46 f8': 'fld qword [bp-0x8]',
  '26 db 2f': 'fld tword [es:bx]',
  'd9 3f': 'fnstcw [bx]',
  'd8 e1': 'fsub st0, st1',
  'de e9': 'fsubp st1, st0',
  'df e0': 'fnstsw ax',
  'dd c9': 'fxch st1',
};

const ON_ONE_MODEL = {
  8086: {
    '0f': 'pop cs',
    '65 1a': 'jnz 0x11c',
    'c0 02 00': 'ret 0x2',
    c9: 'retf',
    'ff f8': 'push ax',
    '8e e0': 'mov es, ax',
    'f1 86 07': 'lock xchg [bx], al',
    'f3 f6 fb': 'rep idiv bl',
    'd0 37': 'db 0xd0, 0x37 ; setmo byte [bx], 1',
    '8d c3': 'db 0x8d, 0xc3 ; undefined: lea with a register',
    'ff db': 'db 0xff, 0xdb ; undefined: call far with a register',
    'fe 37': 'db 0xfe, 0x37 ; undefined: push with a byte',
    'd9 0f': 'db 0xd9, 0x0f ; reserved escape',
  },
  80186: {
    60: 'pusha',
    '6a ff': 'push 0xffff',
    '6b 07 03': 'imul ax, [bx], 0x3',
    'c1 f0 04': 'shl ax, 0x4',
    'c8 10 00 01': 'enter 0x10, 0x1',
    'f3 6f': 'rep outsw',
    '0f': 'db 0x0f ; invalid opcode',
    66: 'db 0x66 ; invalid opcode',
  },
  386: {
    '66 67 64 8b 44 8b f0': 'mov eax, [fs:ebx+ecx*4-0x10]',
    '67 8b 04 24': 'mov ax, [esp]',
    '67 8b 04 45 00 10 00 00': 'mov ax, [eax*2+0x1000]',
    '67 8b 04 2d 04 00 00 00': 'mov ax, [nosplit ebp*1+0x4]',
    '67 a0 10 00 00 00': 'mov al, [dword 0x10]',
    '66 c7 07 00 00 00 80': 'mov dword [bx], 0x80000000',
    '66 0f b7 07': 'movzx eax, word [bx]',
    '0f be c4': 'movsx ax, ah',
    '0f b7 c3': 'mov ax, bx',
    '0f a5 07': 'shld [bx], ax, cl',
    '0f af c3': 'imul ax, bx',
    '0f ba 2f 07': 'bts word [bx], 0x7',
    '0f 9d 07': 'setge [bx]',
    '0f b2 27': 'lss sp, [bx]',
    '0f 20 d8': 'mov eax, cr3',
    '0f 23 f9': 'mov dr7, ecx',
    '0f 26 f0': 'mov tr6, eax',
    '66 0f 01 17': 'o32 lgdt [bx]',
    '0f 84 00 10': 'jz 0x1104',
    '66 e9 00 00 01 00': 'jmp dword 0x10106',
    '66 74 10': 'o32 jz short 0x113',
    '66 0f 84 10 00 00 00': 'jz near dword 0x117',
    '66 ff 1f': 'call dword far [bx]',
    '67 e3 00': 'jecxz 0x103',
    '67 e2 00': 'a32 loop 0x103',
    '66 6a 01': 'push dword 0x1',
    '66 0f a8': 'o32 push gs',
    '66 c3': 'o32 ret',
    '66 60': 'pushad',
    '66 cf': 'iretd',
    '66 98': 'cwde',
    'f3 65 66 67 a5': 'rep gs a32 movsd',
    '66 dd 37': 'o32 fnsave [bx]',
    f1: 'int1',
    '0f 0b': 'db 0x0f, 0x0b ; invalid opcode',
    'f0 90': 'db 0xf0, 0x90 ; invalid opcode',
  },
};

describe.each(['8086', '80186', '386'])('on the %s', (model) => {
  const forms = Object.entries({ ...ON_EVERY_MODEL, ...ON_ONE_MODEL[model] });

  test('each form has its text and its length, whatever follows it', () => {
    const disassembler = disassemblerOf(model);
    for (const [code, text] of forms) {
      const { length } = bytesOf(code);
      expect(disassembler.at(bytesOf(code), 0x100), code).toMatchObject({ text, length });
      expect(disassembler.at(bytesOf(`${code} f0 26 ff`), 0x100), code).toMatchObject({ text, length });
    }
  });

  test('a form that is cut short is data', () => {
    const disassembler = disassemblerOf(model);
    for (const [code] of forms) {
      const whole = bytesOf(code);
      for (let length = 1; length < whole.length; length++) {
        const text = `db 0x${code.split(' ').slice(0, length).join(', 0x')} ; cut short`;
        expect(disassembler.at(whole.subarray(0, length), 0x100)).toEqual({ text, length, op: Op.Invalid });
      }
    }
    expect(disassembler.at(new Uint8Array(), 0x100)).toEqual({ text: '; cut short', length: 0, op: Op.Invalid });
  });
});

test('only a direct jump or call has a destination', () => {
  const disassembler = disassemblerOf('386');
  const destinationOf = (code, offset) => disassembler.at(bytesOf(code), offset).destination;
  expect(destinationOf('eb 10', 0xfff0)).toEqual({ offset: 2 });
  expect(destinationOf('e3 f0', 0)).toEqual({ offset: 0xfff2 });
  expect(destinationOf('66 e8 f0 ff ff ff', 0)).toEqual({ offset: 0xfffffff6 });
  expect(destinationOf('ea f0 ff 00 f0', 0)).toEqual({ segment: 0xf000, offset: 0xfff0 });
  for (const code of ['ff d0', 'ff 2f', 'c2 02 00', 'cd 21']) expect(destinationOf(code, 0), code).toBeUndefined();
});

test('only an explicit operand in memory is given', () => {
  const disassembler = disassemblerOf('386');
  const memoryOf = (code) => disassembler.at(bytesOf(code), 0).memory;
  const { Ss, Gs, Bp, Di, Cx, Zero } = Operand;
  const short = { segment: Ss, base: Bp, index: Di, scale: 0, displacement: -2, addressWidth: Width.Word };
  const long = { segment: Gs, base: Zero, index: Cx, scale: 3, displacement: 0x10, addressWidth: Width.Dword };
  expect(memoryOf('8b 43 fe')).toEqual(short);
  expect(memoryOf('65 67 d9 1c cd 10 00 00 00')).toEqual(long);
  for (const code of ['89 d8', 'a4', '50', 'd7', 'ff 3f', '0f 20 00']) expect(memoryOf(code), code).toBeUndefined();
});

test('the 8086 reads on past the end of a segment, where the 386 faults', () => {
  const bytes = bytesOf('b8 34 12');
  expect(disassemblerOf('8086').at(bytes, 0xffff)).toMatchObject({ text: 'mov ax, 0x1234', op: Op.Mov });
  const { text, op } = disassemblerOf('386').at(bytes, 0xffff);
  expect(text).toBe('db 0xb8, 0x34, 0x12 ; longer than 15 bytes, or past the end of the segment');
  expect(op).toBe(Op.TooLong);
});

test('a long run of prefixes is data', () => {
  const bytes = new Uint8Array(100).fill(0x26);
  const data = `db ${Array(16).fill('0x26').join(', ')}`;
  expect(disassemblerOf('8086').at(bytes, 0)).toEqual({ text: `${data} ; too many prefixes`, length: 16, op: Op.Nop });
  expect(disassemblerOf('386').at(bytes, 0)).toMatchObject({ length: 16, op: Op.TooLong });
});
