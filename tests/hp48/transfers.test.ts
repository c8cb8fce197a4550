// Text as calculators and people write it, and →ASC.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ascOf, parseAsc } from '../../engines/rpl/asc';
import { binaryFileOf } from '../../engines/rpl/binary-file';
import { characterOf } from '../../engines/rpl/characters';
import { formOf } from '../../engines/rpl/form';
import { crcOf, nibblesOfBytes, peekInto, stringObject } from '../../engines/rpl/objects';
import { withLinesJoined } from '../../engines/rpl/source';
import { parseTransfer, transferOf } from '../../engines/rpl/transfer';
import { parseObjectFile } from '../../roms/hp48/rpl/object-file';
import { IDLE, imageOf, nibblesOf, playOn } from './support';

const own = (text) => Buffer.from(text, 'latin1');
const shown = (codes) => Array.from(codes, characterOf).join('');
const textOf = (file) => shown(parseObjectFile(Buffer.from(file)).source.characters);

describe('text', () => {
  const BODY = '\r\n"\xab\x8d \\-> \\141 \\<< \\171 \\\\ \\zz \\256 a\r\nb\rc"';
  test.for([
    [0, '\r\n"«→ \\-> \\141 \\<< \\171 \\\\ \\zz \\256 a\r\nb\rc"'],
    [1, '\n"«→ \\-> \\141 \\<< \\171 \\\\ \\zz \\256 a\nb\rc"'],
    [2, '\n"«→ → → \\<< \\171 \\ \\zz \\256 a\nb\rc"'],
    [3, '\n"«→ → → « « \\ \\zz \\256 a\nb\rc"'],
  ])("under T(%i), in the calculator's own bytes", ([code, text]) => {
    expect(textOf(own(`%%HP: T(${code})A(D)F(.);${BODY}`))).toBe(text);
  });

  test("is translated as the firmware's own routine does it", (context) => {
    const pieces = fc.constantFrom(
      '\\',
      '\\',
      '<<',
      '->',
      'GS',
      '141',
      '171',
      '013',
      '256',
      '\r',
      '\n',
      'a',
      '\xab',
      '\x8d',
    );
    const texts = fc.sample(fc.array(pieces, { minLength: 60, maxLength: 60 }), 4).map((all) => `\n${all.join('')}...`);
    for (const [code, text] of texts.entries()) {
      const files = { a: binaryFileOf(stringObject(own(text)), 'J'), b: `« ${code} TRANSIO # 3016Bh SYSEVAL DROP »` };
      const { session } = playOn(imageOf(context), `load a\nload b\npress eval\n${IDLE}`, files);
      expect(`"${parseTransfer(`%%HP: T(${code});${shown(own(text))}`).text}"`).toBe(session.program.stack[0]);
    }
  });

  test('gives the same however it was saved', () => {
    const clean = '%%HP: T(3)A(D)F(.);\n« "é\n→" @ note\n»\n';
    const saved = [
      ...['\r\n', '\r', '\r\r\n'].map((end) => clean.replaceAll('\n', end)),
      `\ufeff${clean}\x1a`,
      Buffer.from(`\ufeff${clean}`, 'utf16le'),
      own(clean.replace('→', '\x8d')),
      clean.replace('%%HP: T(3)A(D)F(.);', ' %%hp: t(3) a(d);'),
    ];
    for (const file of saved) expect(textOf(file)).toBe(textOf(clean));
    expect(textOf(`From the 3.5" disk\r\n\r\n${clean}`)).toBe(`\n\n${textOf(clean)}`);
    for (const text of ['"a\n%%HP: T(3);"', '« "\n%%HP: T(3);" »', 'DIR A "\n%%HP: T(3);" END'])
      expect(textOf(text)).toBe(text);
    expect(textOf('%%HP: T(3);\n1\n%%HP: T(3);\n2')).toBe('\n1\n%%HP: T(3);\n2');
  });

  test("in UTF-8 is not taken for the calculator's bytes, for one stray byte in a comment", () => {
    expect(textOf(Buffer.concat([Buffer.from('%%HP: T(3);« @ caf'), own('\xe9\n'), Buffer.from('»')]))).toBe(
      '« @ caf?\n»',
    );
  });

  test('with no header is refused if it is not UTF-8', () => {
    expect(() => textOf(own('1\n\xab \xbb'))).toThrow(
      expect.objectContaining({ line: 2, message: expect.stringMatching(/%%HP:/) }),
    );
  });

  test.for([
    ['<< -> a <<a ->STR>> >>', '« → a «a →STR» »'],
    ['"<< ->" :a->b: OBJ-> @ >> "\n>>', '"<< ->" :a->b: OBJ→ @ >> "\n»'],
    ['<< C$ 4 "<<> >> C$ $ ->', '« C$ 4 "<<> » C$ $ ->'],
    ['%%HP: T(1);\\<< 1 - >', '\\<< 1 - >'],
  ])('%j has its signs', ([typed, text]) => expect(textOf(typed)).toBe(text));

  test('goes on one line, but for its strings', () => {
    expect(withLinesJoined('«\n  "a\n b" C$ 3 "\n \n  1\n»')).toBe('« "a\n b" C$ 3 "\n  1 »');
  });

  test('of any characters comes back from its file, which is ASCII', () => {
    const codes = fc.oneof(fc.nat(255), fc.constantFrom(...own('\\\r\n<->1x')));
    const property = fc.property(fc.array(codes), (text) => {
      const file = transferOf(Uint8Array.from(text));
      expect(file.every((byte) => byte < 128)).toBe(true);
      expect(parseTransfer(Buffer.from(file).toString()).text).toBe(`\n${shown(text)}\n`);
    });
    fc.assert(property, { numRuns: 200 });
  });
});

describe('→ASC', () => {
  const objects = fc.uint8Array({ minLength: 40, maxLength: 100 }).map(stringObject);

  test("has the processor's CRC, which is 2189 for 123456789", () => {
    expect(crcOf(nibblesOfBytes(own('123456789')))).toBe(0x2189);
  });

  test('gives its object back, however it was saved', () => {
    const property = fc.property(objects, (object) => {
      const text = ascOf(object);
      expect(text.split('\n')[0]).toHaveLength(65);
      for (const file of [
        text,
        text.toLowerCase(),
        `%%HP: T(1)A(D)F(.);\r\n@ a game\r\n${text.replaceAll('\n', ' \r\n ')} @ end\r\nBYTES: #1234h 56\r\n`,
      ])
        expect(parseObjectFile(Buffer.from(file))).toEqual({ object });
    });
    fc.assert(property, { numRuns: 30 });
  });

  test('is refused with any digit changed or lost, or cut off anywhere', () => {
    const property = fc.property(objects, fc.nat(), fc.constantFrom(...'0123456789ABCDEFO'), (object, place, other) => {
      const text = ascOf(object);
      const at = 1 + (place % (text.length - 2));
      fc.pre(text[at] !== '\n' && text[at] !== other);
      const damaged = [other, ...(at > 5 ? [''] : [])].map((digit) => text.slice(0, at) + digit + text.slice(at + 1));
      for (const file of [...damaged, text.slice(0, Math.max(12, at))])
        expect(() => parseAsc(file)).toThrow(/→ASC text is damaged/);
    });
    fc.assert(property, { numRuns: 300 });
  });

  test('is refused if mail has quoted it', () => {
    const text = ascOf(stringObject(new Uint8Array(90))).replace(/^"|\n/g, '$&> ');
    expect(() => parseAsc(text)).toThrow('">" is no hexadecimal digit');
  });

  test('names the line of what is no digit', () => {
    const text = ascOf(stringObject(new Uint8Array(90)));
    expect(() => parseAsc(`\n${text.slice(0, 70)}O${text.slice(71)}`)).toThrow(expect.objectContaining({ line: 3 }));
  });

  test.for([
    '"33920"',
    '"DEADBEEF00112233"',
    `"${'3141592653589793'.repeat(4)}\n2384"`,
    `${ascOf(stringObject(own('a')))} SIZE`,
  ])('is not what %j is', (text) => expect(parseAsc(text)).toBeUndefined());
});

describe('two objects', () => {
  const [ONE, TWO] = [1, 2].map((digit) => `33920 000 00000000000${digit} 0`);
  // The firmware has 1 at 00000, an empty list at 00015, and two commands.
  const firmware = peekInto(nibblesOf(`${ONE} 47A20 B2130 D9D20 B2130 D9D20 B2130`));
  const [POINTER, NO_LIST, COMMAND, OTHER_COMMAND] = ['00000', '51000', 'F1000', '92000'];
  const areSame = (one, other, ignoresFormulas) =>
    formOf(nibblesOf(one), firmware, ignoresFormulas) === formOf(nibblesOf(other), firmware, ignoresFormulas);
  const inDirectory = (name, object) => `69A20 FF7 A0000 00000 10 ${name} 10 ${object}`;

  test.for([
    [POINTER, ONE],
    [`47A20 ${POINTER} ${NO_LIST} B2130`, `47A20 ${ONE} 47A20 B2130 B2130`],
    [`CFA20 10 14 ${POINTER}`, `CFA20 10 14 ${ONE}`],
    [inDirectory(14, POINTER), inDirectory(14, ONE)],
  ])('are the same as %s and %s', ([one, other]) => expect(areSame(one, other)).toBe(true));

  test.for([
    [POINTER, TWO],
    [COMMAND, OTHER_COMMAND],
    [`47A20 47A20 B2130 ${ONE} B2130`, `47A20 47A20 ${ONE} B2130 B2130`],
    [`47A20 ${ONE} B2130`, `D9D20 ${ONE} B2130`],
    [`CFA20 10 14 ${ONE}`, `CFA20 10 24 ${ONE}`],
    [inDirectory(14, ONE), inDirectory(24, ONE)],
    [inDirectory(14, ONE), inDirectory(14, TWO)],
    ['8BA20 84E20 10 14 B2130', '8BA20 D6E20 10 14 B2130'],
  ])('differ as %s and %s', ([one, other]) => {
    expect([areSame(one, other), areSame(one, other, true)]).toEqual([false, false]);
  });

  test('differ by the numbers in a formula, unless those are ignored', () => {
    const [one, other] = [ONE, `${TWO} ${COMMAND}`].map((body) => `8BA20 ${body} B2130`);
    expect([areSame(one, other), areSame(one, other, true)]).toEqual([false, true]);
  });
});
