// The quick tracer. A ball hops from piece to piece and stamps each (piece, heading) with the hit's serial number.
// Most balls never meet a stamp of their own, so the loop rule costs them one comparison a hit.
import { detect, grid, LOOPED, resultOf, SUNK } from './board';
import { traceCarefully } from './careful';
import {
  clearStamps,
  destinationOf,
  keyIsWhole,
  keyMask,
  linkBoard,
  linked,
  Node,
  PORT,
  portNode,
  relocate,
  setCode,
  stampOf,
} from './links';
import { FIRST_MOVER, nextOf, phaseFlip, SINK, turned } from './pieces';

/** What it takes to settle a repeat, or to take the hit back. */
@unmanaged
class Hit {
  /** The changers' phases when the ball arrived, as changes since it entered. */
  key: u64 = 0;
  /** The serial number of the hit before it with the same node and heading. */
  earlier: u32 = 0;
  cell: u16 = 0;
  code: u8 = 0;
}

const HIT_BITS: u32 = 4;
/** A ball with more hits than this goes to the careful tracer. */
const MOST_HITS: u32 = 256;
const HITS = memory.data(MOST_HITS << HIT_BITS, 16);
/** For a hit on a mover: the cell where it ended up. */
const LANDINGS = memory.data(2 * MOST_HITS, 2);
const LAST_SERIAL: u32 = 0xffff0000;

let nextSerial: u32 = 1;

function hitNumbered(serial: u32): Hit {
  return changetype<Hit>(HITS + ((serial % MOST_HITS) << HIT_BITS));
}

function landingOf(serial: u32): usize {
  return LANDINGS + 2 * (serial % MOST_HITS);
}

function keyRepeats(key: u64, earlier: u32, first: u32): bool {
  for (let serial = earlier; serial >= first; serial = hitNumbered(serial).earlier) {
    if (((hitNumbered(serial).key ^ key) & keyMask) === 0) return true;
  }
  return false;
}

/** Takes the ball's hits back, and traces it again from its port. */
function giveUp(port: i32, first: u32, end: u32): u32 {
  for (let serial = end - 1; serial >= first; serial--) {
    const hit = hitNumbered(serial);
    if (<u32>hit.code >= FIRST_MOVER) store<u8>(grid + load<u16>(landingOf(serial)), 0);
    store<u8>(grid + hit.cell, hit.code);
  }
  const result = traceCarefully(port);
  linkBoard();
  return result;
}

function pushMover(mover: Node, heading: u32, serial: u32): void {
  const destination = destinationOf(mover, heading);
  store<u16>(landingOf(serial), destination.index);
  if (destination !== mover) relocate(mover, destination);
}

/** The board must have been linked. */
export function trace(port: i32): u32 {
  if (nextSerial > LAST_SERIAL) {
    clearStamps();
    nextSerial = 1;
  }
  const first = nextSerial;
  nextSerial += MOST_HITS;
  let from = portNode(port);
  let heading: u32 = from.heading;
  let steps: u32 = 0;
  let key: u64 = 0;
  for (let serial = first; serial < first + MOST_HITS; serial++) {
    const node = linked(from, heading);
    const code: u32 = node.code;
    steps += abs(node.diagonal - from.diagonal);
    // One exit for both ends of a ball, so that the processor mispredicts once.
    if (u32(code === PORT) | u32(code === SINK)) {
      return resultOf(select<u32>(node.index, SUNK, code === PORT), steps - u32(code === PORT));
    }
    const earlier = load<u32>(stampOf(node, heading));
    if (earlier >= first && detect && code < FIRST_MOVER && keyRepeats(key, earlier, first)) {
      return keyIsWhole ? resultOf(LOOPED, steps) : giveUp(port, first, serial);
    }
    store<u32>(stampOf(node, heading), serial);
    const hit = hitNumbered(serial);
    hit.key = key;
    hit.earlier = earlier;
    hit.cell = <u16>node.index;
    hit.code = <u8>code;
    key ^= (<u64>phaseFlip(code)) << node.keyShift;
    const arriving = heading;
    heading = turned(node.turns, heading);
    if (code >= FIRST_MOVER) pushMover(node, arriving, serial);
    else setCode(node, nextOf(code));
    from = node;
  }
  return giveUp(port, first, first + MOST_HITS);
}
