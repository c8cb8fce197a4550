// A terminal's worth of characters, and the shortest way from one such to the next.
import { inert } from '../../hardware/rig/base/text';
import type { Cells } from '../../hardware/rig/contract/machine';
import type { Point } from '../../hardware/rig/contract/picture';

/** Colours are 0xRRGGBB, or this for the terminal's own. */
export const DEFAULT_COLOUR = -1;

export type ColourDepth = 'none' | '256' | 'true';

/** A machine's screen, ready to be drawn. */
export interface ScreenView {
  /** The room that it takes. If the window is smaller, so that it does not fit, this is the least that would do. */
  readonly columns: number;
  readonly rows: number;
  /** If it is a text screen. */
  readonly cells?: Cells;
  draw(canvas: Canvas, left: number, top: number): void;
  /** Where a character of the view is for the machine's pointer. */
  pointAt(column: number, row: number): Point;
}

const CUBE_LEVELS: readonly number[] = [0, 95, 135, 175, 215, 255];
const FIRST_CUBE_COLOUR = 16;
/** After the cube come 24 greys, from 8 in steps of 10. */
const GREYS = { first: 232, count: 24, darkest: 8, step: 10 } as const;

function colourCode(rgb: number, depth: ColourDepth, layer: 3 | 4): string {
  if (rgb === DEFAULT_COLOUR) return `${layer}9`;
  const channels = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
  if (depth === 'true') return `${layer}8;2;${channels.join(';')}`;
  const grey = Math.round((channels[0] - GREYS.darkest) / GREYS.step);
  if (rgb === channels[0] * 0x010101 && grey >= 0 && grey < GREYS.count) return `${layer}8;5;${GREYS.first + grey}`;
  const nearest = (channel: number): number =>
    CUBE_LEVELS.findLastIndex((level, at) => at === 0 || channel > (level + CUBE_LEVELS[at - 1]) / 2);
  return `${layer}8;5;${FIRST_CUBE_COLOUR + channels.reduce((index, channel) => 6 * index + nearest(channel), 0)}`;
}

export class Canvas {
  private readonly characters: string[];
  private readonly foreground: Int32Array;
  private readonly background: Int32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly depth: ColourDepth = 'none',
  ) {
    this.characters = new Array(columns * rows).fill(' ');
    this.foreground = new Int32Array(columns * rows).fill(DEFAULT_COLOUR);
    this.background = this.foreground.slice();
  }

  put(column: number, row: number, character: string, foreground: number, background: number): void {
    if (column < 0 || row < 0 || column >= this.columns || row >= this.rows) return;
    const at = row * this.columns + column;
    this.characters[at] = /\p{Cc}/u.test(character) ? ' ' : character;
    this.foreground[at] = foreground;
    this.background[at] = background;
  }

  write(column: number, row: number, text: string, foreground = DEFAULT_COLOUR, background = DEFAULT_COLOUR): void {
    for (const [at, character] of [...inert(text)].entries())
      this.put(column + at, row, character, foreground, background);
  }

  /** The escape sequences that turn `shown` into this. Without it, the screen is cleared first. */
  changesFrom(shown: Canvas | undefined): string {
    const { depth } = this;
    const before = shown ?? new Canvas(this.columns, this.rows);
    let output = shown ? '' : '\x1b[0m\x1b[2J';
    let cursor = -1;
    let pen = '';
    this.characters.forEach((character, at) => {
      const foreground = this.foreground[at];
      const background = this.background[at];
      if (
        character === before.characters[at] &&
        foreground === before.foreground[at] &&
        background === before.background[at]
      )
        return;
      const column = at % this.columns;
      if (at !== cursor || column === 0) output += `\x1b[${(at - column) / this.columns + 1};${column + 1}H`;
      const wanted =
        depth === 'none' ? '' : `\x1b[${colourCode(foreground, depth, 3)};${colourCode(background, depth, 4)}m`;
      output += (wanted === pen ? '' : wanted) + character;
      pen = wanted;
      cursor = at + 1;
    });
    return output;
  }
}
