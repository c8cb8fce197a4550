// The file of a kept memory, as docs/hp48-memory.md has it. Its fields are named after the chip, and not after a kernel.

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import {
  array,
  base64,
  boolean,
  type GenericSchema,
  length,
  multipleOf,
  object,
  picklist,
  pipe,
  regex,
  string,
  tuple,
} from 'valibot';
import { parseJson, validated, wholeNumber } from '../../engines/json-lines';
import { ADDRESSES } from '../../engines/rpl/objects';
import { IO_NIBBLES, RAM_BYTES } from '../../hardware/hp48sx/devices/memory';
import { FIRMWARE_BYTES, REVISIONS } from '../../hardware/hp48sx/saturn/image';
import { digest } from '../../hardware/rig/base/digest';
import type { Json } from '../../hardware/rig/base/json';
import { decodeText } from '../../hardware/rig/base/text';
import { WORD_NIBBLES } from './firmware-references';
import {
  MODULES,
  NARROW_REGISTERS,
  RETURN_LEVELS,
  recordOf,
  type SleepingCalculator,
  STAGES,
  WIDE_REGISTERS,
} from './kept-memory';
import { isVersion1, migrateVersion1 } from './memory-version-1';

export interface KeptMemory {
  readonly calculator: SleepingCalculator;
  /** The value whose digest pins this file in a reel. */
  readonly pinned: Json;
  /** The file itself. */
  readonly text: string;
}

const FORMAT = 'keyreel hp48 memory';
const VERSION = 2;
const DAMAGED = "the calculator's memory in this file is damaged";

const bits = (count: number): GenericSchema<number> => wholeNumber(0, 2 ** count - 1);
const ADDRESS = wholeNumber(0, ADDRESSES - 1);
const REGISTER_BITS = { pc: 20, d0: 20, d1: 20, p: 4, st: 16, hst: 4, carry: 1, decimal: 1, out: 12, crc: 16 };
const FIELDS = object({
  revision: picklist(REVISIONS),
  registers: object(recordOf(NARROW_REGISTERS, (name) => bits(REGISTER_BITS[name]))),
  wideRegisters: object(recordOf(WIDE_REGISTERS, () => pipe(string(), regex(/^[\da-f]{16}$/i)))),
  returnStack: pipe(array(ADDRESS), length(RETURN_LEVELS)),
  modules: object(recordOf(MODULES, () => object({ stage: picklist(STAGES), mask: ADDRESS, base: ADDRESS }))),
  interrupts: object({ isInService: boolean(), areKeysAllowed: boolean() }),
  io: pipe(array(bits(4)), length(IO_NIBBLES)),
  ram: pipe(string(), base64()),
  borrowings: array(
    tuple([
      wholeNumber(0, 2 * RAM_BYTES - WORD_NIBBLES),
      pipe(wholeNumber(0, 2 * FIRMWARE_BYTES - WORD_NIBBLES), multipleOf(WORD_NIBBLES)),
    ]),
  ),
});

/** Validates the fields, and puts them in the order of `FIELDS` so that their digest does not depend on the file's. */
function checked(fields: unknown): { fields: object; calculator: SleepingCalculator; sum: string } {
  const valid = validated(FIELDS, fields);
  const { borrowings: references, ...chip } = valid;
  const ram = fromBase64(valid.ram);
  if (ram.length !== RAM_BYTES) throw new SyntaxError(DAMAGED);
  return {
    fields: valid,
    calculator: { ...chip, ram, references },
    sum: digest(JSON.stringify(valid)),
  };
}

const asFields = (calculator: SleepingCalculator): object => ({
  ...calculator,
  ram: toBase64(calculator.ram),
  borrowings: calculator.references,
});

export function memoryText(calculator: SleepingCalculator): string {
  const { fields, sum } = checked(asFields(calculator));
  const lines = Object.entries({ format: FORMAT, version: VERSION, digest: sum, ...fields });
  return `{\n${lines.map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
}

export function parseMemory(file: Uint8Array): KeptMemory {
  const text = decodeText(file);
  if (isVersion1(text)) {
    const old = migrateVersion1(text);
    if (!old) throw new SyntaxError(DAMAGED);
    return { calculator: checked(asFields(old.calculator)).calculator, pinned: old.pinned, text };
  }
  if (!text.includes(`"${FORMAT}"`)) throw new SyntaxError("this is not a calculator's memory as keyreel keeps it");
  const whole = Object(parseJson(text, Math.max(0, text.indexOf('{'))));
  if (whole.version > VERSION)
    throw new SyntaxError(
      `this is a version ${whole.version} memory, and keyreel reads up to ${VERSION}; upgrade keyreel`,
    );
  const { calculator, sum } = checked(whole);
  if (sum !== whole.digest) throw new SyntaxError(DAMAGED);
  return { calculator, pinned: sum, text };
}
