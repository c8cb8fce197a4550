// The font that the video BIOS loads. It is drawn in `cp437-8x16.txt`.
import preparedFont from '#prepared/font';
import type { Font } from './font';

let builtIn: Font | undefined;

/** It is shared, so it must not be changed. */
export function builtInFont(): Font {
  builtIn ??= new Uint8Array(preparedFont());
  return builtIn;
}
