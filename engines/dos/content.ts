// The bytes of a file that a program has written. They are kept as strings, a page each, because a string cannot change:
// snapshots share every page that was not written between them.
import { bytesOf } from './bytes';

const PAGE_BYTES = 4096;
/** A page is made flat at each 256 bytes. */
const FLAT_SHIFT = 8;
const BLANK_PAGE: string = '\0'.repeat(PAGE_BYTES);

/** Every page but the last is full. */
export type Content = string[];

export function sizeOf(content: Content): number {
  return content.length === 0 ? 0 : PAGE_BYTES * (content.length - 1) + content[content.length - 1].length;
}

/** With one character a byte. */
export function textOfContent(content: Content, start = 0, length: number = sizeOf(content)): string {
  const first = Math.floor(start / PAGE_BYTES);
  const text = content.slice(first, Math.ceil((start + length) / PAGE_BYTES)).join('');
  return text.slice(start % PAGE_BYTES, (start % PAGE_BYTES) + length);
}

export function readContent(content: Content, start?: number, length?: number): Uint8Array {
  return bytesOf(textOfContent(content, start, length));
}

/** Truncates, or extends with zeros. */
export function resize(content: Content, size: number): void {
  const pages = Math.ceil(size / PAGE_BYTES);
  for (let page = Math.max(0, Math.min(content.length, pages) - 1); page < pages; page++) {
    const length = Math.min(PAGE_BYTES, size - page * PAGE_BYTES);
    content[page] = (content[page] ?? BLANK_PAGE).padEnd(length, '\0').slice(0, length);
  }
  content.length = pages;
}

export function writeContent(content: Content, start: number, text: string): void {
  if (start > sizeOf(content)) resize(content, start);
  for (let done = 0; done < text.length; ) {
    const page = Math.floor((start + done) / PAGE_BYTES);
    const offset = (start + done) % PAGE_BYTES;
    const old = content[page] ?? '';
    const part = text.slice(done, done + PAGE_BYTES - offset);
    // Joining makes one flat string. + keeps every piece but copies nothing, which suits a page that is still growing.
    const isGrowing = offset === old.length && offset >> FLAT_SHIFT === (offset + part.length) >> FLAT_SHIFT;
    content[page] = isGrowing ? old + part : [old.slice(0, offset), part, old.slice(offset + part.length)].join('');
    done += part.length;
  }
}
