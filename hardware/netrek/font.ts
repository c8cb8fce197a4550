// A font of our own for printable ASCII. Each sheet of font.txt has its characters, then their rows side by side.
import { CELL_WIDTH } from './display-list';
import sheets from './font.txt?raw';

let glyphs: Map<string, readonly string[]> | undefined;

function readSheets(): Map<string, readonly string[]> {
  const read = new Map<string, readonly string[]>([[' ', []]]);
  for (const sheet of sheets.trim().split('\n\n')) {
    const [characters, ...rows] = sheet.split('\n');
    for (const [at, character] of [...characters].entries()) {
      read.set(
        character,
        rows.map((row) => row.slice(at * CELL_WIDTH, (at + 1) * CELL_WIDTH)),
      );
    }
  }
  return read;
}

/** Rows with `#` for ink. A letter loses its accent, and anything else that the font lacks is a question mark. */
export function glyphOf(character: string): readonly string[] {
  glyphs ??= readSheets();
  return glyphs.get(character.normalize('NFD')[0]) ?? glyphOf('?');
}
