import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** A byte-order mark wins over `encoding`. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}

/** `3 ticks`, `1 tick`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `1,000,000`. Loading a locale for this would cost more than the rest of a short run. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
