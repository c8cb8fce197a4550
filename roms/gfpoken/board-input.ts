// Mouse and keyboard input on the board and the tray: the cursor, the chosen kind, and the piece being dragged.
import { cellAt, DOWN, isOnBoard, LEFT, type Point, portAt, RIGHT, rolled, UP } from '../../engines/gfpoken/grid';
import { FLOOR, phasesOf } from '../../engines/gfpoken/pieces';
import type { MouseEvent } from '../../hardware/pc/devices/mouse';
import type { GameController } from './game-controller';
import { Layout } from './layout';

/** A lifted piece stays in the game where it was until it is put down, so a drop that fails loses nothing. */
type Lifted = { readonly from: 'tray'; readonly kind: number } | { readonly from: 'board'; readonly cell: number };

interface BoardInputState {
  /** A square, or a place in the frame. */
  cursor: Point;
  /** The kind chosen in the tray. */
  kind: number;
  lifted: Lifted | null;
  /** Where the mouse is while it drags, once it has left the place where it was pressed. */
  pointer: Point | null;
  /** The game that all this belongs to. */
  game: number;
}

const ARROWS: Readonly<Record<string, number>> = { up: UP, right: RIGHT, down: DOWN, left: LEFT };
const initialState = (game: number): BoardInputState => ({
  cursor: { x: 0, y: -1 },
  kind: 0,
  lifted: null,
  pointer: null,
  game,
});

export class BoardInput {
  readonly state: BoardInputState = initialState(0);

  constructor(
    private readonly controller: GameController,
    private readonly placesByClick: boolean,
  ) {}

  /** Keeps up with a new game, and with a tray or a board that has changed since the last input. */
  settle(): void {
    const { state, controller } = this;
    const { tray } = controller.game;
    if (state.game !== controller.state.games) Object.assign(state, initialState(controller.state.games));
    if (tray[state.kind] === 0) this.chooseNext(1);
    if (this.liftedCode() === FLOOR || controller.game.outcome !== 'playing') this.letGo();
  }

  liftedCode(): number {
    const { lifted } = this.state;
    if (!lifted) return FLOOR;
    return lifted.from === 'tray' ? phasesOf(lifted.kind)[0] : this.controller.game.player[lifted.cell];
  }

  letGo(): void {
    this.state.lifted = null;
    this.state.pointer = null;
  }

  press(key: string, shift: boolean): void {
    const { state, controller } = this;
    const { game } = controller;
    const cell = this.cellOf(state.cursor);
    if (Object.hasOwn(ARROWS, key)) this.moveCursor(ARROWS[key]);
    else if (key === 'tab' || key === 'pagedown' || key === 'pageup')
      this.chooseNext(shift || key === 'pageup' ? -1 : 1);
    else if (key === 'esc') this.letGo();
    else if (state.lifted && ['enter', 'space', 'g'].includes(key)) this.dropOn(cell);
    else if (cell === undefined) {
      if (key === 'enter' || key === 'space') this.fireAt(state.cursor);
    } else if (key === 'enter' || key === 'space') {
      controller.edit(
        game.player[cell] === FLOOR ? { action: 'place', kind: state.kind, cell } : { action: 'flip', cell },
      );
    } else if (key === 'g') this.lift({ from: 'board', cell });
    else if (key === 'delete' || key === 'backspace') controller.edit({ action: 'remove', cell });
    else if (key === 'm') controller.mark(cell);
  }

  useMouse(event: MouseEvent): void {
    const { state, controller } = this;
    const layout = new Layout(controller.game);
    const place = layout.placeAt(event);
    const cell = place && this.cellOf(place);
    const { lifted } = state;
    const isAtHome = lifted?.from === 'board' ? cell === lifted.cell : layout.kindAt(event) === lifted?.kind;
    if (event.kind === 'down') this.pressButton(event, layout);
    else if (!lifted) return;
    else if (event.kind === 'move') {
      if (state.pointer || !isAtHome) state.pointer = { x: event.x, y: event.y };
    } else if (event.button === 'left') {
      if (lifted.from === 'board' && isAtHome && !state.pointer) controller.edit({ action: 'flip', cell: lifted.cell });
      else if (lifted.from === 'board' && layout.isInTray(event))
        controller.edit({ action: 'remove', cell: lifted.cell });
      else if (place && cell !== undefined) state.cursor = place;
      this.dropOn(isAtHome ? undefined : cell);
    }
  }

  private pressButton(event: MouseEvent & { kind: 'down' | 'up' }, layout: Layout): void {
    const { state, controller } = this;
    if (controller.isRolling()) return;
    const place = layout.placeAt(event);
    const kind = layout.kindAt(event);
    const cell = place && this.cellOf(place);
    this.letGo();
    if (place) state.cursor = place;
    if (cell !== undefined) {
      if (event.button === 'left') this.pressSquare(cell);
      else if (event.button === 'right') controller.mark(cell);
    } else if (place) this.fireAt(place);
    else if (kind !== undefined && event.button === 'left' && controller.game.tray[kind] > 0) {
      state.kind = kind;
      this.lift({ from: 'tray', kind });
    }
  }

  private pressSquare(cell: number): void {
    const { kind } = this.state;
    const { player, tray } = this.controller.game;
    if (player[cell] !== FLOOR) this.lift({ from: 'board', cell });
    else if (this.placesByClick && tray[kind] > 0) this.controller.edit({ action: 'place', kind, cell });
  }

  private cellOf(place: Point): number | undefined {
    return isOnBoard(this.controller.game, place) ? cellAt(this.controller.game, place) : undefined;
  }

  private fireAt(place: Point): void {
    const port = portAt(this.controller.game, place);
    if (port !== undefined) this.controller.fire(port);
  }

  private lift(lifted: Lifted): void {
    const isThere = lifted.from === 'tray' || this.controller.game.player[lifted.cell] !== FLOOR;
    if (isThere && this.controller.allows('edit')) this.state.lifted = lifted;
  }

  /** Anywhere but on an empty square, the piece goes back. */
  private dropOn(cell: number | undefined): void {
    const { lifted } = this.state;
    this.letGo();
    if (!lifted || cell === undefined) return;
    this.controller.edit(
      lifted.from === 'tray'
        ? { action: 'place', kind: lifted.kind, cell }
        : { action: 'move', cell: lifted.cell, to: cell },
    );
  }

  /** The cursor wraps round, so the far side of a large board is one key away. */
  private moveCursor(heading: number): void {
    const { width, height } = this.controller.game;
    const { x, y } = rolled(this.state.cursor, heading);
    const wrapped = (at: number, side: number): number => {
      if (at < -1) return side;
      return at > side ? -1 : at;
    };
    this.state.cursor = { x: wrapped(x, width), y: wrapped(y, height) };
    this.state.pointer = null;
  }

  /** Chooses the next kind, or the one before, of which the tray has a piece. */
  private chooseNext(direction: number): void {
    const { tray } = this.controller.game;
    const others = tray.map((_, away) => (this.state.kind + direction * (away + 1) + tray.length) % tray.length);
    this.state.kind = others.find((kind) => tray[kind] > 0) ?? this.state.kind;
  }
}
