// The original's generator: two numbers that are doubled modulo two primes, and added.
//
// Doubling takes each number through every value below its prime and round again, so both cycles (laps) are tables, and
// a draw only reads them. That lets a caller see the next draws before it knows how many it needs.

const LAP_A: i32 = 940;
const LAP_B: i32 = 946;
/** The tables run on past a lap by more draws than a frame makes, or the digging of a whole maze. */
const RUN_ON: i32 = 800;
const VALUES_A: usize = memory.data(2 * (LAP_A + RUN_ON), 2);
const VALUES_B: usize = memory.data(2 * (LAP_B + RUN_ON), 2);

/**
 * Dice are the low two, two and three bits of three draws in a row, in one word. The gaps between them take the carries,
 * so each lap has a table of its share, and one addition rolls all three.
 */
export const SECOND_DIE: i32 = 3;
export const THIRD_DIE: i32 = 6;
export const DICE: i32 = 3 | (3 << SECOND_DIE) | (7 << THIRD_DIE);
const DICE_A: usize = memory.data(2 * (LAP_A + RUN_ON), 2);
const DICE_B: usize = memory.data(2 * (LAP_B + RUN_ON), 2);

function tabulateLap(values: usize, dice: usize, lap: i32): void {
  for (let step = 0, value = 1; step < lap + RUN_ON; step++, value = (2 * value) % (lap + 1)) {
    store<u16>(values + 2 * step, value);
  }
  for (let step = 0; step + 3 < lap + RUN_ON; step++) {
    const first = load<u16>(values + 2 * step, 2) & 3;
    const second = load<u16>(values + 2 * step, 4) & 3;
    const third = load<u16>(values + 2 * step, 6) & 7;
    store<u16>(dice + 2 * step, i32(first) | (i32(second) << SECOND_DIE) | (i32(third) << THIRD_DIE));
  }
}

tabulateLap(VALUES_A, DICE_A, LAP_A);
tabulateLap(VALUES_B, DICE_B, LAP_B);

function placeOf(values: usize, value: i32): u32 {
  let place: u32 = 0;
  while (i32(load<u16>(values + place)) !== value) place += 2;
  return place;
}

@unmanaged
class Random {
  /** In bytes: where the first number is in its table, and how much further on the second is in its own. */
  private place: u32 = 0;
  private lead: u32 = 0;

  get a(): i32 {
    return load<u16>(this.place, VALUES_A);
  }

  get b(): i32 {
    return load<u16>(this.place + this.lead, VALUES_B);
  }

  seed(a: i32, b: i32): void {
    this.place = placeOf(VALUES_A, a);
    this.lead = placeOf(VALUES_B, b) - this.place;
  }

  /** Steps back a lap where it can, which changes no draw. It must be called before the tables run out. */
  @inline rewind(): void {
    const first = this.place;
    const second = first + this.lead;
    this.place = min<u32>(first, first - 2 * LAP_A);
    this.lead = min<u32>(second, second - 2 * LAP_B) - this.place;
  }

  /** The next draw, without using it up. */
  @inline peek(): i32 {
    return i32(load<u16>(this.place, VALUES_A + 2)) + i32(load<u16>(this.place + this.lead, VALUES_B + 2));
  }

  /** The next three draws as dice, without using them up. */
  @inline peekDice(): i32 {
    return (i32(load<u16>(this.place, DICE_A)) + i32(load<u16>(this.place + this.lead, DICE_B))) & DICE;
  }

  @inline skip(draws: i32): void {
    this.place += 2 * draws;
  }

  /** It uses up a draw even if the mask is 0. */
  @inline draw(mask: i32): i32 {
    const value = this.peek();
    this.skip(1);
    return value & mask;
  }

  /** Draws until the result is below `limit`. */
  pick(limit: i32, mask: i32): i32 {
    let value: i32;
    do {
      this.rewind();
      value = this.draw(mask);
    } while (value >= limit);
    return value;
  }
}

export const random: Random = changetype<Random>(memory.data(offsetof<Random>()));
