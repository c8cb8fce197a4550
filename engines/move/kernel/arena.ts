// Memory. Everything is allocated upwards and freed all at once, when the next level begins.

const FIRST_BUCKETS: i32 = 256;
const BUCKET_GROWTH: i32 = 4;

let ceiling: usize = 0;

export function resetArena(bytes: usize): void {
  // @ts-expect-error: AssemblyScript has this function, but its declarations for TypeScript leave it out.
  heap.reset();
  ceiling = bytes;
}

/** An empty allocation tells where the next one would go. */
export function hasRoom(bytes: usize): bool {
  return heap.alloc(0) + bytes < ceiling;
}

@unmanaged
class Entry {
  hash: u64 = 0;
  value: usize = 0;
  next: usize = 0;
}

/** A map from 64-bit hashes to words other than 0. It is chained, so it still works when there is no room to grow. */
export class HashTable {
  private buckets: StaticArray<usize> = new StaticArray<usize>(FIRST_BUCKETS);
  private mask: i32 = FIRST_BUCKETS - 1;
  private count: i32 = 0;

  get(hash: u64): usize {
    for (let at = this.buckets[i32(hash) & this.mask]; at !== 0; at = changetype<Entry>(at).next) {
      if (changetype<Entry>(at).hash === hash) return changetype<Entry>(at).value;
    }
    return 0;
  }

  add(hash: u64, value: usize): void {
    const entry = new Entry();
    entry.hash = hash;
    entry.value = value;
    this.link(entry);
    if (++this.count === this.mask && hasRoom(BUCKET_GROWTH * sizeof<usize>() * this.count)) this.grow();
  }

  private link(entry: Entry): void {
    const bucket = i32(entry.hash) & this.mask;
    entry.next = this.buckets[bucket];
    this.buckets[bucket] = changetype<usize>(entry);
  }

  private grow(): void {
    const old = this.buckets;
    this.buckets = new StaticArray<usize>(BUCKET_GROWTH * old.length);
    this.mask = this.buckets.length - 1;
    for (let bucket = 0; bucket < old.length; bucket++) {
      for (let at = old[bucket]; at !== 0; ) {
        const entry = changetype<Entry>(at);
        at = entry.next;
        this.link(entry);
      }
    }
  }
}
