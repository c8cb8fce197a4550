import { readFileSync } from 'node:fs';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { Playback } from '../../hardware/rig/judge/playback';
import { USUAL_MAP } from '../hp48sx/saturn-support';
import { firmware } from '../support/needs';
import { hostOf, reelOf } from '../support/rig';

const images = new Map();

/** The user's image. The same bytes each time, so that it is parsed and decoded once. */
export function imageOf(context, model = 'SX') {
  const path = firmware(context, model);
  if (!images.has(path)) images.set(path, new Uint8Array(readFileSync(path)));
  return images.get(path);
}

export function playbackOn(image, body, files = {}) {
  return new Playback(reelOf(`rom hp48\nset firmware image\n${body}`), hostOf({ image, ...files }));
}

/** Plays a reel's body on an image, and gives the session and the failures. */
export function playOn(image, body, files) {
  const playback = playbackOn(image, body, files);
  playback.runTo();
  return { session: playback.session, failures: playback.failures().map(({ message }) => message) };
}

export const IDLE = 'wait until waiting = 1 within 10min';

/** An image in the form of the firmware's, around machine code of our own that starts at 00200. */
export function ownImage(main, revision = 'J') {
  const image = assemble(`2369B108 @0000F 0F @00029 8 @001BC 20 8D 00200 @00200 ${main}`);
  image.set(Buffer.from(`HP48-${revision}`), 0x7fff0 / 2);
  return image;
}

/**
 * A stand-in for the firmware. It sets up an empty stack, and then shows at the top left of the display how many keys have
 * been pressed, each of which keeps it busy for some twenty ticks.
 */
export const STAND_IN = ownImage(`
  ${USUAL_MAP} 808F 32 FF1 801
  1B A6507 34 00017 144 164 144 164 144 164 34 00F77 144 164 34 50F77 144
  1B 02100 34 00087 144 1B 00100 308 15C0
  idle: 807 E5 D9 1B 00087 144
  held: 803 8AE jump2(held)
  34 00090 busy: CE 5 jump2(busy)
  6 jump3(idle)
`);

export const binaryFile = (nibbles) =>
  Buffer.concat([
    Buffer.from('HPHP48-J'),
    Buffer.from(`${nibbles.replaceAll(' ', '')}0`.replace(/(.)(.)/g, '$2$1'), 'hex'),
  ]);
