// `.SnipesGame` files, which record a game under the DOS rules: a header of six bytes, then an input byte a frame.
import { LETTERS } from './levels';
import { HIGHEST, type RandomState } from './seed';

export interface Recording {
  /** Before the maze is made. */
  readonly random: RandomState;
  readonly level: string;
  readonly inputs: Uint8Array;
}

const HEADER_BYTES = 6;

function within(what: string, value: number, lowest: number, highest: number): number {
  if (value >= lowest && value <= highest) return value;
  throw new SyntaxError(`this is not a .SnipesGame file: its ${what} is ${value}, and must be ${lowest} to ${highest}`);
}

/** The format has no signature, so the header's ranges are all that can be checked. */
export function parseRecording(bytes: Uint8Array): Recording {
  if (bytes.length < HEADER_BYTES) {
    throw new SyntaxError(
      `too short for a .SnipesGame file: it has ${bytes.length} of the header's ${HEADER_BYTES} bytes`,
    );
  }
  const a = within('first random number', bytes[0] | (bytes[1] << 8), 1, HIGHEST.a);
  const b = within('second random number', bytes[2] | (bytes[3] << 8), 1, HIGHEST.b);
  const letter = LETTERS[within('level letter', bytes[4], 0, LETTERS.length - 1)];
  const level = letter + within('level digit', bytes[5], 1, 9);
  return { random: { a, b }, level, inputs: bytes.subarray(HEADER_BYTES) };
}

export function writeRecording({ random: { a, b }, level, inputs }: Recording): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + inputs.length);
  bytes.set([a & 0xff, a >> 8, b & 0xff, b >> 8, LETTERS.indexOf(level[0]), Number(level[1])]);
  bytes.set(inputs, HEADER_BYTES);
  return bytes;
}
