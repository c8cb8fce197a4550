import type { RECORDS } from '#kernels/puck-match';

type View<Fields extends readonly string[]> = Readonly<Record<Fields[number], number>>;

export type Ship = View<typeof RECORDS.ShipRow>;
export type World = View<typeof RECORDS.World>;
export type Card = View<typeof RECORDS.CardRow>;
export type Projectile = View<typeof RECORDS.Projectile>;
export type Squad = View<typeof RECORDS.Squad>;
export type Planet = View<typeof RECORDS.Planet>;
export type Letter = View<typeof RECORDS.Letter>;

export type ViewMaker<T> = (words: Int32Array, address: number) => T;

interface Placed {
  readonly words: Int32Array;
  readonly at: number;
}

/**
 * Makes views of one kind of record, whose fields are `stride` words apart. A view is live: it shows the kernel's memory
 * as it is now.
 */
export function viewMaker<Fields extends readonly string[]>(
  fields: Fields,
  stride: number = 1,
): ViewMaker<View<Fields>> {
  class Viewed implements Placed {
    constructor(
      readonly words: Int32Array,
      readonly at: number,
    ) {}
  }
  fields.forEach((name, index) => {
    const offset = index * stride;
    Object.defineProperty(Viewed.prototype, name, {
      get(this: Placed): number {
        return this.words[this.at + offset];
      },
      set(this: Placed, value: number): void {
        this.words[this.at + offset] = value;
      },
    });
  });
  return (words, address) => new Viewed(words, address / words.BYTES_PER_ELEMENT) as unknown as View<Fields>;
}

/** A plain copy of some of a record's fields. */
export function picked<Name extends string>(
  record: Readonly<Record<Name, number>>,
  names: readonly Name[],
): Record<Name, number> {
  const copy = {} as Record<Name, number>;
  for (const name of names) copy[name] = record[name];
  return copy;
}
