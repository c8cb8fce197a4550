// The 234 levels of each ruleset, as data for the one engine.
import { Feature } from './terms';

export const RULESETS = ['linux', 'dos'] as const;
export type Ruleset = (typeof RULESETS)[number];

/** The Linux manual's two differences from DOS, which its ruleset can switch on. */
export interface Variations {
  readonly skewedShots?: boolean;
  readonly slowVertical?: boolean;
}

export interface Level {
  /** Bits of `Feature`. */
  readonly features: number;
  readonly hives: number;
  /** The most snipes and ghosts together. */
  readonly cap: number;
  readonly lives: number;
  /** A snipe's odds of throwing halve for each 2 ** accuracy cells of distance. */
  readonly accuracy: number;
  /** A ghost's bite succeeds once in `biteMask + 1` tries. */
  readonly biteMask: number;
  /** A snipe throws diagonally if dx times the first and dy times the second differ by less than the third. None is over 15. */
  readonly aim: readonly [across: number, down: number, slack: number];
}

export const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LIVES = [5, 5, 5, 5, 5, 4, 4, 3, 2];

/** A column for each letter, with a star where it has the feature. */
type Chart = readonly (readonly [stars: string, features: number])[];

const DOS = {
  chart: [
    //ABCDEFGHIJKLMNOPQRSTUVWXYZ
    ['   ***  ****  **  ********', Feature.Ghosts],
    ['      ******    **********', Feature.Bounce],
    ['            **************', Feature.DeadlyWalls | Feature.DeadlyBumps],
    ['                      ****', Feature.ToughHives],
  ] satisfies Chart,
  accuracyByLetter: '23434434344534343434454455',
  biteBitsByLetter: '77766577665577667766556554',
  hives: [3, 3, 4, 4, 5, 5, 6, 8, 10],
  caps: [10, 20, 30, 40, 60, 80, 100, 120, 150],
};

const LINUX = {
  chart: [
    //ABCDEFGHIJKLMNOPQRSTUVWXYZ
    [' * * * * * * * * * * * ***', Feature.Ghosts],
    ['  **  **  **  **  **  ****', Feature.Bounce],
    ['    ****    ****    ******', Feature.DeadlyWalls],
    ['        ********        **', Feature.BreakableWalls],
  ] satisfies Chart,
  accuracies: [2, 2, 3, 3, 4, 4, 4, 5, 5],
  biteMasks: [127, 127, 63, 63, 63, 31, 31, 31, 15],
  hives: [3, 3, 3, 3, 4, 4, 4, 4, 5],
  caps: [10, 25, 40, 55, 70, 90, 110, 130, 150],
};

function featuresOf(chart: Chart, letter: number): number {
  return chart.reduce((all, [stars, features]) => (stars[letter] === '*' ? all | features : all), 0);
}

function dosLevel(letter: number, digit: number): Level {
  return {
    features: featuresOf(DOS.chart, letter) | Feature.WideRows,
    hives: DOS.hives[digit],
    cap: DOS.caps[digit],
    lives: LIVES[digit],
    accuracy: Number(DOS.accuracyByLetter[letter]),
    biteMask: (1 << Number(DOS.biteBitsByLetter[letter])) - 1,
    aim: [6, 8, 8],
  };
}

function linuxLevel(letter: number, digit: number, { skewedShots, slowVertical }: Variations): Level {
  const varied = (skewedShots ? Feature.SkewedShots : 0) | (slowVertical ? Feature.SlowVertical : 0);
  return {
    features: featuresOf(LINUX.chart, letter) | varied,
    hives: LINUX.hives[digit],
    cap: LINUX.caps[digit],
    lives: LIVES[digit],
    accuracy: LINUX.accuracies[digit],
    biteMask: LINUX.biteMasks[digit],
    aim: skewedShots ? [5, 12, 12] : [1, 1, 2],
  };
}

/** Whether it is a capital letter and a digit from 1 to 9. */
export function isLevelName(name: string): boolean {
  return /^[A-Z][1-9]$/.test(name);
}

export function levelNamed(name: string, ruleset: Ruleset, variations: Variations = {}): Level {
  const letter = LETTERS.indexOf(name[0]);
  const digit = Number(name[1]) - 1;
  return ruleset === 'dos' ? dosLevel(letter, digit) : linuxLevel(letter, digit, variations);
}
