// Linkers' maps. Programs with a compiler's library in them are not among the samples, so blank images stand in for them.
import { expect, test } from 'vitest';
import { readSymbols } from '../../engines/symbols/read-symbols';
import { finderOf, linesOf, named, namesOf, readSample, SOURCES, sampleFile, sampleImage, sampleText } from './support';

const blank = (length, entry) => ({ bytes: new Uint8Array(length), origin: 0, entry, relocations: [] });
const read = (name, image, sources = SOURCES) => readSymbols([sampleFile(name)], image, finderOf(sources));
const readText = (text, image) => readSymbols([{ path: 'A.MAP', text }], image, finderOf(SOURCES));
const SUM = blank(0x759, 0x6e);

test.for(['', 'masm1/', 'masm6/', 'tasm/'])('the publics of %sSHOP.MAP, once each', (folder) => {
  const { names } = readSample(`${folder}SHOP.EXE`, [`${folder}SHOP.MAP`]);
  // MASM 6 makes every PROC public.
  const declared = names.filter(({ name }) => !(folder === 'masm6/' && /^sum$/i.test(name)));
  expect(declared.map((name) => ({ ...name, name: name.name.toUpperCase() }))).toEqual([
    { name: 'TOTAL', place: 6, kind: 'data', frame: 0 },
    { name: 'MAIN', place: 0x80, kind: 'routine', frame: 0x80 },
    { name: 'SHOW', place: 0xa9, kind: 'routine', frame: 0xa0 },
  ]);
});

test.for(['', 'tasm/'])("%sSHOP.MAP has an include's lines as the main file's, so they are left out", (folder) => {
  expect(linesOf(readSample(`${folder}SHOP.EXE`, [`${folder}SHOP.MAP`])).slice(-4)).toEqual([
    'a6+3 code SHOP.ASM:34',
    'a9+3 code SHOP.ASM:43',
    'ac+4 code SHOP.ASM:44',
    'b0+2 code SHOP.ASM:47',
  ]);
});

test('Microsoft C: the last line stops at the library, and absolute symbols are left out', () => {
  const symbols = read('maps/SUM.MAP', SUM);
  expect(linesOf(symbols).slice(-3)).toEqual(['48+25 code SUM.C:15', '61+6 code SUM.C:16', '67+7 code SUM.C:17']);
  expect(namesOf(symbols)).toEqual(expect.arrayContaining(['29 _main routine', '5c2 _total data', '760 _table data']));
  expect(named(symbols, '_table').frame).toBe(0x580);
  expect(named(symbols, '__acrtused')).toBeUndefined();
  expect([...symbols.sources.keys()]).toEqual(['SUM.C']);
});

test("Turbo Pascal: a unit's last line stops at its segment's end, and the main block has the program's name", () => {
  const symbols = read('maps/PRIMES.MAP', blank(0x5c0, 0x12));
  expect(namesOf(symbols).slice(0, 3)).toEqual(['0 NOTE routine', '12 PRIMES routine', '50 ISPRIME routine']);
  expect(linesOf(symbols)).toEqual(expect.arrayContaining(['45+10 code PRIMES.PAS:16', '91+9 code DIVIDE.PAS:11']));
});

test("WLINK, in a map written by hand after the real format: the last line stops at its module's end", () => {
  const symbols = read('maps/WATCOM.MAP', blank(0x92, 0x50));
  expect(namesOf(symbols)).toEqual(['c main_ routine', '50 begin_ routine', '82 _total data', '92 _table data']);
  expect(linesOf(symbols).slice(-2)).toEqual(['20+24 code SUM.C:15', '38+6 code SUM.C:17']);
});

test('a source that is not there goes by its bare name', () => {
  const symbols = read('maps/WATCOM.MAP', blank(0x92, 0x50), {});
  expect([symbols.lines[0].file, symbols.sources.size]).toEqual(['sum.c', 0]);
});

test("a .COM's offsets start at 100h", () => {
  const text = sampleText('TINY.MAP').replace('by Value', 'by Value\r\n 0000:010E       BEGIN');
  expect(readText(text, sampleImage('TINY.COM')).names).toEqual([
    { name: 'BEGIN', place: 0xe, kind: 'routine', frame: -0x100 },
  ]);
});

test.for([
  ['entry point', blank(0x759, 0x70), "the program's entry point is not this"],
  ['length', blank(0x2000, 0x6e), 'the program goes on beyond this last segment'],
  ['code', blank(0x40, 0x6e), "this code lies beyond the program's end"],
  [
    'relocations',
    { ...SUM, bytes: SUM.bytes.map(() => 1), relocations: [0x80] },
    "the program's segments are not these",
  ],
])("a map is set aside if it does not fit the program's %s", ([, image, cause]) => {
  expect(read('maps/SUM.MAP', image)).toMatchObject({
    names: [],
    lines: [],
    warnings: [expect.stringMatching(`^SUM.MAP:\\d+: warning: ${cause}, so the map is not used$`)],
  });
});

test('a map is set aside if a listing that fits the program shows it to be out of date', () => {
  const stale = {
    path: 'SHOP.MAP',
    text: sampleText('SHOP.MAP').replaceAll('000A:0009       SHOW', '000A:000B       SHOW'),
  };
  expect(readSymbols([stale, sampleFile('SHOP.LST')], sampleImage('SHOP.EXE'), finderOf(SOURCES))).toEqual({
    ...readSample('SHOP.EXE', ['SHOP.LST']),
    warnings: ['SHOP.MAP:3: warning: the bytes of SHOP.LST are not where this map has them, so the map is not used'],
  });
});
