// The files that a reel carries in its text, in `data` and `drop` lines.

export interface Carried {
  /** The index of the base64. */
  readonly at: number;
  readonly base64: string;
}

const CARRIER =
  /^([^\S\r\n]*(?:data|drop)[^\S\r\n]*(?:"(?:[^"\\\r\n]|\\.)*"|“[^”\r\n]*”|\S+)[^\S\r\n]*["“]?)([\w+/]+=*)/gim;

export function carriedIn(text: string): Carried[] {
  return Array.from(text.matchAll(CARRIER), ({ index, 1: head, 2: base64 }) => ({
    at: index + head.length,
    base64,
  }));
}
