// GIF's compression. Most of an animation's frame is one index, the transparent one, so runs of it are passed at once.
// It is ours because the packages gifenc and omggif take 1.5 to 15 times as long, and their files are no smaller.

const MOST_CODES = 4096;
const MOST_INDICES = 256;
const MOST_CODE_BITS = 12;

/** The code of a string with one more index, by `slotOf`, or 0. */
const longer = new Uint16Array(MOST_CODES * MOST_INDICES);
/** Where in that table each code is, so that it can be emptied quickly. */
const slots = new Uint32Array(MOST_CODES);
/** The codes of runs of the common index, by their length. */
const runs = new Uint16Array(MOST_CODES + 1);

class CodeWriter {
  private readonly bytes: Uint8Array;
  private length = 0;
  private bits = 0;
  private count = 0;

  constructor(mostCodes: number) {
    this.bytes = Buffer.allocUnsafe(Math.ceil((mostCodes * MOST_CODE_BITS) / 8));
  }

  write(code: number, width: number): void {
    this.bits |= code << this.count;
    for (this.count += width; this.count >= 8; this.count -= 8) {
      this.bytes[this.length++] = this.bits;
      this.bits >>= 8;
    }
  }

  finish(): Uint8Array {
    this.write(0, 7);
    return this.bytes.subarray(0, this.length);
  }
}

function runLength(indices: DataView, from: number, index: number, most: number): number {
  const end = Math.min(indices.byteLength, from + most);
  const four = Math.imul(index, 0x01010101);
  let at = from;
  while (at + 4 <= end && indices.getInt32(at, true) === four) at += 4;
  while (at < end && indices.getUint8(at) === index) at++;
  return at - from;
}

/** `depth` is the bits of an index, at least two. */
export function compress(indices: Uint8Array, depth: number, common: number): Uint8Array {
  const view = new DataView(indices.buffer, indices.byteOffset, indices.length);
  const [clear, end, firstFree] = [0, 1, 2].map((offset) => (1 << depth) + offset);
  const writer = new CodeWriter(2 * indices.length + 4);
  const widthFor = (codes: number): number => Math.min(MOST_CODE_BITS, 32 - Math.clz32(codes - 1));
  let next = firstFree;
  let longestRun = 1;
  const forget = (): void => {
    while (next > firstFree) longer[slots[--next]] = 0;
    longestRun = 1;
  };
  runs[1] = common;
  writer.write(clear, depth + 1);
  for (let at = 0; at < indices.length; ) {
    const run = indices[at] === common ? runLength(view, at, common, longestRun) : 0;
    let code = run > 0 ? runs[run] : indices[at];
    for (at += run || 1; at < indices.length && longer[(code << depth) | indices[at]] !== 0; at++)
      code = longer[(code << depth) | indices[at]];
    writer.write(code, widthFor(next));
    if (at === indices.length) break;
    if (next === MOST_CODES) {
      writer.write(clear, MOST_CODE_BITS);
      forget();
      continue;
    }
    if (code === runs[longestRun] && indices[at] === common) runs[++longestRun] = next;
    slots[next] = (code << depth) | indices[at];
    longer[slots[next]] = next++;
  }
  // The reader makes one more entry from the last code.
  writer.write(end, widthFor(next + 1));
  forget();
  return writer.finish();
}
