// The proof that a picture is a frame, and so is ours to replace or remove.

import { pc } from '../../hardware/pc/pc';
import { type Model, screenOf } from '../../hardware/rig/contract/machine';
import { type Size, sameSize } from '../../hardware/rig/contract/picture';
import { asWords, canShow, hasMode, pngSize, startsAsPng } from '../../hardware/rig/judge/frame-check';
import { decodePng, hasMark, isBarePng } from '../host/png';
import type { Claim } from '../host/safe-write';

/** A VGA can show nearly any picture, so only its text screens are known by their looks. */
const knownByLooks = (model: Model): Model => (model.largestPicture ? pc : model);

/** From a word whose bytes are red, green, blue and alpha. */
const rgbOf = (word: number): number => ((word & 0xff) << 16) | (word & 0xff00) | ((word >> 16) & 0xff);

/** Whether nothing in a PNG file tells of another program, or of an export that was scaled or cut. */
export function isUntouched(png: Uint8Array, model: Model): boolean {
  return hasMark(png, 'frame') || isBarePng(png, screenOf(knownByLooks(model)).palette.length);
}

/** The most colours with which a PNG file of this size is a frame. None if it cannot be one. */
function mostColours(png: Uint8Array, size: Size, model: Model): number {
  const { largestPicture } = model;
  if (largestPicture && canShow(model, size) && hasMark(png, 'frame')) return largestPicture.colours;
  const screen = screenOf(knownByLooks(model));
  const isFrame = sameSize(size, screen) || (hasMode(knownByLooks(model), size) && isUntouched(png, model));
  return isFrame ? screen.palette.length : 0;
}

/**
 * Whether a file is a frame of this machine's screen: of its size, with no more colours than it shows at once or blends, and written by
 * keyreel if that says too little. One that is `damaged` says so in its header, but cannot be read.
 */
export function classifyFrame(bytes: Uint8Array, model: Model): 'frame' | 'damaged' | 'foreign' {
  const { width, height } = screenOf(model);
  const size = pngSize(bytes);
  if (!size && startsAsPng(bytes)) return 'damaged';
  try {
    if (!size) return model.nativeFormat?.decode(bytes, width, height) ? 'frame' : 'foreign';
    const most = mostColours(bytes, size, model);
    if (most === 0) return 'foreign';
    const colours = new Set(asWords(decodePng(bytes)));
    const isBlend = isUntouched(bytes, model) && [...colours].every((word) => model.isShade?.(rgbOf(word)));
    return colours.size <= most || isBlend ? 'frame' : 'foreign';
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return size || model.nativeFormat?.announces(bytes, width, height) ? 'damaged' : 'foreign';
  }
}

/** An update's right to a golden frame of one of these machines. */
export function goldenFrameClaim(models: readonly Model[]): Claim {
  return {
    as: 'golden',
    what: 'a frame of this screen that keyreel wrote',
    remedy: 'to have it replaced, remove it yourself and update again',
    isOurs: (old) => models.some((model) => classifyFrame(old, model) !== 'foreign'),
  };
}
