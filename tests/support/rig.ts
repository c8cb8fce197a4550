import { expect } from 'vitest';
import { decodePng } from '../../cli/host/png';
import { Playback } from '../../hardware/rig/judge/playback';
import { parseReel } from '../../hardware/rig/reel/parse';
import { ROMS } from '../../roms/list';

/** A host whose files are these strings or bytes. */
export function hostOf(files = {}) {
  const bytesOf = (file) => (typeof file === 'string' ? new TextEncoder().encode(file) : file);
  return { read: (path) => ({ path, bytes: bytesOf(files[path]) }), decodePng };
}

/** The ROMs that start with no file of the user's. */
export const SELF_CONTAINED = ROMS.filter(({ options }) => !Object.values(options).some(({ variable }) => variable));

export const reelOf = (text, files) => parseReel(text, 'test.reel', ROMS, { host: hostOf(files) });

export function replay(text, files, hooks) {
  const playback = new Playback(reelOf(text, files), hostOf(files), hooks);
  playback.runTo();
  return playback;
}

/** Plays a reel, asserts that its expectations hold, and gives the session. */
export function play(text, files) {
  const playback = replay(text, files);
  expect(playback.failures().map(({ line, message }) => `${line}: ${message}`)).toEqual([]);
  return playback.session;
}

export const messagesOf = (text, files) =>
  replay(text, files)
    .failures()
    .map(({ message }) => message);

/** A picture as rows of `#` and `.`, where `.` is palette index 0. */
export function rowsOfPicture({ width, height, pixels }) {
  return Array.from({ length: height }, (_, y) =>
    Array.from(pixels.subarray(y * width, (y + 1) * width), (index) => (index ? '#' : '.')).join(''),
  );
}
