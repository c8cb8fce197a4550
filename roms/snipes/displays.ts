// The manual's four display targets, as modes of the VGA.

export const DISPLAY_NAMES = ['curses', 'doublewide', 'svgalib', 'x'] as const;
export type DisplayName = (typeof DISPLAY_NAMES)[number];

export interface Display {
  readonly columns: 80 | 40;
  /** How many cells of the field it shows across. Fewer than the columns means the doublewide font. */
  readonly width: number;
}

/** An X window differs from the console only in where the picture goes, which is a player's business. */
export const DISPLAYS: Readonly<Record<DisplayName, Display>> = {
  curses: { columns: 80, width: 80 },
  doublewide: { columns: 80, width: 40 },
  svgalib: { columns: 40, width: 40 },
  x: { columns: 80, width: 80 },
};
