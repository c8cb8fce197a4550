// Where the board, its frame and the tray are on the screen, and what is under the mouse.
import { type GameState, stockOf } from '../../engines/gfpoken/game';
import type { Point, Size } from '../../engines/gfpoken/grid';
import { LARGE, type Scale, SMALL } from './glyphs';

export const FRAME_ROW = 1;
export const MESSAGE_ROW = 23;
export const BUTTON_ROW = 24;
const LARGEST_ROOMY: Size = { width: 10, height: 9 };
const TRAY_ROW = 2;
const TRAY_ROWS = 20;
export const COUNT_COLUMNS = 4;

export class Layout {
  readonly scale: Scale;
  readonly trayColumn: number;
  /** The kinds of piece in this game. Each keeps its place in the tray while all of it is on the board. */
  readonly kinds: readonly number[];
  readonly kindsAColumn: number;

  constructor(private readonly game: GameState) {
    this.scale = game.width <= LARGEST_ROOMY.width && game.height <= LARGEST_ROOMY.height ? LARGE : SMALL;
    this.trayColumn = (game.width + 2) * this.scale.columns + 1;
    const stock = stockOf(game);
    this.kinds = [...stock.keys()].filter((kind) => stock[kind] > 0);
    this.kindsAColumn = TRAY_ROWS / this.scale.rows;
  }

  /** The top left cell of a square, or of a place in the frame. */
  cornerOf({ x, y }: Point): Point {
    return { x: (x + 1) * this.scale.columns, y: FRAME_ROW + (y + 1) * this.scale.rows };
  }

  trayCornerOf(kind: number): Point {
    const slot = this.kinds.indexOf(kind);
    return {
      x: this.trayColumn + Math.floor(slot / this.kindsAColumn) * (this.scale.columns + COUNT_COLUMNS),
      y: TRAY_ROW + (slot % this.kindsAColumn) * this.scale.rows,
    };
  }

  /** The square or the place in the frame that has this screen cell. */
  placeAt(cell: Point): Point | undefined {
    const x = Math.floor(cell.x / this.scale.columns) - 1;
    const y = Math.floor((cell.y - FRAME_ROW) / this.scale.rows) - 1;
    return x <= this.game.width && y >= -1 && y <= this.game.height ? { x, y } : undefined;
  }

  kindAt({ x, y }: Point): number | undefined {
    return this.kinds.find((kind) => {
      const corner = this.trayCornerOf(kind);
      const isInRow = y >= corner.y && y < corner.y + this.scale.rows;
      return isInRow && x >= corner.x && x < corner.x + this.scale.columns + COUNT_COLUMNS;
    });
  }

  isInTray({ x, y }: Point): boolean {
    return x >= this.trayColumn && y >= FRAME_ROW && y < MESSAGE_ROW;
  }
}
