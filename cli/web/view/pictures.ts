// A browser decodes pictures only asynchronously, so that is done as they arrive.
import { pngSize } from '../../../hardware/rig/judge/frame-check';
import type { Files } from '../documents/paths';

const LARGEST_SCREEN_PIXELS = 4_000_000;

const decoded = new WeakMap<Uint8Array, Uint8Array>();

export async function preparePictures(files: Files): Promise<void> {
  for (const bytes of files.values()) {
    const size = pngSize(bytes);
    if (!size || size.width * size.height > LARGEST_SCREEN_PIXELS || decoded.has(bytes)) continue;
    const picture = new Blob([bytes.slice()]);
    const bitmap = await createImageBitmap(picture, { colorSpaceConversion: 'none' }).catch(() => undefined);
    const context = bitmap && new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    if (!bitmap || !context) continue;
    context.drawImage(bitmap, 0, 0);
    decoded.set(bytes, new Uint8Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer));
  }
}

export function decodePng(bytes: Uint8Array): Uint8Array {
  const pixels = decoded.get(bytes);
  if (!pixels) throw new SyntaxError('the PNG file is damaged');
  return pixels;
}
