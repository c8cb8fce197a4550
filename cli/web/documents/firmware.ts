// Images of the HP48's firmware may not be passed on, so they are kept apart from documents, which get shared.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { type FirmwareImage, looksLikeImage, parseImage } from '../../../hardware/hp48sx/image';
import { InputError } from '../../../hardware/rig/base/input-error';
import type { Files } from './paths';

/** Images that were taken out of something, and why each of the others cannot be used. */
export interface Found {
  readonly images: readonly FirmwareImage[];
  readonly unusable: readonly string[];
}

const LEFT_OUT = '# an image of the firmware was left out here';
/** In any line, since an image that has been commented out would still be passed on. */
const LONG_BASE64 = /(?<![A-Za-z\d+/])([A-Za-z\d+/]{64})[A-Za-z\d+/]*=*/g;

function imagesIn(text: string): string[] {
  return Array.from(text.matchAll(LONG_BASE64)).flatMap(([whole, start]) =>
    looksLikeImage(fromBase64(start)) ? whole : [],
  );
}

function found(candidates: readonly (readonly [name: string, read: () => Uint8Array])[]): Found {
  const images: FirmwareImage[] = [];
  const unusable: string[] = [];
  for (const [name, read] of candidates) {
    try {
      images.push(parseImage(read()));
    } catch (error) {
      unusable.push(`${name}: ${(error as Error).message}`);
    }
  }
  return { images, unusable };
}

export function filesWithoutFirmware(files: Files): Found & { readonly files: Files } {
  const images = [...files].filter(([, bytes]) => looksLikeImage(bytes));
  return {
    ...found(images.map(([path, bytes]) => [path, () => bytes])),
    files: new Map([...files].filter(([, bytes]) => !looksLikeImage(bytes))),
  };
}

/** A comment takes the place of each line that carries an image. */
export function textWithoutFirmware(text: string, name: string): Found & { readonly text: string } {
  const images = imagesIn(text);
  if (images.length === 0) return { images: [], unusable: [], text };
  const without = text.replace(/[^\r\n]+/g, (line) => (images.some((image) => line.includes(image)) ? LEFT_OUT : line));
  return { ...found(images.map((base64) => [name, () => fromBase64(base64)])), text: without };
}

/** Every way into a document passes this. */
export function refuseFirmware(name: string, text: string, files: Files): void {
  const [path] = [...files].find(([, bytes]) => looksLikeImage(bytes)) ?? [];
  if (path !== undefined || imagesIn(text).length > 0)
    throw new InputError(
      `${path ?? name}: an image of the HP48's firmware cannot be part of a reel; drop it by itself`,
    );
}
