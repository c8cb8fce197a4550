/** Gives a whole number from 0 to `below - 1`. */
export type Pick = (below: number) => number;

/** A small seeded generator (a Weyl sequence through a 32-bit mixer) for tools. The games have their originals' own. */
export function seededPick(seed: number): Pick {
  let counter = seed | 0;
  return (below) => {
    counter = (counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % below;
  };
}
