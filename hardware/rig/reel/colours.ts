// The sixteen colours of a PC's text, by name.
import { nearest, quote } from '../base/input-error';
import type { TextColours } from '../contract/machine';

// biome-ignore format: the dim ones, then the bright ones
const NAMES: readonly string[] = [
  'black', 'blue', 'green', 'cyan', 'red', 'magenta', 'brown', 'light grey',
  'dark grey', 'light blue', 'light green', 'light cyan', 'light red', 'light magenta', 'yellow', 'white',
];

function plainSpelling(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/gray$/, 'grey')
    .replace(/^bright(?=yellow|white)/, '')
    .replace(/^bright/, 'light');
}

/** By its name, or its number from 0 to 15. */
export function parseColour(name: string): number {
  const colour = NAMES.findIndex((known, at) => plainSpelling(known) === plainSpelling(name) || String(at) === name);
  if (colour >= 0) return colour;
  const meant = nearest(name, NAMES);
  const advice = meant ? `; did you mean "${meant}"?` : '';
  throw new SyntaxError(`unknown colour ${quote(name)}${advice} (one of: ${NAMES.join(', ')})`);
}

/** ` in black on cyan`, with a space before each half that there is. */
export function shownColours({ foreground, background }: TextColours): string {
  const half = (word: string, colour?: number): string =>
    colour === undefined ? '' : ` ${word} ${NAMES[colour] ?? 'other colours'}`;
  return half('in', foreground) + half('on', background);
}
