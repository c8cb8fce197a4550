// Objects, in binary and as text.
import { expect, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { parseBinaryFile } from '../../engines/rpl/binary-file';
import { characterOf } from '../../engines/rpl/characters';
import { peekInto } from '../../engines/rpl/objects';
import { Viewer } from '../../engines/rpl/show';
import { sourceOf } from '../../engines/rpl/source';
import { parseTransfer } from '../../engines/rpl/transfer';
import { putBackReferences, takeOutReferences } from '../../roms/hp48/kept/firmware-references';
import { parseObjectFile } from '../../roms/hp48/rpl/object-file';
import { binaryFile } from './support';

const show = (nibbles) => new Viewer(peekInto(nibbles), { base: 16, wordSize: 64 }, () => true).show(0);
const parseSource = (file) => sourceOf(parseTransfer(file));
const textOf = (file) => Array.from(parseSource(file).characters, characterOf).join('');

test.for([
  ['33920 000 000000000051 9', '-1.5'],
  ['33920 899 000000000001 0', '.01'],
  ['33920 210 327666866662 0', '2.66668666723E12'],
  ['C2A20 90000 14 D8', '"A→"'],
  ['E4A20 70000 BA', '# ABh'],
  ['84E20 10 85', "'X'"],
  ['47A20 84E20 10 85 47A20 B2130 CFA20 10 14 FB920 14 B2130', '{ X { } tagged }'],
  ['D9D20 12345 8BA20 B2130 B2130', 'command'],
  ['69A20 FF7 00000', 'directory'],
  ['69A20 FF7 A0000 00000 10 14 10 11920 12345', 'directory'],
  ['E1B20 11000 10000 40000 70', 'GROB'],
])('%s is whole only to its last nibble, and is %s', ([nibbles, text]) => {
  const digits = nibbles.replaceAll(' ', '');
  const object = parseBinaryFile(binaryFile(`${digits}FFFF`));
  expect([object.length, show(object)]).toEqual([digits.length, text]);
  for (let cut = 0; cut < digits.length; cut += 2)
    expect(() => parseBinaryFile(binaryFile(digits.slice(0, cut)))).toThrow(/cut off|no object/);
});

test('a list that points at itself is shown in bounded time', () => {
  expect(show(Uint8Array.from('47A200000000000B2130', (digit) => Number.parseInt(digit, 16)))).toMatch(/^list$|^\{/);
});

test("another model's file is refused by name", () => {
  expect(() => parseObjectFile(Buffer.from('HPHP49-C\x33\x29\0\0'))).toThrow(/for the HP49/);
});

test('text loses its header, and keeps all else', () => {
  expect(textOf('%%HP: T(3)A(R)F(.);\r\n\\<< @ ✓ "\r\n\t"a  @b" @c@ \\->\\160\\zz')).toBe(
    '\n« @ ? "\n\t"a  @b" @c@ →\xa0\\zz',
  );
  expect(parseSource('%%HP: T(3)A(R)F(,); 1')).toMatchObject({ angle: 'R', fractionMark: ',' });
  expect(() => parseSource('\n%%HP: T(9);')).toThrow(expect.objectContaining({ line: 2 }));
  expect(() => parseSource('@ nothing\n')).toThrow(/no object/);
});

test('any string reads the same spelt in ASCII as in UTF-8', () => {
  const pick = seededPick(1);
  for (let turn = 0; turn < 200; turn++) {
    const codes = Array.from({ length: 20 }, () => 35 + pick(221));
    const spelt = codes.map((code) => `\\${String(code).padStart(3, '0')}`).join('');
    const written = codes.map(characterOf).join('').replaceAll('\\', '\\\\');
    for (const text of [spelt, written]) expect([...parseSource(`"${text}"`).characters]).toEqual([34, ...codes, 34]);
  }
});

test('random text is read, or refused with a SyntaxError', () => {
  const pick = seededPick(2);
  const pieces = [
    '%%HP:',
    'T(3)',
    ';',
    '\\',
    '<<',
    '"',
    '@',
    '\r',
    '\n',
    ' ',
    '999',
    'x',
    '\u0304',
    '«',
    '\ud83d',
    'HPHP48-',
  ];
  const outcomes = Array.from({ length: 2000 }, () => {
    try {
      return Object.keys(
        parseObjectFile(Buffer.from(Array.from({ length: pick(9) }, () => pieces[pick(pieces.length)]).join(''))),
      )[0];
    } catch (error) {
      return error.name;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(['source', 'object', 'SyntaxError']));
});

test('what a memory has borrowed from the ROM is taken out, and can be put back', () => {
  const pick = seededPick(3);
  const rom = new Uint8Array(4096).map(() => pick(256));
  const ram = new Uint8Array(2048).map(() => pick(256));
  for (let copy = 0; copy < 20; copy++) ram.set(rom.subarray(200 + 99 * copy).subarray(0, 12), 100 * copy + pick(50));
  const kept = ram.slice();
  const references = takeOutReferences(kept, rom);
  expect([...kept.keys()].filter((at) => at < 2040 && Buffer.from(rom).includes(kept.subarray(at, at + 7)))).toEqual(
    [],
  );
  putBackReferences(kept, rom, references);
  expect(kept).toEqual(ram);
});
