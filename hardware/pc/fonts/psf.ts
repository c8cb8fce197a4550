// Linux console fonts, PSF1 and PSF2, and the option by which a ROM takes one.

import { gunzipSync } from 'fflate';
import { indexed } from '../../rig/base/json';
import { decodeText } from '../../rig/base/text';
import { fileOption, type Option } from '../../rig/contract/options';
import { builtInFont } from './built-in';
import { CP437 } from './cp437';
import { type Font, GLYPH_LINES, GLYPHS, glyphOf } from './font';

const PSF1 = { signature: [0x36, 0x04], headerBytes: 4, has512: 0x01, hasTable: 0x06 };
const PSF2 = { signature: [0x72, 0xb5, 0x4a, 0x86], headerBytes: 32, hasTable: 0x01 };
const GZIP_SIGNATURE = [0x1f, 0x8b];
/** Room for 65,536 glyphs and their table. Packed, it also bounds the time that unpacking can take. */
const LARGEST_FONT: number = 2 * 1024 * 1024;
const LARGEST_PACKED_FONT: number = 256 * 1024;

interface Header {
  readonly start: number;
  readonly count: number;
  readonly glyphBytes: number;
  readonly width: number;
  readonly height: number;
  /** Gives the characters that each glyph depicts, if the font says. */
  readonly readTable?: (table: Uint8Array) => string[];
}

/** In both tables an entry has single characters first. The sequences after them are of no use in a text cell. */
function readPsf1Table(table: Uint8Array): string[] {
  let text = '';
  for (let at = 0; at + 1 < table.length; at += 2) text += String.fromCharCode(table[at] | (table[at + 1] << 8));
  return text.split('\uffff').map((entry) => entry.split('\ufffe')[0]);
}

function readPsf2Table(table: Uint8Array): string[] {
  const entries: string[] = [];
  for (let at = 0, end = table.indexOf(0xff); end >= 0; at = end + 1, end = table.indexOf(0xff, at)) {
    const entry = table.subarray(at, end);
    entries.push(decodeText(entry.includes(0xfe) ? entry.subarray(0, entry.indexOf(0xfe)) : entry));
  }
  return [...entries, ''];
}

function unpacked(bytes: Uint8Array): Uint8Array {
  if (!GZIP_SIGNATURE.every((byte, at) => bytes[at] === byte)) return bytes;
  if (bytes.length > LARGEST_PACKED_FONT) throw new SyntaxError('this compressed file is too large to be a font');
  try {
    return gunzipSync(bytes, { out: new Uint8Array(LARGEST_FONT) });
  } catch {
    throw new SyntaxError('this compressed font is damaged');
  }
}

function readHeader(bytes: Uint8Array): Header {
  const begins = (signature: number[]): boolean => signature.every((byte, at) => bytes[at] === byte);

  const format = [PSF1, PSF2].find(({ signature }) => begins(signature));
  if (!format) throw new SyntaxError('this is not a PSF1 or PSF2 console font');
  if (bytes.length < format.headerBytes) throw new SyntaxError('the font ends inside its header');
  if (format === PSF1) {
    const [, , mode, height] = bytes;
    const readTable = mode & PSF1.hasTable ? readPsf1Table : undefined;
    const count = mode & PSF1.has512 ? 2 * GLYPHS : GLYPHS;
    return { start: PSF1.headerBytes, count, glyphBytes: height, width: 8, height, readTable };
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const field = (number: number): number => view.getUint32(4 * number, true);
  const [version, start, flags, count, glyphBytes, height, width] = [1, 2, 3, 4, 5, 6, 7].map(field);
  if (version !== 0) throw new SyntaxError(`PSF2 version ${version} is unknown; only version 0 can be read`);
  return { start, count, glyphBytes, width, height, readTable: flags & PSF2.hasTable ? readPsf2Table : undefined };
}

/** A font with a Unicode table is put into the order of code page 437. Glyphs that it lacks are the built-in ones. */
export function parsePsf(file: Uint8Array): Font {
  const bytes = unpacked(file);
  const { start, count, glyphBytes, width, height, readTable } = readHeader(bytes);
  if (width !== 8 || height !== GLYPH_LINES) {
    throw new SyntaxError(`this font is ${width}x${height}, and the screen needs one of 8x${GLYPH_LINES}`);
  }
  if (start < PSF1.headerBytes || count === 0 || glyphBytes !== GLYPH_LINES) {
    throw new SyntaxError("the font's header is damaged");
  }
  const end = start + count * GLYPH_LINES;
  if (end > bytes.length) {
    throw new SyntaxError(`the font is cut short: its ${count} glyphs need ${end} bytes, and it has ${bytes.length}`);
  }
  const depicted = readTable?.(bytes.subarray(end));
  if (depicted && depicted.length <= count) throw new SyntaxError("the font's Unicode table is cut short");
  const font = builtInFont().slice();
  CP437.forEach((character, code) => {
    const glyph = depicted ? depicted.findIndex((entry) => entry.includes(character)) : code;
    if (glyph >= 0 && glyph < count) font.set(glyphOf(bytes.subarray(start), glyph), code * GLYPH_LINES);
  });
  return font;
}

/** Declare it as `font`, and pass its value to `vga.setMode`. */
export const FONT_OPTION: Option<Font | undefined> = {
  ...fileOption('an 8x16 console font, PSF1 or PSF2, in place of the built-in one', ['.psf', '.psfu', '.gz'], parsePsf),
  pinned: indexed,
};
