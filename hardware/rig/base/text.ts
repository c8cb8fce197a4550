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

/** In capitals, as both machines' own tools write numbers. */
export function hex(value: number | bigint, digits = 2): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}

/** Writes each of these characters as `\u001b`, which JSON and reels read too. */
export function escaped(text: string, characters: RegExp): string {
  return text.replace(characters, (character) => `\\u${hex(character.charCodeAt(0), 4).toLowerCase()}`);
}

/** A name or a message that must not start a line of its own, in a report or a log. */
export function onOneLine(text: string): string {
  return escaped(text, /[\n\r\u2028\u2029]/g);
}

/** Users' text must not steer a terminal, so its control characters are shown as escapes. */
export function inert(text: string): string {
  return escaped(text, /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu);
}
