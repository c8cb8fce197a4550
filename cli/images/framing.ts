// How a frame is cut and scaled for export.
import { InputError } from '../../hardware/rig/base/input-error';
import { MAX_PIXELS } from '../../hardware/rig/base/limits';
import { boundsOf, crop, type Picture, type Region, stretch } from '../../hardware/rig/contract/picture';
import type { Session } from '../../hardware/rig/run/session';

export interface Framing {
  readonly scale: number;
  readonly bezel?: boolean;
  readonly aspect?: boolean;
  readonly mono?: boolean;
  readonly region?: Region;
}

const PAPER_AND_INK: readonly number[] = [0xffffff, 0x000000];

export function fullPicture({ machine, rom }: Session, { bezel, mono }: Framing): Picture {
  const picture = bezel && machine.bezel ? machine.bezel() : machine.picture();
  if (mono && picture.palette.length > PAPER_AND_INK.length)
    throw new InputError(`--mono is for an LCD, and this reel runs on the ${rom.machine.name}`);
  return mono ? { ...picture, palette: PAPER_AND_INK } : picture;
}

/** What is not border, which is whatever has the colour of the bottom right corner. */
export function contentOf(picture: Picture): Region | undefined {
  const border = picture.pixels.at(-1);
  return boundsOf(picture, (at) => picture.pixels[at] !== border);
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

/** The size of the exported picture. Throws if the framing does not suit this screen. */
export function framedSize(full: Picture, framing: Framing, tubeAspect?: number): { width: number; height: number } {
  const { x, y, width, height } = framing.region ?? { ...full, x: 0, y: 0 };
  if (x + width > full.width || y + height > full.height) {
    throw new InputError(`--region reaches outside the ${full.width}x${full.height} picture`);
  }
  const tallness = framing.aspect && tubeAspect ? full.width / full.height / tubeAspect : 1;
  const size = { width: width * framing.scale, height: Math.round(height * framing.scale * tallness) };
  if (size.width * size.height > MAX_PIXELS) {
    throw new InputError(
      `a ${size.width}x${size.height} picture is past the limit of 20 million pixels; lower --scale`,
    );
  }
  return size;
}

export function framedPicture(session: Session, framing: Framing): Picture {
  const full = fullPicture(session, framing);
  const { width, height } = framedSize(full, framing, session.rom.machine.aspect);
  return stretch(framing.region ? crop(full, framing.region) : full, width, height);
}
