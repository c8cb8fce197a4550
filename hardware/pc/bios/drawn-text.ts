// Reads the text in a picture of a graphics mode: each cell of a font's grid in which the pixels of one colour are a glyph.

import type { Picture } from '../../rig/contract/picture';
import { CP437 } from '../fonts/cp437';
import { GLYPHS } from '../fonts/font';

/** On a background of several colours, fewer pixels than this are a glyph only if they follow another. */
const SURE_PIXELS = 8;
const FIRST_PRINTABLE = 0x21;
const BLANK = ' ';

/** The characters of fonts of one height, by their lines. */
export interface Alphabet {
  readonly height: number;
  readonly characters: ReadonlyMap<string, string>;
}

const keyOf = (lines: Uint8Array): string => String.fromCharCode.apply(null, lines as unknown as number[]);

/** Where glyphs are alike, the earlier font wins, and within a font ASCII does. */
export function alphabetOf(height: number, ...fonts: ((code: number) => Uint8Array)[]): Alphabet {
  const characters = new Map<string, string>();
  for (const glyphOf of fonts) {
    for (let step = 0; step < GLYPHS; step++) {
      const code = (FIRST_PRINTABLE + step) % GLYPHS;
      const key = keyOf(glyphOf(code));
      if (!characters.has(key)) characters.set(key, CP437[code]);
    }
  }
  return { height, characters };
}

class CellReader {
  /** For each colour in turn, the lines that it makes in this cell. */
  private readonly shapes: Uint8Array;
  private readonly counts = new Uint16Array(256);
  private readonly fours: DataView;

  constructor(
    private readonly picture: Picture,
    private readonly alphabet: Alphabet,
  ) {
    const { buffer, byteOffset, length } = picture.pixels;
    this.shapes = new Uint8Array(this.counts.length * alphabet.height);
    this.fours = new DataView(buffer, byteOffset, length);
  }

  characterAt(corner: number, followsText: boolean): string {
    if (this.isPlain(corner)) return BLANK;
    const { shapes, counts } = this;
    const { height, characters } = this.alphabet;
    const colours = this.separate(corner);
    const fewest = colours.length === 2 || followsText ? 1 : SURE_PIXELS;
    // Some glyphs are others' negatives, so of two colours the lower is taken for the background.
    if (colours.length === 2) colours.sort((a, b) => b - a);
    let found: string | undefined;
    let most = fewest - 1;
    for (const colour of colours) {
      const isCandidate = colours.length === 2 ? found === undefined : counts[colour] > most;
      const character = isCandidate
        ? characters.get(keyOf(shapes.subarray(colour * height, (colour + 1) * height)))
        : undefined;
      if (character) [found, most] = [character, counts[colour]];
      for (let line = 0; line < height; line++) shapes[colour * height + line] = 0;
      counts[colour] = 0;
    }
    return found ?? BLANK;
  }

  private isPlain(corner: number): boolean {
    const { fours, picture } = this;
    const four = Math.imul(picture.pixels[corner], 0x01010101);
    for (let line = 0, at = corner; line < this.alphabet.height; line++, at += picture.width)
      if (fours.getInt32(at) !== four || fours.getInt32(at + 4) !== four) return false;
    return true;
  }

  /** Fills `shapes` and `counts`, and gives the colours that are there. */
  private separate(corner: number): number[] {
    const { shapes, counts } = this;
    const { pixels, width } = this.picture;
    const { height } = this.alphabet;
    const colours: number[] = [];
    for (let line = 0; line < height; line++) {
      for (let dot = 0; dot < 8; dot++) {
        const colour = pixels[corner + line * width + dot];
        if (counts[colour]++ === 0) colours.push(colour);
        shapes[colour * height + line] |= 0x80 >> dot;
      }
    }
    return colours;
  }
}

export function drawnText(picture: Picture, alphabet: Alphabet): string[] {
  const { width, height } = picture;
  const reader = new CellReader(picture, alphabet);
  return Array.from({ length: Math.floor(height / alphabet.height) }, (_, row) => {
    let line = '';
    for (let x = 0, character = BLANK; x + 8 <= width; x += 8) {
      character = reader.characterAt(row * alphabet.height * width + x, character !== BLANK);
      line += character;
    }
    return line;
  });
}
