// What a reel's masks leave of the screen. A mask is in the units that `point` has on the screen that is being judged.
import { looksSame, type Picture, type Region, type Size, sameSize, sizeText, toRgba } from '../contract/picture';
import { type PointerOwner, pointerRangeOf } from '../contract/pointer';
import { clearRegions, coversAll, isInRegions, NO_REGIONS } from '../contract/regions';
import { maskLine } from '../reel/masks';

export interface MaskedScreen extends PointerOwner {
  readonly masks: readonly Region[];
}

const unitsOf = (screen: MaskedScreen, picture: Size): Size => pointerRangeOf(screen) ?? picture;

/** The masked parts of the picture that is on show, in its pixels. */
export function maskedRegions(screen: MaskedScreen, picture: Size): readonly Region[] {
  if (screen.masks.length === 0) return NO_REGIONS;
  const units = unitsOf(screen, picture);
  // The last row of a text screen need not end at the picture's edge.
  const rowHeight = sameSize(units, picture) ? undefined : screen.machine.characterSize?.().height;
  const across = (x: number): number => Math.min(picture.width, Math.round((x * picture.width) / units.width));
  const down = (y: number): number =>
    Math.min(picture.height, Math.round(y * (rowHeight ?? picture.height / units.height)));
  return screen.masks
    .map(({ x, y, width, height }) => ({
      x: across(x),
      y: down(y),
      width: across(x + width) - across(x),
      height: down(y + height) - down(y),
    }))
    .filter(({ width, height }) => width > 0 && height > 0);
}

export function looksSameUnderMasks(screen: MaskedScreen, now: Picture, before: Picture): boolean {
  const regions = maskedRegions(screen, now);
  return looksSame(now, before, (at) => isInRegions(regions, now, at));
}

/** Call when a line is about to hold. */
export function refuseBlindness(screen: MaskedScreen, picture: Size): void {
  const units = unitsOf(screen, picture);
  const within = screen.masks.map(({ x, y, width, height }) => ({
    x,
    y,
    width: Math.max(0, Math.min(width, units.width - x)),
    height: Math.max(0, Math.min(height, units.height - y)),
  }));
  if (!coversAll(within, units)) return;
  throw new SyntaxError(`all ${sizeText(units)} of the screen is masked, so this line could never fail`);
}

/** For the end of a failure's message: a mask that is off the screen was likely meant in other units. */
export function noteOnMasks(screen: MaskedScreen, picture: Size): string {
  const units = unitsOf(screen, picture);
  const stray = screen.masks.find(({ x, y }) => x >= units.width || y >= units.height);
  const kind = sameSize(units, picture) ? 'pixels' : 'cells';
  return stray ? `; "${maskLine(stray)}" is off this screen, which has ${sizeText(units)} ${kind}` : '';
}

/** The bytes of the SCREEN digest under a mask, in the frozen form that docs/2-reference/reels.md gives. */
export function maskedBytes(screen: MaskedScreen): Uint8Array {
  const picture = screen.machine.picture();
  const { width, height } = picture;
  const tail = [width, width >> 8, height, height >> 8, ...(screen.machine.indicators?.() ?? [])];
  const bytes = new Uint8Array(4 * (width * height + Math.ceil(tail.length / 4)));
  toRgba(picture, bytes.buffer);
  clearRegions(new Uint32Array(bytes.buffer), picture, maskedRegions(screen, picture));
  bytes.set(tail, 4 * width * height);
  return bytes.subarray(0, 4 * width * height + tail.length);
}

/** The characters that a mask touches. None if the text is on no grid. */
export function maskedCells(screen: MaskedScreen): readonly Region[] {
  const cell = screen.masks.length > 0 ? screen.machine.characterSize?.() : undefined;
  if (!cell) return NO_REGIONS;
  return maskedRegions(screen, screen.machine.picture()).map(({ x, y, width, height }) => {
    const left = Math.floor(x / cell.width);
    const top = Math.floor(y / cell.height);
    const right = Math.ceil((x + width) / cell.width);
    const bottom = Math.ceil((y + height) / cell.height);
    return { x: left, y: top, width: right - left, height: bottom - top };
  });
}

export function withBlanks(lines: readonly string[], cells: readonly Region[]): readonly string[] {
  return lines.map((line, row) => {
    const inRow = cells.filter(({ y, height }) => row >= y && row < y + height);
    const isBlank = (column: number): boolean => inRow.some(({ x, width }) => column >= x && column < x + width);
    return inRow.length > 0 ? [...line].map((character, column) => (isBlank(column) ? ' ' : character)).join('') : line;
  });
}
