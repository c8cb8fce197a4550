// The quick tracer. No processor can predict where a ball will end, so a whole volley is one walk along the wires, in
// which the next ball takes over without a branch. The walk stamps each side that it meets, and pauses only for what is
// rare: a mover, or a side that the same ball has stamped already.
import { detect, grid, isOnBoard, LOOPED, MAX_CELLS, resultOf, stepsOf, width } from './board';
import { traceCarefully } from './careful';
import { effectOf, setCode } from './effects';
import { FIRST_MOVER, FLOOR, phaseFlip, reversed, stepX, stepY } from './pieces';
import { cellOf, facingOf, SIDES_BYTES } from './sides';
import {
  gainOnArriving,
  gainOnLeaving,
  keyIsWhole,
  keyMask,
  portSide,
  relocate,
  squareAt,
  updateGrid,
  wireBoard,
  wiredTo,
} from './wires';

/** A ball's meeting with a piece: enough to tell whether it repeats an earlier one, or to undo it. */
@unmanaged
class Hit {
  side: u16 = 0;
  code: u16 = 0;
  /** For a mover: the cell where it ended up. */
  landing: u32 = 0;
}

/** A ball that pauses with more hits than this goes to the careful tracer. Between pauses it meets no side twice. */
const MOST_HITS: u32 = 256;
const HITS: usize = memory.data(<i32>((MOST_HITS + 4 * MAX_CELLS + 2) * offsetof<Hit>()), 8);
/** By side: the last ball to meet it. A stale stamp that happens to match costs only a pause. */
const STAMPS: usize = memory.data(SIDES_BYTES, 16);

function hitAt(index: u32): Hit {
  return changetype<Hit>(HITS + index * offsetof<Hit>());
}

/** Where the walk has got to. */
@unmanaged
class Walk {
  ports: usize = 0;
  results: usize = 0;
  balls: u32 = 0;
  /** The balls of earlier volleys, which keeps stamps apart. */
  earlier: u32 = 0;
  ball: u32 = 0;
  /** The side by which the ball is leaving, its result so far, and its hits. */
  from: u32 = 0;
  result: u32 = 0;
  hits: u32 = 0;
}

const walk: Walk = changetype<Walk>(memory.data(offsetof<Walk>(), 4));

function startBall(ball: u32): void {
  walk.ball = ball;
  walk.from = portSide(load<u8>(walk.ports + ball));
  walk.result = walk.hits = 0;
}

function endBall(result: u32): void {
  store<u32>(walk.results + 4 * walk.ball, result);
  startBall(walk.ball + 1);
}

/** It makes no call, so that its variables stay in registers. */
function walkOn(): void {
  let ball = walk.ball;
  let from = walk.from;
  let result = walk.result;
  let hits = walk.hits;
  let isPlain: bool;
  do {
    const side = wiredTo(from);
    const effect = effectOf(side);
    const ends: u32 = effect.ends;
    const stamp = walk.earlier + ball;
    isPlain = load<u32>(side, STAMPS) !== stamp && <u32>effect.code < FIRST_MOVER;
    store<u32>(side, stamp, STAMPS);
    hitAt(hits).side = <u16>side;
    hitAt(hits).code = effect.code;
    result += gainOnLeaving(from) + gainOnArriving(side);
    store<u32>(walk.results + 4 * ball, result);
    from = select(portSide(load<u8>(walk.ports + ball, 1)), side ^ effect.turn, ends);
    setCode(cellOf(side), effect.next);
    ball += ends;
    result &= ends - 1;
    hits = (hits + 1) & (ends - 1);
  } while (isPlain && ball < walk.balls);
  walk.ball = ball;
  walk.from = from;
  walk.result = result;
  walk.hits = hits;
}

function pushMover(hit: Hit): void {
  const cell = cellOf(hit.side);
  const heading = reversed(facingOf(hit.side));
  const x = <i32>squareAt(cell).x + stepX(heading);
  const y = <i32>squareAt(cell).y + stepY(heading);
  const isFree = isOnBoard(x, y) && <u32>load<u8>(grid + y * width + x) === FLOOR;
  hit.landing = isFree ? y * width + x : cell;
  if (isFree) relocate(cell, hit.landing);
}

/** Whether the ball has made its last hit before, with the changers in the same phases as far as the key tells. */
function isRepeat(last: Hit): bool {
  let key: u64 = 0;
  for (let index = <i32>walk.hits - 2; index >= 0; index--) {
    const hit = hitAt(index);
    key ^= (<u64>phaseFlip(hit.code)) << squareAt(cellOf(hit.side)).keyShift;
    if (u32(hit.side === last.side) & u32((key & keyMask) === 0)) return true;
  }
  return false;
}

/** Takes the ball's hits back, and traces it again from its port. */
function giveUp(): void {
  updateGrid();
  for (let index = <i32>walk.hits - 1; index >= 0; index--) {
    const hit = hitAt(index);
    if (<u32>hit.code >= FIRST_MOVER) store<u8>(grid + hit.landing, FLOOR);
    store<u8>(grid + cellOf(hit.side), hit.code);
  }
  endBall(traceCarefully(load<u8>(walk.ports + walk.ball)));
  wireBoard();
}

function attendToPause(): void {
  const last = hitAt(walk.hits - 1);
  const isMover = <u32>last.code >= FIRST_MOVER;
  if (isMover) pushMover(last);
  const hasLooped = detect && !isMover && isRepeat(last);
  if (hasLooped && keyIsWhole) {
    setCode(cellOf(last.side), last.code);
    endBall(resultOf(LOOPED, stepsOf(walk.result)));
  } else if (hasLooped || walk.hits > MOST_HITS) giveUp();
}

/** Leaves a word in `results` for each port. The board must have been wired. The byte after the ports is read too. */
export function traceVolley(ports: usize, results: usize, balls: u32): void {
  walk.earlier += walk.balls;
  walk.ports = ports;
  walk.results = results;
  walk.balls = balls;
  startBall(0);
  while (walk.ball < balls) {
    walkOn();
    if (walk.hits > 0) attendToPause();
  }
}
