// The original's save file, .gfp: a header, the size, the player's grid, the marks, the hidden grid and the tray.
import { FormatError } from '../format-error';
import { layerOf, MARK_COUNT, type Position, stockOf } from './game';
import { LAST_CODE, MAX_SIDE, rowsOf } from './grid';
import { contentLines, numberIn, wordsOf } from './number-lines';
import { KIND_COUNT, trayOf } from './pieces';

const HEADER = 'GFPSave 1';
/** Twice the largest board, so that a tray which began out of step with its grids can still be saved and read back. */
const MOST_OF_A_KIND: number = 2 * MAX_SIDE * MAX_SIDE;

export interface Save extends Position {
  readonly warning?: string;
}

/** Every number of a row is followed by a space, the last too. */
export function saveText(position: Position): string {
  const layers = (['player', 'marks', 'hidden'] as const).flatMap((layer) => rowsOf(layerOf(position, layer)));
  const rows = [...layers, position.tray].map((row) => `${row.join(' ')} `);
  return [HEADER, `${position.width} ${position.height}`, ...rows, ''].join('\n');
}

export function parseSave(text: string): Save {
  const lines = contentLines(text, (line) => /^gfpsave\b/i.test(line));
  if (!/^gfpsave\s+1$/i.test(lines[0]?.text ?? '')) {
    throw new FormatError(
      `this is not a save that keyreel can read: it must start with "${HEADER}"`,
      lines[0]?.number ?? 1,
    );
  }
  let next = 1;
  const row = (part: string, length: number, each: string, min: number, max: number): number[] => {
    const line = lines[next++];
    if (!line) throw new FormatError(`the file ends here, before ${part}`, lines[next - 2].number);
    const words = wordsOf(line, length + 1);
    if (words.length !== length) {
      const found = words.length > length ? 'more' : words.length;
      throw new FormatError(`${part} must have ${length} number${length > 1 ? 's' : ''}, found ${found}`, line.number);
    }
    return words.map((word) => numberIn(line, word, each, min, max));
  };
  const [width, height] = row('the size', 2, 'a side of the board', 1, MAX_SIDE);
  const layer = (name: string, each: string, max: number): Uint8Array =>
    Uint8Array.from(
      Array.from({ length: height }, (_, y) => row(`row ${y + 1} of ${name}`, width, each, 0, max)).flat(),
    );
  const position = {
    width,
    height,
    player: layer("the player's grid", 'a piece code', LAST_CODE),
    marks: layer('the marks', 'a mark', MARK_COUNT - 1),
    hidden: layer('the hidden grid', 'a piece code', LAST_CODE),
    tray: row('the tray', KIND_COUNT, 'a count in the tray', 0, MOST_OF_A_KIND),
  };
  if (lines[next]) throw new FormatError('the tray must be the last line; remove this one', lines[next].number);
  if (stockOf(position).join() === trayOf(position.hidden).join()) return position;
  return {
    ...position,
    warning: 'the tray and the placed pieces are not the hidden pieces, so the game may be unwinnable',
  };
}
