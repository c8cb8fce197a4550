import parsedLevels from '#prepared/levels';
import { levelNumbered, parseCollection } from '../../engines/move/collection';
import type { Collection } from '../../engines/move/level';
import { decodeText } from '../../hardware/rig/base/text';
import {
  choiceOption,
  type Earlier,
  fileOption,
  integerOption,
  type Option,
  parseInteger,
  textOption,
} from '../../hardware/rig/contract/options';
import { DEFAULT_KEYS, listText, parseKeyList } from './key-list';
import { levelFileText } from './level-file';
import { LAST_LEVEL } from './program';
import { furtherSave, parseSave, pinnedSave, type Save, saveText } from './save';

let builtIn: Collection | undefined;

export function builtInLevels(): Collection {
  builtIn ??= parsedLevels();
  return builtIn;
}

const collectionOf = (earlier: Earlier): Collection => (earlier.levels as Collection | undefined) ?? builtInLevels();
const saveOf = (earlier: Earlier): Save | undefined => earlier.save as Save | undefined;

const level: Option<number> = {
  ...integerOption('the level to start on; by default where the save left off', 1, LAST_LEVEL, 1),
  derive: (earlier) => {
    const reached = saveOf(earlier)?.level ?? 1;
    const { levels } = collectionOf(earlier);
    const found = [levels[reached - 1], ...levels].find((known) => known && !known.error);
    return found && String(found.number);
  },
  parse: (text, { earlier }) => {
    const chosen = levelNumbered(collectionOf(earlier), parseInteger(text, 1, LAST_LEVEL));
    if (chosen.error)
      throw new SyntaxError(
        `level ${chosen.number}, on line ${chosen.line} of its file, cannot be played: ${chosen.error}`,
      );
    return chosen.number;
  },
};

const keys: Option<number[]> = {
  ...textOption(
    '{Keys}: up, down, left, right, restart, save, restore, quit, off',
    'nine key codes',
    parseKeyList,
    listText(DEFAULT_KEYS),
  ),
  derive: (earlier) => listText(saveOf(earlier)?.keys ?? DEFAULT_KEYS),
};

const save: Option<Save | undefined> = {
  ...fileOption('progress, {Keys} and a saved position to start from', ['.json'], (bytes) =>
    parseSave(decodeText(bytes)),
  ),
  pinned: pinnedSave,
  reconcile: (stored, ours, values) =>
    saveText(furtherSave(parseSave(stored), parseSave(ours), collectionOf(values).levels.length)),
};

export const OPTIONS = {
  levels: fileOption('a level collection, in place of the built-in one', ['.xsb', '.sok', '.txt', '.slc'], (bytes) =>
    parseCollection(levelFileText(bytes)),
  ),
  save,
  level,
  keys,
  memory: choiceOption('card holds every level; stock holds three, and has room for 35', ['card', 'stock']),
  serial: choiceOption('what answers {LdLvl}: the level collection, or a peer on the serial cable', [
    'builtin',
    'cable',
  ]),
};
