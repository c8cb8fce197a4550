// The column of bytes in MASM's and TASM's listings. It shows values, so a word has its high byte first.
//
//                 MASM 1 and 5     MASM 6          TASM
//   offset        0006 R           0006 R          0006r
//   external      0000 E           0000 E          0000e
//   segment       ---- R           ---- R          0000s
//   far pointer   0000 ---- R      ---- 0000 R     00000000sr
//   DUP           0003[ 01 ]       0003 [ 01 ]     03*(01)
import { ANY, type Fixup } from '../base/listing';
import { hex } from '../base/text';

export interface Field {
  readonly bytes: number[];
  readonly fixups: Fixup[];
  length: number;
}

const TOKEN =
  /([\dA-F]{1,8})\+? ?(?:\[|\*\+? ?\()|([\])])|(---- [\dA-F]{4}|[\dA-F]{4} ----|----|(?:[\dA-F?]{2}){1,16})(S?(?: ?[RE]\b)?)/g;
/** The versions disagree on the order of bytes in anything longer. */
const LONGEST_VALUE = 4;

function addValue({ bytes, fixups }: Field, value: string, mark: string, size: number): void {
  const index = bytes.length;
  const isSegment = size === 2 && (mark.startsWith('S') || value === '----');
  if (isSegment && !mark.endsWith('E')) fixups.push({ index, kind: 'segment', addend: 0 });
  else if (size === 2 && mark.endsWith('R')) fixups.push({ index, kind: 'offset', addend: hex(value) });
  const isKnown = mark === '' && size <= LONGEST_VALUE && !/[?-]/.test(value);
  for (let byte = size - 1; byte >= 0; byte--) bytes.push(isKnown ? hex(value.slice(2 * byte, 2 * byte + 2)) : ANY);
}

export function readField(text: string): Field {
  const field: Field = { bytes: [], fixups: [], length: 0 };
  const repetitions: { readonly start: number; readonly count: number }[] = [];
  let isFirstCopy = true;
  for (const [, count, close, value, mark] of text.toUpperCase().replace(/ +/g, ' ').matchAll(TOKEN)) {
    if (count !== undefined) {
      repetitions.push({ start: field.length, count: hex(count) });
      if (hex(count) === 0) isFirstCopy = false;
    } else if (close !== undefined) {
      const repetition = repetitions.pop();
      if (repetition) field.length += (field.length - repetition.start) * (repetition.count - 1);
      isFirstCopy = false;
    } else {
      const size = value.length >> 1;
      if (isFirstCopy) addValue(field, value, mark, size);
      field.length += size;
    }
  }
  return field;
}

const FAR_CALL = 0x9a;
const FAR_JUMP = 0xea;
const FWAIT = 0x9b;
const NOP = 0x90;
const SEGMENT_PREFIXES = [0x26, 0x2e, 0x36, 0x3e];

/**
 * How many of an instruction's first bytes the linker may rewrite. It makes a far call or jump within a segment a near one,
 * and turns floating-point instructions into the emulator's interrupts 34h to 3Dh.
 */
export function rewritableBytes(bytes: readonly number[]): number {
  const [first, second] = bytes;
  if ((first === FAR_CALL || first === FAR_JUMP) && second === ANY) return 1;
  if (first === NOP && second === FWAIT) return 2;
  if (first !== FWAIT || bytes.length < 3) return 0;
  return SEGMENT_PREFIXES.includes(second) ? 3 : 2;
}
