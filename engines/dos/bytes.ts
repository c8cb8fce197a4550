// Text, far pointers and 32-bit numbers in the machine's memory. Text is a string with one character per byte.
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import type { Memory } from './memory';

const SHORT_TEXT = 32;

export const textOf: (bytes: Uint8Array) => string = latin1toString;
export const bytesOf: (text: string) => Uint8Array = latin1fromString;

/** The linear address of segment:offset. */
export const at = (segment: number, offset = 0): number => 16 * segment + offset;

export function readText(memory: Memory, address: number, length: number): string {
  // Programs often write a byte at a time, and then a view and a decoder would be most of the call.
  return length === 1 ? String.fromCharCode(memory.byte(address)) : textOf(memory.read(address, length));
}

export const writeText = (memory: Memory, address: number, text: string): void => memory.write(address, bytesOf(text));

/** Reads up to the terminator `end`, which is left out, or `longest` bytes if there is none. */
export function readUntil(memory: Memory, address: number, end: number, longest: number): string {
  // Most texts are short, and for those views and decoders cost more than the bytes do.
  let text = '';
  for (let at = 0; at < Math.min(longest, SHORT_TEXT); at++) {
    const byte = memory.byte(address + at);
    if (byte === end) return text;
    text += String.fromCharCode(byte);
  }
  const bytes = memory.read(address, longest);
  const length = bytes.indexOf(end);
  return textOf(length < 0 ? bytes : bytes.subarray(0, length));
}

export const readLong = (memory: Memory, address: number): number =>
  memory.word(address) + 0x10000 * memory.word(address + 2);

export function writeWords(memory: Memory, address: number, ...words: number[]): void {
  for (const [index, word] of words.entries()) memory.setWord(address + 2 * index, word);
}

/** The bytes of these words, low byte first. */
export const wordsOf = (...words: number[]): number[] => words.flatMap((word) => [word & 0xff, (word >> 8) & 0xff]);

export const writeLong = (memory: Memory, address: number, value: number): void =>
  writeWords(memory, address, value, value >>> 16);

/** The address that the far pointer at this address points to. */
export const follow = (memory: Memory, address: number): number => at(memory.word(address + 2), memory.word(address));
