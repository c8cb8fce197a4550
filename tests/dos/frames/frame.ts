// A frame is `{ width, height, colours }`, with a 0xRRGGBB for each pixel. Both emulators' pictures are brought to this form.
import { createHash } from 'node:crypto';
import { PNG } from 'pngjs';

/** DOSBox's `vgaonly` draws in 16 bits, so only those of each colour are compared. */
const COLOUR_BITS = { svga_s3: 0xffffff, vgaonly: 0xf8fcf8 };

function frameOf({ machine }, width, height, colourAt) {
  const colours = new Uint32Array(width * height);
  const bits = COLOUR_BITS[machine];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) colours[y * width + x] = colourAt(x, y) & bits;
  }
  return { width, height, colours };
}

export const fromPicture = (scene, { width, height, pixels, palette }) =>
  frameOf(scene, width, height, (x, y) => palette[pixels[y * width + x]]);

/** DOSBox doubles the lines of 640x200 and the pixels of 320x400. Any other frame of a wrong size is left as it is. */
export function fromScreenshot(scene, png) {
  const { width, height, data } = PNG.sync.read(png);
  const rgba = new DataView(data.buffer, data.byteOffset);
  const colourAt = (x, y) => rgba.getUint32(4 * (y * width + x)) >>> 8;
  const whole = frameOf(scene, width, height, colourAt);
  if (width === scene.width && height === scene.height) return whole;
  const across = width === 2 * scene.width ? 2 : 1;
  const down = height === 2 * scene.height ? 2 : 1;
  const doubled = frameOf(scene, width, height, (x, y) => colourAt(x - (x % across), y - (y % down)));
  if (doubled.colours.some((colour, at) => colour !== whole.colours[at])) return whole;
  return frameOf(scene, width / across, height / down, (x, y) => colourAt(across * x, down * y));
}

function rgbOf({ colours }) {
  const bytes = Buffer.alloc(3 * colours.length);
  for (let at = 0; at < colours.length; at++) {
    bytes[3 * at] = colours[at] >> 16;
    bytes[3 * at + 1] = colours[at] >> 8;
    bytes[3 * at + 2] = colours[at];
  }
  return bytes;
}

export const digestOf = (frame) =>
  `${frame.width}x${frame.height} ${createHash('sha256').update(rgbOf(frame)).digest('hex').slice(0, 24)}`;

export const pngOf = (frame) =>
  PNG.sync.write({ ...frame, data: rgbOf(frame) }, { colorType: 2, inputColorType: 2, inputHasAlpha: false });

export function describeDifference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return `${a.width}x${a.height} against ${b.width}x${b.height}`;
  const differs = (colour, at) => colour !== b.colours[at];
  const first = a.colours.findIndex(differs);
  if (first < 0) return 'no pixel differs';
  const [one, other] = [a, b].map(({ colours }) => colours[first].toString(16).padStart(6, '0'));
  const place = `${first % a.width},${Math.floor(first / a.width)}`;
  return `${a.colours.filter(differs).length} pixels differ, first at ${place}: ${one} against ${other}`;
}
