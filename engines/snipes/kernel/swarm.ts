// The snipes and the ghosts: two long lists, oldest first, of things that sleep through most frames.
//
// The original visits each in every frame, to count its timer down and to look for a mark. Here each has an alarm
// instead: a byte that names the frame in which it next acts, with a flag that is raised when a mark is written on it.
// Alarms are searched sixteen at a time, and the sleepers are never touched.
import { field } from './field';
import { game } from './state';

/** The highest cap, rounded up to whole vectors, and one vector more for `remove` to read. */
const ROOM: i32 = 176;

/** A thing's traits are its direction and these. */
export const DIRECTION: i32 = 7;
export const ANTICLOCKWISE: i32 = 8;
export const COASTING: i32 = 16;

const FRAME_BITS: i32 = 0x3f;
/** The alarm of each unused entry. It names no frame, so a search need not stop at the count. */
const SILENT: u8 = 0x40;
/** The top bit, which is the one that a vector's bit mask gathers. */
export const DISTURBED: i32 = 0x80;
const LANES: i32 = 16;

/** The indices that `wake` found. */
const AWAKE: usize = memory.data(ROOM);
/** For each byte, the numbers of its set bits, a byte each. */
const SET_BITS: usize = memory.data(8 * 256, 8);
const IN_EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

for (let byte = 0; byte < 256; byte++) {
  for (let bits = byte, at = SET_BITS + 8 * byte; bits !== 0; bits &= bits - 1) store<u8>(at++, ctz(bits));
}

// The arrays that follow the fields.
const ALARMS: usize = 16;
const TRAITS: usize = ALARMS + ROOM;
const PLACES: usize = TRAITS + ROOM;
const SWARM_BYTES: usize = PLACES + 2 * ROOM;

@unmanaged
export class Swarm {
  count: i32 = 0;
  /** Whether anything has been disturbed since the last `wake`. */
  private isListStale: bool = false;

  @inline private get base(): usize {
    return changetype<usize>(this);
  }

  @inline cell(index: i32): i32 {
    return load<u16>(this.base + 2 * index, PLACES);
  }

  @inline traits(index: i32): i32 {
    return load<u8>(this.base + index, TRAITS);
  }

  @inline alarm(index: i32): i32 {
    return load<u8>(this.base + index, ALARMS);
  }

  /** As the original counts it: 1 if the thing acts in the frame on show. */
  timer(index: i32): i32 {
    return (this.alarm(index) - game.frame + 1) & FRAME_BITS;
  }

  @inline set(index: i32, cell: i32, traits: i32, timer: i32): void {
    store<u16>(this.base + 2 * index, cell, PLACES);
    store<u8>(this.base + index, traits, TRAITS);
    store<u8>(this.base + index, (i32(game.frame) + timer) & FRAME_BITS, ALARMS);
  }

  clear(): void {
    this.count = 0;
    memory.fill(this.base + ALARMS, SILENT, ROOM);
  }

  add(cell: i32, traits: i32, timer: i32): void {
    this.set(this.count++, cell, traits, timer);
  }

  /** Vector by vector, since a bulk copy calls out of WebAssembly. The silent alarms move down with the rest. */
  remove(index: i32): void {
    for (let first = index; first < this.count; first += LANES) {
      const at = this.base + first;
      v128.store(at, v128.load(at, ALARMS + 1), ALARMS);
      v128.store(at, v128.load(at, TRAITS + 1), TRAITS);
      v128.store(at + first, v128.load(at + first, PLACES + 2), PLACES);
      v128.store(at + first, v128.load(at + first, PLACES + 18), PLACES + 16);
    }
    this.count--;
  }

  /** Lists the things that are due or disturbed, and says how many there are. */
  wake(): i32 {
    const now = i8x16.splat(i8(game.frame & FRAME_BITS));
    const end = this.base + this.count;
    let found = 0;
    for (let at = this.base, indices: u64 = 0; at < end; at += LANES, indices += LANES * IN_EVERY_BYTE) {
      const alarms = v128.load(at, ALARMS);
      const ringing = i8x16.bitmask(v128.or(alarms, i8x16.eq(alarms, now)));
      found = this.enlist(found, indices, ringing & 0xff);
      found = this.enlist(found, indices + 8 * IN_EVERY_BYTE, ringing >>> 8);
    }
    this.isListStale = false;
    return found;
  }

  /** How many are left to go through after the one at `position`. If it wrote a mark, that may have woken more. */
  @inline leftAfter(position: i32): i32 {
    if (!this.isListStale) return position;
    const index = this.awake(position);
    let left = this.wake();
    while (left > 0 && this.awake(left - 1) >= index) left--;
    return left;
  }

  @inline awake(position: i32): i32 {
    return load<u8>(position, AWAKE);
  }

  @inline isDisturbed(index: i32): bool {
    return (this.alarm(index) & DISTURBED) !== 0;
  }

  /** For a thing whose mark has gone again. Says whether it is due anyway. */
  calm(index: i32): bool {
    store<u8>(this.base + index, this.alarm(index) & FRAME_BITS, ALARMS);
    return this.timer(index) === 1;
  }

  /** Flags every thing at either of two cells. There can be several, since erasing lets things overlap. */
  disturb(cell: i32, other: i32): void {
    const one = i16x8.splat(i16(cell));
    const two = i16x8.splat(i16(other));
    for (let first = 0, count = this.count; first < count; first += LANES) {
      const older = v128.load(this.base + 2 * first, PLACES);
      const newer = v128.load(this.base + 2 * first, PLACES + 16);
      const isThere = i8x16.narrow_i16x8_s(
        v128.or(i16x8.eq(older, one), i16x8.eq(older, two)),
        v128.or(i16x8.eq(newer, one), i16x8.eq(newer, two)),
      );
      for (let found = i8x16.bitmask(isThere); found !== 0; found &= found - 1) {
        const index = first + ctz(found);
        if (index >= count) return;
        store<u8>(this.base + index, this.alarm(index) | DISTURBED, ALARMS);
        this.isListStale = true;
      }
    }
  }

  /** Eight things in one store, since a branch for each could not be predicted. */
  @inline private enlist(found: i32, indices: u64, ringing: i32): i32 {
    store<u64>(found, load<u64>(8 * ringing, SET_BITS) + indices, AWAKE);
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
