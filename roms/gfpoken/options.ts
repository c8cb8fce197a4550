import { DEFAULT_SETTINGS, hasWeight, MAX_PERCENT, NO_WEIGHT, type Settings } from '../../engines/gfpoken/generator';
import { MAX_SIDE, parseGrid } from '../../engines/gfpoken/grid';
import { GAME_TYPES } from '../../engines/gfpoken/network/messages';
import { CATEGORIES, RULES } from '../../engines/gfpoken/pieces';
import { parsePreferences } from '../../engines/gfpoken/preferences';
import { MAX_SEED } from '../../engines/gfpoken/random';
import { parseSave, type Save } from '../../engines/gfpoken/save';
import { FONT_OPTION } from '../../hardware/pc/fonts/psf';
import { decodeText } from '../../hardware/rig/base/text';
import {
  choiceOption,
  type Earlier,
  fileOption,
  integerOption,
  type Option,
  parseInteger,
  switchOption,
  textOption,
  type Values,
} from '../../hardware/rig/contract/options';
import { pinnedPreferences, pinnedSave } from './pins';

const preferred = (earlier: Earlier): Settings => (earlier.preferences as Settings | undefined) ?? DEFAULT_SETTINGS;

function setting(name: Exclude<keyof Settings, 'weights'>, help: string, min: number, max: number): Option<number> {
  return {
    ...integerOption(help, min, max, DEFAULT_SETTINGS[name]),
    derive: (earlier) => String(preferred(earlier)[name]),
  };
}

function parseWeights(text: string): number[] {
  const words = text
    .replace(/^\[|\]$/g, '')
    .trim()
    .split(/[\s,]+/, CATEGORIES.length + 1);
  if (words.length !== CATEGORIES.length) {
    throw new SyntaxError(`expected ${CATEGORIES.length} numbers, as in ${DEFAULT_SETTINGS.weights.join()}`);
  }
  const weights = words.map((word) => parseInteger(word, 0, MAX_PERCENT));
  if (!hasWeight(weights)) throw new SyntaxError(NO_WEIGHT);
  return weights;
}

const weights: Option<number[]> = {
  ...textOption(
    `how common each category is: ${CATEGORIES.map(({ name }) => name).join(', ')}`,
    `seven numbers, 0 to ${MAX_PERCENT}`,
    parseWeights,
    DEFAULT_SETTINGS.weights.join(),
  ),
  derive: (earlier) => preferred(earlier).weights.join(),
};

const rules: Option<(typeof RULES)[number]> = {
  ...choiceOption(
    "original is the program's game, quirks and all; exact is its manual's, and a lone player's default",
    RULES,
  ),
  // The original's check accepts some wrong grids. Live play needs its rules only for a game for two or a save.
  live: ({ link = 'none', load, save }) => (link === 'none' && !load && !save ? 'exact' : undefined),
};

function gameFile(help: string): Option<Save | undefined> {
  return { ...fileOption(help, ['.gfp'], (bytes) => parseSave(decodeText(bytes))), pinned: pinnedSave };
}

export const OPTIONS = {
  rules,
  seed: integerOption("of the C library's random numbers; the original takes the time", 0, MAX_SEED, 1),
  preferences: {
    ...fileOption("the original's settings, as defaults for the next five", ['.gfpoken'], (bytes) =>
      parsePreferences(decodeText(bytes)),
    ),
    pinned: pinnedPreferences,
  },
  width: setting('width', 'columns of the board', 1, MAX_SIDE),
  height: setting('height', 'rows of the board', 1, MAX_SIDE),
  density: setting('density', 'the percentage of squares that hold a piece', 0, MAX_PERCENT),
  fuzz: setting('fuzz', 'how far the density may vary', 0, MAX_PERCENT),
  weights,
  grid: textOption('the first hidden grid, in place of a generated one', 'rows of codes, as in wj0/0v9', parseGrid),
  load: {
    ...gameFile('a saved game to go on with'),
    yieldsTo: ['seed', 'preferences', 'width', 'height', 'density', 'fuzz', 'weights', 'grid', 'link'],
  },
  save: { ...gameFile('the game that F3 opens, until F2 saves another'), bookmark: { set: 'save', open: 'open' } },
  link: choiceOption('our end of a game for two', ['none', 'client', 'server']),
  boards: choiceOption('the kind of game for two; the server decides', GAME_TYPES),
  'click-to-place': switchOption("a click on an empty square puts the tray's chosen piece there", false),
  font: FONT_OPTION,
};

export type Setup = Values<typeof OPTIONS>;
