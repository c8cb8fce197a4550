// Frames in rows on one picture, each with its tick beneath it.
import { PNG } from 'pngjs';
import { CELL_HEIGHT, CELL_WIDTH, Colour } from '../../hardware/netrek/display-list';
import { paint } from '../../hardware/netrek/painter';
import { InputError } from '../../hardware/rig/base/input-error';
import { MAX_PIXELS } from '../../hardware/rig/base/limits';
import { counted } from '../../hardware/rig/base/text';
import type { Picture, Size } from '../../hardware/rig/contract/picture';
import { withPalette } from './fit';
import { encodePng } from './png';

const PAPER = 0xffffff;
const INK = 0x000000;
/** The lettering grows by a step for each so many pixels of a frame's width. */
const WIDTH_A_STEP = 240;

const captionOf = (tick: number): string => `tick ${tick}`;

export class Sheet {
  private readonly lettering: number;
  private readonly gap: number;
  private readonly cell: Size;
  private readonly columns: number;
  private readonly size: Size;
  /** As 0xRRGGBB, since frames may have different palettes. */
  private readonly colours: Int32Array;
  private count = 0;

  /** By default the sheet is about square. */
  constructor(
    private readonly frame: Size,
    ticks: readonly number[],
    columns?: number,
  ) {
    this.lettering = Math.max(1, Math.floor(frame.width / WIDTH_A_STEP));
    this.gap = CELL_WIDTH * this.lettering;
    const width = Math.max(frame.width, captionOf(ticks[ticks.length - 1]).length * this.gap);
    this.cell = { width: width + this.gap, height: frame.height + CELL_HEIGHT * this.lettering + 2 * this.gap };
    this.columns = Math.min(
      ticks.length,
      columns ?? Math.ceil(Math.sqrt((ticks.length * this.cell.height) / this.cell.width)),
    );
    this.size = {
      width: this.gap + this.columns * this.cell.width,
      height: this.gap + Math.ceil(ticks.length / this.columns) * this.cell.height,
    };
    if (this.size.width * this.size.height > MAX_PIXELS) {
      throw new InputError(
        `a sheet of ${counted(ticks.length, 'frame')} is past the limit of 20 million pixels; choose fewer with --every, --at or --to`,
      );
    }
    this.colours = new Int32Array(this.size.width * this.size.height).fill(PAPER);
  }

  /** The picture has the size that was given for frames. */
  add(picture: Picture, tick: number): void {
    const { gap, cell, frame, lettering } = this;
    const left = gap + (this.count % this.columns) * cell.width;
    const top = gap + Math.floor(this.count / this.columns) * cell.height;
    const width = cell.width - gap;
    const height = CELL_HEIGHT * lettering;
    const caption = paint(
      [
        {
          name: 'caption',
          x: 0,
          y: 0,
          width,
          height,
          shapes: [['text', Colour.white, 0, 0, lettering, captionOf(tick)]],
        },
      ],
      width,
      height,
    );
    this.paste(picture, left, top);
    this.paste({ ...caption, palette: [PAPER, INK] }, left, top + frame.height + gap / 2);
    this.count++;
  }

  png(): Uint8Array {
    const picture = withPalette(this.colours, this.size);
    if (picture) return encodePng(picture, 'derived');
    const png = new PNG(this.size);
    for (const [at, rgb] of this.colours.entries()) png.data.writeInt32BE((rgb << 8) | 0xff, 4 * at);
    return PNG.sync.write(png);
  }

  private paste({ width, height, pixels, palette }: Picture, left: number, top: number): void {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        this.colours[(top + y) * this.size.width + left + x] = palette[pixels[y * width + x]];
    }
  }
}
