// The colours that the video BIOS loads into the DAC, each as levels of red, green and blue.

type Colour = readonly number[];

const WEAK = 0x15;
const STRONG = 0x2a;
const BROWN: Colour = [STRONG, WEAK, 0];
/** The bit of each of red, green and blue in a colour's number. */
const GUNS = [4, 2, 1];

const grey = (level: number): Colour => [level, level, level];
const table = (length: number, colourOf: (entry: number) => Colour): Colour[] =>
  Array.from({ length }, (_, entry) => colourOf(entry));

/** Bits 2 to 0 each add two thirds of a gun's light, and bits 5 to 3 one third. */
const egaColour = (entry: number): Colour =>
  GUNS.map((bit) => (entry & bit ? STRONG : 0) + (entry & (bit << 3) ? WEAK : 0));

/** The CGA's monitor shows dark yellow as brown. */
function cgaColour(colour: number, isBright: boolean): Colour {
  if (isBright) return egaColour(colour | 0x38);
  return colour === 6 ? BROWN : egaColour(colour);
}

// biome-ignore format: a row of sixteen
const GREYS = [0x00, 0x05, 0x08, 0x0b, 0x0e, 0x11, 0x14, 0x18, 0x1c, 0x20, 0x24, 0x28, 0x2d, 0x32, 0x38, 0x3f];
/** The five levels of each ring of hues, in three saturations for each of three brightnesses. */
// biome-ignore format: a row a brightness
const RINGS = [
  [0x00, 0x10, 0x1f, 0x2f, 0x3f], [0x1f, 0x27, 0x2f, 0x37, 0x3f], [0x2d, 0x31, 0x36, 0x3a, 0x3f],
  [0x00, 0x07, 0x0e, 0x15, 0x1c], [0x0e, 0x11, 0x15, 0x18, 0x1c], [0x14, 0x16, 0x18, 0x1a, 0x1c],
  [0x00, 0x04, 0x08, 0x0c, 0x10], [0x08, 0x0a, 0x0c, 0x0e, 0x10], [0x0b, 0x0c, 0x0d, 0x0f, 0x10],
];
const HUES = 24;

/** From blue through red and green. Each gun rises, stays, falls and rests, a third of the ring after the one before. */
function ring(levels: readonly number[]): Colour[] {
  const levelAt = (step: number): number => levels[Math.max(0, Math.min(step, 4, 16 - step))];
  return table(HUES, (hue) => [0, 16, 8].map((lead) => levelAt((hue + lead) % HUES)));
}

const PALETTES = {
  ega: (): Colour[] => table(64, egaColour),
  /** In the modes of 200 lines, bit 4 is the intensity. */
  cga: (): Colour[] => table(64, (entry) => cgaColour(entry & 7, (entry & 0x10) !== 0)),
  /** Bit 3 is the video signal, and bit 4 the intensity. */
  monochrome: (): Colour[] => table(64, (entry) => grey(entry & 0x08 ? STRONG + (entry & 0x10 ? WEAK : 0) : 0)),
  vga: (): Colour[] => [
    ...table(16, (colour) => cgaColour(colour & 7, colour >= 8)),
    ...GREYS.map(grey),
    ...RINGS.flatMap(ring),
    ...table(8, () => grey(0)),
  ],
};

export type PaletteName = keyof typeof PALETTES;

const made: Partial<Record<PaletteName, Uint8Array>> = {};

/** It is shared, so it must not be changed. */
export function levelsOf(name: PaletteName): Uint8Array {
  made[name] ??= Uint8Array.from(PALETTES[name]().flat());
  return made[name];
}
