// A ball tracer as one would write it in TypeScript: typed arrays, tables, and a cell at a time. It has the original's
// loop rule, but no search for endless balls.
import { LAST_CODE } from '../../engines/gfpoken/grid';
import { changed, turned, type Volley } from '../../engines/gfpoken/tracer';

export const EATEN = 255;
const UP = 0;
const RIGHT = 1;
const DOWN = 2;
const LEFT = 3;
const DX: readonly number[] = [0, 1, 0, -1];
const DY: readonly number[] = [-1, 0, 1, 0];
const SINK = 10;
const FIRST_MOVER = 31;
const MOST_CELLS = 400;
const CODES = LAST_CODE + 1;

export class PlainTracer {
  private readonly turns = Uint8Array.from({ length: 4 * CODES }, (_, at) => turned(at >> 2, at & 3));
  private readonly next = Uint8Array.from({ length: CODES }, (_, code) => changed(code));
  /** The changers that the loop rule remembers are told apart by a hash, which each hit keeps up to date. */
  private readonly salts = Int32Array.from({ length: MOST_CELLS * CODES }, () => Math.random() * 2 ** 32);
  private readonly isKeyed = new Uint8Array(MOST_CELLS);
  /** The hashes with which each cell has been hit from each side, and the ball that they were of. */
  private readonly hashes: number[][] = Array.from({ length: 4 * MOST_CELLS }, () => []);
  private readonly counts = new Int32Array(4 * MOST_CELLS);
  private readonly balls = new Float64Array(4 * MOST_CELLS);
  private ball = 0;

  /** Changes `codes`, and gives each ball's exit. */
  fire(volley: Volley, codes: Uint8Array): number[] {
    const changers: number[] = [];
    for (let cell = 0; cell < codes.length; cell++) if (this.next[codes[cell]] !== codes[cell]) changers.push(cell);
    this.isKeyed.fill(0);
    for (const cell of changers.slice(0, 8 * Math.ceil(changers.length / 16))) this.isKeyed[cell] = 1;
    return volley.ports.map((port) => this.roll(volley, codes, port));
  }

  private isRepeat(state: number, hash: number): boolean {
    const count = this.balls[state] === this.ball ? this.counts[state] : 0;
    const hashes = this.hashes[state];
    for (let at = 0; at < count; at++) if (hashes[at] === hash) return true;
    hashes[count] = hash;
    this.counts[state] = count + 1;
    this.balls[state] = this.ball;
    return false;
  }

  private roll({ grid: { width, height }, detect }: Volley, codes: Uint8Array, port: number): number {
    const half = width + height;
    let heading: number;
    let x = 0;
    let y = 0;
    if (port < width) {
      heading = DOWN;
      x = port;
    } else if (port < half) {
      heading = LEFT;
      x = width - 1;
      y = port - width;
    } else if (port < half + width) {
      heading = UP;
      x = half + width - 1 - port;
      y = height - 1;
    } else {
      heading = RIGHT;
      y = 2 * half - 1 - port;
    }
    let hash = 0;
    this.ball++;
    for (; x >= 0 && y >= 0 && x < width && y < height; x += DX[heading], y += DY[heading]) {
      const cell = y * width + x;
      const code = codes[cell];
      if (code === 0) continue;
      if (code === SINK || (detect && code < FIRST_MOVER && this.isRepeat(4 * cell + heading, hash))) return EATEN;
      const next = this.next[code];
      if (this.isKeyed[cell]) hash ^= this.salts[cell * CODES + code] ^ this.salts[cell * CODES + next];
      codes[cell] = next;
      const aheadX = x + DX[heading];
      const ahead = (y + DY[heading]) * width + aheadX;
      if (code >= FIRST_MOVER && aheadX >= 0 && aheadX < width && codes[ahead] === 0) {
        codes[ahead] = code;
        codes[cell] = 0;
      }
      heading = this.turns[4 * code + heading];
    }
    if (y < 0) return x;
    if (x >= width) return width + y;
    return y >= height ? half + width - 1 - x : 2 * half - 1 - y;
  }
}
