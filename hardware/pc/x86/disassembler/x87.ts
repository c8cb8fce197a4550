// The 387's instructions in NASM's words. A `code` is the 11-bit opcode: the escape's last three bits, then ModR/M.
// In the tables, an empty text is an encoding that the 387 does not have.

const REGISTER_MODE = 0xc0;

/** By the escape, from D8h, and then the reg field. */
// biome-ignore format: a row an escape
const WITH_MEMORY: readonly (readonly string[])[] = [
  ['fadd dword', 'fmul dword', 'fcom dword', 'fcomp dword', 'fsub dword', 'fsubr dword', 'fdiv dword', 'fdivr dword'],
  ['fld dword', '', 'fst dword', 'fstp dword', 'fldenv', 'fldcw', 'fnstenv', 'fnstcw'],
  ['fiadd dword', 'fimul dword', 'ficom dword', 'ficomp dword', 'fisub dword', 'fisubr dword', 'fidiv dword', 'fidivr dword'],
  ['fild dword', '', 'fist dword', 'fistp dword', '', 'fld tword', '', 'fstp tword'],
  ['fadd qword', 'fmul qword', 'fcom qword', 'fcomp qword', 'fsub qword', 'fsubr qword', 'fdiv qword', 'fdivr qword'],
  ['fld qword', '', 'fst qword', 'fstp qword', 'frstor', '', 'fnsave', 'fnstsw'],
  ['fiadd word', 'fimul word', 'ficom word', 'ficomp word', 'fisub word', 'fisubr word', 'fidiv word', 'fidivr word'],
  ['fild word', '', 'fist word', 'fistp word', 'fbld', 'fild qword', 'fbstp', 'fistp qword'],
];

/** In the same order, with # for ST(i). The encodings that Intel reserves but that work have the names of what they do. */
// biome-ignore format: a row an escape
const WITH_REGISTER: readonly (readonly string[])[] = [
  ['fadd st0, #', 'fmul st0, #', 'fcom #', 'fcomp #', 'fsub st0, #', 'fsubr st0, #', 'fdiv st0, #', 'fdivr st0, #'],
  ['fld #', 'fxch #', '', 'fstp #', '', '', '', ''],
  ['', '', '', '', '', '', '', ''],
  ['', '', '', '', '', '', '', ''],
  ['fadd #, st0', 'fmul #, st0', 'fcom #', 'fcomp #', 'fsubr #, st0', 'fsub #, st0', 'fdivr #, st0', 'fdiv #, st0'],
  ['ffree #', 'fxch #', 'fst #', 'fstp #', 'fucom #', 'fucomp #', '', ''],
  ['faddp #, st0', 'fmulp #, st0', 'fcomp #', '', 'fsubrp #, st0', 'fsubp #, st0', 'fdivrp #, st0', 'fdivp #, st0'],
  ['ffreep #', 'fxch #', 'fstp #', 'fstp #', '', '', '', ''],
];

/** By the two bytes of the row's first encoding, and then the r/m field. */
const WITH_FIXED_OPERANDS: Readonly<Partial<Record<string, readonly string[]>>> = {
  d9d0: ['fnop'],
  d9e0: ['fchs', 'fabs', '', '', 'ftst', 'fxam'],
  d9e8: ['fld1', 'fldl2t', 'fldl2e', 'fldpi', 'fldlg2', 'fldln2', 'fldz'],
  d9f0: ['f2xm1', 'fyl2x', 'fptan', 'fpatan', 'fxtract', 'fprem1', 'fdecstp', 'fincstp'],
  d9f8: ['fprem', 'fyl2xp1', 'fsqrt', 'fsincos', 'frndint', 'fscale', 'fsin', 'fcos'],
  dae8: ['', 'fucompp'],
  dbe0: ['fneni', 'fndisi', 'fnclex', 'fninit', 'fsetpm'],
  ded8: ['', 'fcompp'],
  dfe0: ['fnstsw ax'],
};

/** All of its text but an address, which goes last. It is empty if the 387 has no such instruction. */
export function x87Text(code: number): string {
  const escapeBits = code >> 8;
  const reg = (code >> 3) & 7;
  const rm = code & 7;
  if ((code & REGISTER_MODE) !== REGISTER_MODE) return WITH_MEMORY[escapeBits][reg];
  const row = WITH_FIXED_OPERANDS[(0xd800 + code - rm).toString(16)];
  if (row) return row[rm] ?? '';
  return WITH_REGISTER[escapeBits][reg].replace('#', `st${rm}`);
}
