/** A short list of records, oldest first. They follow the count in memory, a word or two each. */
@unmanaged
export class List<T> {
  count: i32 = 0;

  @inline at(index: i32): T {
    return changetype<T>(changetype<usize>(this) + offsetof<List<T>>() + index * offsetof<T>());
  }

  /** The caller sets every field of the record. */
  @inline add(): T {
    return this.at(this.count++);
  }

  /** Word by word, since a bulk copy calls out of WebAssembly and these lists hold only a few. */
  remove(index: i32): void {
    const end = changetype<usize>(this.at(--this.count));
    for (let word = changetype<usize>(this.at(index)); word < end; word += 4) {
      store<u32>(word, load<u32>(word + offsetof<T>()));
    }
  }
}

export const LIST_HEADER_BYTES: i32 = 4;
