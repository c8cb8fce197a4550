// MASM's and TASM's listings. samples/README.md says how each was made. The places are those in the linkers' maps.
import { expect, test } from 'vitest';
import { readSymbols } from '../../engines/symbols/read-symbols';
import {
  finderOf,
  linesOf,
  lineWith,
  named,
  namesOf,
  readSample,
  SOURCES,
  sampleFile,
  sampleImage,
  sampleText,
  textAt,
} from './support';

const TOOLS = [
  ['MASM 1.10', 'masm1/'],
  ['MASM 5.1', ''],
  ['MASM 6.11', 'masm6/'],
  ['TASM 2.51', 'tasm/'],
];

// biome-ignore format: a row for each segment
const SHOP_NAMES = [
  '0 Prices data 6', '6 Total data 2', '8 Message data 60', '44 Grid data 9', '4d Buffer data 40', '75 Hook data 4',
  '80 Main routine', '93 Sum routine', '99 Again label', 'a7 Saved data 2',
  'a9 Show routine', 'b2 Done label',
  'c0 Room data 128',
];

test.for(TOOLS)('%s: four segments, a macro and an include, with a map or without', ([, folder]) => {
  const symbols = readSample(`${folder}SHOP.EXE`, [`${folder}SHOP.LST`]);
  expect(symbols.warnings).toEqual([]);
  expect(namesOf(symbols)).toEqual(SHOP_NAMES);
  expect(['Total', 'Again', 'Done'].map((name) => named(symbols, name).frame)).toEqual([0, 0x80, 0xa0]);
  expect([0x4c, 0x88, 0x8d, 0x92, 0xa4, 0xb1, 0xb4].map((place) => textAt(symbols, place))).toEqual([
    'Grid DB 3 DUP (1, 2 DUP (7))',
    'call FAR PTR Show',
    'Leave0 0',
    'Leave0 0',
    'rep movsb',
    'REPT 2',
    undefined,
  ]);
  expect(linesOf(symbols)).toEqual(expect.arrayContaining(['a7+2 data SHOP.ASM:36', 'b3+1 code DONE.INC:3']));
  expect(readSample(`${folder}SHOP.EXE`, [`${folder}SHOP.MAP`, `${folder}SHOP.LST`])).toEqual(symbols);
});

test("the lines are those that the assembler gave the linker, but for REPT's", () => {
  const listed = readSample('SHOP.EXE', ['SHOP.LST']).lines;
  const differing = readSample('SHOP.EXE', ['SHOP.MAP']).lines.filter(
    ({ place, line }) => !listed.some((other) => other.place === place && other.line === line),
  );
  expect(differing.map(({ line }) => line)).toEqual([lineWith(SOURCES['SHOP.ASM'], 'ENDM')]);
});

test.for(TOOLS.slice(1))('%s: a .COM with a structure, a false branch, .XLIST and a wrapped line', ([, folder]) => {
  const symbols = readSample(`${folder}TINY.COM`, [`${folder}TINY.LST`]);
  expect(symbols.warnings).toEqual([]);
  expect(symbols.names.map(({ name }) => name).join(' ')).toBe('Tail Start Spot Words Begin Big Real Ten Rest');
  expect(named(symbols, 'Tail')).toEqual({ name: 'Tail', place: -0x80, kind: 'data', frame: -0x100 });
  expect(['Spot', 'Real', 'Ten', 'Rest'].map((name) => named(symbols, name).size)).toEqual([6, 8, 10, 100]);
  const begin = named(symbols, 'Begin').place;
  const lineAt = (place) => symbols.lines.find((line) => line.place === place)?.line;
  expect([0, 3, 4, 5, 10].map((offset) => lineAt(begin + offset))).toEqual([25, undefined, 30, 32, 33]);
});

test('two modules with simplified segments, whose far call and floating point the linker has changed', () => {
  const { bytes } = sampleImage('SMALL.EXE');
  expect([bytes[0x15], bytes[0x27]]).toEqual([0xcd, 0x90]);
  const symbols = readSample('SMALL.EXE', ['SMALL.LST', 'TWICE.LST', 'SMALL.MAP']);
  expect(symbols.warnings).toEqual([]);
  expect([0x15, 0x1f, 0x27, 0x38].map((place) => textAt(symbols, place))).toEqual([
    'fld Half',
    'fwait',
    'call FAR PTR Away',
    'inc Calls',
  ]);
  const data = ['42 Half data 4', '4a Calls data 2', '4c Seven data 2', '50 Table data 40', '78 Last data 2'];
  expect(namesOf(symbols)).toEqual(expect.arrayContaining(data));
  expect(named(symbols, 'Last').frame).toBe(0x40);
});

test('without a map, addresses place the uninitialised data, and what is uncertain is left out', () => {
  const main = readSample('SMALL.EXE', ['SMALL.LST']);
  expect(named(main, 'Table')).toMatchObject({ place: 0x50, frame: 0x40 });
  expect(readSample('SMALL.EXE', ['TWICE.LST']).names).toEqual([
    { name: 'Twice', place: 0x38, kind: 'routine', frame: 0 },
  ]);
});

test('what MASM 6 makes by itself has a line with /Sg, and otherwise where only one line can have made it', () => {
  const places = [0, 9, 0xc, 0x23, 0x2d, 0x3c];
  const textsIn = (listing) => {
    const symbols = readSample('masm6/HIGH.EXE', [listing]);
    return places.map((place) => textAt(symbols, place));
  };
  const proc = 'Triple PROC USES bx, value:WORD';
  expect(textsIn('masm6/HIGHG.LST')).toEqual([
    proc,
    'ret',
    '.STARTUP',
    'INVOKE Triple, Count',
    '.IF ax > 5',
    '.EXIT 0',
  ]);
  expect(textsIn('masm6/HIGH.LST')).toEqual([proc, 'ret', undefined, undefined, undefined, '.EXIT 0']);
});

test("TASM's IDEAL mode and its columns for the 386, where conditionals are not listed", () => {
  const symbols = readSample('tasm/IDEAL.EXE', ['tasm/IDEAL.LST']);
  expect(namesOf(symbols)).toEqual([
    '0 Step routine',
    '4 @@done label',
    '5 Start label',
    '20 Wide data 4',
    '24 Pairs data 18',
    '140 Count data 2',
  ]);
  expect(symbols.lines[0].line).toBe(lineWith(SOURCES['IDEAL.ASM'], 'ELSE') + 1);
});

test('a macro whose expansion is not listed still has its bytes', () => {
  const text = sampleText('SHOP.LST').replace(/^ 00(0D|0F|11) .{22,} [12]\t.*\r\n/gm, '');
  expect(text).not.toContain('CD 21                 2');
  const symbols = readSymbols([{ path: 'SHOP.LST', text }], sampleImage('SHOP.EXE'), finderOf(SOURCES));
  expect(linesOf(symbols)).toContain('8d+6 code SHOP.ASM:23');
});

test.for(TOOLS)('%s: only the lines of a missing include are given in the listing', ([, folder]) => {
  const symbols = readSample(`${folder}SHOP.EXE`, [`${folder}SHOP.LST`], {
    'SHOP.INC': undefined,
    'DONE.INC': undefined,
  });
  expect(symbols.warnings).toEqual([]);
  expect(symbols.lines.filter(({ file }) => file !== 'SHOP.ASM').map(({ place, line }) => [place, line])).toEqual([
    [0xb2, lineWith(sampleText(`${folder}SHOP.LST`), 'clc')],
    [0xb3, lineWith(sampleText(`${folder}SHOP.LST`), 'clc') + 1],
  ]);
});

test.for([
  ['added', 'loop    Again', 'nop\r\nloop    Again'],
  ['changed', 'cx, 3', 'cx, 4'],
  ['taken out', 'rep     movsb', ''],
])('after an instruction is %s, lines are given in the listing', ([, before, after]) => {
  const symbols = readSample('SHOP.EXE', ['SHOP.LST'], { 'SHOP.ASM': SOURCES['SHOP.ASM'].replace(before, after) });
  const line = lineWith(sampleText('SHOP.LST'), before);
  expect(symbols.warnings).toEqual([expect.stringMatching(`^SHOP.LST:${line}: warning: SHOP.ASM:\\d+ has changed`)]);
  expect([...symbols.sources.keys()]).toEqual(['SHOP.LST']);
  expect(textAt(symbols, 0x99)).toBe('0019 AD Again: lodsw');
});

test('lines follow their statements when only comments have been added', () => {
  const symbols = readSample('SHOP.EXE', ['SHOP.LST'], { 'SHOP.ASM': '; One more line.\r\n' + SOURCES['SHOP.ASM'] });
  expect([symbols.warnings, textAt(symbols, 0x99)]).toEqual([[], 'Again: lodsw']);
});

test.for([
  [0x97, 'cx, 3'],
  [0xa9, 'OFFSET Message'],
  [0x02, 'Prices  DW'],
])('a listing is set aside if the byte at %i differs, and the map still counts', ([place, text]) => {
  const image = sampleImage('SHOP.EXE');
  image.bytes[place] ^= 1;
  const warnings = [
    expect.stringMatching(`^SHOP.LST:${lineWith(sampleText('SHOP.LST'), text)}: warning: this line's bytes`),
  ];
  expect(readSymbols([sampleFile('SHOP.LST')], image, finderOf(SOURCES))).toMatchObject({ lines: [], warnings });
  const symbols = readSymbols([sampleFile('SHOP.LST'), sampleFile('SHOP.MAP')], image, finderOf(SOURCES));
  expect(symbols).toEqual({ ...readSample('SHOP.EXE', ['SHOP.MAP']), warnings });
});
