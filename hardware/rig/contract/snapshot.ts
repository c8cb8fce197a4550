/**
 * A part that can be rewound. It names its state once, and saving and restoring both follow that list.
 *
 * State is plain data: objects, arrays, typed arrays (views of a kernel's memory too) and primitives, with no object
 * in two places. A frozen object is shared, not copied. Restoring writes into the listed objects and into typed arrays
 * in place, so views and references to them stay good.
 */
export interface Stateful {
  readonly stateful: readonly object[];
}

const PAGE_BYTES = 4096;

function isSamePage(one: Int32Array, other: Int32Array): boolean {
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** List a large memory in one of these, and its snapshots share the pages that did not change between them. */
export class PagedMemory {
  private readonly pages: Int32Array[] = [];
  private saved: readonly Int32Array[] = [];

  /** The memory must start and end on a multiple of four bytes. */
  constructor({ buffer, byteOffset, length }: Uint8Array) {
    for (let at = 0; at < length; at += PAGE_BYTES) {
      this.pages.push(new Int32Array(buffer, byteOffset + at, Math.min(PAGE_BYTES, length - at) / 4));
    }
  }

  save(): readonly Int32Array[] {
    const { saved } = this;
    this.saved = this.pages.map((page, at) => (saved[at] && isSamePage(page, saved[at]) ? saved[at] : page.slice()));
    return this.saved;
  }

  restore(saved: readonly Int32Array[]): void {
    for (const [at, page] of this.pages.entries()) page.set(saved[at]);
    this.saved = saved;
  }
}

type Fields = Record<string, unknown>;

function isShared(value: unknown): boolean {
  return typeof value !== 'object' || value === null || (!ArrayBuffer.isView(value) && Object.isFrozen(value));
}

export function copyState<T>(value: T): T {
  if (isShared(value)) return value;
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as T;
  if (Array.isArray(value)) return value.map(copyState) as T;
  if (Object.getPrototypeOf(value) !== Object.prototype) {
    if (value instanceof PagedMemory) return value.save() as T;
    throw new TypeError(`a ${(value as object).constructor.name} is not plain data, so it cannot be in a snapshot`);
  }
  const copy = { ...value } as Fields;
  for (const name in copy) if (typeof copy[name] === 'object') copy[name] = copyState(copy[name]);
  return copy as T;
}

/** Makes `live` equal to `saved`, in place where it can. Returns what now stands for it. */
export function restoreState(live: unknown, saved: unknown): unknown {
  if (isShared(saved) || isShared(live) || (live as object).constructor !== (saved as object).constructor) {
    if (!(live instanceof PagedMemory)) return copyState(saved);
    live.restore(saved as Int32Array[]);
    return live;
  }
  if (ArrayBuffer.isView(live)) {
    if (live.byteLength !== (saved as Uint8Array).byteLength) return copyState(saved);
    (live as Uint8Array).set(saved as Uint8Array);
  } else if (Array.isArray(live)) {
    // V8 sets a length by a slow call, even to what it was.
    if (live.length !== (saved as unknown[]).length) live.length = (saved as unknown[]).length;
    for (let at = 0; at < live.length; at++) live[at] = restoreState(live[at], (saved as unknown[])[at]);
  } else {
    const to = live as Fields;
    const from = saved as Fields;
    for (const name in to) if (!(name in from)) delete to[name];
    for (const name in from) {
      const old = to[name];
      const restored = restoreState(old, from[name]);
      if (old === undefined || !Object.is(old, restored)) to[name] = restored;
    }
  }
  return live;
}
