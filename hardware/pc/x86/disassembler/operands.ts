// Numbers, registers and effective addresses, as NASM writes them.

import { Area, Operand, Width } from '../kernel/terms';
import type { Instruction } from './instruction';

const LOW_BYTES: readonly string[] = ['al', 'cl', 'dl', 'bl'];
const HIGH_BYTES: readonly string[] = ['ah', 'ch', 'dh', 'bh'];
const WORDS: readonly string[] = ['ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di'];
const SEGMENTS: readonly string[] = ['es', 'cs', 'ss', 'ds', 'fs', 'gs'];
/** There are eight of each, from `Area.Cr0` on. */
const SYSTEM_KINDS: readonly string[] = ['cr', 'dr', 'tr'];

export const numeral = (value: number): string => `0x${(value >>> 0).toString(16)}`;

export function sizeWord(width: Width): string {
  if (width === Width.Byte) return 'byte';
  return width === Width.Word ? 'word' : 'dword';
}

export function registerName(operand: number, width: Width): string {
  const number = (operand - Operand.Ax) >> 2;
  // AH is the byte after AL.
  if (width === Width.Byte) return operand & 1 ? HIGH_BYTES[number] : LOW_BYTES[number];
  return width === Width.Word ? WORDS[number] : `e${WORDS[number]}`;
}

export const segmentName = (operand: number): string => SEGMENTS[(operand - Operand.Es) >> 2];

export function systemRegisterName(operand: number): string {
  const number = (operand - Area.Cr0) >> 2;
  return SYSTEM_KINDS[number >> 3] + (number & 7);
}

function registersOf({ base, index, scale, addressWidth }: Instruction): string {
  if (index === Operand.Zero) return registerName(base, addressWidth);
  const indexName = registerName(index, addressWidth);
  if (base === Operand.Zero) return `${indexName}*${1 << scale}`;
  const sum = `${registerName(base, addressWidth)}+${indexName}`;
  return scale === 0 ? sum : `${sum}*${1 << scale}`;
}

function displacementOf({ displacement, addressWidth }: Instruction): string {
  const signed = addressWidth === Width.Word ? (displacement << 16) >> 16 : displacement;
  if (signed === 0) return '';
  return signed < 0 ? `-${numeral(-signed)}` : `+${numeral(signed)}`;
}

/** The operand in memory, in its brackets. */
export function effectiveAddress(it: Instruction, hasOverride: boolean): string {
  const segment = hasOverride ? `${segmentName(it.segment)}:` : '';
  if (it.base === Operand.Zero && it.index === Operand.Zero) {
    const size = it.addressWidth === Width.Dword ? 'dword ' : '';
    return `[${size}${segment}${numeral(it.displacement)}]`;
  }
  // NASM makes a base of a lone index times 1 or 2. With EBP, that would change the default segment to SS.
  const mustStayIndex = it.base === Operand.Zero && it.index === Operand.Bp && it.scale <= 1;
  return `[${mustStayIndex ? 'nosplit ' : ''}${segment}${registersOf(it)}${displacementOf(it)}]`;
}
