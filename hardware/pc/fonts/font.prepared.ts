import { toBase64 } from '@exodus/bytes/base64.js';
import { FONT_HEIGHTS, parseSheet } from './font';

export default (read: (path: string) => string): { lines: number; base64: string }[] =>
  FONT_HEIGHTS.map((lines) => ({
    lines,
    base64: toBase64(parseSheet(read(`hardware/pc/fonts/cp437-8x${lines}.txt`), lines)),
  }));
