// How a frame is cut and scaled for export.
import { sharesOf } from '../../hardware/hp48sx/devices/blend';
import { refuse } from '../../hardware/rig/base/input-error';
import { MAX_PIXELS } from '../../hardware/rig/base/limits';
import type { Model } from '../../hardware/rig/contract/machine';
import { crop, type Picture, type Region, type Size, sizeText, stretch } from '../../hardware/rig/contract/picture';
import type { Session } from '../../hardware/rig/run/session';
import { fit } from './fit';
import { type Mode, mainMode, union } from './modes';

export interface Framing {
  readonly scale: number;
  readonly bezel?: boolean;
  readonly aspect?: boolean;
  readonly mono?: boolean;
  readonly region?: Region;
  readonly crop?: boolean;
}

const WHITE = 0xff;

/** From white paper to black ink, with the greys of a blend between. */
const printPalette = ({ palette }: Picture): number[] =>
  sharesOf(palette.length - 1).map((share) => 0x010101 * Math.round(WHITE * (1 - share)));

export function fullPicture({ machine, rom }: Session, { bezel, mono }: Framing, spare?: Picture): Picture {
  const picture = bezel && machine.bezel ? machine.bezel() : machine.picture(spare);
  if (mono && picture.palette.length > 2 && !rom.machine.isShade)
    refuse(`--mono is for an LCD, and this reel runs on the ${rom.machine.name}`);
  return mono ? { ...picture, palette: printPalette(picture) } : picture;
}

/** The same part of the screen, in a picture of another size. */
function inProportion(region: Region, from: Size, to: Size): Region {
  const x = Math.floor((region.x * to.width) / from.width);
  const y = Math.floor((region.y * to.height) / from.height);
  const right = Math.ceil(((region.x + region.width) * to.width) / from.width);
  const bottom = Math.ceil(((region.y + region.height) * to.height) / from.height);
  return { x, y, width: right - x, height: bottom - y };
}

function isWithin({ x, y, width, height }: Region, size: Size): boolean {
  return x + width <= size.width && y + height <= size.height;
}

function withinLimit(size: Size): Size {
  if (size.width * size.height > MAX_PIXELS)
    refuse(`a ${sizeText(size)} picture is past the limit of 20 million pixels; lower --scale`);
  return size;
}

/** Frames the pictures of one export, which may be in several modes. Each method refuses a size that is past the limit. */
export class Framer {
  /** `--region` is in its pixels. */
  private readonly main: Mode;
  /** The modes of which nothing may be cropped or shrunk: the main one, or all of them if that is only text. */
  private readonly kept: readonly Mode[];
  private readonly isAllText: boolean;

  constructor(
    private readonly framing: Framing,
    private readonly model: Model,
    modes: readonly Mode[],
  ) {
    this.main = mainMode(modes);
    this.kept = this.main.isText ? modes : [this.main];
    this.isAllText = modes.every(({ isText }) => isText);
    if (framing.region && !isWithin(framing.region, this.main))
      refuse(`--region reaches outside the ${sizeText(this.main)} picture`);
  }

  /** The size of a picture by itself. `--aspect` repeats rows or columns, whichever there are too few of. */
  sizeOf(full: Size): Size {
    const { scale, aspect } = this.framing;
    const { width, height } = this.regionIn(full) ?? full;
    const tallness = aspect && this.model.aspect ? full.width / full.height / this.model.aspect : 1;
    return withinLimit({
      width: Math.round((width * scale) / Math.min(1, tallness)),
      height: Math.round(height * scale * Math.max(1, tallness)),
    });
  }

  /** The one size of all frames, for a GIF or a sheet. */
  commonSize(): Size {
    const sizes = this.kept.map((mode) => this.sizeOf(mode));
    return withinLimit({
      width: Math.max(...sizes.map(({ width }) => width)),
      height: Math.max(...sizes.map(({ height }) => height)),
    });
  }

  alone(full: Picture): Picture {
    const { width, height } = this.sizeOf(full);
    return stretch(this.cut(full), width, height);
  }

  atCommonSize(full: Picture): Picture {
    return fit(this.isAllText ? this.alone(full) : this.cut(full), this.commonSize());
  }

  private cut(full: Picture): Picture {
    const region = this.regionIn(full);
    return region ? crop(full, region) : full;
  }

  private regionIn(full: Size): Region | undefined {
    const { framing, main, kept } = this;
    // Among text screens alone, a region keeps its pixels wherever it can.
    const moved = (region: Region | undefined, from: Size): Region | undefined =>
      region && (this.isAllText && isWithin(region, full) ? region : inProportion(region, from, full));
    return framing.crop ? kept.map((mode) => moved(mode.content, mode)).reduce(union) : moved(framing.region, main);
  }
}
