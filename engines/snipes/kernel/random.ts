// The original's generator: two numbers that are doubled modulo two primes, and added.

const MODULUS_A: u32 = 941;
const MODULUS_B: u32 = 947;

@unmanaged
class Random {
  a: u32 = 0;
  b: u32 = 0;

  /** It uses up a draw even if the mask is 0. */
  @inline draw(mask: i32): i32 {
    const a = this.doubled(this.a, MODULUS_A);
    const b = this.doubled(this.b, MODULUS_B);
    this.a = a;
    this.b = b;
    return (a + b) & mask;
  }

  /** Draws until the result is below `limit`. */
  pick(limit: i32, mask: i32): i32 {
    let value: i32;
    do value = this.draw(mask);
    while (value >= limit);
    return value;
  }

  /** Without a branch: if there is nothing to take off, the difference wraps round and the minimum ignores it. */
  @inline private doubled(value: u32, modulus: u32): u32 {
    return min<u32>(2 * value, 2 * value - modulus);
  }
}

export const random: Random = changetype<Random>(memory.data(offsetof<Random>()));
