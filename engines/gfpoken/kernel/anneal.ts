// Simulated annealing towards a starting grid that sends every recorded ball where it was seen to go.
import { height, MAX_CELLS, MAX_PORTS, width } from './board';
import { FLOOR, nextOf } from './pieces';
import { enterGrid, exitOf, LONGEST_VOLLEY, roll } from './search-tracer';

const MOST_SHOTS: i32 = 1024;
export const SHOT_PORTS = memory.data(MOST_SHOTS);
export const SHOT_EXITS = memory.data(MOST_SHOTS);
/** The squares, then a slot for each piece, where it can wait off the board and mislead no ball. */
export const SLOTS = memory.data(2 * MAX_CELLS, 16);
const ROLLED = memory.data(MAX_CELLS, 16);

// One wrong piece puts the changers out of step, and then even right ones send balls astray. So a wrong exit costs
// little if that port does lead there at other times, and much once it has done so more often than was seen.
const WRONG_EXIT: i32 = 2;
const SURPLUS_EXIT: i32 = 10;
const WAITING_PIECE: i32 = 3;

/** For each port and exit, the balls that were seen to go that way and that the grid has not yet matched. */
const UNMATCHED = memory.data(2 * MAX_PORTS * (MAX_PORTS + 1), 2);
const MATCHED = memory.data(4 * MOST_SHOTS, 4);

let random: u32 = 1;
let shots: i32 = 0;
let slots: i32 = 0;

function pick(below: i32): i32 {
  random ^= random << 13;
  random ^= random >> 17;
  random ^= random << 5;
  return <i32>((<u64>random * <u64>below) >> 32);
}

function unmatchedOf(port: u32, exit: u32): usize {
  return UNMATCHED + 2 * (port * (MAX_PORTS + 1) + min<u32>(exit, MAX_PORTS));
}

function add(counter: usize, amount: i32): i32 {
  const count = <i32>load<i16>(counter) + amount;
  store<i16>(counter, count);
  return count;
}

/** Stops as soon as the cost is past the limit, which for most moves is after a few balls. */
function costWithin(limit: i32): i32 {
  let cost = 0;
  for (let slot = width * height; slot < slots; slot++)
    cost += WAITING_PIECE * i32(<u32>load<u8>(SLOTS + slot) !== FLOOR);
  memory.copy(ROLLED, SLOTS, width * height);
  enterGrid(ROLLED);
  let shot = 0;
  for (; shot < shots && cost <= limit; shot++) {
    const port: u32 = load<u8>(SHOT_PORTS + shot);
    if (shot % LONGEST_VOLLEY === 0) roll(SHOT_PORTS + shot, min(shots - shot, LONGEST_VOLLEY));
    const exit = exitOf(shot % LONGEST_VOLLEY);
    store<usize>(MATCHED + 4 * shot, unmatchedOf(port, exit));
    cost += WRONG_EXIT * i32(exit !== <u32>load<u8>(SHOT_EXITS + shot));
    cost += SURPLUS_EXIT * i32(add(unmatchedOf(port, exit), -1) < 0);
  }
  while (shot-- > 0) add(load<usize>(MATCHED + 4 * shot), 1);
  return cost;
}

function anyPhaseOf(code: u32): u32 {
  let phase = code;
  for (let flips = pick(4); flips > 0; flips--) phase = nextOf(phase);
  return phase;
}

function anyPiece(): i32 {
  let slot = pick(slots);
  while (<u32>load<u8>(SLOTS + slot) === FLOOR) slot = pick(slots);
  return slot;
}

/** A piece on the board often keeps its square, its row or its column, since some ball probably put it there. */
function destinationOf(slot: i32): i32 {
  const code: u32 = load<u8>(SLOTS + slot);
  if (slot >= width * height || pick(2) === 0) return pick(slots);
  if (nextOf(code) !== code && pick(2) === 0) return slot;
  return pick(2) === 0 ? slot - (slot % width) + pick(width) : pick(height) * width + (slot % width);
}

/** The rise in cost that Metropolis's rule allows. Drawing it first lets a hopeless move be dropped early. */
function allowance(temperature: f32): i32 {
  const scale = 1 << 24;
  return <i32>(-temperature * Mathf.log(<f32>(pick(scale) + 1) / <f32>scale));
}

/** Changes SLOTS until the cost is 0 or the moves are used up, cooling evenly, and gives the cost. */
export function anneal(
  shotCount: i32,
  pieces: i32,
  seed: u32,
  moves: i32,
  firstTemperature: f32,
  lastTemperature: f32,
): i32 {
  shots = shotCount;
  slots = width * height + pieces;
  random = seed | 1;
  memory.fill(UNMATCHED, 0, 2 * MAX_PORTS * (MAX_PORTS + 1));
  for (let shot = 0; shot < shots; shot++)
    add(unmatchedOf(load<u8>(SHOT_PORTS + shot), load<u8>(SHOT_EXITS + shot)), 1);
  let cost = costWithin(i32.MAX_VALUE);
  for (let move = 0; move < moves && cost > 0 && pieces > 0; move++) {
    const from = anyPiece();
    const to = destinationOf(from);
    const moved = load<u8>(SLOTS + from);
    const displaced = load<u8>(SLOTS + to);
    store<u8>(SLOTS + from, anyPhaseOf(displaced));
    store<u8>(SLOTS + to, anyPhaseOf(moved));
    const limit = cost + allowance(firstTemperature + ((lastTemperature - firstTemperature) * <f32>move) / <f32>moves);
    const tried = costWithin(limit);
    if (tried <= limit) cost = tried;
    else {
      store<u8>(SLOTS + to, displaced);
      store<u8>(SLOTS + from, moved);
    }
  }
  return cost;
}
