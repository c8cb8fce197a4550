// NASM's listings. The places come from the lengths of the instructions, or from NASM's own map.
import { expect, test } from 'vitest';
import { readSymbols } from '../../engines/symbols/read-symbols';
import { assemble, finderOf, linesOf, named, namesOf, readSample, textAt } from './support';

const source = (lines) => lines.replaceAll(' | ', '\n') + '\n';
const read = (context, lines, others = {}, origin = 0x100) =>
  assemble(context, { 'a.asm': source(lines), ...others }, origin);

const SUM =
  'org 100h | ten equ 10 | start: | mov cx,ten | .loop add [count],cx | loop .loop | done ret | count dw 0 | text: | db 1';

test('labels, with or without a colon, and the line of every byte', (context) => {
  const { symbols } = read(context, SUM);
  expect(symbols.warnings).toEqual([]);
  expect(namesOf(symbols)).toEqual([
    '0 start label',
    '3 start.loop label',
    '9 done label',
    'a count data 2',
    'c text data',
  ]);
  expect(linesOf(symbols)).toEqual([
    '0+3 code a.asm:4',
    '3+4 code a.asm:5',
    '7+2 code a.asm:6',
    '9+1 code a.asm:7',
    'a+2 data a.asm:8',
    'c+1 data a.asm:10',
  ]);
  expect(named(symbols, 'count').frame).toBe(-0x100);
});

test('long data, times, incbin, padding and a warning', (context) => {
  const lines =
    "db 'more than nine bytes long' | times 3 nop | times 20 db 1,2 | incbin 'b.bin' | align 16 | db 300 | resb 30 | ret";
  expect(linesOf(read(context, lines, { 'b.bin': 'x'.repeat(100) }).symbols)).toEqual([
    '0+25 data a.asm:1',
    '19+3 code a.asm:2',
    '1c+40 data a.asm:3',
    '44+100 data a.asm:4',
    'a8+8 data a.asm:5',
    'b0+1 data a.asm:6',
    'b1+30 data a.asm:7',
    'cf+1 code a.asm:8',
  ]);
});

test('a macro belongs to the line that invokes it, and included or repeated code to its own line', (context) => {
  const macros = source('%macro twice 1 | %%here: inc %1 | inc %1 | %endmacro | cli | twice dx');
  const lines = `%include "m.inc" | %macro both 0 | twice ax | twice bx | %endmacro | %macro quiet 0.nolist | stc | cmc | %endmacro
    first: both | quiet | %rep 2 | nop | both | %endrep | mov ax, \\ | 5 | [list -] | nop | [list +] | ret`;
  const { symbols } = read(context, lines, { 'm.inc': macros });
  expect(namesOf(symbols)).toEqual(['3 first label']);
  expect(linesOf(symbols)).toEqual([
    '0+1 code m.inc:5',
    '1+2 code m.inc:6',
    '3+4 code a.asm:10',
    '7+2 code a.asm:11',
    '9+1 code a.asm:13',
    'a+4 code a.asm:14',
    'e+1 code a.asm:13',
    'f+4 code a.asm:14',
    '13+3 code a.asm:16',
    '17+1 code a.asm:21',
  ]);
});

test.for([
  [
    'the usual three',
    'mov ax,[b] | section .data | d db 1 | section .bss | a resb 3 | b resw 1 | section .text | e: ret',
  ],
  ['.data first', 'section .data | d db 1,2 | section .text | t: mov si,d | section .data | e db 3'],
  [
    'alignment',
    'nop | section one align=64 | a: db 1 | section .data | align 32 | b db 2 | section .bss | alignb 128 | c resb 1',
  ],
  [
    'follows',
    'ret | section b | b: db "first" | section c start=200h | c: db "third" | section d follows=b | d: db "second" | section .bss | u resb 1',
  ],
  [
    'start',
    'mov si,a | mov di,u | section far_off start=400h | a: db 0 | section z nobits | u: resb 5 | section .bss | v: resb 1',
  ],
  ['a false branch', 'a: nop | %if 0 | section .data | gone: | db 1 | %else | kept: | nop | %endif | b: ret | end:'],
  [
    'struc and absolute',
    'struc pair | .x resw 1 | endstruc | a: nop | absolute 80h | tail resb 1 | section .text | b: ret',
  ],
  ['a hidden directive', '%macro data 0.nolist | section .data | %endmacro | mov si,d | data | d: db "text"'],
])("sections are where NASM's own map has them: %s", ([, lines], context) => {
  const { symbols, map, listing, image } = read(context, `[map all] | org 100h | ${lines}`);
  const mapped = [...map.matchAll(/^ +([\dA-F]+) +[\dA-F]+ {2}(\w+)$/gm)];
  const expected = mapped.map(([, address, name]) => [name, Number.parseInt(address, 16) - 0x100]);
  expect(expected.length).toBeGreaterThan(0);
  expect(Object.fromEntries(symbols.names.map(({ name, place }) => [name, place]))).toEqual(
    Object.fromEntries(expected),
  );
  expect(readSymbols([listing, { path: 'a.map', text: map }], image, () => undefined).warnings).toEqual([]);
});

test('a section with vstart has a frame of its own', (context) => {
  const { symbols } = read(context, 'org 100h | mov si,a | section low align=16 vstart=0 | a: db "moved"');
  expect(named(symbols, 'a')).toMatchObject({ place: 0x10, frame: 0x10 });
});

test.for([0x7c00, 0])('a boot sector that counts from %i, at the start of a disk', (org, context) => {
  const { listing, image } = read(
    context,
    `org ${org} | mov si,text | text db 'hi' | times 510-($-$$) db 0 | dw 0AA55h`,
    {},
    0x7c00,
  );
  const disk = new Uint8Array(360 * 1024).fill(0xf6);
  disk.set(image.bytes);
  const symbols = readSymbols([listing], { ...image, bytes: disk }, () => undefined);
  expect(symbols.names).toEqual([{ name: 'text', place: 3, kind: 'data', size: 2, frame: 0 - org }]);
  expect(symbols.lines.at(-1)).toMatchObject({ place: 510, length: 2 });
});

test('an MZ header in the source is not in the image', (context) => {
  const header = "head: db 'MZ' | dw 38, 1, 0, 2, 0, -1, 0, 100h, 0, 0, 0, 1Ch, 0, 0, 0";
  const { symbols } = read(context, `${header} | main: mov ax,4C00h | int 21h | flag db 1`);
  expect(namesOf(symbols)).toEqual(['0 main label', '5 flag data 1']);
  expect(textAt(symbols, 3)).toBe('int 21h');
});

test('an object file that has been linked', () => {
  const symbols = readSample('nasm/LINKED.EXE', ['nasm/LINKED.LST']);
  expect(namesOf(symbols)).toEqual(['0 ..start label', 'f count routine', '14 flag data 1', '15 calls data 2']);
  expect(named(symbols, 'calls').frame).toBe(0x10);
  // Where a stack that is not aligned goes depends on the linker.
  expect(named(symbols, 'pile')).toBeUndefined();
});

// Written by hand after the layout of NASM 2.10, which numbers its own rows and gives no count for what it repeats.
const OLD_LISTING = `     1                                  %include "m.inc"
     2 00000000 FA                  <1> cli
     3 00000001 6D6F7265207468616E-     text: db 'more than 9'
     4 0000000A 2039               
     5 0000000C 00<rept>                times 4 db 0
     6 00000010 C3                      ret
     7                                  section .bss
     8 00000000 <res 00000002>          count: resw 1
`;

test('the layout of older versions', () => {
  const bytes = new Uint8Array([0xfa, ...Buffer.from('more than 9'), 0, 0, 0, 0, 0xc3]);
  const sources = {
    'a.asm': source(`%include "m.inc" | text: db 'more than 9' | times 4 db 0 | ret | section .bss | count: resw 1`),
    'm.inc': 'cli\n',
  };
  const symbols = readSymbols(
    [{ path: 'a.lst', text: OLD_LISTING }],
    { bytes, origin: 0x100, entry: 0 },
    finderOf(sources),
  );
  expect(linesOf(symbols)).toEqual([
    '0+1 code m.inc:1',
    '1+11 data a.asm:2',
    'c+4 data a.asm:3',
    '10+1 code a.asm:4',
    '14+2 data a.asm:6',
  ]);
});

test('a line that NASM cuts short still agrees with its source', (context) => {
  const { symbols } = read(context, `db ${Array(400).fill(100).join(',')}`);
  expect([symbols.warnings, linesOf(symbols)]).toEqual([[], ['0+400 data a.asm:1']]);
});

test("another build's listing is set aside, at the first line that differs", (context) => {
  const { listing } = read(context, SUM);
  const { image } = read(context, SUM.replace('loop .loop', 'jnz .loop'));
  expect(readSymbols([listing], image, () => undefined)).toEqual({
    names: [],
    lines: [],
    sources: new Map(),
    warnings: ["a.lst:6: warning: this line's bytes are not the program's, so the listing is not used"],
  });
});

test('without its source, or after an edit, lines are given in the listing', (context) => {
  const { listing, image } = read(context, `db 'more than nine bytes' | ret`);
  const missing = readSymbols([listing], image, finderOf({}));
  const edited = readSymbols([listing], image, finderOf({ 'A.NASM': source(`db 'more than nine bytes' | nop | ret`) }));
  for (const symbols of [missing, edited]) {
    expect(linesOf(symbols)).toEqual(['0+20 data a.lst:1', '14+1 code a.lst:4']);
    expect(symbols.sources).toEqual(new Map([['a.lst', listing.text]]));
  }
  expect(missing.warnings).toEqual([]);
  expect(edited.warnings).toEqual([
    'a.lst:4: warning: A.NASM:2 has changed since this listing was made, so lines are given in the listing',
  ]);
});
