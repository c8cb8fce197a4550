// Makes a hidden grid from the settings.
import type { Grid, Size } from './grid';
import { CATEGORIES, FLOOR, type Rules } from './pieces';
import { draw, type Random } from './random';

export const MAX_PERCENT = 100;

export interface Settings extends Size {
  readonly density: number;
  readonly fuzz: number;
  /** One for each category. At least one is above 0. */
  readonly weights: readonly number[];
}

export const DEFAULT_SETTINGS: Settings = {
  width: 5,
  height: 4,
  density: 30,
  fuzz: 10,
  weights: [100, 75, 0, 0, 0, 0, 0],
};

export const NO_WEIGHT = 'at least one weight must be above 0';

export function hasWeight(weights: readonly number[]): boolean {
  return weights.some((weight) => weight > 0);
}

const percentOf = (amount: number, percent: number): number => Math.floor((amount * percent) / MAX_PERCENT);

/** Quirk: fuzz is a percentage of the number of pieces, not points of density as the manual has it. */
function originalAttempts({ density, fuzz }: Settings, cells: number, random: Random): number {
  const pieces = percentOf(cells, density) + 1;
  return pieces + draw(random, percentOf(pieces, 2 * fuzz) + 1) - percentOf(pieces, fuzz);
}

/** Any count whose density is within the fuzz, or the nearest if there is none. */
function exactAttempts({ density, fuzz }: Settings, cells: number, random: Random): number {
  const fewest = Math.ceil((cells * Math.max(density - fuzz, 0)) / MAX_PERCENT);
  const most = percentOf(cells, Math.min(density + fuzz, MAX_PERCENT));
  return fewest > most ? Math.round((cells * density) / MAX_PERCENT) : fewest + draw(random, most - fewest + 1);
}

function drawPiece(weights: readonly number[], random: Random): number {
  let lot = draw(
    random,
    weights.reduce((sum, weight) => sum + weight),
  );
  let category = 0;
  while (lot >= weights[category]) lot -= weights[category++];
  return CATEGORIES[category].first + draw(random, CATEGORIES[category].count);
}

export function generate(settings: Settings, rules: Rules, random: Random): Grid {
  const { width, height } = settings;
  const codes = new Uint8Array(width * height).fill(FLOOR);
  const empty = [...codes.keys()];
  const attempts = (rules === 'original' ? originalAttempts : exactAttempts)(settings, codes.length, random);
  // Quirk: the original draws from one place too many, and an attempt that draws it places nothing.
  const blanks = rules === 'original' ? 1 : 0;
  for (let attempt = 0; attempt < Math.min(attempts, codes.length); attempt++) {
    const place = draw(random, codes.length - attempt + blanks) - blanks;
    if (place >= 0) codes[empty.splice(place, 1)[0]] = drawPiece(settings.weights, random);
  }
  return { width, height, codes };
}
