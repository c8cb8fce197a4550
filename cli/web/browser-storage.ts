// The browser's storage, any of which a user may have forbidden, and its way of decoding pictures.
import { createStore, del, get, set } from 'idb-keyval';
import { pngSize } from '../../hardware/rig/judge/frame-check';
import type { Blobs, Notes } from './model/archive';
import type { Files } from './model/document';

const PREFIX = 'keyreel/';
const LARGEST_SCREEN_PIXELS = 4_000_000;

function unlessRefused<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** Even naming the storage can throw. */
export function notesIn(storage: () => Storage): Notes {
  const write = (key: string, text: string | undefined): boolean => {
    if (text === undefined) storage().removeItem(key);
    else storage().setItem(key, text);
    return true;
  };
  const keys = (): string[] =>
    Object.keys(storage()).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return {
    get: (key) => unlessRefused(() => storage().getItem(PREFIX + key) ?? undefined, undefined),
    set: (key, text) => unlessRefused(() => write(PREFIX + key, text), false),
    keys: () => unlessRefused(keys, []),
  };
}

const database = createStore('keyreel', 'files');

export const BLOBS: Blobs = {
  get: async (digest) => get(digest, database),
  set: async (digest, bytes) => set(digest, bytes, database),
  remove: async (digest) => del(digest, database),
};

const decoded = new WeakMap<Uint8Array, Uint8Array>();

/** A browser decodes pictures only asynchronously, so that is done as they arrive. */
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
