// What has no text, and what is an alias of what. It is stated from Intel's manuals, apart from the kernel.

import { FORMS as X87_FORMS } from '../x87/forms';
import { bytesOf, hexOf, range } from './support';

const OVERRIDES = [0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65];
export const PREFIXES = {
  8086: [0x26, 0x2e, 0x36, 0x3e, 0xf0, 0xf1, 0xf2, 0xf3],
  80186: [0x26, 0x2e, 0x36, 0x3e, 0xf0, 0xf2, 0xf3],
  386: [...OVERRIDES, 0x66, 0x67, 0xf0, 0xf2, 0xf3],
};
const SHIFTS = [0xc0, 0xc1, 0xd0, 0xd1, 0xd2, 0xd3];
export const X87_CODES = new Set(X87_FORMS.flatMap(({ codes }) => codes));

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
export function hasNoForm(model, bytes) {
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
export function documented(model, bytes) {
  const fields = fieldsOf(model, bytes);
  const body = documentedBody(model, fields);
  if (fields.opcode === 0x9b) return body;
  const prefixes = fields.prefixes.map((byte) => (byte === 0xf1 ? 0xf0 : byte));
  const kinds = [[0xf2, 0xf3], [0xf0], OVERRIDES, [0x66], [0x67]];
  const kept = kinds.flatMap((kind) => prefixes.findLast((byte) => kind.includes(byte)) ?? []);
  return [...kept.filter((byte) => byte !== 0xf2 || !isNearBranch(model, body)), ...body];
}
