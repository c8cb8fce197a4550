// Holds the screen against a golden frame.

import { counted } from '../base/text';
import type { Host } from '../contract/host';
import { refusePointer } from '../contract/host';
import type { Model } from '../contract/machine';
import { boundsOf, type Picture, type Region, toRgba } from '../contract/picture';

export interface FrameDifference {
  readonly message: string;
  /** The actual frame, faded, with the differing pixels in red. */
  readonly diff?: Picture;
  /** The smallest box round them. */
  readonly area?: Region;
  /** The golden frame: a PNG file, or a picture in the screen's colours. */
  readonly expected?: Uint8Array | Picture;
}

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';
const PNG_WIDTH_AT = 16;
const PNG_HEIGHT_AT = 20;
const DIFF_PALETTE: readonly number[] = [0xffffff, 0xc8c8c8, 0xe00000];
const DIFFERING = 2;

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, PNG_SIGNATURE.length));

/** Whether it starts as a PNG file does, as far as it goes. */
export function startsAsPng(bytes: Uint8Array): boolean {
  return PNG_SIGNATURE.startsWith(startOf(bytes));
}

/** The signature has both kinds of line ending in it for this very purpose. */
function refuseConverted(bytes: Uint8Array): void {
  if (startsAsPng(bytes) || !startOf(bytes).startsWith('\x89PNG')) return;
  throw new SyntaxError(
    'its line endings were converted as if it were text; put "*.png binary" in .gitattributes, and restore it',
  );
}

export function pngSize(bytes: Uint8Array): { width: number; height: number } | undefined {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PNG_HEIGHT_AT + 4 || !startsAsPng(bytes)) return undefined;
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
    area,
    expected,
  };
}

/** For a frame of this size, in four bytes a pixel. */
export function comparePixels(actual: Picture, rgba: Uint8Array, file: Uint8Array): FrameDifference | undefined {
  return compare(actual, asWords(toRgba(actual)), asWords(rgba), file);
}

/** Throws a `SyntaxError` if the file is no picture, or of a size that this screen never has, before it is decoded. */
export function compareFrame(
  actual: Picture,
  golden: Uint8Array,
  model: Model,
  host: Host,
): FrameDifference | undefined {
  refusePointer(golden);
  refuseConverted(golden);
  const size = pngSize(golden);
  if (!size) {
    if (startsAsPng(golden))
      throw new SyntaxError(golden.length > 0 ? 'the PNG file is cut short' : 'the file is empty');
    if (!model.nativeFormat) throw new SyntaxError('this is not a PNG file');
    const pixels = model.nativeFormat.decode(golden, actual.width, actual.height);
    return compare(actual, actual.pixels, pixels, { ...actual, pixels });
  }
  if (size.width !== actual.width || size.height !== actual.height) {
    const [wanted, found] = [size, actual].map(({ width, height }) => `${width}x${height}`);
    if (!canShow(model, size)) throw new SyntaxError(`the picture is ${wanted}, but the screen is ${found}`);
    return { message: `it is ${wanted}, and the screen is now ${found}`, expected: golden };
  }
  if (!host.decodePng) throw new SyntaxError('PNG files cannot be decoded here');
  return comparePixels(actual, host.decodePng(golden), golden);
}

/**
 * Whether a file is a frame of this machine's screen: of its size, and with no more colours than it shows at once. One
 * that is `damaged` says so in its header, but cannot be read.
 */
export function classifyFrame(
  bytes: Uint8Array,
  model: Model,
  host: Pick<Host, 'decodePng'>,
): 'frame' | 'damaged' | 'foreign' {
  const screen = screenOf(model);
  const size = pngSize(bytes);
  if (size && !canShow(model, size)) return 'foreign';
  if (!size && startsAsPng(bytes)) return 'damaged';
  try {
    if (!size) return model.nativeFormat?.decode(bytes, screen.width, screen.height) ? 'frame' : 'foreign';
    const colours = new Set(asWords(host.decodePng?.(bytes) ?? new Uint8Array()));
    return colours.size > 0 && colours.size <= screen.palette.length ? 'frame' : 'foreign';
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return size || model.nativeFormat?.announces(bytes, screen.width, screen.height) ? 'damaged' : 'foreign';
  }
}

const screens = new WeakMap<Model, Picture>();

function screenOf(model: Model): Picture {
  const screen = screens.get(model) ?? model.create().picture();
  screens.set(model, screen);
  return screen;
}

export function canShow(model: Model, size: Pick<Picture, 'width' | 'height'>): boolean {
  const sizes = [screenOf(model), ...(model.otherSizes ?? [])];
  return sizes.some(({ width, height }) => width === size.width && height === size.height);
}
