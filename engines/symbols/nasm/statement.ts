// Splits a line of NASM source. A label needs no colon, so only the words that NASM knows tell it from an instruction.
import { codeOf, wordSet } from '../base/text';

export interface Statement {
  readonly label?: string;
  /** In lower case. It is empty if there is only a label. */
  readonly operation: string;
  readonly operands: string;
  /** In square brackets, a directive is the primitive one, which `__?SECT?__` does not remember. */
  readonly isPrimitive: boolean;
}

const DATA = /^(?:d[bwdqtoyz]|res[bwdqtoyz]|incbin|alignb?|istruc|at|iend)$/;
const FAMILIES =
  /^(?:(?:j|set|cmov)n?(?:[abgl]e?|[ceopsz]|p[eo])|(?:movs|cmps|scas|lods|stos|ins|outs)[bwd]|(?:rep|loop)(?:n?[ez])?)$/;
const KNOWN = wordSet(`
  aaa aad aam aas adc add and arpl bound bsf bsr bswap bt btc btr bts call cbw cdq clc cld cli clts cmc cmp cmpxchg cpuid
  cwd cwde daa das dec div enter hlt idiv imul in inc int int1 int3 into iret iretd iretw jcxz jecxz jmp lahf lar lds lea
  leave les lfs lgdt lgs lidt lldt lmsw lsl lss ltr mov movsx movzx mul neg nop not or out pop popa popad popaw popf popfd
  popfw push pusha pushad pushaw pushf pushfd pushfw rcl rcr rdtsc ret retf retn rol ror sahf sal salc sar sbb sgdt shl
  shld shr shrd sidt sldt smsw stc std sti sub test wait xadd xchg xlat xlatb xor
  f2xm1 fabs fadd faddp fbld fbstp fchs fclex fcom fcomp fcompp fcos fdiv fdivp fdivr fdivrp ffree fiadd ficom ficomp fidiv
  fidivr fild fimul finit fist fistp fisub fisubr fld fld1 fldcw fldl2e fldl2t fldlg2 fldln2 fldpi fldz fmul fmulp fninit
  fnstcw fnstsw fpatan fprem fptan frndint frstor fsave fscale fsin fsincos fsqrt fst fstcw fstp fstsw fsub fsubp fsubr
  fsubrp ftst fwait fxam fxch fyl2x
  lock cs ds es fs gs ss a16 a32 o16 o32 times equ
  absolute alignmode bits common cpu default endstruc extern float global group org sectalign section segment struc
  uppercase use16 use32 __sect__ __?sect?__
`);
const WORD = /^([^\s:,[\]'(]+)\s*(:?)\s*/;

export const isData = (operation: string): boolean => DATA.test(operation);

/** `macros` has the names of macros and %defines, in lower case. */
export function readStatement(text: string, macros: ReadonlySet<string>): Statement {
  const isKnown = (word: string): boolean => KNOWN.has(word) || macros.has(word) || isData(word) || FAMILIES.test(word);
  let code = codeOf(text);
  const isPrimitive = code.startsWith('[');
  if (isPrimitive) code = code.slice(1).replace(']', '').trim();
  const first = WORD.exec(code);
  if (!first) return { operation: '', operands: '', isPrimitive };
  const rest = code.slice(first[0].length);
  const second = WORD.exec(rest);
  const operation = second?.[1].toLowerCase() ?? '';
  const word = first[1].toLowerCase();
  const mayBeLabel = !isPrimitive && !isKnown(word) && !/^%[a-z]/.test(word);
  if (first[2] === ':' || (mayBeLabel && (rest === '' || isKnown(operation))))
    return { label: first[1], operation, operands: rest.slice(second?.[0].length ?? 0), isPrimitive };
  return { operation: word, operands: rest, isPrimitive };
}

/** What `times` repeats comes after an expression of any length. */
export function makesData({ operation, operands }: Statement): boolean {
  if (operation !== 'times') return isData(operation);
  return /\b(?:d[bwdqtoyz]|res[bwdqtoyz]|incbin)\b/i.test(operands);
}
