import { latin1fromString } from '@exodus/bytes/single-byte.js';
import instantiate, { type Kernel } from '#kernels/xxh64';
import { hex } from './text';

const PAGE_BYTES = 65536;
const MOST_BYTES_A_CODE_UNIT = 3;
const encoder = new TextEncoder();
let kernel: Kernel | undefined;

/** The kernel at the start of a hash, with room for this much input. */
function begin(room: number): { kernel: Kernel; input: Uint8Array } {
  kernel ??= instantiate();
  const start = kernel.INPUT.value;
  const shortfall = start + room - kernel.memory.buffer.byteLength;
  if (shortfall > 0) kernel.memory.grow(Math.ceil(shortfall / PAGE_BYTES));
  kernel.begin();
  return { kernel, input: new Uint8Array(kernel.memory.buffer, start) };
}

const asDigits = (hash: bigint): string => hex(BigInt.asUintN(64, hash), 16).toLowerCase();

/** XXH64 of the bytes, or of the text as UTF-8, in 16 hexadecimal digits. */
export function digest(content: Uint8Array | string): string {
  const isText = typeof content === 'string';
  const { kernel, input } = begin(content.length * (isText ? MOST_BYTES_A_CODE_UNIT : 1));
  if (!isText) input.set(content);
  const length = isText ? encoder.encodeInto(content, input).written : content.length;
  return asDigits(kernel.finish(length, length));
}

/** The same digest, of content that is taken again and again as it grows. It goes on from the first page that is new. */
export class PagedDigest {
  private readonly taken: { readonly page: string; readonly lanesAfter: Uint8Array }[] = [];

  /** A page has a character a byte. All but the last are of one length, which is a multiple of 32. */
  of(pages: readonly string[]): string {
    const { taken } = this;
    const { kernel, input } = begin(pages[0]?.length ?? 0);
    const lanes = new Uint8Array(input.buffer, 0, input.byteOffset);
    const whole = Math.max(0, pages.length - 1);
    const last = pages.at(-1) ?? '';
    let same = 0;
    while (same < whole && taken[same]?.page === pages[same]) same++;
    taken.length = same;
    if (same > 0) lanes.set(taken[same - 1].lanesAfter);
    for (const page of pages.slice(same, whole)) {
      input.set(latin1fromString(page));
      kernel.absorbStripes(page.length);
      taken.push({ page, lanesAfter: lanes.slice() });
    }
    input.set(latin1fromString(last));
    return asDigits(kernel.finish(last.length, whole * (pages[0]?.length ?? 0) + last.length));
  }
}

export interface Digests {
  readonly game: string;
  readonly screen: string;
}
