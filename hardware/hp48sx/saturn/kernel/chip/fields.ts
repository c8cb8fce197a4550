// The fields of a register, by the code that instructions give them.

export const enum Field {
  P,
  WP,
  XS,
  X,
  S,
  M,
  B,
  W,
  A = 15,
}

export function isField(code: u32): bool {
  return code <= u32(Field.W) || code === Field.A;
}

export function lowestNibble(field: Field, p: u32): u32 {
  if (field === Field.P) return p;
  if (field === Field.XS) return 2;
  if (field === Field.S) return 15;
  return field === Field.M ? 3 : 0;
}

export function widthOf(field: Field, p: u32): u32 {
  if (field === Field.WP) return p + 1;
  if (field === Field.X) return 3;
  if (field === Field.M) return 12;
  if (field === Field.B) return 2;
  if (field === Field.W) return 16;
  return field === Field.A ? 5 : 1;
}

/** A mask of the lowest 1 to 16 nibbles. */
export function lowNibbles(count: u32): u64 {
  return u64.MAX_VALUE >> u64(64 - 4 * count);
}

export function signExtended(value: u32, nibbles: u32): i32 {
  const spare = 32 - 4 * nibbles;
  return i32(value << spare) >> spare;
}
