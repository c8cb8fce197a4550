// What a GIF's frame must draw over the one before. The other pixels are left transparent, which compresses to almost nothing.
import { MOST_COLOURS, type Picture } from '../../hardware/rig/contract/picture';

export function isSamePalette({ palette: a }: Picture, { palette: b }: Picture): boolean {
  return a === b || (a.length === b.length && a.every((rgb, at) => rgb === b[at]));
}

function markChanges(changes: Uint8Array, pixels: Uint8Array, before: Uint8Array, transparent: number): Uint8Array {
  const [now, then] = [pixels, before].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const { length } = pixels;
  changes.fill(transparent);
  for (let at = 0; at < length; at += 8) {
    const isSame =
      at + 8 <= length &&
      now.getInt32(at, true) === then.getInt32(at, true) &&
      now.getInt32(at + 4, true) === then.getInt32(at + 4, true);
    if (isSame) continue;
    for (let pixel = at; pixel < Math.min(at + 8, length); pixel++)
      if (pixels[pixel] !== before[pixel]) changes[pixel] = pixels[pixel];
  }
  return changes;
}

/**
 * A full palette has no index to spare, so this goes by colour, and makes a palette of those that it draws. That also suits a
 * palette that cycles. If most pixels have changed, the gaps would only break up the picture's own patterns.
 */
function changedColours(picture: Picture, before: Picture, scratch: Uint8Array): Picture | undefined {
  const { pixels } = picture;
  const [now, then] = [picture, before].map(({ palette }) => Int32Array.from(palette));
  const isUsed = new Uint8Array(MOST_COLOURS);
  let changed = 0;
  for (let at = 0; at < pixels.length; at++) {
    if (now[pixels[at]] === then[before.pixels[at]]) continue;
    if (++changed > pixels.length / 2) return undefined;
    isUsed[pixels[at]] = 1;
  }
  const palette: number[] = [];
  const indices = isUsed.map((used, index) => (used ? palette.push(now[index]) - 1 : 0));
  if (palette.length === MOST_COLOURS) return undefined;
  for (let at = 0; at < pixels.length; at++)
    scratch[at] = now[pixels[at]] === then[before.pixels[at]] ? palette.length : indices[pixels[at]];
  return { ...picture, pixels: scratch, palette };
}

/** In `scratch`, with the index after the palette's last for transparent. Nothing if the frame is better drawn whole. */
export function changesOf(picture: Picture, before: Picture, scratch: Uint8Array): Picture | undefined {
  const { pixels, palette } = picture;
  if (palette.length === MOST_COLOURS) return changedColours(picture, before, scratch);
  if (!isSamePalette(picture, before)) return undefined;
  return { ...picture, pixels: markChanges(scratch, pixels, before.pixels, palette.length) };
}
