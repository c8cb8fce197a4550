// The original's preferences file, .gfpoken: a version, then the eleven settings on one line.
import { FormatError } from '../format-error';
import { DEFAULT_SETTINGS, hasWeight, MAX_PERCENT, NO_WEIGHT, type Settings } from './generator';
import { MAX_SIDE } from './grid';
import { contentLines, numberIn, wordsOf } from './number-lines';
import { CATEGORIES } from './pieces';

export interface Field {
  readonly name: string;
  readonly min: number;
  readonly max: number;
}

/** The settings in the order of the file. */
export const FIELDS: readonly Field[] = [
  ...['width', 'height'].map((name) => ({ name, min: 1, max: MAX_SIDE })),
  ...['density', 'fuzz', ...CATEGORIES.map(({ name }) => name)].map((name) => ({ name, min: 0, max: MAX_PERCENT })),
];

export interface Preferences extends Settings {
  readonly flaw?: 'version' | 'count';
  readonly warning?: string;
}

export function numbersOf({ width, height, density, fuzz, weights }: Settings): number[] {
  return [width, height, density, fuzz, ...weights];
}

export function settingsOf([width, height, density, fuzz, ...weights]: readonly number[]): Settings {
  return { width, height, density, fuzz, weights };
}

export function preferencesText(settings: Settings): string {
  return `1\n${numbersOf(settings).join(' ')}\n`;
}

/** Quirk: a file of another version gives the defaults, and missing numbers are 0. The original says nothing of either. */
export function parsePreferences(text: string): Preferences {
  const [version, line] = contentLines(text, (first) => first === '1');
  if (version?.text !== '1' || !line) {
    return {
      ...DEFAULT_SETTINGS,
      flaw: 'version',
      warning: 'expected a line "1" and a line of settings, so the defaults are used',
    };
  }
  const words = wordsOf(line, FIELDS.length + 1);
  const settings = settingsOf(FIELDS.map(({ name, min, max }, at) => numberIn(line, words[at] ?? '0', name, min, max)));
  if (!hasWeight(settings.weights)) throw new FormatError(NO_WEIGHT, line.number);
  if (words.length === FIELDS.length) return settings;
  return {
    ...settings,
    flaw: 'count',
    warning: `expected ${FIELDS.length} settings; missing ones are 0, and others are ignored`,
  };
}
