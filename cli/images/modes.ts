// The sizes that the frames of an export have, since a program may change the screen's mode as it runs.
import type { Machine } from '../../hardware/rig/contract/machine';
import { boundsOf, type Picture, type Region, type Size, sameSize } from '../../hardware/rig/contract/picture';

export interface Mode extends Size {
  readonly isText: boolean;
  readonly frames: number;
  /** If it was looked for: the one region that holds what is not border in each of those frames. */
  readonly content?: Region;
}

/** The border is whatever has the colour of the bottom right corner. */
export function contentOf(picture: Picture): Region | undefined {
  const { pixels, palette } = picture;
  const border = palette[pixels[pixels.length - 1]];
  return boundsOf(picture, (at) => palette[pixels[at]] !== border);
}

export function union(a: Region | undefined, b: Region | undefined): Region | undefined {
  if (!a || !b) return a ?? b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Of the one picture that the machine is showing. */
export function modeOf(machine: Machine, picture: Picture, needsContent = false): Mode {
  const { width, height } = picture;
  const content = needsContent ? contentOf(picture) : undefined;
  return { width, height, isText: machine.cells?.() !== undefined, frames: 1, content };
}

export function addMode(modes: Mode[], mode: Mode): void {
  const at = modes.findIndex((known) => sameSize(known, mode) && known.isText === mode.isText);
  if (at < 0) modes.push(mode);
  else modes[at] = { ...mode, frames: modes[at].frames + mode.frames, content: union(modes[at].content, mode.content) };
}

/** The one with the most frames. Of equals it is the later, since a program starts on a text screen that is not its own. */
export function mainMode(modes: readonly Mode[]): Mode {
  return modes.reduce((main, mode) => (mode.frames >= main.frames ? mode : main));
}
