// Movement in integers. Away from the edges, what `stepped` adds depends only on speed and direction, so a table does.
import { WARP } from '../codes';
import { GALAXY } from '../rink';
import { FULL_TURN, headingX, headingY, MARGIN_A_WARP, UNIT } from './directions';

/** Nothing moves faster than warp 32. */
const EDGE_MARGIN: i32 = 32 * MARGIN_A_WARP;
/** No step is as long as this. */
const LONGEST_STEP: i32 = 1024;

/** Two words a direction: the step at warp 1, in fixed point. It is rounded up, by too little to change any step. */
const STRIDES: usize = memory.data(8 * FULL_TURN);
const FRACTION_BITS: i32 = 20;

function strideOf(heading: i32): i32 {
  return <i32>ceil((<f64>(heading * WARP) * <f64>(1 << FRACTION_BITS)) / <f64>UNIT);
}

for (let dir = 0; dir < FULL_TURN; dir++) {
  store<i32>(8 * dir, strideOf(headingX(dir)), STRIDES);
  store<i32>(8 * dir, strideOf(headingY(dir)), STRIDES + 4);
}

export function stepX(speed: i32, dir: i32): i32 {
  return (speed * load<i32>(8 * dir, STRIDES)) >> FRACTION_BITS;
}

export function stepY(speed: i32, dir: i32): i32 {
  return (speed * load<i32>(8 * dir, STRIDES + 4)) >> FRACTION_BITS;
}

export function isFarFromEdges(x: i32, y: i32): bool {
  return max(<u32>(x - EDGE_MARGIN), <u32>(y - EDGE_MARGIN)) < <u32>(GALAXY - EDGE_MARGIN - LONGEST_STEP);
}
