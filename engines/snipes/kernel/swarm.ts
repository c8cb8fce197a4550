// The snipes and the ghosts: two long lists, oldest first, of things that sleep through most frames.
//
// The original visits each in every frame, to count its timer down and to look for a mark. Here each has an alarm
// instead: a byte that names the frame in which it next acts, with a flag that is raised when a mark is written on it.
// Alarms are searched sixteen at a time, and the sleepers are never touched.
import { field } from './field';
import { game } from './state';

/** The highest cap, rounded up to whole vectors. */
const ROOM: i32 = 160;

/** A thing's traits are its direction and these. */
export const DIRECTION: i32 = 7;
export const ANTICLOCKWISE: i32 = 8;
export const COASTING: i32 = 16;

const FRAME_BITS: i32 = 0x3f;
/** The top bit, which is the one that a vector's bit mask gathers. */
const DISTURBED: i32 = 0x80;
const LANES: i32 = 16;

/** The indices that `wake` found, with room for a word to be written at the last. */
const AWAKE: usize = memory.data(ROOM + 8);
/** For each byte, the numbers of its set bits, a byte each. */
const SET_BITS: usize = memory.data(8 * 256, 8);
const IN_EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

for (let byte = 0; byte < 256; byte++) {
  for (let bits = byte, at = SET_BITS + 8 * byte; bits !== 0; bits &= bits - 1) store<u8>(at++, ctz(bits));
}

// The arrays that follow the count.
const ALARMS: usize = 16;
const TRAITS: usize = ALARMS + ROOM;
const PLACES: usize = TRAITS + ROOM;
const SWARM_BYTES: usize = PLACES + 2 * ROOM;

@unmanaged
export class Swarm {
  count: i32 = 0;

  @inline private get base(): usize {
    return changetype<usize>(this);
  }

  @inline cell(index: i32): i32 {
    return load<u16>(this.base + 2 * index, PLACES);
  }

  @inline traits(index: i32): i32 {
    return load<u8>(this.base + index, TRAITS);
  }

  /** As the original counts it: 1 if the thing acts in the frame on show. */
  timer(index: i32): i32 {
    return (load<u8>(this.base + index, ALARMS) - game.frame + 1) & FRAME_BITS;
  }

  @inline set(index: i32, cell: i32, traits: i32, timer: i32): void {
    store<u16>(this.base + 2 * index, cell, PLACES);
    store<u8>(this.base + index, traits, TRAITS);
    store<u8>(this.base + index, (game.frame + timer) & FRAME_BITS, ALARMS);
  }

  add(cell: i32, traits: i32, timer: i32): void {
    this.set(this.count++, cell, traits, timer);
  }

  remove(index: i32): void {
    const newer: usize = --this.count - index;
    const at = this.base + index;
    memory.copy(at + ALARMS, at + ALARMS + 1, newer);
    memory.copy(at + TRAITS, at + TRAITS + 1, newer);
    memory.copy(at + index + PLACES, at + index + PLACES + 2, 2 * newer);
  }

  /**
   * Lists the things older than `end` that are due or disturbed, and says how many there are. Whoever goes through
   * the list must make it again after writing a mark, which may have woken another.
   */
  wake(end: i32): i32 {
    const now = i8x16.splat(i8(game.frame & FRAME_BITS));
    let found = 0;
    for (let first = 0; first < end; first += LANES) {
      const alarms = v128.load(this.base + first, ALARMS);
      const ringing = i8x16.bitmask(v128.or(alarms, i8x16.eq(alarms, now))) & ((1 << min(end - first, LANES)) - 1);
      found = this.enlist(this.enlist(found, first, ringing & 0xff), first + 8, ringing >> 8);
    }
    return found;
  }

  @inline awake(position: i32): i32 {
    return load<u8>(position, AWAKE);
  }

  @inline hasSideEffect(index: i32): bool {
    return (load<u8>(this.base + index, ALARMS) & DISTURBED) !== 0;
  }

  /** For a thing whose mark has gone again. Says whether it is due anyway. */
  calm(index: i32): bool {
    store<u8>(this.base + index, load<u8>(this.base + index, ALARMS) & FRAME_BITS, ALARMS);
    return this.timer(index) === 1;
  }

  /** Flags every thing at either of two cells. There can be several, since erasing lets things overlap. */
  disturb(cell: i32, other: i32): void {
    for (let first = 0; first < this.count; first += 8) {
      const places = v128.load(this.base + 2 * first, PLACES);
      const isThere = v128.or(i16x8.eq(places, i16x8.splat(i16(cell))), i16x8.eq(places, i16x8.splat(i16(other))));
      for (let found = i16x8.bitmask(isThere); found !== 0; found &= found - 1) {
        const alarm = this.base + ALARMS + first + ctz(found);
        store<u8>(alarm, load<u8>(alarm) | DISTURBED);
      }
    }
  }

  /** Eight things in one store, since a branch for each could not be predicted. */
  @inline private enlist(found: i32, first: i32, ringing: i32): i32 {
    store<u64>(found, load<u64>(8 * ringing, SET_BITS) + u64(first) * IN_EVERY_BYTE, AWAKE);
    return found + popcnt(ringing);
  }
}

export const snipes: Swarm = changetype<Swarm>(memory.data(i32(SWARM_BYTES), 16));
export const ghosts: Swarm = changetype<Swarm>(memory.data(i32(SWARM_BYTES), 16));

/** Call after writing `MARK` to a cell, so that whatever is there wakes and notices the hit. */
export function disturbAt(cell: i32): void {
  snipes.disturb(cell, field.beside(cell, -1));
  ghosts.disturb(cell, cell);
}
