// Files as people save them, damaged files, and large ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandTabs } from '../../engines/symbols/base/text';
import { readSymbols } from '../../engines/symbols/read-symbols';
import { finderOf, SOURCES, sampleFile, sampleImage } from './support';

const CASES = [
  ['SHOP.EXE', 'SHOP.LST'],
  ['SHOP.EXE', 'SHOP.MAP'],
  ['TINY.COM', 'TINY.LST'],
  ['SMALL.EXE', 'SMALL.LST'],
  ['masm1/SHOP.EXE', 'masm1/SHOP.LST'],
  ['masm6/HIGH.EXE', 'masm6/HIGHG.LST'],
  ['tasm/SHOP.EXE', 'tasm/SHOP.LST'],
  ['tasm/SHOP.EXE', 'tasm/SHOP.MAP'],
  ['tasm/IDEAL.EXE', 'tasm/IDEAL.LST'],
  ['nasm/LINKED.EXE', 'nasm/LINKED.LST'],
].map(([program, name]) => ({ name, image: sampleImage(program), file: sampleFile(name) }));
const WATCOM = {
  image: { bytes: new Uint8Array(0x92), origin: 0, entry: 0x50, relocations: [] },
  file: sampleFile('maps/WATCOM.MAP'),
};
const anyCase = fc.constantFrom(...CASES, WATCOM);

const eachLine = (change) => (text) => text.split(/\r?\n/).map(change).join('\r\n');
/** In an order in which any of them can be combined. */
const VARIANTS = {
  'spaces for tabs': eachLine(expandTabs),
  'no trailing spaces': eachLine((line) => line.trimEnd()),
  'blank lines': eachLine((line) => line + '\r\n'),
  'a title': (text) => 'Build 12 of the shop\r\n\r\n' + text,
  'upper case': (text) => text.toUpperCase(),
  'lower case': (text) => text.toLowerCase(),
  'LF alone': (text) => text.replaceAll('\r', ''),
  'a byte-order mark': (text) => '\ufeff' + text,
  'Ctrl-Z': (text) => text + '\x1a',
};

function outcome({ image, file }, text, sources = SOURCES) {
  const { names, lines, warnings } = readSymbols([{ ...file, text }], image, finderOf(sources));
  return { names: names.map((name) => ({ ...name, name: name.name.toUpperCase() })), lines, warnings };
}

test('a file gives the same however it was saved', () => {
  const property = fc.property(anyCase, fc.subarray(Object.keys(VARIANTS)), (sample, variants) => {
    const clean = outcome(sample, sample.file.text);
    expect(clean.warnings).toEqual([]);
    const saved = variants.reduce((text, variant) => VARIANTS[variant](text), sample.file.text);
    expect(outcome(sample, saved)).toEqual(clean);
  });
  fc.assert(property, { numRuns: 200 });
});

test('so does a source', () => {
  const variants = ['spaces for tabs', 'upper case', 'LF alone', 'a byte-order mark', 'Ctrl-Z'];
  for (const variant of variants) {
    const saved = Object.fromEntries(Object.entries(SOURCES).map(([name, text]) => [name, VARIANTS[variant](text)]));
    for (const sample of CASES)
      expect(outcome(sample, sample.file.text, saved)).toEqual(outcome(sample, sample.file.text));
  }
});

const PIECES = [
  '\n',
  '\t',
  ' ',
  '0',
  'FFFF',
  'FFFFFFFF',
  '[',
  ']',
  '*(',
  '<rep FFFFFFFFh>',
  '<9>',
  ' ENDS',
  ' ORG ',
  '-',
  ';',
];
const damage = fc.array(
  fc.record({ at: fc.nat(), cut: fc.nat(40), put: fc.oneof(fc.constantFrom('', ...PIECES), fc.string()) }),
  { minLength: 1, maxLength: 6 },
);
const damaged = (original, edits) =>
  edits.reduce((text, { at, cut, put }) => {
    const start = at % text.length;
    return text.slice(0, start) + put + text.slice(start + cut);
  }, original);

test('a damaged file gives at most one warning, and lines that are in order and apart', () => {
  const property = fc.property(anyCase, damage, ({ image, file }, edits) => {
    const files = [{ ...file, text: damaged(file.text, edits) }];
    const { names, lines, warnings } = readSymbols(files, image, finderOf(SOURCES));
    expect(warnings.length).toBeLessThan(2);
    // That cause stands for a fault in a reader.
    for (const warning of warnings)
      expect(warning).toMatch(/^[A-Z.]+:[1-9]\d*: warning: (?!this file could not be read)/);
    expect(lines.filter((line, index) => line.place + line.length > lines[index + 1]?.place)).toEqual([]);
    expect(
      lines.filter(({ place, length, line }) => !(Number.isInteger(place + length) && length > 0 && line > 0)),
    ).toEqual([]);
    expect(
      names.filter(({ place, frame }, index) => !Number.isInteger(place + frame) || place > names[index + 1]?.place),
    ).toEqual([]);
  });
  fc.assert(property, { numRuns: 400 });
});

test.for(['', 'A shopping list\n', '\0\x01\x02'])('%j is set aside', (text) => {
  expect(outcome(CASES[0], text).warnings).toEqual([expect.stringMatching(/^SHOP.LST:1: warning: this is no listing/)]);
});

const COUNT = 30_000;
const hex = (number, digits) => number.toString(16).toUpperCase().padStart(digits, '0');
const many = (line) => Array.from({ length: COUNT }, (_, index) => line(index)).join('\n');
const statement = (index) => `l${index}: mov al, ${index & 255} ; one of many`;
const LARGE_IMAGE = {
  bytes: new Uint8Array(2 * COUNT).map((_, at) => (at % 2 ? at >> 1 : 0xb0)),
  origin: 0x100,
  entry: 0,
};
const MASM_HEADER = 'Microsoft (R) Macro Assembler Version 5.10\n';
/** Far more than is needed, and far less than work that grows with the square would take. */
const MOST_MS = 5000;

test.for([
  ['NASM', '', (at) => `${String(at + 1).padStart(6)} ${hex(2 * at, 8)} B0${hex(at & 255, 2).padEnd(22)}`],
  ['MASM', MASM_HEADER, (at) => ` ${hex(0x100 + 2 * at, 4)}  B0 ${hex(at & 255, 2).padEnd(22)}`],
])('a %s listing of 2 MB', ([, header, columns]) => {
  const text = header + many((index) => columns(index) + statement(index));
  const start = performance.now();
  const { names, lines, warnings } = readSymbols(
    [{ path: 'a.lst', text }],
    LARGE_IMAGE,
    finderOf({ 'a.asm': many(statement) }),
  );
  expect(performance.now() - start).toBeLessThan(MOST_MS);
  expect([warnings, names.length, lines.at(-1).line]).toEqual([[], COUNT, COUNT]);
});

test('one very long line takes no longer', () => {
  const starts = [
    `${MASM_HEADER} 0000  90\t\t\t`,
    `${MASM_HEADER}Symbols:\nA`,
    '     1 00000000 90',
    '     1 00000000 90                      ',
    ' Start  Stop   Length Name  Class\nLine numbers for ',
    '|   Segments   |\n',
  ];
  const start = performance.now();
  for (const text of starts)
    for (const piece of [' ', '0', 'a ', '(', '[', '\t', "'", '<', ' .', 'a,'])
      expect(outcome(CASES[2], text + piece.repeat(100_000) + '!').warnings.length).toBeLessThan(2);
  expect(performance.now() - start).toBeLessThan(MOST_MS);
});
