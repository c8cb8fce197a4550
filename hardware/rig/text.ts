import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** A byte-order mark wins over `encoding`. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}

/** `3 ticks`, `1 tick`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `1,000,000`. */
export function grouped(count: number): string {
  // `toLocaleString` would load the locales, which is a tenth of a start.
  return String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',');
}

/** A name or a message that must not start a line of its own, in a report or a log. */
export function onOneLine(text: string): string {
  return text.replace(/[\n\r\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
