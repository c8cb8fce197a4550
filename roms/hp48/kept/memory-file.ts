// The file of a kept memory, as docs/2-reference/hp48.md has it. Its fields are named after the chip, and not after a kernel.

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import {
  array,
  base64,
  boolean,
  type GenericSchema,
  length,
  multipleOf,
  object,
  optional,
  picklist,
  pipe,
  regex,
  string,
  tuple,
} from 'valibot';
import { parseJson, validated, wholeNumber } from '../../../engines/json-lines';
import { ADDRESSES } from '../../../engines/rpl/objects';
import { IO_NIBBLES } from '../../../hardware/hp48sx/devices/memory';
import { modelOf, REVISIONS } from '../../../hardware/hp48sx/models';
import { digest } from '../../../hardware/rig/base/digest';
import type { Json } from '../../../hardware/rig/base/json';
import { decodeText } from '../../../hardware/rig/base/text';
import { WORD_NIBBLES } from './firmware-references';
import {
  type KeptChip,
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
const CHIP = {
  ram: pipe(string(), base64()),
  borrowings: array(tuple([bits(24), pipe(ADDRESS, multipleOf(WORD_NIBBLES))])),
};
const FIELDS = object({
  revision: picklist(REVISIONS),
  registers: object(recordOf(NARROW_REGISTERS, (name) => bits(REGISTER_BITS[name]))),
  wideRegisters: object(recordOf(WIDE_REGISTERS, () => pipe(string(), regex(/^[\da-f]{16}$/i)))),
  returnStack: pipe(array(ADDRESS), length(RETURN_LEVELS)),
  modules: object(recordOf(MODULES, () => object({ stage: picklist(STAGES), mask: ADDRESS, base: ADDRESS }))),
  interrupts: object({ isInService: boolean(), areKeysAllowed: boolean() }),
  io: pipe(array(bits(4)), length(IO_NIBBLES)),
  ...CHIP,
  latch: optional(bits(6)),
  cards: optional(array(object({ port: wholeNumber(1, 2), kilobytes: bits(16), ...CHIP }))),
});

/** Whether each chip is one that the model can have, and each reference lies within it and within the firmware. */
function fitsModel({ revision, ram, references, cards }: SleepingCalculator): boolean {
  const { wiring, ports } = modelOf(revision);
  const fits = (chip: KeptChip, nibbles: number): boolean =>
    2 * chip.ram.length <= nibbles &&
    chip.references.every(
      ([inRam, inFirmware]) => inRam + WORD_NIBBLES <= nibbles && inFirmware < wiring.firmwareNibbles,
    );
  return (
    2 * ram.length === wiring.ramNibbles &&
    fits({ ram, references }, wiring.ramNibbles) &&
    new Set(cards.map(({ port }) => port)).size === cards.length &&
    cards.every((card) => ports[card.port - 1].kilobytes.includes(card.kilobytes) && fits(card, 2048 * card.kilobytes))
  );
}

/** Validates the fields, and puts them in the order of `FIELDS` so that their digest does not depend on the file's. */
function checked(fields: unknown): { fields: object; calculator: SleepingCalculator; sum: string } {
  const valid = validated(FIELDS, fields);
  const { ram, borrowings, latch = 0, cards = [], ...chip } = valid;
  const calculator = {
    ...chip,
    latch,
    ram: fromBase64(ram),
    references: borrowings,
    cards: cards.map(({ ram, borrowings, ...card }) => ({ ...card, ram: fromBase64(ram), references: borrowings })),
  };
  if (!fitsModel(calculator)) throw new SyntaxError(DAMAGED);
  return { fields: valid, calculator, sum: digest(JSON.stringify(valid)) };
}

/** A calculator with no cards needs neither field. */
function asFields({ latch, cards, ...calculator }: SleepingCalculator): object {
  const encoded = (chip: KeptChip): object => ({
    ...chip,
    ram: toBase64(chip.ram),
    borrowings: chip.references,
  });
  return { ...encoded(calculator), ...(cards.length > 0 && { latch, cards: cards.map(encoded) }) };
}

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
