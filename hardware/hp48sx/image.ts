// Files that hold an image of the firmware.
import { grouped } from '../rig/base/text';
import { type CalculatorModel, GX, SX } from './models';

/** How each form opens. Two of the four sizes are the same, so size does not tell them apart. */
const PACKED_START: readonly number[] = [0x32, 0x96, 0x1b, 0x80];
const UNPACKED_START: readonly number[] = PACKED_START.flatMap((byte) => [byte & 0xf, byte >> 4]);
/** This nibble is 0 in the G series. */
const SERIES_ADDRESS = 0x29;
const NAME = 'HP48-';

export interface FirmwareImage {
  readonly revision: string;
  /** Two nibbles a byte. */
  readonly bytes: Uint8Array;
}

function startsWith(bytes: Uint8Array, start: readonly number[]): boolean {
  return start.every((byte, at) => bytes[at] === byte);
}

/** By its first bytes alone, so a cut-off one counts, and then gets its own message. */
export function looksLikeImage(bytes: Uint8Array): boolean {
  return startsWith(bytes, PACKED_START) || startsWith(bytes, UNPACKED_START);
}

function packed(nibbles: Uint8Array): Uint8Array {
  if (nibbles.some((nibble) => nibble > 0xf))
    throw new SyntaxError('the image is damaged: it opens with a nibble a byte, but does not keep to that');
  return new Uint8Array(nibbles.length >> 1).map((_, at) => nibbles[2 * at] | (nibbles[2 * at + 1] << 4));
}

const nibbleIn = (firmware: Uint8Array, address: number): number =>
  (firmware[address >> 1] >> (4 * (address & 1))) & 0xf;

/** The name may be at an odd address. */
function revisionOf(firmware: Uint8Array, { name, nameAddress, revisions }: CalculatorModel): string {
  const codes = Array.from({ length: NAME.length + 1 }, (_, at) => nameAddress + 2 * at).map(
    (address) => nibbleIn(firmware, address) | (nibbleIn(firmware, address + 1) << 4),
  );
  const revision = revisions.find((letter) => String.fromCharCode(...codes) === NAME + letter);
  if (revision) return revision;
  throw new SyntaxError(`the image is damaged: it names none of the ${name}'s revisions, ${revisions.join(', ')}`);
}

/** No message repeats any of the file. */
export function parseImage(bytes: Uint8Array): FirmwareImage {
  if (!looksLikeImage(bytes)) throw new SyntaxError("this is not an image of the HP48's firmware");
  const isPacked = startsWith(bytes, PACKED_START);
  const series = isPacked ? nibbleIn(bytes, SERIES_ADDRESS) : bytes[SERIES_ADDRESS];
  const model = series === 0 && bytes.length > SERIES_ADDRESS ? GX : SX;
  const size = model.wiring.firmwareNibbles / (isPacked ? 2 : 1);
  if (bytes.length !== size) {
    const fault = bytes.length < size ? 'cut off' : 'too long';
    throw new SyntaxError(
      `the image is ${fault}: it has ${grouped(bytes.length)} bytes, and should have ${grouped(size)}`,
    );
  }
  const firmware = isPacked ? bytes : packed(bytes);
  return { revision: revisionOf(firmware, model), bytes: firmware };
}
