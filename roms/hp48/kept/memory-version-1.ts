// Reads a kept memory of version 1: a title, the revision, a digest, and these bytes in base64. Numbers are little-endian.
//
//     0  words: pc, d0, d1, p, st, hst, carry, decimal, out, crc, and the return stack's top slot
//    64  eight bytes each: A, B, C, D, R0 to R4      144  the return stack, a ring of eight words
//   176  words: stage, mask and base, five times     256  the I/O block, a nibble a byte
//   320  in service; keys allowed                    322  32 KB of RAM
//   then, for each reference, two bytes of its nibble in RAM and two of its word in the firmware

import { fromBase64 } from '@exodus/bytes/base64.js';
import { digest } from '../../../hardware/rig/base/digest';
import { hex } from '../../../hardware/rig/base/text';
import type { SleepingCalculator } from './kept-memory';

const TITLE = /^\s*keyreel hp48 memory 1\s/m;
const FORM = /keyreel hp48 memory 1\s+revision (\w)\s+digest (\w+)\s+([\w+/=\s]+)$/;
const AT = { top: 40, wide: 64, stack: 144, modules: 176, io: 256, switches: 320, ram: 322, references: 322 + 32768 };
const STAGES = ['wants size', 'wants base', 'configured'] as const;

export const isVersion1 = (text: string): boolean => TITLE.test(text);

/** `undefined` if it is damaged. */
export function migrateVersion1(text: string): { calculator: SleepingCalculator; pinned: number[] } | undefined {
  const [, revision, sum, base64 = ''] = FORM.exec(text) ?? [];
  const bytes = fromBase64(base64.replace(/\s/g, ''));
  if (digest(bytes) !== sum || bytes.length < AT.references) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint32(at, true);
  const many = <T>(length: number, item: (at: number) => T): T[] => Array.from({ length }, (_, at) => item(at));
  const [pc, d0, d1, p, st, hst, carry, decimal, out, crc] = many(10, (at) => word(4 * at));
  const [a, b, c, d, r0, r1, r2, r3, r4] = many(9, (at) =>
    hex(view.getBigUint64(AT.wide + 8 * at, true), 16).toLowerCase(),
  );
  const [io, ram, port1, port2, spare] = many(5, (at) => AT.modules + 12 * at).map((at) => ({
    stage: STAGES[word(at)],
    mask: word(at + 4),
    base: word(at + 8),
  }));
  const references = many((bytes.length - AT.references) >> 2, (at) => AT.references + 4 * at);
  return {
    calculator: {
      revision,
      registers: { pc, d0, d1, p, st, hst, carry, decimal, out, crc },
      wideRegisters: { a, b, c, d, r0, r1, r2, r3, r4 },
      returnStack: many(8, (level) => word(AT.stack + 4 * ((word(AT.top) + level) & 7))),
      modules: { io, ram, port1, port2, spare },
      interrupts: { isInService: bytes[AT.switches] !== 0, areKeysAllowed: bytes[AT.switches + 1] !== 0 },
      io: [...bytes.subarray(AT.io, AT.switches)],
      latch: 0,
      cards: [],
      ram: bytes.subarray(AT.ram, AT.references),
      references: references.map((at) => [view.getUint16(at, true), 8 * view.getUint16(at + 2, true)]),
    },
    pinned: Array.from(bytes),
  };
}
