// Snipes in plain TypeScript, with no tricks: objects in lists, and a cell at a time. It shares no logic with the kernel,
// so the tests also compare the two. It takes over after the setup, and makes no sound.
import type { SnipesEngine } from '../../../engines/snipes/game';
import type { Level } from '../../../engines/snipes/levels';
import { COLUMNS, type Feature, Gauge, Kind, ROWS } from '../../../engines/snipes/terms';

export const N = 0;
export const NE = 1;
export const E = 2;
export const SE = 3;
export const S = 4;
export const SW = 5;
export const W = 6;
export const NW = 7;
export const ACROSS: readonly number[] = [0, 1, 1, 1, 0, -1, -1, -1];
export const DOWN: readonly number[] = [-1, -1, 0, 1, 1, 1, 0, -1];
export const MARK = 0xb2;
export const ERASED = 0x0920;
export const CLEAR = -1;
export const WALLS: readonly number[] = [0xb9, 0xba, 0xbb, 0xbc, 0xc8, 0xc9, 0xca, 0xcb, 0xcc, 0xcd, 0xce];

/** One shape for everything on the field, so that the JavaScript engine sees only one. */
export class Thing {
  direction = 0;
  timer = 0;
  age = 0;
  /** What a turn adds to the direction. */
  turn = 1;
  bounces = 0;
  isCoasting = false;
  /** For a shot or an explosion. */
  isPlayers = false;

  constructor(
    public x: number,
    public y: number,
    readonly width: number,
    readonly height: number,
  ) {}
}

export function cellAt(x: number, y: number): number {
  return ((y + ROWS) % ROWS) * COLUMNS + ((x + COLUMNS) % COLUMNS);
}

export function shift(thing: Thing, across: number, down: number): void {
  thing.x = (thing.x + across + COLUMNS) % COLUMNS;
  thing.y = (thing.y + down + ROWS) % ROWS;
}

export function remove(list: Thing[], thing: Thing): void {
  list.splice(list.indexOf(thing), 1);
}

export class World {
  readonly field: Uint16Array;
  readonly player: Thing;
  readonly hives: Thing[];
  readonly snipes: Thing[] = [];
  readonly ghosts: Thing[] = [];
  readonly shots: Thing[] = [];
  readonly explosions: Thing[] = [];
  a: number;
  b: number;
  freeSlots: number;
  lives: number;
  isAlive = true;
  frame = 0;
  score = 0;
  moveTimer = 1;
  fireTimer = 1;
  credit = 7;

  constructor(
    readonly level: Level,
    setUp: SnipesEngine,
  ) {
    this.field = new Uint16Array(setUp.field.slice().buffer);
    this.player = new Thing(setUp.read(Gauge.X), setUp.read(Gauge.Y), 2, 2);
    this.hives = setUp
      .list(Kind.Hives)
      .map(([x, y, age, timer]) => Object.assign(new Thing(x, y, 2, 2), { age, timer }));
    this.a = setUp.random.a;
    this.b = setUp.random.b;
    this.freeSlots = setUp.read(Gauge.FreeSlots);
    this.lives = level.lives;
  }

  has(feature: Feature): boolean {
    return (this.level.features & feature) !== 0;
  }

  draw(mask: number): number {
    this.a = (2 * this.a) % 941;
    this.b = (2 * this.b) % 947;
    return (this.a + this.b) & mask;
  }

  character(cell: number): number {
    return this.field[cell] & 0xff;
  }

  isEmpty(x: number, y: number): boolean {
    return this.character(cellAt(x, y)) === 0x20;
  }

  isMarked({ x, y, width, height }: Thing): boolean {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) if (this.character(cellAt(column, row)) === MARK) return true;
    }
    return false;
  }

  /** With no picture, it erases. */
  paint({ x, y, width, height }: Thing, picture?: readonly number[]): void {
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        this.field[cellAt(x + column, y + row)] = picture ? picture[row * width + column] : ERASED;
      }
    }
  }
}
