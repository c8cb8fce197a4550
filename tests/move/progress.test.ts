import { describe, expect, test } from 'vitest';
import { DEFAULT_KEYS } from '../../roms/move/key-list';
import { furtherSave, parseSave, saveText } from '../../roms/move/save';
import { play } from '../support/rig';

/** Five levels, each solved by two steps to the right. */
const LEVELS = '6#|#@-$.#|6#\n\n'.repeat(5);
const SOLVE = 'press right*2';
const AFTER_A_STEP = { rows: ['######', '# @$.#', '######'], moves: 1, pushes: 0 };

const at = (level, solved, saved = null) => ({ level, solved, saved });

function keptAfter(start, script) {
  const header = `rom move\nset levels l\n${start ? 'set save s' : ''}`;
  const files = { l: LEVELS, s: start ? saveText({ ...start, keys: DEFAULT_KEYS }) : '' };
  const { level, solved, saved } = parseSave(
    play(`${header}\n${script.replaceAll('; ', '\n')}`, files).program.keep().save,
  );
  return { level, solved, saved };
}

describe('what a run keeps', () => {
  const SAVED = at(2, 1, AFTER_A_STEP);

  test.each([
    ['a look at a level is no progress', null, 'set level 5; press right', at(1, 0)],
    ['a look leaves the saved position alone', SAVED, 'set level 5; press right quote', SAVED],
    ['so does a jump', SAVED, 'press backspace 4 c; expect level = 4', SAVED],
    ['so does a jump to a level that is not there', SAVED, 'press backspace 6 c; expect stack = 6', SAVED],
    ['a solution counts at once', SAVED, 'press right; expect mode = solved', at(3, 2)],
    ['solving a later level skips to the one after it', SAVED, `set level 3; ${SOLVE}; wait 1s`, at(4, 2)],
    ['solving an earlier level is only counted', SAVED, `set level 1; ${SOLVE}`, { ...SAVED, solved: 2 }],
    ['so is skipping to the last', SAVED, `set level 5; ${SOLVE}; wait 1s`, { ...SAVED, solved: 2 }],
    ['reaching the last and solving it finishes', at(4, 3), `${SOLVE}; ${SOLVE}`, at(6, 5)],
    ['a finished collection begins again', at(6, 5), SOLVE, at(2, 6)],
    ['STO keeps a later level', null, 'set level 4; press right sto left', at(4, 0, AFTER_A_STEP)],
    ['STO on an earlier level does not go back', at(3, 2), 'set level 1; press right sto', at(3, 2)],
    ['a restart forgets the position', null, 'press right sto quote', at(1, 0)],
    ['a level that was never earned gives way', at(5, 0), `set level 1; ${SOLVE}`, at(2, 1)],
  ])('%s', (_, start, script, kept) => expect(keptAfter(start, script)).toEqual(kept));
});

test.each([
  ['a level that was only looked at yields to a solution', at(50, 0), at(2, 1), at(2, 1)],
  ['it yields to a saved position', at(50, 0), at(1, 0, AFTER_A_STEP), at(1, 0, AFTER_A_STEP)],
  ['it does not come back from another run', at(2, 1), at(50, 0), at(2, 1)],
  ['a saved position holds its level', at(50, 0, AFTER_A_STEP), at(2, 1), at(50, 1, AFTER_A_STEP)],
  ['a forgotten position stays forgotten', at(3, 0, AFTER_A_STEP), at(3, 0), at(3, 0)],
  ['a run that is behind changes nothing', at(7, 6), at(3, 2), at(7, 6)],
])('of two saves: %s', (_, stored, ours, further) => expect(furtherSave(stored, ours, 50)).toEqual(further));
