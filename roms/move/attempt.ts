// The level on the screen: the position, the one that STO saved, and their picture.
import { type Board, rowsOf } from '../../engines/move/board';
import { copyOf, type Direction, isSolved, type Position, startOf, step, strideOf } from '../../engines/move/rules';
import { ANNUNCIATOR } from '../../hardware/hp48sx/devices/lcd';
import type { Hp48sx } from '../../hardware/hp48sx/hp48sx';
import type { Report } from '../../hardware/rig/contract/rom';
import { BoardView, type Point, pointOf, VIEW_COLUMNS, VIEW_ROWS, viewAround } from './board-view';
import type { Save } from './save';

/** Our choice, an eighth of a second: the original's timing is unknown. */
const FLASH_TICKS = 8;
const LOOK_STEP = 4;

interface AttemptState {
  /** Frozen, so that snapshots share them. */
  start?: Position;
  saved?: Position;
  position?: Position;
  flash: number;
  /** The middle of the view while the player looks around. */
  look?: Point;
}

type PositionJson = Save['saved'];

function describePosition(position: Position | undefined): PositionJson {
  return position ? { rows: rowsOf(position), moves: position.moves, pushes: position.pushes } : null;
}

export class Attempt {
  readonly state: AttemptState = { start: undefined, saved: undefined, position: undefined, flash: 0, look: undefined };
  readonly view: BoardView;

  constructor(
    private readonly machine: Hp48sx,
    sheetAddress: number,
    private readonly report: Report,
  ) {
    this.view = new BoardView(machine, sheetAddress);
  }

  begin(board: Board, saved?: Position): void {
    this.state.start = Object.freeze(startOf(board));
    this.state.saved = saved && Object.freeze(copyOf(saved));
    this.restore();
  }

  discard(): void {
    this.state.start = undefined;
    this.state.saved = undefined;
    this.state.position = undefined;
  }

  /** Back to the saved position, or to the start if there is none. */
  restore(): void {
    const from = this.state.saved ?? this.state.start;
    if (!from) return;
    this.settle();
    this.state.position = copyOf(from);
    this.view.show(from);
  }

  restart(): void {
    this.state.saved = undefined;
    this.restore();
  }

  save(): void {
    const { position } = this.state;
    if (!position) return;
    this.settle();
    this.state.saved = Object.freeze(copyOf(position));
    this.state.flash = FLASH_TICKS;
    this.view.drawCell(position, position.player, false);
  }

  /** Says whether the step solved the level. While looking around, it moves the view instead. */
  walk(direction: Direction): boolean {
    const { position, look } = this.state;
    if (!position) return false;
    if (look) {
      this.pan(position, look, direction);
      return false;
    }
    this.settle();
    const outcome = step(position, direction);
    this.report(outcome, direction);
    if (outcome === 'blocked') return false;
    const stride = strideOf(direction, position.width);
    this.view.drawCell(position, position.player - stride);
    this.view.drawCell(position, position.player);
    if (outcome === 'pushed') this.view.drawCell(position, position.player + stride);
    if (this.scrolls(position)) this.view.scrollTo(position, pointOf(position.player, position));
    return outcome === 'pushed' && isSolved(position);
  }

  /** Our addition, for levels larger than the panel: the goals may be out of sight. */
  toggleLook(): void {
    const { position, look } = this.state;
    this.settle();
    if (!position || look || !this.scrolls(position)) return;
    this.state.look = pointOf(position.player, position);
    this.machine.lcd.light(ANNUNCIATOR.leftShift, true);
  }

  tick(): void {
    if (this.state.flash === 1) this.settle();
    else if (this.state.flash > 0) this.state.flash--;
  }

  /** Ends a flash or a look around. */
  settle(): void {
    const { position, flash, look } = this.state;
    if (!position || (flash === 0 && !look)) return;
    this.state.flash = 0;
    this.state.look = undefined;
    this.machine.lcd.light(ANNUNCIATOR.leftShift, false);
    this.view.drawCell(position, position.player);
    this.view.scrollTo(position, pointOf(position.player, position));
  }

  describe(): { position: PositionJson; saved: PositionJson; looking: boolean } {
    const { position, saved, look } = this.state;
    return { position: describePosition(position), saved: describePosition(saved), looking: look !== undefined };
  }

  private scrolls({ width, height }: Board): boolean {
    return width > VIEW_COLUMNS || height > VIEW_ROWS;
  }

  private pan(board: Board, look: Point, direction: Direction): void {
    const view = viewAround(look, board);
    look.x = view.x + VIEW_COLUMNS / 2 + LOOK_STEP * strideOf(direction, 0);
    look.y = view.y + VIEW_ROWS / 2 + LOOK_STEP * (Number(direction === 'd') - Number(direction === 'u'));
    this.view.scrollTo(board, look);
  }
}
