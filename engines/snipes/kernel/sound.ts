// The one sound that is pending. It has no effect on the game.

/** In order of rank. The three explosions are in the order of their sizes. */
export const BULLET_SOUND: i32 = 0;
export const SPEAR_SOUND: i32 = 1;
export const EXPLOSION_SOUNDS: i32 = 2;

const NOTES: i32 = 6;
// biome-ignore format: a line for each sound
const DIVISORS: usize = memory.data<u16>([
  1900, 1400,    0,    0,    0,    0,
  1600,    0,    0,    0,    0,    0,
   100,  100, 1400, 1800, 1600, 1200,
  2200, 6600, 1800, 4400, 8400, 1100,
  2000, 8000, 6500, 4000, 2500, 1000,
]);

@unmanaged
class Sound {
  rank: i32 = 0;
  /** Of the timer's clock, or 0 for silence. */
  divisor: i32 = 0;

  @inline clear(): void {
    this.rank = BULLET_SOUND;
    this.divisor = 0;
  }

  request(rank: i32, note: i32): void {
    if (rank < this.rank) return;
    this.rank = rank;
    this.divisor = load<u16>(DIVISORS + 2 * (rank * NOTES + note));
  }
}

export const sound: Sound = changetype<Sound>(memory.data(offsetof<Sound>()));
