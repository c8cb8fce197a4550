// Which nibbles of a register each field is.
import { Field } from './terms';

export function lowestNibble(field: Field, p: u32): u32 {
  if (field === Field.P) return p;
  if (field === Field.XS) return 2;
  if (field === Field.S) return 15;
  return field === Field.M ? 3 : 0;
}

/** The lowest 1 to 16 nibbles. */
export function counted(nibbles: u32): Field {
  return Field.FirstCounted + nibbles - 1;
}

export function widthOf(field: Field, p: u32): u32 {
  if (field >= Field.FirstCounted) return field - Field.FirstCounted + 1;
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
