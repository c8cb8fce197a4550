// Files that hold an image of the firmware.
import { grouped } from '../../rig/base/text';

export const FIRMWARE_BYTES = 262_144;
export const REVISIONS: readonly string[] = ['A', 'B', 'C', 'D', 'E', 'J'];

/** How each form opens. Two of the four sizes are the same, so size does not tell them apart. */
const PACKED_START: readonly number[] = [0x32, 0x96, 0x1b, 0x80];
const UNPACKED_START: readonly number[] = PACKED_START.flatMap((byte) => [byte & 0xf, byte >> 4]);
/** This nibble is 0 in the G series. */
const SERIES_ADDRESS = 0x29;
const NAME_ADDRESS = 0x7fff0;
const NAME = 'HP48-';

export interface FirmwareImage {
  readonly revision: string;
  /** Two nibbles a byte. */
  readonly bytes: Uint8Array;
}

function startsWith(bytes: Uint8Array, start: readonly number[]): boolean {
  return start.every((byte, at) => bytes[at] === byte);
}

/** By its first bytes alone, so a G image or a cut-off one counts, and then gets its own message. */
export function looksLikeImage(bytes: Uint8Array): boolean {
  return startsWith(bytes, PACKED_START) || startsWith(bytes, UNPACKED_START);
}

function packed(nibbles: Uint8Array): Uint8Array {
  if (nibbles.some((nibble) => nibble > 0xf))
    throw new SyntaxError('the image is damaged: it opens with a nibble a byte, but does not keep to that');
  return new Uint8Array(nibbles.length >> 1).map((_, at) => nibbles[2 * at] | (nibbles[2 * at + 1] << 4));
}

/** No message repeats any of the file. */
export function parseImage(bytes: Uint8Array): FirmwareImage {
  if (!looksLikeImage(bytes)) throw new SyntaxError('this is not an image of the HP48 S or SX firmware');
  const isPacked = startsWith(bytes, PACKED_START);
  const series = isPacked ? bytes[SERIES_ADDRESS >> 1] >> 4 : bytes[SERIES_ADDRESS];
  if (series === 0 && bytes.length > SERIES_ADDRESS)
    throw new SyntaxError('this is an image of the HP48 G or GX firmware; only the S and SX are simulated');
  const size = isPacked ? FIRMWARE_BYTES : 2 * FIRMWARE_BYTES;
  if (bytes.length !== size) {
    const fault = bytes.length < size ? 'cut off' : 'too long';
    throw new SyntaxError(
      `the image is ${fault}: it has ${grouped(bytes.length)} bytes, and should have ${grouped(size)}`,
    );
  }
  const firmware = isPacked ? bytes : packed(bytes);
  const name = String.fromCharCode(...firmware.subarray(NAME_ADDRESS / 2, NAME_ADDRESS / 2 + NAME.length + 1));
  const revision = REVISIONS.find((letter) => name === NAME + letter);
  if (!revision)
    throw new SyntaxError('the image is damaged: it does not end with the name of a revision, A to E or J');
  return { revision, bytes: firmware };
}
