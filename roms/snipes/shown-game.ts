// The typed wrapper of the ROM's kernel: the engine's game, and the screen that is composed from it.
import instantiate, { type Kernel } from '#kernels/snipes';
import { SnipesEngine } from '../../engines/snipes/game';
import { levelNamed } from '../../engines/snipes/levels';
import type { Recording } from '../../engines/snipes/recording';
import { Pool } from '../../hardware/rig/base/pool';
import { DISPLAYS, type Display } from './displays';

const pool = new Pool(() => instantiate());

export class ShownGame extends SnipesEngine {
  /** What `compose` draws, in the form of the VGA's text buffer. */
  readonly screen: Uint8Array;
  readonly pairs: Uint32Array;

  constructor(
    private readonly display: Display,
    private readonly linked: Kernel = pool.take(),
  ) {
    super(linked);
    this.screen = new Uint8Array(
      linked.memory.buffer,
      linked.SCREEN.value,
      2 * display.columns * linked.SCREEN_ROWS.value,
    );
    this.pairs = new Uint32Array(linked.memory.buffer, linked.PAIRS.value, 256);
  }

  /** Call after each `start`. */
  openView(level: string, isJenny: boolean): void {
    this.linked.openView(this.display.columns, this.display.width, isJenny, level.charCodeAt(0), level.charCodeAt(1));
  }

  /** Call after every frame, since the view follows the player. */
  compose(): void {
    this.linked.compose();
  }

  /** The cell of the field at the view's top left. */
  get origin(): { x: number; y: number } {
    return { x: this.linked.originX(), y: this.linked.originY() };
  }

  dispose(): void {
    pool.give(this.linked);
  }
}

/** A recorded game just after its setup, with the 1982 screen. */
export function openRecording({ level, random }: Recording): ShownGame {
  const game = new ShownGame(DISPLAYS.svgalib);
  game.start(levelNamed(level, 'dos'), random);
  game.openView(level, false);
  return game;
}
