import instantiate, { type Kernel } from '#kernels/xxh64';

const PAGE_BYTES = 65536;
const MOST_BYTES_A_CODE_UNIT = 3;
const encoder = new TextEncoder();
let kernel: Kernel | undefined;

/** XXH64 of the bytes, or of the text as UTF-8, in 16 hexadecimal digits. */
export function digest(content: Uint8Array | string): string {
  kernel ??= instantiate();
  let length = content.length;
  const shortfall = length * MOST_BYTES_A_CODE_UNIT - kernel.memory.buffer.byteLength;
  if (shortfall > 0) kernel.memory.grow(Math.ceil(shortfall / PAGE_BYTES));
  const memory = new Uint8Array(kernel.memory.buffer);
  if (typeof content === 'string') length = encoder.encodeInto(content, memory).written;
  else memory.set(content);
  return BigInt.asUintN(64, kernel.xxh64(length)).toString(16).padStart(16, '0');
}
