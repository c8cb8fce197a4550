// The cells that a shot enters in a frame, so that they can all be tested at once. A diagonal shot makes its sideways
// run on the lower of its two rows.
import { COLUMNS } from '../terms';
import { acrossOf, downOf, EMPTY, field, isDiagonal } from './field';

export const BLOCKED: i32 = -1;

const LONGEST_RUN: i32 = 3;
const HOPS: i32 = LONGEST_RUN + 1;
/** By run and direction: each cell less the shot's own. A short path repeats its last. */
const PATHS: usize = memory.data(2 * HOPS * 8 * (LONGEST_RUN + 1), 2);

function pathOf(run: i32, direction: i32): usize {
  return 2 * HOPS * (8 * run + direction);
}

function cellAfter(hops: i32, run: i32, direction: i32): i32 {
  const across = acrossOf(direction);
  const down = downOf(direction) * COLUMNS;
  if (!isDiagonal(direction)) return across + down;
  if (down > 0) return down + across * min(hops - 1, run);
  return hops <= run ? across * hops : across * run + down;
}

for (let run = 0; run <= LONGEST_RUN; run++) {
  for (let direction = 0; direction < 8; direction++) {
    for (let hop = 0; hop < HOPS; hop++) {
      store<i16>(pathOf(run, direction) + 2 * hop, cellAfter(hop + 1, run, direction), PATHS);
    }
  }
}

/** Where a shot that is not near an edge gets to, or `BLOCKED` if any cell on the way is not empty. */
export function endOfPath(from: i32, run: i32, direction: i32): i32 {
  const path = inline.always(pathOf(run, direction));
  const end = from + load<i16>(path, PATHS + 6);
  const clutter =
    (field.character(from + load<i16>(path, PATHS)) ^ EMPTY) |
    (field.character(from + load<i16>(path, PATHS + 2)) ^ EMPTY) |
    (field.character(from + load<i16>(path, PATHS + 4)) ^ EMPTY) |
    (field.character(end) ^ EMPTY);
  return clutter === 0 ? end : BLOCKED;
}
