import { readFileSync } from 'node:fs';
import { crcOf } from '../../engines/rpl/objects';
import { modelOf, SX } from '../../hardware/hp48sx/models';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { hex } from '../../hardware/rig/base/text';
import { Playback } from '../../hardware/rig/judge/playback';
import { backwards, GX_MAP, USUAL_MAP } from '../hp48sx/saturn-support';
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
  const model = modelOf(revision);
  const name = [...`HP48-${revision}`].map((letter) => backwards(letter.charCodeAt(0), 2)).join('');
  const series = model === SX ? 8 : 0;
  const listing = `2369B108 @0000F 0F @00029 ${series} @001BC 20 8D 00200 @00200 ${main} @${hex(model.nameAddress, 5)} ${name}`;
  return assemble(listing, model.wiring.firmwareNibbles);
}

/**
 * A stand-in for the firmware. It sets up an empty stack, and then shows at the top left of the display how many keys have
 * been pressed, each of which keeps it busy for some twenty ticks. `more` runs after each key.
 */
export function standIn(revision, more = '') {
  const { cells, ramStart, name } = modelOf(revision);
  const at = (offset) => backwards(ramStart + offset);
  const listing = `
    ${name === 'SX' ? USUAL_MAP : GX_MAP} 808F 32 FF1 801
    1B ${backwards(cells.TEMPOB)} 34 ${at(0x1000)} 144 164 144 164 144 164 34 ${at(0x7f00)} 144 164 34 ${at(0x7f05)} 144
    1B 02100 34 ${at(0x8000)} 144 1B 00100 308 15C0
    idle: 807 E5 D9 1B ${at(0x8000)} 144
    held: 803 8AE jump2(held) ${more}
    34 00090 busy: CE 5 jump2(busy)
    6 jump3(idle)`;
  return ownImage(listing, revision);
}

export const STAND_IN = standIn('J');
export const GX_STAND_IN = standIn('R');

export const nibblesOf = (digits) => Uint8Array.from(digits.replace(/\s/g, ''), (digit) => Number.parseInt(digit, 16));

/** With no command. Its title, its number, four empty offsets and its CRC. */
export function libraryOf(number) {
  const body = `10 C4 10 ${backwards(number, 3)} ${'00000'.repeat(4)}`.replaceAll(' ', '');
  const checked = backwards(5 + body.length + 4) + body;
  return `04B20${checked}${backwards(crcOf(nibblesOf(checked)), 4)}`;
}

export const binaryFile = (nibbles) =>
  Buffer.concat([
    Buffer.from('HPHP48-J'),
    Buffer.from(`${nibbles.replaceAll(' ', '')}0`.replace(/(.)(.)/g, '$2$1'), 'hex'),
  ]);
