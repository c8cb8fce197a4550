import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtInFont } from '../../hardware/pc/fonts/built-in';
import { glyphOf } from '../../hardware/pc/fonts/font';
import { parsePsf } from '../../hardware/pc/fonts/psf';
import { need } from '../support/needs';

const CONSOLE_FONTS = '/usr/share/consolefonts';

/** Every line of glyph n is the byte n + 1. */
const glyphs = (count) => Buffer.from(Array.from({ length: 16 * count }, (_, at) => (at >> 4) + 1));
const psf1 = (mode, height, ...rest) => Buffer.concat([Buffer.of(0x36, 4, mode, height), ...rest]);
const psf2 = (fields, ...rest) => Buffer.concat([Buffer.from(Uint32Array.of(0x864ab572, ...fields).buffer), ...rest]);
const TABLED = psf2([0, 32, 1, 2, 16, 16, 8], glyphs(2), Buffer.from('é☺'), Buffer.of(0xfe, 0x42, 0xff, 0x41, 0xff));

test('a font without a table is taken in its own order', () => {
  expect(Buffer.from(parsePsf(psf1(0, 16, glyphs(256))))).toEqual(glyphs(256));
  expect(Buffer.from(parsePsf(psf2([0, 32, 0, 512, 16, 16, 8], glyphs(512))))).toEqual(glyphs(256));
});

test('a Unicode table puts glyphs in their places, and the rest stay built in', () => {
  const table = Buffer.from(`é☺\ufffeB\uffffA${'\uffff'.repeat(255)}`, 'utf16le');
  for (const font of [TABLED, psf1(2, 16, glyphs(256), table)].map(parsePsf)) {
    expect([0x82, 0x01, 0x41].map((code) => glyphOf(font, code)[0])).toEqual([1, 1, 2]);
    expect(glyphOf(font, 0x42)).toEqual(glyphOf(builtInFont(), 0x42));
  }
});

test.each([
  [Buffer.alloc(0), /not a PSF1 or PSF2/],
  [Buffer.of(0x36, 4, 0), /inside its header/],
  [gzipSync(TABLED).subarray(0, 30), /damaged/],
  [psf1(0, 14), /8x14/],
  [psf1(1, 16, glyphs(256)), /512 glyphs need 8196 bytes/],
  [psf2([0, 32, 0, 256, 32, 16, 9]), /9x16/],
  [psf2([1, 32, 0, 256, 16, 16, 8]), /version 1/],
  [psf2([0, 32, 0, 0xffffffff, 16, 16, 8]), /cut short/],
  [TABLED.subarray(0, -1), /table is cut short/],
])('bad font %# is refused', (bytes, message) => {
  expect(() => parsePsf(bytes)).toThrow(message);
});

test('a damaged font is read or refused, and nothing else', () => {
  const survives = (changes, length) => {
    const bytes = Uint8Array.from(TABLED);
    for (const [at, byte] of changes) bytes[at] = byte;
    try {
      return parsePsf(bytes.subarray(0, length)).length === 4096;
    } catch (error) {
      return error instanceof SyntaxError;
    }
  };
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(TABLED.length), fc.nat(255)), { maxLength: 3 }), fc.nat(200), survives),
  );
});

test("Debian's console fonts load if they are 8x16", (context) => {
  need(context, existsSync(`${CONSOLE_FONTS}/default8x16.psf.gz`), 'console-data');
  const read = (name) => gunzipSync(readFileSync(`${CONSOLE_FONTS}/${name}`));
  const names = readdirSync(CONSOLE_FONTS).filter((name) => /(8x|\.f)16\.psf\.gz$/.test(name));
  expect(names.length).toBeGreaterThan(20);
  for (const name of names) expect(parsePsf(read(name)), name).not.toEqual(builtInFont());
  // This one is in an order of its own.
  expect([...glyphOf(parsePsf(read('LatArCyrHeb-16.psf.gz')), 0xdb)]).toEqual(new Array(16).fill(0xff));
  expect(() => parsePsf(read('default8x9.psf.gz'))).toThrow('8x9');
});
