// Reads what `keyreel web` serves.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../hardware/rig/base/input-error';
import type { Files } from './documents/paths';
import { FIRMWARE_PATH, REEL_PATH, type ServedReel } from './served';
import { preparePictures } from './view/pictures';

async function served(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new InputError(await response.text());
  return response;
}

export async function readServedFirmware(): Promise<Uint8Array> {
  return new Uint8Array(await (await served(FIRMWARE_PATH)).arrayBuffer());
}

export async function readServedReel(): Promise<Omit<ServedReel, 'files'> & { files: Files }> {
  const reel: ServedReel = await (await served(REEL_PATH)).json();
  const files = new Map(Object.entries(reel.files).map(([path, base64]) => [path, fromBase64(base64)]));
  await preparePictures(files);
  return { ...reel, files };
}
