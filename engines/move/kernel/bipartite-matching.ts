// Bipartite matching by augmenting paths, of boxes to at most 64 places: goals, or steps of a packing order. Each box
// accepts only some of the places. A set of places is a bit mask.

export const MOST_PLACES: i32 = 64;

/** By place: what the box that holds it would also take. */
const alternatives = changetype<StaticArray<u64>>(memory.data(8 * MOST_PLACES));
let taken: u64 = 0;
let asked: u64 = 0;

export function placeBit(place: i32): u64 {
  return u64(1) << place;
}

export function beginMatching(): void {
  taken = 0;
}

/** A free place among the choices, or else one whose holder can move on to another. */
function augment(choices: u64): bool {
  let place = i32(ctz(choices & ~taken));
  while (place === MOST_PLACES) {
    const held = i32(ctz(choices & ~asked));
    if (held === MOST_PLACES) return false;
    asked |= placeBit(held);
    if (augment(alternatives[held])) place = held;
  }
  taken |= placeBit(place);
  alternatives[place] = choices;
  return true;
}

/** Says whether one more box can have a place, without any earlier one losing its own. */
export function matchToOneOf(choices: u64): bool {
  asked = 0;
  return augment(choices);
}
