import { onTestFinished } from 'vitest';
import { Disassembler } from '../../../hardware/pc/x86/disassembler/disassembler';

export const bytesOf = (text) => Uint8Array.from(Buffer.from(text.replaceAll(' ', ''), 'hex'));
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
export const hexOf = (bytes) => Buffer.from(bytes).toString('hex');

export function disassemblerOf(model) {
  const disassembler = new Disassembler(model);
  onTestFinished(() => disassembler.dispose());
  return disassembler;
}
