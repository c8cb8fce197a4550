// Holds the screen against a golden frame.
import type { Host } from './host';
import type { Model } from './machine';
import { boundsOf, type Picture, toRgba } from './picture';
import { counted } from './text';

export interface FrameDifference {
  readonly message: string;
  /** The actual frame, faded, with the differing pixels in red. */
  readonly diff?: Picture;
  /** The golden frame: a PNG file, or a picture in the screen's colours. */
  readonly expected?: Uint8Array | Picture;
}

const PNG_SIGNATURE = 0x89504e47;
const PNG_WIDTH_AT = 16;
const PNG_HEIGHT_AT = 20;
const DIFF_PALETTE: readonly number[] = [0xffffff, 0xc8c8c8, 0xe00000];
const DIFFERING = 2;

export function pngSize(bytes: Uint8Array): { width: number; height: number } | undefined {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PNG_HEIGHT_AT + 4 || header.getUint32(0) !== PNG_SIGNATURE) return undefined;
  return { width: header.getUint32(PNG_WIDTH_AT), height: header.getUint32(PNG_HEIGHT_AT) };
}

function asWords(rgba: Uint8Array | Uint8ClampedArray): Uint32Array {
  return new Uint32Array(new Uint8Array(rgba).buffer);
}

function compare(
  actual: Picture,
  ours: ArrayLike<number>,
  golden: ArrayLike<number>,
  expected: Uint8Array | Picture,
): FrameDifference | undefined {
  let count = 0;
  for (let at = 0; at < ours.length; at++) if (ours[at] !== golden[at]) count++;
  if (count === 0) return undefined;
  const pixels = actual.pixels.map((index, at) => (ours[at] === golden[at] ? Math.min(index, 1) : DIFFERING));
  const area = boundsOf(actual, (at) => pixels[at] === DIFFERING);
  return {
    message: `it differs in ${counted(count, 'pixel')}, within ${area?.width}x${area?.height} at (${area?.x}, ${area?.y})`,
    diff: { ...actual, pixels, palette: DIFF_PALETTE },
    expected,
  };
}

/** Throws a `SyntaxError` if the file is no picture or has another size, before any pixel is decoded. */
export function compareFrame(
  actual: Picture,
  golden: Uint8Array,
  model: Pick<Model, 'nativeFormat'>,
  host: Host,
): FrameDifference | undefined {
  const size = pngSize(golden);
  if (!size) {
    if (!model.nativeFormat) throw new SyntaxError('this is not a PNG file');
    const pixels = model.nativeFormat.decode(golden, actual.width, actual.height);
    return compare(actual, actual.pixels, pixels, { ...actual, pixels });
  }
  if (size.width !== actual.width || size.height !== actual.height) {
    throw new SyntaxError(
      `the picture is ${size.width}x${size.height}, but the screen is ${actual.width}x${actual.height}`,
    );
  }
  if (!host.decodePng) throw new SyntaxError('PNG files cannot be decoded here');
  return compare(actual, asWords(toRgba(actual)), asWords(host.decodePng(golden)), golden);
}
