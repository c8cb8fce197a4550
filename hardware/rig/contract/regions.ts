// Parts of a picture that are left out of a comparison.
import type { Region, Size } from './picture';

export const NO_REGIONS: readonly Region[] = [];

/** `at` is a pixel's place in reading order. */
export function isInRegions(regions: readonly Region[], { width }: Size, at: number): boolean {
  const x = at % width;
  const y = (at - x) / width;
  return regions.some((each) => x >= each.x && x < each.x + each.width && y >= each.y && y < each.y + each.height);
}

/** Changes the values, one for each pixel, in place. The regions must be within the picture. */
export function clearRegions<V extends Uint8Array | Uint32Array>(values: V, size: Size, regions: readonly Region[]): V {
  for (const { x, y, width, height } of regions)
    for (let row = y; row < y + height; row++) values.fill(0, row * size.width + x, row * size.width + x + width);
  return values;
}

/** Where they overlap, a pixel counts for each. */
export const areaOf = (regions: readonly Region[]): number =>
  regions.reduce((sum, { width, height }) => sum + width * height, 0);

export function coversAll(regions: readonly Region[], size: Size): boolean {
  const pixels = size.width * size.height;
  if (areaOf(regions) < pixels) return false;
  return !clearRegions(new Uint8Array(pixels).fill(1), size, regions).includes(1);
}
