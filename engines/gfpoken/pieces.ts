// How the 32 pieces are grouped. What each does to a ball is in the kernel.
import { LAST_CODE } from './grid';

export const FLOOR = 0;
export const SINK = 10;
export const FIRST_MOVER = 31;
const FIRST_ONE_WAY = 19;

/** A kind is a slot of the tray. Its codes are consecutive: they are the phases that one piece goes through. */
const KIND_STARTS: readonly number[] = [1, 2, 3, 5, 9, 10, 11, 12, 13, 15, 16, 17, 19, 20, 21, 22, 23, 27, 31, 32];
export const KIND_COUNT: number = KIND_STARTS.length;

/** The generator's categories, each a run of codes, in the order of their weights. */
export const CATEGORIES = [
  { name: 'simple', first: 1, count: 2 },
  { name: 'flipping', first: 3, count: 6 },
  { name: 'box-sink', first: 9, count: 2 },
  { name: 'axial', first: 11, count: 4 },
  { name: 'rotator', first: 15, count: 4 },
  { name: 'one-way', first: FIRST_ONE_WAY, count: 4 },
  { name: 'evil', first: 23, count: 10 },
] as const;

export function kindOf(code: number): number {
  return KIND_STARTS.findLastIndex((start) => start <= code);
}

/** A piece comes out of the tray in the first of these. */
export function phasesOf(kind: number): number[] {
  const start = KIND_STARTS[kind];
  return Array.from({ length: (KIND_STARTS[kind + 1] ?? LAST_CODE + 1) - start }, (_, phase) => start + phase);
}

/** What a ball, or a click, leaves in the square. */
export function nextOf(code: number): number {
  return code < LAST_CODE && kindOf(code + 1) === kindOf(code) ? code + 1 : (KIND_STARTS[kindOf(code)] ?? FLOOR);
}

export function isChanger(code: number): boolean {
  return nextOf(code) !== code;
}

export function isMover(code: number): boolean {
  return code >= FIRST_MOVER;
}

/** How many pieces of each kind there are. */
export function trayOf(codes: Uint8Array): number[] {
  const tray = KIND_STARTS.map(() => 0);
  for (const code of codes) if (code !== FLOOR) tray[kindOf(code)]++;
  return tray;
}

export function piecesIn(tray: readonly number[]): number[] {
  return tray.flatMap((count, kind) => Array<number>(count).fill(KIND_STARTS[kind]));
}

export const RULES = ['original', 'exact'] as const;
export type Rules = (typeof RULES)[number];

/** Quirk: the original watches for loops only if the hidden grid has a one-way mirror, though movers can trap a ball. */
export function usesLoopRule(rules: Rules, codes: Iterable<number>): boolean {
  return rules === 'original' && [...codes].some((code) => code >= FIRST_ONE_WAY && !isMover(code));
}
