// A Sokoban board, and its rows in XSB notation.

export const WALL = 1;
export const GOAL = 2;
export const BOX = 4;
export const MAX_SIDE = 255;

export interface Board {
  readonly width: number;
  readonly height: number;
  /** WALL, or any of GOAL and BOX, for each cell in reading order. */
  readonly cells: Uint8Array;
  /** The index of the player's cell. */
  readonly player: number;
}

const CELL_OF: Readonly<Record<string, number>> = { '#': WALL, '.': GOAL, '+': GOAL, $: BOX, '*': BOX | GOAL };
const SYMBOL_OF = ' #. $ *';

/** Rows use the usual symbols. Short ones are padded with floor. */
export function boardOf(rows: readonly string[]): Board {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const cells = new Uint8Array(width * rows.length);
  let player = -1;
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      cells[y * width + x] = CELL_OF[row[x]] ?? 0;
      if (row[x] === '@' || row[x] === '+') player = y * width + x;
    }
  });
  return { width, height: rows.length, cells, player };
}

export function rowsOf({ width, height, cells, player }: Board): string[] {
  return Array.from({ length: height }, (_, y) => {
    let row = '';
    for (let at = y * width; at < (y + 1) * width; at++) {
      if (at === player) row += cells[at] & GOAL ? '+' : '@';
      else row += SYMBOL_OF[cells[at]];
    }
    return row.trimEnd();
  });
}

function isEnclosed({ width, height, cells, player }: Board): boolean {
  const reached = new Uint8Array(cells.length);
  reached[player] = 1;
  const frontier = [player];
  for (let at = frontier.pop(); at !== undefined; at = frontier.pop()) {
    const x = at % width;
    if (x === 0 || x === width - 1 || at < width || at >= (height - 1) * width) return false;
    for (const next of [at - 1, at + 1, at - width, at + width]) {
      if (!reached[next] && cells[next] !== WALL) frontier.push(next);
      reached[next] = 1;
    }
  }
  return true;
}

export function countOf(rows: readonly string[], symbols: string): number {
  let count = 0;
  for (const row of rows) for (let x = 0; x < row.length; x++) if (symbols.includes(row[x])) count++;
  return count;
}

/** Why these rows cannot be played, if they cannot. */
export function faultOf(rows: readonly string[]): string | undefined {
  const [players, boxes, goals] = ['@+', '$*', '.*+'].map((symbols) => countOf(rows, symbols));
  if (players !== 1)
    return players === 0 ? 'it has no player' : `it has ${players} players (Multiban is not supported)`;
  if (!isEnclosed(boardOf(rows))) return 'it is not enclosed by walls';
  if (boxes === 0) return 'it has no box';
  if (boxes !== goals) return `boxes and goals must be as many, but there are ${boxes} and ${goals}`;
  return undefined;
}
