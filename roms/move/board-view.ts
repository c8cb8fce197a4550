// Shows a board. Tiles are drawn on a sheet that is larger than the panel, and the display registers scroll over it.
// Only a level too large for the sheet is ever drawn again.
import type { Board } from '../../engines/move/board';
import { Bitmap } from '../../hardware/hp48sx/firmware/bitmap';
import type { Hp48sx } from '../../hardware/hp48sx/hp48sx';
import { TILE_SIDE, tileOf } from './tiles';

export const VIEW_COLUMNS = 32;
export const VIEW_ROWS = 16;
const SHEET_SIDE = 64;
/** The panel has three pixel columns to spare, which show part of one more cell. */
const COLUMNS_SEEN: number = VIEW_COLUMNS + 1;

export interface Point {
  x: number;
  y: number;
}

/** The first cell in view on one axis. It depends on the position alone, so a restored game looks as it did. */
function firstInView(focus: number, cells: number, view: number): number {
  if (cells <= view) return -Math.floor((view - cells) / 2);
  return Math.max(0, Math.min(cells - view, focus - view / 2));
}

export function viewAround({ x, y }: Point, { width, height }: Board): Point {
  return { x: firstInView(x, width, VIEW_COLUMNS), y: firstInView(y, height, VIEW_ROWS) };
}

export function pointOf(cell: number, { width }: Board): Point {
  return { x: cell % width, y: Math.floor(cell / width) };
}

export class BoardView {
  /** The cell at the sheet's top left corner. */
  readonly origin: Point = { x: 0, y: 0 };
  private readonly sheet: Bitmap;

  constructor(
    private readonly machine: Hp48sx,
    address: number,
  ) {
    this.sheet = new Bitmap(machine.memory, address, SHEET_SIDE * TILE_SIDE, SHEET_SIDE * TILE_SIDE);
  }

  /** Draws the whole board, and gives it all of the panel. */
  show(board: Board): void {
    this.machine.lcd.showMenu();
    const focus = pointOf(board.player, board);
    this.redraw(board, viewAround(focus, board));
    this.scrollTo(board, focus);
  }

  scrollTo(board: Board, focus: Point): void {
    const { origin } = this;
    const view = viewAround(focus, board);
    const isOnSheet = (first: number, count: number): boolean => first >= 0 && first + count <= SHEET_SIDE;
    if (!isOnSheet(view.x - origin.x, COLUMNS_SEEN) || !isOnSheet(view.y - origin.y, VIEW_ROWS))
      this.redraw(board, view);
    this.machine.lcd.showMain(this.sheet, (view.x - origin.x) * TILE_SIDE, (view.y - origin.y) * TILE_SIDE);
  }

  drawCell(board: Board, cell: number, hasMover: boolean = cell === board.player): void {
    const column = (cell % board.width) - this.origin.x;
    const row = Math.floor(cell / board.width) - this.origin.y;
    if (column < 0 || row < 0 || column >= SHEET_SIDE || row >= SHEET_SIDE) return;
    const tile = tileOf(board.cells[cell], hasMover);
    // A tile is one nibble wide, so the sheet's rows are as many nibbles long as it has columns.
    const top = this.sheet.address + row * TILE_SIDE * SHEET_SIDE + column;
    for (let y = 0; y < TILE_SIDE; y++) this.machine.memory.setNibble(top + y * SHEET_SIDE, tile[y]);
  }

  private redraw(board: Board, view: Point): void {
    const { origin } = this;
    origin.x = view.x - (SHEET_SIDE - VIEW_COLUMNS) / 2;
    origin.y = view.y - (SHEET_SIDE - VIEW_ROWS) / 2;
    this.sheet.clear();
    for (let y = Math.max(0, origin.y); y < Math.min(board.height, origin.y + SHEET_SIDE); y++) {
      for (let x = Math.max(0, origin.x); x < Math.min(board.width, origin.x + SHEET_SIDE); x++) {
        this.drawCell(board, y * board.width + x);
      }
    }
  }
}
