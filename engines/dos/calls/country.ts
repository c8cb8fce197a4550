// The country, which is always the United States, and its code page.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, readText, writeText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { Code, fail } from '../errors';
import { capitals } from '../names';
import { DATA, DATA_SEGMENT } from '../tables';
import { answer, byAl, fallible } from './kinds';

const UNITED_STATES = 1;
const CODE_PAGE = 437;
/**
 * The country information, up to the case-map routine: the date format; the currency symbol; the separators for
 * thousands, decimals, dates and times; the currency's format and decimal places; and the time format.
 */
const COUNTRY_FORMATS = '\0\0$\0\0\0\0,\0.\0-\0:\0\0\x02\0';

function writeCountry({ computer, memory }: Dos, address: number): void {
  const { offset, segment } = computer.emptyRoutine;
  writeText(memory, address, `${COUNTRY_FORMATS}\0\0\0\0,\0`);
  writeWords(memory, address + COUNTRY_FORMATS.length, offset, segment);
}

const getCountry: Call = (dos) => {
  const { registers } = dos;
  if (registers.al > UNITED_STATES) fail(Code.FileNotFound);
  if (registers.dx !== 0xffff) writeCountry(dos, dos.argument);
  registers.ax = registers.bx = UNITED_STATES;
};

/** Extended information is an ID byte, a size, the country and the code page, then what function 38h gives. */
const EXTENDED = { id: 1, size: 38, headerBytes: 7, bytes: 41 } as const;

const getExtendedCountry: Call = (dos) => {
  const { memory, registers } = dos;
  const address = at(registers.es, registers.di);
  memory.setByte(address, EXTENDED.id);
  writeWords(memory, address + 1, EXTENDED.size, UNITED_STATES, CODE_PAGE);
  if (registers.cx >= EXTENDED.bytes) writeCountry(dos, address + EXTENDED.headerBytes);
};

/** Returns a pointer to a table: a length word, then the capital of each character. Only ASCII letters change. */
const countryTable =
  (first: number, count: number): Call =>
  ({ memory, registers }) => {
    const table = DATA.countryTables + 0x110 * (registers.al >> 1);
    const characters = String.fromCharCode(...Array.from({ length: count }, (_, index) => first + index));
    memory.setWord(at(DATA_SEGMENT, table), count);
    writeText(memory, at(DATA_SEGMENT, table + 2), capitals(characters));
    memory.setByte(at(registers.es, registers.di), registers.al);
    writeWords(memory, at(registers.es, registers.di + 1), table, DATA_SEGMENT);
    registers.cx = 5;
  };

const capitalise =
  (lengthOf: (dos: Dos) => number): Call =>
  (dos) =>
    writeText(dos.memory, dos.argument, capitals(readText(dos.memory, dos.argument, lengthOf(dos))));

const getUppercaseTable = countryTable(0x80, 0x80);
const getCollatingTable = countryTable(0, 0x100);
const capitaliseCharacter: Call = (dos) =>
  answer(dos, { dl: capitals(String.fromCharCode(dos.registers.dl)).charCodeAt(0) });
const capitaliseString = capitalise(({ registers }) => registers.cx);
const capitaliseAsciiz = capitalise((dos) => dos.textAt(dos.argument).length);
const getDbcsLeadBytes: Call = (dos) =>
  answer(dos, dos.registers.al === 0 ? { ds: DATA_SEGMENT, si: DATA.leadBytes } : { al: 0xff });
const getCodePage: Call = (dos) => answer(dos, { bx: CODE_PAGE, dx: CODE_PAGE });

export const COUNTRY_CALLS: Calls = {
  0x38: fallible(getCountry),
  0x63: getDbcsLeadBytes,
  0x65: byAl({
    0x01: getExtendedCountry,
    0x02: getUppercaseTable,
    0x04: getUppercaseTable,
    0x06: getCollatingTable,
    0x20: capitaliseCharacter,
    0x21: capitaliseString,
    0x22: capitaliseAsciiz,
  }),
  0x66: byAl({ 0x01: getCodePage }),
};
