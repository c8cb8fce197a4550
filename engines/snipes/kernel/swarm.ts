// The snipes and the ghosts: two long lists, oldest first, of things that sleep through most frames.
//
// The original visits each in every frame, to count its timer down and to look for a mark. Here each has an alarm
// instead: a byte that names the frame in which it next acts, with a flag that is raised when a mark is written on it.
// Alarms are searched sixteen at a time, and the sleepers are never touched.
import { field } from './field';
import { game } from './state';

/** The highest cap, rounded up to whole vectors. */
const ROOM: i32 = 160;
export const NOBODY: i32 = -1;

/** A thing's traits are its direction and these. */
export const DIRECTION: i32 = 7;
export const ANTICLOCKWISE: i32 = 8;
export const COASTING: i32 = 16;

const FRAME_BITS: i32 = 0x3f;
/** The top bit, which is the one that a vector's bit mask gathers. */
const DISTURBED: i32 = 0x80;
const NEVER: u8 = 0x7f;
const WINDOW: i32 = 32;

// The arrays that follow the count. Alarms that never ring come first, so a search may start before the list does.
const ALARMS: usize = 16 + WINDOW;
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

  clear(): void {
    this.count = 0;
    memory.fill(this.base + ALARMS - WINDOW, NEVER, WINDOW);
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

  /** The newest thing older than `index` that is due or disturbed. */
  @inline nextAwake(index: i32): i32 {
    const now = i8x16.splat(i8(game.frame & FRAME_BITS));
    for (let end = index; end > 0; end -= WINDOW) {
      const awake = this.ringing(end - WINDOW, now) | (this.ringing(end - WINDOW / 2, now) << (WINDOW / 2));
      if (awake !== 0) return end - 1 - clz(awake);
    }
    return NOBODY;
  }

  @inline isDisturbed(index: i32): bool {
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

  @inline private ringing(first: i32, now: v128): i32 {
    const alarms = v128.load(this.base + first, ALARMS);
    return i8x16.bitmask(v128.or(alarms, i8x16.eq(alarms, now)));
  }
}

export const snipes: Swarm = changetype<Swarm>(memory.data(i32(SWARM_BYTES), 16));
export const ghosts: Swarm = changetype<Swarm>(memory.data(i32(SWARM_BYTES), 16));

/** Must follow every writing of a mark. */
export function disturbAt(cell: i32): void {
  snipes.disturb(cell, field.beside(cell, -1));
  ghosts.disturb(cell, cell);
}
