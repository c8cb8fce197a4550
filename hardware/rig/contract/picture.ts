/** A frame as the hardware makes it: one palette index a pixel, in reading order. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  /** Colours as 0xRRGGBB. */
  readonly palette: readonly number[];
}

/** In a palette, since an index is a byte. */
export const MOST_COLOURS = 256;

export type Size = Pick<Picture, 'width' | 'height'>;

export const sameSize = (one: Size, other: Size): boolean => one.width === other.width && one.height === other.height;

/** `320x200`. */
export const sizeText = ({ width, height }: Size): string => `${width}x${height}`;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Region extends Point {
  readonly width: number;
  readonly height: number;
}

export function crop(picture: Picture, { x, y, width, height }: Region): Picture {
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * picture.width + x;
    pixels.set(picture.pixels.subarray(start, start + width), row * width);
  }
  return { width, height, pixels, palette: picture.palette };
}

/** Repeats pixels and never blends them, so the palette stays exact. */
export function stretch(picture: Picture, width: number, height: number): Picture {
  if (width === picture.width && height === picture.height) return picture;
  const pixels = new Uint8Array(width * height);
  const columns = Uint32Array.from({ length: width }, (_, x) => (x * picture.width) / width);
  let previous = -1;
  for (let y = 0; y < height; y++) {
    const source = Math.floor((y * picture.height) / height) * picture.width;
    if (source === previous) pixels.copyWithin(y * width, (y - 1) * width, y * width);
    else for (let x = 0; x < width; x++) pixels[y * width + x] = picture.pixels[source + columns[x]];
    previous = source;
  }
  return { width, height, pixels, palette: picture.palette };
}

/** Where each of `parts` shares of a length begins and ends. A share has at least one pixel. */
function sharesOf(length: number, parts: number): { from: Uint32Array; to: Uint32Array } {
  const from = Uint32Array.from({ length: parts }, (_, at) => (at * length) / parts);
  return { from, to: from.map((start, at) => Math.max(start + 1, ((at + 1) * length) / parts)) };
}

/** The picture at another size, as 0xRRGGBB. Each is the mean of the pixels that it covers, so no thin line is lost. */
export function averaged(picture: Picture, { width, height }: Size): Int32Array {
  const { pixels, palette } = picture;
  const columns = sharesOf(picture.width, width);
  const rows = sharesOf(picture.height, height);
  const colours = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let row = rows.from[y]; row < rows.to[y]; row++) {
        for (let column = columns.from[x]; column < columns.to[x]; column++) {
          const rgb = palette[pixels[row * picture.width + column]];
          red += rgb >> 16;
          green += (rgb >> 8) & 0xff;
          blue += rgb & 0xff;
        }
      }
      const count = (rows.to[y] - rows.from[y]) * (columns.to[x] - columns.from[x]);
      colours[y * width + x] = ((red / count) << 16) | ((green / count) << 8) | (blue / count);
    }
  }
  return colours;
}

/** The largest size of this shape, width over height, that fits the room. It need not be whole. */
export function largestWithin(room: Size, aspect: number): Size {
  const width = Math.min(room.width, room.height * aspect);
  return { width, height: width / aspect };
}

/** The smallest region that holds every pixel which passes the test. */
export function boundsOf(picture: Picture, test: (at: number) => boolean): Region | undefined {
  let left = picture.width;
  let top = picture.height;
  let right = -1;
  let bottom = -1;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      if (!test(y * picture.width + x)) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return right < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** Each colour of a palette as one word, whose bytes are red, green, blue and alpha. */
export function paletteWords(palette: readonly number[]): Uint32Array {
  const colours = new DataView(new ArrayBuffer(4 * palette.length));
  for (let at = 0; at < palette.length; at++) colours.setInt32(4 * at, (palette[at] << 8) | 0xff);
  return new Uint32Array(colours.buffer);
}

/** Whether they look the same, whichever indices their colours have. `isIgnored` is asked of each pixel that differs. */
export function looksSame(one: Picture, other: Picture, isIgnored?: (at: number) => boolean): boolean {
  if (!sameSize(one, other)) return false;
  const { pixels, palette } = one;
  for (let at = 0; at < pixels.length; at++)
    if (palette[pixels[at]] !== other.palette[other.pixels[at]] && !isIgnored?.(at)) return false;
  return true;
}

/** Four bytes a pixel, as a canvas takes them. Given a buffer of that size, it fills that. */
export function toRgba(
  { pixels, palette }: Picture,
  buffer: ArrayBuffer = new ArrayBuffer(4 * pixels.length),
): Uint8ClampedArray<ArrayBuffer> {
  const words = paletteWords(palette);
  const rgba = new Uint32Array(buffer);
  const fours = new DataView(pixels.buffer, pixels.byteOffset, pixels.length);
  let at = 0;
  for (; at + 4 <= pixels.length; at += 4) {
    const four = fours.getUint32(at, true);
    rgba[at] = words[four & 0xff];
    rgba[at + 1] = words[(four >> 8) & 0xff];
    rgba[at + 2] = words[(four >> 16) & 0xff];
    rgba[at + 3] = words[four >>> 24];
  }
  for (; at < pixels.length; at++) rgba[at] = words[pixels[at]];
  return new Uint8ClampedArray(rgba.buffer);
}
