// The main screen: the board in its frame, the tray, and the log of balls.
import { cellAhead } from '../../engines/gfpoken/ball';
import { BALL_COLOURS } from '../../engines/gfpoken/game';
import { allPorts, type Ball, ballAtPort, cellAt, isOnBoard, type Point, pointOf } from '../../engines/gfpoken/grid';
import { phasesOf } from '../../engines/gfpoken/pieces';
import type { BoardInput } from './board-input';
import { BALLS, BLACK, BROWN, DARK_GREY, DARK_SQUARE, GREY, ink, LIGHT_SQUARE, WHITE, YELLOW } from './colours';
import type { GameController } from './game-controller';
import { COUNT_COLUMNS, FRAME_ROW, Layout, MESSAGE_ROW } from './layout';
import { KINDS } from './legend';
import { COLUMNS, type Painter } from './painter';
import { matchText } from './wording';

/** By heading. */
const ARROWS = '↑→↓←';
const NAME_COLUMNS = 17;
const LOG_COLUMN = 68;
const LOG_LINES = 20;

export class BoardView {
  private readonly layout: Layout;
  /** The tests whose ball has stopped. The last one's exit is kept from the player until then. */
  private readonly finishedTests: number;

  constructor(
    private readonly painter: Painter,
    private readonly controller: GameController,
    private readonly boardInput: BoardInput,
  ) {
    this.layout = new Layout(controller.game);
    this.finishedTests =
      controller.game.tests - Number(controller.isRolling() && controller.game.outcome === 'playing');
  }

  draw(): void {
    const { painter, controller } = this;
    const { game, match } = controller;
    let status = '';
    if (game.outcome !== 'playing') status = game.swapped ? 'The solution' : 'Your grid';
    else if (match) status = matchText(match);
    painter.begin(this.layout.scale);
    painter.text(0, 0, 'GFingerPoken', ink(WHITE));
    painter.text(14, 0, `${game.width}x${game.height}, ${game.rules} rules`);
    painter.text(COLUMNS - status.length, 0, status, ink(YELLOW));
    // Until the board has come from the server, the one in memory is not the one that will be played.
    if (match?.role === 'client' && controller.isSettingUp) return;
    this.drawFrame();
    this.drawSquares(game.player.keys());
    const trayEnd = this.drawTray();
    if (trayEnd <= LOG_COLUMN) this.drawLog();
    this.drawLifted();
  }

  /** Draws only what a ball can have changed in one step from here. */
  drawStep(from: Ball): void {
    const { game } = this.controller;
    this.drawSquares([cellAt(game, from), cellAhead(game, from) ?? cellAt(game, from)]);
  }

  private backgroundOf({ x, y }: Point, plain: number): number {
    const { cursor } = this.boardInput.state;
    return cursor.x === x && cursor.y === y ? BROWN : plain;
  }

  private drawFrame(): void {
    const { game } = this.controller;
    for (const x of [-1, game.width]) {
      for (const y of [-1, game.height])
        this.painter.blank(this.layout.cornerOf({ x, y }), this.backgroundOf({ x, y }, DARK_GREY));
    }
    for (const port of allPorts(game)) this.drawPort(port);
  }

  /** A port's bottom row has its in arrow, its out arrow and a resting ball. In a small square they hide its number. */
  private drawPort(port: number): void {
    const { painter, layout } = this;
    const { game, resting } = this.controller.state;
    const place = ballAtPort(game, port);
    const background = this.backgroundOf(place, DARK_GREY);
    const { x, y } = layout.cornerOf(place);
    const { columns, rows } = layout.scale;
    const newest = (game.tests - 1) % BALL_COLOURS;
    const inward = game.history.findIndex((arrows) => arrows.in === port);
    const outward = game.history.findIndex(
      (arrows, colour) => arrows.out === port && (colour !== newest || this.finishedTests === game.tests),
    );
    const ball = resting?.x === place.x && resting.y === place.y ? resting : undefined;
    painter.blank({ x, y }, background);
    if (rows > 1 || (inward < 0 && outward < 0 && !ball))
      painter.text(x + rows - 1, y, String(port).padStart(2), ink(GREY, background));
    const drawArrow = (colour: number, heading: number, column: number): void => {
      const attribute = colour === newest ? ink(WHITE, background) : ink(BLACK, BALLS[colour]);
      if (colour >= 0) painter.text(column, y + rows - 1, ARROWS[heading].repeat(rows), attribute);
    };
    drawArrow(inward, place.heading, x);
    drawArrow(outward, place.heading ^ 2, x + rows);
    if (ball) painter.text(x + columns - 1, y + rows - 1, '•', ink(BALLS[ball.colour], background));
  }

  private floorOf(square: Point): number {
    return this.backgroundOf(square, (square.x + square.y) % 2 ? LIGHT_SQUARE : DARK_SQUARE);
  }

  private drawSquares(cells: Iterable<number>): void {
    const { painter, layout } = this;
    const { game, roll } = this.controller.state;
    const { lifted } = this.boardInput.state;
    const codes = roll?.codes ?? game.player;
    for (const cell of cells) {
      const square = pointOf(game, cell);
      const colour = lifted?.from === 'board' && lifted.cell === cell ? DARK_GREY : undefined;
      painter.square(layout.cornerOf(square), codes[cell], this.floorOf(square), game.marks[cell], colour);
    }
    if (roll && isOnBoard(game, roll.ball)) {
      painter.shape(layout.cornerOf(roll.ball), 'ball', ink(BALLS[roll.colour], this.floorOf(roll.ball)));
    }
  }

  /** Gives the first column that it leaves free. */
  private drawTray(): number {
    const { painter, layout } = this;
    const { tray } = this.controller.game;
    const { kinds, kindsAColumn, scale, trayColumn } = layout;
    const entryColumns = scale.columns + COUNT_COLUMNS;
    const hasNames = kinds.length <= kindsAColumn && trayColumn + entryColumns + NAME_COLUMNS <= COLUMNS;
    painter.text(trayColumn, FRAME_ROW, 'Tray', ink(WHITE));
    for (const [slot, kind] of kinds.entries()) {
      const corner = layout.trayCornerOf(kind);
      const colour = tray[kind] > 0 ? undefined : DARK_GREY;
      const isChosen = tray[kind] > 0 && kind === this.boardInput.state.kind;
      const floor = slot % 2 ? LIGHT_SQUARE : DARK_SQUARE;
      painter.square(corner, phasesOf(kind)[0], isChosen ? BROWN : floor, 0, colour);
      painter.text(corner.x + scale.columns, corner.y, ` ${tray[kind]}`, ink(colour ?? WHITE));
      if (hasNames) painter.text(corner.x + entryColumns, corner.y, KINDS[kind][0], ink(colour ?? GREY));
    }
    if (hasNames) return trayColumn + entryColumns + NAME_COLUMNS;
    return trayColumn + entryColumns * (kinds.length > kindsAColumn ? 2 : 1);
  }

  private drawLog(): void {
    const { shots, tests } = this.controller.game;
    this.painter.text(LOG_COLUMN, FRAME_ROW, `Balls: ${tests}`, ink(WHITE));
    for (const [age, { port, exit }] of shots.slice(-LOG_LINES).reverse().entries()) {
      const test = tests - 1 - age;
      const line = `${String(port).padStart(2)} → ${test < this.finishedTests ? exit : ''}`;
      this.painter.text(
        LOG_COLUMN,
        FRAME_ROW + 1 + age,
        line,
        ink(age < BALL_COLOURS ? BALLS[test % BALL_COLOURS] : GREY),
      );
    }
  }

  /** A lifted piece follows the mouse, or else the cursor. */
  private drawLifted(): void {
    const { lifted, pointer, cursor } = this.boardInput.state;
    const { columns, rows } = this.layout.scale;
    if (!lifted || (lifted.from === 'tray' && !pointer)) return;
    const { x, y } = pointer ?? this.layout.cornerOf(cursor);
    const left = pointer ? Math.max(0, Math.min(x - (columns >> 1), COLUMNS - columns)) : x;
    this.painter.square({ x: left, y: Math.min(y, MESSAGE_ROW - rows) }, this.boardInput.liftedCode(), BLACK);
  }
}
