// Holds the screen against a golden frame.

import { digest } from '../base/digest';
import { counted } from '../base/text';
import type { Host } from '../contract/host';
import { refusePointer } from '../contract/host';
import { type Model, type NativeFormat, screenOf } from '../contract/machine';
import {
  boundsOf,
  type Picture,
  paletteWords,
  type Region,
  type Size,
  sameSize,
  sizeText,
  toRgba,
} from '../contract/picture';
import { clearRegions, isInRegions, NO_REGIONS } from '../contract/regions';
import { type MaskedScreen, maskedRegions, noteOnMasks, refuseBlindness } from '../run/masking';
import { differencePicture } from './difference-picture';

export interface FrameDifference {
  readonly message: string;
  /** The actual frame, faded, with the differing pixels in red and the masked ones hatched. */
  readonly diff?: Picture;
  /** The smallest box round them. */
  readonly area?: Region;
  /** The golden frame: a PNG file, or a picture in the screen's colours. */
  readonly expected?: Uint8Array | Picture;
}

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';
const PNG_WIDTH_AT = 16;
const PNG_HEIGHT_AT = 20;
const INDICES: Uint32Array = Uint32Array.from({ length: 256 }, (_, index) => index);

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

export function pngSize(bytes: Uint8Array): Size | undefined {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PNG_HEIGHT_AT + 4 || !startsAsPng(bytes)) return undefined;
  return { width: header.getUint32(PNG_WIDTH_AT), height: header.getUint32(PNG_HEIGHT_AT) };
}

export function asWords(rgba: Uint8Array | Uint8ClampedArray): Uint32Array {
  return new Uint32Array(new Uint8Array(rgba).buffer);
}

/** A golden frame, decoded, so that it can be held against any number of pictures. `masked` is what to leave out of one. */
export class GoldenFrame {
  private constructor(
    private readonly size: Size,
    /** A colour a pixel, or an index a pixel if it is in a machine's own format, which has no colours. */
    private readonly values: Uint32Array | Uint8Array,
    private readonly png?: Uint8Array,
  ) {}

  static ofPng(png: Uint8Array, size: Size, rgba: Uint8Array): GoldenFrame {
    return new GoldenFrame(size, asWords(rgba), png);
  }

  /** What an update would leave in a file of this name. */
  static ofPicture(picture: Picture, file: string, model: Model): GoldenFrame {
    return new GoldenFrame(picture, nativeFormatOf(file, model) ? picture.pixels : asWords(toRgba(picture)));
  }

  /** Throws a `SyntaxError` if the file is no picture, or of a size that this screen never has, before it is decoded. */
  static read(bytes: Uint8Array, screen: Size, model: Model, host: Pick<Host, 'decodePng'>): GoldenFrame {
    refusePointer(bytes);
    refuseConverted(bytes);
    const size = pngSize(bytes);
    if (!size) {
      if (startsAsPng(bytes))
        throw new SyntaxError(bytes.length > 0 ? 'the PNG file is cut short' : 'the file is empty');
      if (!model.nativeFormat) throw new SyntaxError('this is not a PNG file');
      return new GoldenFrame(screen, model.nativeFormat.decode(bytes, screen.width, screen.height));
    }
    if (!sameSize(size, screen) && !canShow(model, size))
      throw new SyntaxError(`the picture is ${sizeText(size)}, but the screen is ${sizeText(screen)}`);
    if (!host.decodePng) throw new SyntaxError('a PNG file can be read only with "decodePng" among the settings');
    return GoldenFrame.ofPng(bytes, size, host.decodePng(bytes));
  }

  /** Two with the same digest match the same pictures. */
  digest(masked: readonly Region[] = NO_REGIONS): string {
    const { buffer, byteOffset, byteLength } = clearRegions(this.values.slice(), this.size, masked);
    return `${sizeText(this.size)} ${digest(new Uint8Array(buffer, byteOffset, byteLength))}`;
  }

  matches(actual: Picture, masked: readonly Region[] = NO_REGIONS): boolean {
    if (!sameSize(this.size, actual)) return false;
    const { values } = this;
    const { pixels } = actual;
    const byIndex = this.valuesByIndex(actual);
    for (let at = 0; at < pixels.length; at++)
      if (byIndex[pixels[at]] !== values[at] && !isInRegions(masked, actual, at)) return false;
    return true;
  }

  differenceFrom(actual: Picture, masked: readonly Region[] = NO_REGIONS): FrameDifference | undefined {
    if (this.matches(actual, masked)) return undefined;
    const { size, values, png } = this;
    if (!sameSize(size, actual))
      return { message: `it is ${sizeText(size)}, and the screen is now ${sizeText(actual)}`, expected: png };
    const byIndex = this.valuesByIndex(actual);
    const differs = (at: number): boolean =>
      byIndex[actual.pixels[at]] !== values[at] && !isInRegions(masked, actual, at);
    const count = actual.pixels.reduce((sum, _, at) => sum + Number(differs(at)), 0);
    const area = boundsOf(actual, differs) as Region;
    return {
      message: `it differs in ${counted(count, 'pixel')}, within ${sizeText(area)} at (${area.x}, ${area.y})`,
      diff: differencePicture(actual, differs, masked),
      area,
      expected: values instanceof Uint32Array ? png : { ...actual, pixels: values },
    };
  }

  private valuesByIndex({ palette }: Picture): Uint32Array {
    return this.values instanceof Uint32Array ? paletteWords(palette) : INDICES;
  }
}

/** Holds the picture that is on show against a golden frame, but for what is masked. */
export function differenceOnScreen(
  golden: GoldenFrame,
  actual: Picture,
  screen: MaskedScreen,
): FrameDifference | undefined {
  const difference = golden.differenceFrom(actual, maskedRegions(screen, actual));
  if (!difference) refuseBlindness(screen, actual);
  return difference?.diff ? { ...difference, message: difference.message + noteOnMasks(screen, actual) } : difference;
}

export function frameMiss(file: string, { message }: FrameDifference): string {
  return `expected frame ${file}, but ${message}`;
}

/** The machine's own format, if a file of this name is written in it. */
export function nativeFormatOf(file: string, { nativeFormat }: Model): NativeFormat | undefined {
  return nativeFormat?.endings.some((ending) => file.toLowerCase().endsWith(ending)) ? nativeFormat : undefined;
}

/** Whether one of the machine's standard modes has this size. */
export function hasMode(model: Model, size: Size): boolean {
  return [screenOf(model), ...(model.otherSizes ?? [])].some((mode) => sameSize(mode, size));
}

export function canShow(model: Model, size: Size): boolean {
  const { largestPicture: largest } = model;
  return (
    hasMode(model, size) || (largest !== undefined && size.width <= largest.width && size.height <= largest.height)
  );
}
