// The disassembler's text: a table of forms, and then many instructions held to nasm and ndisasm.

import { execFileSync } from 'node:child_process';
import { describe, expect, onTestFinished, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { Disassembler } from '../../hardware/pc/x86/disassembler/disassembler';
import { Op, Operand, Width } from '../../hardware/pc/x86/kernel/terms';
import { casesIn } from '../support/cases';
import { scratch } from '../support/cli';
import { program, shared } from '../support/needs';
import { link } from './i386/code';
import { FAMILIES } from './i386/families';
import { FORMS as X87_FORMS } from './x87/forms';

const bytesOf = (text) => Uint8Array.from(Buffer.from(text.replaceAll(' ', ''), 'hex'));

function disassemblerOf(model) {
  const disassembler = new Disassembler(model);
  onTestFinished(() => disassembler.dispose());
  return disassembler;
}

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

// From here on, nasm assembles each text again. It must give the same bytes, or bytes that ndisasm reads as it does the
// original. What has no text, and what is an alias of what, is stated here from Intel's manuals, apart from the kernel.

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const hexOf = (bytes) => Buffer.from(bytes).toString('hex');

const OVERRIDES = [0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65];
const PREFIXES = {
  8086: [0x26, 0x2e, 0x36, 0x3e, 0xf0, 0xf1, 0xf2, 0xf3],
  80186: [0x26, 0x2e, 0x36, 0x3e, 0xf0, 0xf2, 0xf3],
  386: [...OVERRIDES, 0x66, 0x67, 0xf0, 0xf2, 0xf3],
};
const SHIFTS = [0xc0, 0xc1, 0xd0, 0xd1, 0xd2, 0xd3];
const X87_CODES = new Set(X87_FORMS.flatMap(({ codes }) => codes));

/** An opcode of the second map is 0Fxxh. The fields of ModR/M mean something only if the opcode has that byte. */
function fieldsOf(model, bytes) {
  const start = bytes.findIndex((byte) => !PREFIXES[model].includes(byte));
  const isSecondMap = model === '386' && bytes[start] === 0x0f;
  const rest = [...bytes.subarray(start + (isSecondMap ? 2 : 1))];
  return {
    prefixes: [...bytes.subarray(0, start)],
    opcode: isSecondMap ? 0xf00 + bytes[start + 1] : bytes[start],
    rest,
    reg: (rest[0] >> 3) & 7,
    isRegister: rest[0] >= 0xc0,
  };
}

function mayLock({ opcode, reg, isRegister }) {
  if (isRegister) return false;
  if (opcode < 0x38) return (opcode & 7) < 2;
  if (opcode >= 0x80 && opcode <= 0x83) return reg !== 7;
  if (opcode === 0xf6 || opcode === 0xf7) return reg === 2 || reg === 3;
  if (opcode === 0xfe || opcode === 0xff) return reg < 2;
  return [0x86, 0x87, 0xfa3, 0xfab, 0xfb3, 0xfbb, 0xfba].includes(opcode);
}

// biome-ignore format: a row a kind
const PLAIN_IN_SECOND_MAP = [
  0xf06, 0xf21, 0xf23, ...range(0xf80, 0xf9f),
  0xfa0, 0xfa1, 0xfa3, 0xfa4, 0xfa5, 0xfa8, 0xfa9, 0xfab, 0xfac, 0xfad, 0xfaf,
  0xfb3, 0xfb6, 0xfb7, ...range(0xfbb, 0xfbf),
];

function isInSecondMap({ opcode, reg, isRegister }) {
  if (opcode === 0xf01) return reg < 4 ? !isRegister : reg === 4 || reg === 6;
  if (opcode === 0xf20 || opcode === 0xf22) return [0, 2, 3].includes(reg);
  if (opcode === 0xf24 || opcode === 0xf26) return reg >= 6;
  if (opcode === 0xfba) return reg >= 4;
  if ([0xfb2, 0xfb4, 0xfb5].includes(opcode)) return !isRegister;
  return PLAIN_IN_SECOND_MAP.includes(opcode);
}

/** Whether the bytes are invalid in real mode, undefined, reserved or SETMO. */
function hasNoForm(model, bytes) {
  const fields = fieldsOf(model, bytes);
  const { prefixes, opcode, rest, reg, isRegister } = fields;
  if (model === '386' && prefixes.includes(0xf0) && !mayLock(fields)) return true;
  if (opcode >= 0xf00) return !isInSecondMap(fields);
  if (opcode >= 0xd8 && opcode <= 0xdf) return !X87_CODES.has(((opcode & 7) << 8) | rest[0]);
  if ([0x8d, 0xc4, 0xc5].includes(opcode) || (opcode === 0xff && (reg === 3 || reg === 5))) return isRegister;
  if (opcode === 0xfe) return reg >= 2;
  if (model === '8086') return opcode >= 0xd0 && opcode <= 0xd3 && reg === 6;
  if (opcode === 0x62) return isRegister;
  if (opcode === 0xff) return reg === 7;
  if (opcode === 0x8e && reg === 1) return true;
  if (opcode === 0x8c || opcode === 0x8e) return model === '386' ? reg >= 6 : reg === 4 || reg === 5;
  if (model === '80186') return [0x0f, ...range(0x63, 0x67), 0xf1].includes(opcode);
  return opcode === 0x63 || ([0x8f, 0xc6, 0xc7].includes(opcode) && reg !== 0);
}

/** The 387's reserved rows of eight, and the rows that they act as. */
// biome-ignore format: one row
const X87_ALIASES = { d9d8: 'ddd8', dcd0: 'd8d0', dcd8: 'd8d8', ddc8: 'd9c8', ded0: 'd8d8', dfc8: 'd9c8', dfd0: 'ddd8', dfd8: 'ddd8' };

/** The opcode and what follows it, with an alias replaced by the documented encoding. */
function documentedBody(model, { prefixes, opcode, rest, reg }) {
  const [modRm, ...tail] = rest;
  const head = opcode >= 0xf00 ? [0x0f, opcode & 0xff] : [opcode];
  const withReg = (number) => [...head, (modRm & 0xc7) | (number << 3), ...tail];
  if (model === '8086' && opcode >= 0x60 && opcode <= 0x6f) return [opcode + 0x10, ...rest];
  if (model === '8086' && [0xc0, 0xc1, 0xc8, 0xc9].includes(opcode)) return [opcode + 2, ...rest];
  if (model !== '386' && (opcode === 0x8c || opcode === 0x8e)) return withReg(reg & 3);
  if (opcode === 0x82) return [0x80, ...rest];
  if ([0x8f, 0xc6, 0xc7].includes(opcode) || (opcode >= 0xf90 && opcode <= 0xf9f)) return withReg(0);
  if ((opcode === 0xf6 || opcode === 0xf7) && reg === 1) return withReg(0);
  if (SHIFTS.includes(opcode) && reg === 6) return withReg(4);
  if (opcode === 0xff && reg === 7) return withReg(6);
  if (opcode >= 0xf20 && opcode <= 0xf26) return [...head, modRm | 0xc0, ...tail];
  if ((opcode === 0xfb7 || opcode === 0xfbf) && !prefixes.includes(0x66)) return [0x8b, ...rest];
  const row = X87_ALIASES[hexOf([opcode, modRm & 0xf8])];
  if (!row) return [...head, ...rest];
  const [first, second] = bytesOf(row);
  return [first, second | (modRm & 7), ...tail];
}

function isNearBranch(model, [opcode, next]) {
  if (opcode === 0x0f) return model === '386' && next >= 0x80 && next <= 0x8f;
  if (opcode === 0xff) return [2, 4].includes((next >> 3) & 7);
  return [...range(0x70, 0x7f), 0xc2, 0xc3, 0xe8, 0xe9, 0xeb].includes(opcode);
}

/** Has the last prefix of each kind, in nasm's order. It has none that does nothing and that nasm cannot write. */
function documented(model, bytes) {
  const fields = fieldsOf(model, bytes);
  const body = documentedBody(model, fields);
  if (fields.opcode === 0x9b) return body;
  const prefixes = fields.prefixes.map((byte) => (byte === 0xf1 ? 0xf0 : byte));
  const kinds = [[0xf2, 0xf3], [0xf0], OVERRIDES, [0x66], [0x67]];
  const kept = kinds.flatMap((kind) => prefixes.findLast((byte) => kind.includes(byte)) ?? []);
  return [...kept.filter((byte) => byte !== 0xf2 || !isNearBranch(model, body)), ...body];
}

/** Each instruction has a slot in one segment. They keep clear of its ends, where a short jump would wrap. */
const SLOT_BYTES = 32;
const SLOTS = 2000;
const ORIGIN = 0x100;
const offsetOf = (slot) => ORIGIN + SLOT_BYTES * slot;

/** Gives the bytes of each `text` at its `offset`, which is within its slot. The last byte of a slot is their count. */
function assemble(tools, pieces) {
  const padTo = (offset) => `times ${offset - ORIGIN} - ($ - $$) db 0`;
  const lines = pieces.flatMap(({ text, offset }, slot) => [
    padTo(offset),
    `start${slot}: ${text}`,
    `end${slot}: ${padTo(offsetOf(slot + 1) - 1)}`,
    `db end${slot} - start${slot}`,
  ]);
  tools.files.write('all.asm', `bits 16\norg ${ORIGIN}\n${lines.join('\n')}\n`);
  execFileSync(tools.nasm, ['-w-all', '-o', 'all.bin', 'all.asm'], { cwd: tools.files.folder, stdio: 'pipe' });
  const image = Buffer.concat([Buffer.alloc(ORIGIN), tools.files.bytes('all.bin')]);
  return pieces.map(({ offset }, slot) => image.subarray(offset, offset + image[offsetOf(slot + 1) - 1]));
}

/** Gives ndisasm's `lines` for each piece of `bytes` at its `offset`. It is told to skip what lies between them. */
function read(tools, pieces) {
  const image = Buffer.alloc(offsetOf(SLOTS));
  const skips = [];
  let end = 0;
  for (const { offset, bytes } of pieces) {
    image.set(bytes, offset);
    skips.push('-k', `${end},${offset - end}`);
    end = offset + bytes.length;
  }
  tools.files.write('read.bin', image.subarray(0, end));
  const output = execFileSync(tools.ndisasm, ['-b', '16', ...skips, tools.files.path('read.bin')], {
    encoding: 'utf8',
  });
  const parts = output.split(/^.* skipping .*$/m).slice(1);
  expect(parts.length).toBe(pieces.length);
  const linesOf = (part) => Array.from(part.matchAll(/^\w{8} +\w+ +(.*)$/gm), (match) => match[1]);
  return pieces.map(({ bytes }, at) => ({ bytes, lines: linesOf(parts[at]) }));
}

/** Takes out of ndisasm's text what tells two encodings of one instruction apart. */
function normalised(text) {
  const hasDwords = /\b(e[abcd]x|e[sd]i|e[sb]p|dword|o32)\b/.test(text.replace(/\[.*\]/, ''));
  const extended = (_, sign, digits) => {
    const value = sign === '-' ? -Number(digits) : Number(digits);
    return `0x${(hasDwords ? value >>> 0 : value & 0xffff).toString(16)}`;
  };
  return (
    text
      // How long an immediate or a displacement is.
      .replace(/byte ([+-])(0x\w+)/, extended)
      .replace(/\b(byte|word) (0x\w+)$/, '$2')
      .replace(/,dword 0x/, ',0x')
      .replace(/o32 push 0x/, 'push dword 0x')
      .replace(/,1$/, ',0x1')
      .replace(/\b(short|near) /, '')
      .replace('+0x0]', ']')
      // Whether there is a SIB byte, and an index times 2 as a base and an index. With EBP, those differ in their segment.
      .replace(/\[dword (?=(.s:)?e([abcd]x|[sd]i|[sb]p))/, '[')
      .replace(/(?<=[[:])(e[abcd]x|e[sd]i)\*2/, '$1+$1')
      // Which of two registers is in the reg field. In the one-byte form, ndisasm does not show an idle 67h.
      .replace(/a32 (xchg \w+,\w+|nop)$/, '$1')
      .replace(/xchg (\w+),(\w+)$/, (_, first, second) => `xchg ${[first, second].sort()}`)
      .replace('xchg ax,ax', 'nop')
      .replace('xchg eax,eax', 'o32 nop')
      .replace(' to st0', ' st0')
      // Later processors' names for these prefixes.
      .replace('xacquire', 'repne')
      .replace('xrelease', 'rep')
      .replace(/^(.*)pause/, 'rep $1nop')
  );
}

/** Bytes that ndisasm cannot read as one instruction, such as POP CS, must be the same bytes. */
function areAlike(ours, theirs) {
  const [ourText, theirText] = [ours, theirs].map(({ lines }) => normalised(lines.join('; ')));
  const areRead = [ours, theirs].every(({ lines }) => lines.length === 1 && !lines[0].startsWith('db '));
  return ourText === theirText && (areRead || hexOf(ours.bytes) === hexOf(theirs.bytes));
}

function pieceOf(disassembler, model, bytes, slot) {
  const { text, length } = disassembler.at(bytes, offsetOf(slot));
  const rewritten = documented(model, bytes);
  const dropped = bytes.length - rewritten.length;
  return {
    text,
    original: bytes.subarray(0, length),
    rewritten: rewritten.slice(0, length - dropped),
    // With fewer prefixes it starts later, so that a relative jump goes to the same place.
    offset: offsetOf(slot) + dropped,
    isFormless: hasNoForm(model, bytes),
  };
}

function confirmBatch(tools, pieces, { counts, faults }) {
  const refuse = ({ original, text }, why) => faults.push(`${hexOf(original)} ${text}: ${why}`);
  const doubtful = [];
  for (const [slot, assembled] of assemble(tools, pieces).entries()) {
    const piece = pieces[slot];
    const isData = piece.text.startsWith('db ');
    if (isData !== piece.isFormless) refuse(piece, isData ? 'it has a form' : 'it has no form');
    else if (assembled.equals(piece.original)) counts[isData ? 'data' : 'sameBytes']++;
    else if (isData) refuse(piece, 'those are other bytes');
    else doubtful.push({ ...piece, assembled });
  }
  const ourPieces = doubtful.map(({ offset, assembled }) => ({ offset, bytes: assembled }));
  const theirPieces = doubtful.map(({ offset, rewritten }) => ({ offset, bytes: rewritten }));
  const ours = read(tools, ourPieces);
  const theirs = read(tools, theirPieces);
  for (const [at, piece] of doubtful.entries()) {
    const isRewritten = hexOf(piece.rewritten) !== hexOf(piece.original);
    if (areAlike(ours[at], theirs[at])) counts[isRewritten ? 'rewritten' : 'sameReading']++;
    else refuse(piece, `ndisasm reads "${ours[at].lines.join('; ')}", not "${theirs[at].lines.join('; ')}"`);
  }
}

/**
 * Counts the cases by how each was confirmed: by the same bytes, by the same reading, by the same reading once an alias or
 * the prefixes have been rewritten, or as data that has no form.
 */
function confirm(context, model, cases, disassembler = disassemblerOf(model)) {
  const tools = { nasm: program(context, 'nasm'), ndisasm: program(context, 'ndisasm'), files: scratch() };
  const outcome = { counts: { sameBytes: 0, sameReading: 0, rewritten: 0, data: 0 }, faults: [] };
  for (let first = 0; first < cases.length; first += SLOTS) {
    const batch = cases.slice(first, first + SLOTS);
    const pieces = batch.map(({ bytes }, slot) => pieceOf(disassembler, model, bytes, slot));
    confirmBatch(tools, pieces, outcome);
  }
  return outcome;
}

function expectConfirmed(context, model, cases) {
  const { counts, faults } = confirm(context, model, cases);
  expect(faults.slice(0, 20)).toEqual([]);
  return counts;
}

/** Each gets the sixteen `bytes` at its CS:IP, with 0 for those that were not recorded. */
function recordedCases(context, chip) {
  const addressMask = chip === 'i8086' ? 0xfffff : 0x1fffff;
  return casesIn(shared(context, `vectors/${chip}/cases.jsonl.gz`)).map((each) => {
    const { cs, ip } = each.initial.regs;
    const ram = new Map(each.initial.ram);
    const bytes = range(0, 15).map((at) => ram.get((16 * cs + ((ip + at) & 0xffff)) & addressMask));
    return { ...each, bytes: Uint8Array.from(bytes) };
  });
}

test('every case that an 8086 ran assembles back', (context) => {
  const cases = recordedCases(context, 'i8086');
  expect(cases.length).toBe(12_840);
  expect(expectConfirmed(context, '8086', cases).data).toBe(211);
  // They are SETMO, and the escapes that no coprocessor has.
  const statuses = {};
  for (const { bytes, status } of cases) {
    if (hasNoForm('8086', bytes)) statuses[status] = (statuses[status] ?? 0) + 1;
  }
  expect(statuses).toEqual({ undocumented: 160, fpu: 51 });
});

test('every case that a 286 ran assembles back, as the 386 reads it', (context) => {
  const cases = recordedCases(context, 'i286');
  expect(cases.length).toBe(9660);
  expect(expectConfirmed(context, '386', cases).data).toBe(0);
});

test.for([
  ['i8086', '8086'],
  ['i286', '386'],
])('a direct jump or call that the %s took went to its destination', ([chip, model], context) => {
  const disassembler = disassemblerOf(model);
  let taken = 0;
  for (const { id, bytes, initial, final } of recordedCases(context, chip)) {
    const { destination, length } = disassembler.at(bytes, initial.regs.ip);
    const { cs, ip } = { ...initial.regs, ...final.regs };
    if (!destination || ip === ((initial.regs.ip + length) & 0xffff)) continue;
    expect({ segment: initial.regs.cs, ...destination }, id).toEqual({ segment: cs, offset: ip });
    taken++;
  }
  expect(taken).toBeGreaterThan(400);
});

test("the instructions of the 386's forms assemble back", (context) => {
  const disassembler = disassemblerOf('386');
  const cases = new Map();
  for (const { code } of Object.values(FAMILIES).flat()) {
    const bytes = Uint8Array.from(link(code, ORIGIN));
    for (let at = 0; at < bytes.length; ) {
      const { length, op } = disassembler.at(bytes.subarray(at), ORIGIN + at);
      cases.set(hexOf(bytes.subarray(at, at + length)), { bytes: bytes.subarray(at) });
      // The length of an invalid instruction is not defined, and nothing after it runs.
      at = op === Op.Invalid ? bytes.length : at + length;
    }
  }
  expect(cases.size).toBeGreaterThan(4000);
  expect(expectConfirmed(context, '386', [...cases.values()]).data).toBe(FAMILIES['invalid opcodes'].length);
});

/** Small numbers have shorter encodings, so they come often. */
const anyByte = (pick) => (pick(3) === 0 ? [0, 1, 0xff][pick(3)] : pick(256));

function randomCase(pick, model, head) {
  const others = Array.from({ length: [0, 0, 1, 2][pick(4)] }, () => PREFIXES[model][pick(PREFIXES[model].length)]);
  const sizes = model === '386' ? [0x66, 0x67].filter(() => pick(3) === 0) : [];
  const tail = range(1, 10).map(() => anyByte(pick));
  return { bytes: Uint8Array.from([...sizes, ...others, ...head, ...tail]) };
}

/** What follows the prefixes: each opcode with each reg field, in each of the four modes. */
function headsOf(pick, opcodes) {
  return opcodes.flatMap((opcode) => range(0, 31).map((modeAndReg) => [...opcode, (modeAndReg << 3) | pick(8)]));
}

test.for(['8086', '80186', '386'])('random forms of every opcode assemble back on the %s', (model, context) => {
  const pick = seededPick(Number(model));
  const firstMap = range(0, 0xff).filter((opcode) => !PREFIXES[model].includes(opcode));
  const secondMap = model === '386' ? range(0, 0xff).map((opcode) => [0x0f, opcode]) : [];
  const heads = headsOf(pick, [...firstMap.map((opcode) => [opcode]), ...secondMap]);
  const cases = heads.map((head) => randomCase(pick, model, head));
  expect(cases.length - expectConfirmed(context, model, cases).data).toBeGreaterThan(7000);
});

test.for(['8086', '386'])("all of the 387's codes assemble back on the %s", (model, context) => {
  const pick = seededPick(387);
  const cases = range(0, 0x7ff).map((code) => ({
    bytes: Uint8Array.of(0xd8 + (code >> 8), code & 0xff, pick(256), pick(256)),
  }));
  expect(expectConfirmed(context, model, cases).data).toBe(0x800 - X87_CODES.size);
});

/** Bytes for the 386, and a text that is nearly theirs. */
const NEAR_MISSES = {
  '03 c3': 'add bx, ax',
  '83 c3 ff': 'add bx, 0xff',
  '66 83 c3 ff': 'add ebx, 0xffff',
  '81 07 01 00': 'add byte [bx], 0x1',
  '66 68 01 00 00 00': 'push 0x1',
  '26 8b 47 00': 'mov ax, [bx]',
  '8b 47 80': 'mov ax, [bx+0x80]',
  '67 8b 04 6d 00 00 00 00': 'mov ax, [ebp*2]',
  '67 8b 05 10 00 00 00': 'mov ax, [0x10]',
  '74 00': 'jz $+3',
  '66 eb 00': 'jmp short $+3',
  '66 e9 00 00 00 00': 'jmp near $+6',
  '67 e2 00': 'loop $+3',
  'f2 a6': 'repe cmpsb',
  'f0 ff 07': 'inc word [bx]',
  'dc e1': 'fsub st1, st0',
  'd1 f0': 'db 0xd1, 0xf0',
  '63 d8': 'arpl ax, bx',
};

test('the check refuses texts that are nearly right', (context) => {
  const cases = Object.keys(NEAR_MISSES).map((code) => ({ bytes: bytesOf(code) }));
  const texts = Object.values(NEAR_MISSES);
  const mistaken = { at: (bytes, offset) => ({ text: texts[(offset - ORIGIN) / SLOT_BYTES], length: bytes.length }) };
  const { faults } = confirm(context, '386', cases, mistaken);
  expect(texts.filter((text) => !faults.some((fault) => fault.includes(` ${text}: `)))).toEqual([]);
});
