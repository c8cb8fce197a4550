// A grid of piece codes, and its text form: one base-36 digit a cell in reading order.

export const MAX_SIDE = 20;
export const LAST_CODE = 32;

export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly codes: Uint8Array;
}

export function portCount({ width, height }: Pick<Grid, 'width' | 'height'>): number {
  return 2 * (width + height);
}

export function codesOf(digits: string): Uint8Array {
  if (/[^0-9a-w]/i.test(digits)) throw new SyntaxError('a grid has only the digits 0 to 9 and a to w');
  return Uint8Array.from(digits, (digit) => Number.parseInt(digit, 36));
}

export function digitsOf(codes: Uint8Array): string {
  return Array.from(codes, (code) => code.toString(36)).join('');
}
