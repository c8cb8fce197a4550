// A font of our own for printable ASCII. Each sheet of font.txt has its characters, then their rows side by side.
import { CELL_WIDTH } from './display-list';
import sheets from './font.txt?raw';

/** A horizontal run of lit pixels. */
export interface Stroke {
  readonly row: number;
  readonly left: number;
  readonly width: number;
}

let glyphs: Map<string, readonly Stroke[]> | undefined;

function strokesOf(rows: readonly string[]): Stroke[] {
  return rows.flatMap((dots, row) =>
    Array.from(dots.matchAll(/#+/g), ({ 0: ink, index }) => ({ row, left: index, width: ink.length })),
  );
}

function readSheets(): Map<string, readonly Stroke[]> {
  const read = new Map<string, readonly Stroke[]>([[' ', []]]);
  for (const sheet of sheets.trim().split('\n\n')) {
    const [characters, ...rows] = sheet.split('\n');
    for (const [at, character] of [...characters].entries())
      read.set(character, strokesOf(rows.map((row) => row.slice(at * CELL_WIDTH, (at + 1) * CELL_WIDTH))));
  }
  return read;
}

/** A letter loses its accent, and anything else that the font lacks is a question mark. */
export function glyphOf(character: string): readonly Stroke[] {
  glyphs ??= readSheets();
  return glyphs.get(character) ?? glyphs.get(character.normalize('NFD')[0]) ?? glyphOf('?');
}
