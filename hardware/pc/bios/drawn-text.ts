// Reads the text in a picture of a graphics mode: each cell of a font's grid in which the pixels of one colour are a glyph.
// A given text can also be found off the grid.

import type { Picture, Point } from '../../rig/contract/picture';
import { CP437 } from '../fonts/cp437';
import { GLYPHS } from '../fonts/font';

/** On a background of several colours, fewer pixels than this are a glyph only if they follow another. */
const SURE_PIXELS = 8;
const FIRST_PRINTABLE = 0x21;
const BLANK = ' ';
/** A shape's hash is the sum of its lines' bytes, each times a power of this, so that a pixel can be added at a time. */
const FACTOR = 0x9e3779b1;
const HASH_BITS = 0x3fffffff;

interface Glyph {
  readonly lines: Uint8Array;
  readonly character: string;
}

/** The glyphs of fonts of one height, by their hashes. */
export interface Alphabet {
  readonly height: number;
  readonly glyphs: ReadonlyMap<number, readonly Glyph[]>;
}

function hashOf(lines: Uint8Array): number {
  let hash = 0;
  for (let line = 0, weight = 1; line < lines.length; line++, weight = Math.imul(weight, FACTOR))
    hash = (hash + Math.imul(lines[line], weight)) & HASH_BITS;
  return hash;
}

/** Where glyphs are alike, the earlier font wins, and within a font ASCII does. */
export function alphabetOf(height: number, ...fonts: ((code: number) => Uint8Array)[]): Alphabet {
  const glyphs = new Map<number, Glyph[]>();
  for (const glyphOf of fonts) {
    for (let step = 0; step < GLYPHS; step++) {
      const code = (FIRST_PRINTABLE + step) % GLYPHS;
      const lines = glyphOf(code);
      const hash = hashOf(lines);
      glyphs.set(hash, [...(glyphs.get(hash) ?? []), { lines, character: CP437[code] }]);
    }
  }
  return { height, glyphs };
}

/** Gives each colour one index, in place, so that what cannot be seen is not read. */
export function mergeColours(picture: Picture): Picture {
  const { pixels, palette } = picture;
  const lowest = Uint8Array.from(palette, (colour) => palette.indexOf(colour));
  for (let at = 0; at < pixels.length; at++) pixels[at] = lowest[pixels[at]];
  return picture;
}

class CellReader {
  /** For each colour, the hash of the shape that it makes in this cell, and its number of pixels. */
  private readonly hashes = new Int32Array(256);
  private readonly counts = new Uint16Array(256);
  private readonly fours: DataView;

  constructor(
    private readonly picture: Picture,
    private readonly alphabet: Alphabet,
  ) {
    const { buffer, byteOffset, length } = picture.pixels;
    this.fours = new DataView(buffer, byteOffset, length);
  }

  characterAt(corner: number, followsText: boolean): string {
    if (this.isPlain(corner)) return BLANK;
    const { hashes, counts } = this;
    const colours = this.separate(corner);
    const fewest = colours.length === 2 || followsText ? 1 : SURE_PIXELS;
    // Some glyphs are others' negatives, so of two colours the lower is taken for the background.
    if (colours.length === 2) colours.sort((a, b) => b - a);
    let found: string | undefined;
    let most = fewest - 1;
    for (const colour of colours) {
      const isCandidate = colours.length === 2 ? found === undefined : counts[colour] > most;
      const alike = isCandidate ? this.alphabet.glyphs.get(hashes[colour] & HASH_BITS) : undefined;
      const glyph = alike?.find(({ lines }) => this.shows(corner, colour, lines));
      if (glyph) [found, most] = [glyph.character, counts[colour]];
      hashes[colour] = 0;
      counts[colour] = 0;
    }
    return found ?? BLANK;
  }

  private shows(corner: number, colour: number, lines: Uint8Array): boolean {
    const { pixels, width } = this.picture;
    for (let line = 0; line < lines.length; line++) {
      let byte = 0;
      for (let dot = 0; dot < 8; dot++) byte = 2 * byte + Number(pixels[corner + line * width + dot] === colour);
      if (byte !== lines[line]) return false;
    }
    return true;
  }

  private isPlain(corner: number): boolean {
    const { fours, picture } = this;
    const four = Math.imul(picture.pixels[corner], 0x01010101);
    for (let line = 0, at = corner; line < this.alphabet.height; line++, at += picture.width)
      if (fours.getInt32(at) !== four || fours.getInt32(at + 4) !== four) return false;
    return true;
  }

  /** Fills `hashes` and `counts`, and gives the colours that are there. */
  private separate(corner: number): number[] {
    const { hashes, counts } = this;
    const { pixels, width } = this.picture;
    const colours: number[] = [];
    for (let line = 0, weight = 1; line < this.alphabet.height; line++, weight = Math.imul(weight, FACTOR)) {
      for (let dot = 0; dot < 8; dot++) {
        const colour = pixels[corner + line * width + dot];
        if (counts[colour]++ === 0) colours.push(colour);
        hashes[colour] += weight << (7 - dot);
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

export interface DrawnGlyphs extends Point {
  /** Indices of the palette. There is no paper if the pixels between the strokes differ. */
  readonly ink: number;
  readonly paper?: number;
}

/** Wherever these glyphs stand side by side in one colour, at any pixel. */
export function* findGlyphs({ width, height, pixels }: Picture, glyphs: readonly Uint8Array[]): Generator<DrawnGlyphs> {
  const lit: number[] = [];
  const unlit: number[] = [];
  glyphs.forEach((lines, column) => {
    for (let dot = 0; dot < 8 * lines.length; dot++)
      ((lines[dot >> 3] << (dot & 7)) & 0x80 ? lit : unlit).push((dot >> 3) * width + 8 * column + (dot & 7));
  });
  if (lit.length === 0 || unlit.length === 0) return;
  const isAt = (corner: number, ink: number): boolean =>
    lit.every((dot) => pixels[corner + dot] === ink) && unlit.every((dot) => pixels[corner + dot] !== ink);
  const isOn = (corner: number, paper: number): boolean => unlit.every((dot) => pixels[corner + dot] === paper);
  const [first, last, gap] = [lit[0], lit[lit.length - 1], unlit[0]];
  for (let y = 0; y + glyphs[0].length <= height; y++) {
    for (let x = 0, corner = y * width; x + 8 * glyphs.length <= width; x++, corner++) {
      const ink = pixels[corner + first];
      const paper = pixels[corner + gap];
      if (paper !== ink && pixels[corner + last] === ink && isAt(corner, ink))
        yield { x, y, ink, paper: isOn(corner, paper) ? paper : undefined };
    }
  }
}
