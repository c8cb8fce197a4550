// Graphics objects, the calculator's picture files, in both forms that it transfers.
import { decodeText, hex } from '../../rig/base/text';
import type { NativeFormat } from '../../rig/contract/machine';
import type { Picture } from '../../rig/contract/picture';
import { pack, unpack } from './lcd';

export type Grob = Omit<Picture, 'palette'>;
type SizeCheck = (width: number, height: number) => void;

const BINARY_MARK = /^HPHP4[89]-/;
const BINARY_HEADER = 'HPHP48-E';
const ASCII_HEADER = '%%HP: T(3)A(D)F(.);';
const PROLOGUE = 0x02b1e;
const FIELD_NIBBLES = 5;
/** The length counts itself, the height and the width. */
const LENGTH_OVERHEAD: number = 3 * FIELD_NIBBLES;
const PIXELS_AT = 18;

function dataBytes(width: number, height: number): number {
  return Math.ceil(width / 8) * height;
}

function nibblesOf(bytes: Uint8Array): number[] {
  return Array.from(bytes).flatMap((byte) => [byte & 0xf, byte >> 4]);
}

function bytesOf(nibbles: readonly number[]): Uint8Array {
  return Uint8Array.from({ length: nibbles.length / 2 }, (_, at) => nibbles[2 * at] | (nibbles[2 * at + 1] << 4));
}

function decodeBinary(bytes: Uint8Array, checkSize: SizeCheck): Grob {
  if (bytes.length < PIXELS_AT) throw new SyntaxError('the GROB is cut short');
  const header = nibblesOf(bytes.subarray(BINARY_HEADER.length, PIXELS_AT));
  const [prologue, length, height, width] = [0, 1, 2, 3].map((field) =>
    header.slice(field * FIELD_NIBBLES, (field + 1) * FIELD_NIBBLES).reduceRight((high, low) => high * 16 + low),
  );
  if (prologue !== PROLOGUE) throw new SyntaxError('this calculator object is not a GROB');
  checkSize(width, height);
  const size = dataBytes(width, height);
  if (length !== LENGTH_OVERHEAD + 2 * size) throw new SyntaxError("the GROB's length disagrees with its size");
  if (bytes.length < PIXELS_AT + size) throw new SyntaxError('the GROB is cut short');
  return { width, height, pixels: unpack(bytes.subarray(PIXELS_AT), width, height) };
}

function decodeAscii(text: string, checkSize: SizeCheck): Grob {
  const header = /\bGROB\s+(\d+)\s+(\d+)\b/i.exec(text);
  if (!header) throw new SyntaxError('this is neither a PNG file nor a GROB');
  const width = Number(header[1]);
  const height = Number(header[2]);
  checkSize(width, height);
  const digits = text
    .slice(header.index + header[0].length)
    .replace(/\s+/g, '')
    .replace(/\cZ$/, '');
  const wanted = 2 * dataBytes(width, height);
  if (digits.length !== wanted || /[^0-9a-f]/i.test(digits)) {
    throw new SyntaxError(`a ${width}x${height} GROB has ${wanted} hexadecimal digits and nothing after them`);
  }
  return {
    width,
    height,
    pixels: unpack(bytesOf(Array.from(digits, (digit) => Number.parseInt(digit, 16))), width, height),
  };
}

/** `checkSize` can refuse the picture before any of it is decoded. */
export function decodeGrob(bytes: Uint8Array, checkSize: SizeCheck = () => {}): Grob {
  const isBinary = BINARY_MARK.test(String.fromCharCode(...bytes.subarray(0, BINARY_HEADER.length)));
  return isBinary ? decodeBinary(bytes, checkSize) : decodeAscii(decodeText(bytes), checkSize);
}

export function encodeGrob({ width, height, pixels }: Grob, form: 'ascii' | 'binary'): Uint8Array {
  if (pixels.some((index) => index > 1))
    throw new SyntaxError('the screen has grey on it, which a GROB cannot hold; use a PNG file');
  const rows = pack(pixels, width, height);
  const encoder = new TextEncoder();
  if (form === 'ascii') {
    const digits = nibblesOf(rows).map((nibble) => hex(nibble, 1));
    return encoder.encode(`${ASCII_HEADER}\r\nGROB ${width} ${height} ${digits.join('')}\r\n`);
  }
  const fields = [PROLOGUE, LENGTH_OVERHEAD + 2 * rows.length, height, width].flatMap((value) =>
    Array.from({ length: FIELD_NIBBLES }, (_, at) => (value >> (4 * at)) & 0xf),
  );
  return Uint8Array.from([...encoder.encode(BINARY_HEADER), ...bytesOf(fields), ...rows]);
}

export const GROB_FORMAT: NativeFormat = {
  name: 'grob',
  help: 'for a real HP48: ASCII if the name ends in .txt or .asc',
  endings: ['.grob', '.gro', '.grb', '.txt', '.asc'],
  decode: (bytes, screenWidth, screenHeight) =>
    decodeGrob(bytes, (width, height) => {
      if (width === screenWidth && height === screenHeight) return;
      throw new SyntaxError(`the GROB is ${width}x${height}, but the screen is ${screenWidth}x${screenHeight}`);
    }).pixels,
  announces: (bytes, width, height) => {
    const blank = encodeGrob({ width, height, pixels: new Uint8Array(width * height) }, 'binary');
    const isBinary = bytes
      .subarray(0, PIXELS_AT)
      .every((byte, at) => byte === blank[at] || at === BINARY_HEADER.length - 1);
    const ascii = new RegExp(`^\\s*(%%HP:[^;]*;\\s*)?GROB\\s+${width}\\s+${height}\\b[\\s\\da-f]*$`, 'i');
    return isBinary || ascii.test(decodeText(bytes));
  },
  encode: (picture, fileName) => encodeGrob(picture, /\.(txt|asc)$/i.test(fileName) ? 'ascii' : 'binary'),
};
