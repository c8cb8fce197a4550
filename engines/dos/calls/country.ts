// The country, which is always the United States, and its code page.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, readText, writeText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { Code, fail } from '../errors';
import { capitals } from '../names';
import { DATA, DATA_SEGMENT } from '../tables';
import { byAl, fallible, telling } from './kinds';

const UNITED_STATES = 1;
const CODE_PAGE = 437;
/** The order of a date; the signs for money, thousands, decimals, dates and times; the forms of money and of a time. */
const COUNTRY_FORMATS = '\0\0$\0\0\0\0,\0.\0-\0:\0\0\x02\0';

function writeCountry({ computer, memory }: Dos, address: number): void {
  const { offset, segment } = computer.emptyRoutine;
  writeText(memory, address, `${COUNTRY_FORMATS}\0\0\0\0,\0`);
  writeWords(memory, address + COUNTRY_FORMATS.length, offset, segment);
}

const country: Call = (dos) => {
  const { registers } = dos;
  if (registers.al > UNITED_STATES) fail(Code.FileNotFound);
  if (registers.dx !== 0xffff) writeCountry(dos, dos.argument);
  registers.ax = registers.bx = UNITED_STATES;
};

const extendedCountry: Call = (dos) => {
  const { memory, registers } = dos;
  const address = at(registers.es, registers.di);
  memory.setByte(address, 1);
  writeWords(memory, address + 1, 38, UNITED_STATES, CODE_PAGE);
  if (registers.cx >= 41) writeCountry(dos, address + 7);
};

/** A table of characters, after its length. Only ASCII's letters have capitals. */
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

export const COUNTRY_CALLS: Calls = {
  0x38: fallible(country),
  0x63: telling(({ registers }) => (registers.al === 0 ? { ds: DATA_SEGMENT, si: DATA.leadBytes } : { al: 0xff })),
  0x65: byAl({
    0x01: extendedCountry,
    0x02: countryTable(0x80, 0x80),
    0x04: countryTable(0x80, 0x80),
    0x06: countryTable(0, 0x100),
    0x20: telling(({ registers }) => ({ dl: capitals(String.fromCharCode(registers.dl)).charCodeAt(0) })),
    0x21: capitalise(({ registers }) => registers.cx),
    0x22: capitalise((dos) => dos.textAt(dos.argument).length),
  }),
  0x66: byAl({ 1: telling(() => ({ bx: CODE_PAGE, dx: CODE_PAGE })) }),
};
