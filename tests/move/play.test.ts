import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rowsOf } from '../../engines/move/board';
import { MoveLog } from '../../roms/move/solution-reel';
import { play, replay, rowsOfPicture } from '../support/rig';

const TINY = '5#|#@$.#|5#\n\n';
const ROOM = '8#|#@-$--.#|#6-#|8#\n\n';
const on = (levels, script) =>
  play(`rom move\nset levels l.xsb\n${script.replaceAll('; ', '\n')}`, { 'l.xsb': levels });
const screenOf = (session) => rowsOfPicture(session.machine.picture());

/** The manual's tiles. */
const TILES = {
  '@': ['.#..', '###.', '.#..', '....'],
  $: ['###.', '#.#.', '###.', '....'],
  '.': ['....', '.#..', '....', '....'],
  '*': ['###.', '###.', '###.', '....'],
  '#': ['#.#.', '.#.#', '#.#.', '.#.#'],
  '+': ['.#..', '#.#.', '.#..', '....'],
};

/** The panel with cell (left, top) of these rows in its corner. */
function expectedScreen(rows, left, top) {
  return Array.from({ length: 64 }, (_, y) =>
    Array.from({ length: 131 }, (_, x) => TILES[rows[top + (y >> 2)]?.[left + (x >> 2)]]?.[y & 3][x & 3] ?? '.').join(
      '',
    ),
  );
}

describe('the play screen', () => {
  test('has the six tiles, centred, and nothing else', () => {
    const rows = ['#######', '#@$.* #', '#######'];
    expect(screenOf(on(rows.join('\n'), ''))).toEqual(expectedScreen(rows, -12, -6));
  });

  test('shows a mover that starts on storage', () => {
    const rows = ['######', '#    #', '#+$  #', '######'];
    expect(screenOf(on(rows.join('\n'), ''))).toEqual(expectedScreen(rows, -13, -6));
    on(rows.join('\n'), 'press up right*2 down left; expect last.moves = 5; expect last.pushes = 1');
  });

  test('keeps the mover in view on a tall level', () => {
    for (let steps = 0; steps <= 13; steps++) {
      const session = on(
        '3#|#@#|#$#|12(#-#|)#.#|3#',
        `${'press down; '.repeat(steps)}expect solved = ${Number(steps === 13)}`,
      );
      expect(screenOf(session)).toEqual(
        expectedScreen(rowsOf(session.program.attempt.state.position), -14, steps < 8 ? 0 : 1),
      );
    }
  });

  test('scrolls over the largest level, by the position alone', () => {
    const level = `255#\n#@249-$-.#\n${'#253-#\n#-25(#9-)2-#\n'.repeat(126)}255#`;
    const walk = fc.array(
      fc.tuple(fc.constantFrom('right', 'down', 'down', 'left', 'up'), fc.integer({ min: 1, max: 150 })),
      { maxLength: 6 },
    );
    fc.assert(
      fc.property(walk, (legs) => {
        const session = on(
          level,
          `press right*2 down; ${legs.map(([key, times]) => `press ${key}*${times}`).join('; ')}`,
        );
        const { x, y } = session.probes();
        const first = (at, view) => Math.max(0, Math.min(255 - view, at - view / 2));
        expect(screenOf(session)).toEqual(
          expectedScreen(rowsOf(session.program.attempt.state.position), first(x, 32), first(y, 16)),
        );
      }),
      { numRuns: 15 },
    );
  });

  test('left shift looks around without moving', () => {
    const level = '3#|#@#|#$#|30(#-#|)#.#|3#';
    const session = on(level, 'press leftshift down*2; expect moves = 0');
    expect(screenOf(session)).toEqual(expectedScreen(rowsOf(session.program.attempt.state.position), -14, 8));
    expect(on(level, 'press leftshift down leftshift').digests()).toEqual(on(level, '').digests());
  });

  test('STO flashes the mover, and then all is as before', () => {
    expect(screenOf(on(ROOM, 'press sto'))).toEqual(
      expectedScreen(['########', '#  $  .#', '#      #', '########'], -12, -6),
    );
    expect(screenOf(on(ROOM, 'press sto; wait 0.5s'))).toEqual(screenOf(on(ROOM, '')));
  });
});

describe('the rules', () => {
  test.each([
    ['a box goes into no wall or box', '7#|#@$$..#|#$5#|3#|#.#|3#', 'press right down; expect moves = 0'],
    [
      'very short taps are not lost',
      '6#|#@-$.#|6#',
      'hold right; release right; hold right; release right; wait 1; expect last.moves = 2',
    ],
    ['a held key does not repeat', ROOM, 'hold right; wait 5s; expect moves = 1'],
    [
      'a level that starts solved needs a push',
      '7#|#5-#|#@*3-#|#5-#|7#',
      'press up down; expect solved = 0; press right up right*2 down left; expect solved = 1',
    ],
    [
      'EVAL goes back to STO, or to the start',
      ROOM,
      'press right eval; expect x = 1; press right*2 sto right down eval; expect moves = 2; expect pushes = 1; expect x = 3',
    ],
    ['restart forgets the save', ROOM, 'press right sto quote; expect moves = 0; press down eval; expect x = 1'],
    [
      'PLAY resumes where STO was pressed',
      ROOM,
      'press right sto right backspace; expect mode = stack; press a; expect mode = play; expect moves = 1',
    ],
    [
      'OFF ignores keys until ON',
      ROOM,
      'press right chs right; expect power = off; press on; expect moves = 1; press right; expect moves = 2',
    ],
    [
      'the solved board stays for a moment',
      TINY + ROOM,
      'press right; wait 0.5s; expect mode = solved; expect level = 1; wait 0.5s; expect level = 2; expect moves = 0; expect loaded = 1',
    ],
    ['a key during that moment is not lost', TINY + ROOM, 'press right right; expect level = 2; expect moves = 1'],
    [
      'the last level ends with a message',
      TINY,
      'press right; wait 1s; expect text "All garbage collected"; expect stack = 2',
    ],
    [
      'a damaged level is named and can be skipped',
      `${TINY}5#|#@$$#|5#\n\n${ROOM}`,
      'press right; wait 1s; expect text "Level 2 is damaged"; press 3 c; expect level = 3',
    ],
  ])('%s', (_, levels, script) => expect(on(levels, script).tick).toBeGreaterThan(0));

  test('a blocked move is neither counted nor exported, and nor is one taken back', () => {
    const exported = (keys) => {
      const log = new MoveLog();
      replay(
        `rom move\nset levels l\npress ${keys}`,
        { l: '6#|#@-$.#|6#' },
        { event: (event, args) => log.hear(event, args) },
      );
      return log.attempts.map(({ lurd }) => lurd);
    };
    on('6#|#@-$.#|6#', 'press right up; expect moves = 1');
    expect([exported('right up'), exported('right sto left eval right')]).toEqual([['r'], ['rR']]);
  });
});

describe('outside play', () => {
  const FIFTY = TINY.repeat(50);
  const STOCK = 'set memory stock; press right*3; wait 1s; ';
  const LOADED = 'wait until mode = stack within 60s';

  test.each([
    [
      '{Keys} is recalled, edited and stored back',
      'press backspace d leftshift chs right*2 del*2 8 5 enter; expect stack = "{ 85 35 34 36 31 32 33 55 52 }"; press leftshift d; expect depth = 0; press a up minus; expect event blocked u; expect keys = "{ 85 35 34 36 31 32 33 55 52 }"',
    ],
    [
      'a list can be typed afresh',
      'press backspace leftshift plus; type "85 95 75 65 54 32 33 55 52"; press leftshift d a divide; expect solved = 1',
    ],
    [
      'a bad list is refused and kept',
      'press backspace leftshift plus 1 leftshift d; expect text "Bad Argument Value"; expect depth = 1',
    ],
    ['ON cancels an edit', 'press backspace 7 enter leftshift chs 1 on; expect stack = 7'],
    [
      'other keys work, and ON only resumes',
      'set keys { 85 95 75 65 54 32 33 55 52 }; press minus plus times; expect event blocked u; expect event blocked d; expect event blocked l; press del chs on on; expect event restart; expect mode = play; press divide; expect solved = 1',
    ],
    [
      '{GtoLvl} goes to a level',
      'press backspace c; expect text "Too Few Arguments"; type "42"; press c; expect level = 42; expect mode = play',
    ],
    ['a purged level is gone', 'press right backspace 1 c; expect text "Level 1 not found"; expect stack = 1'],
    [
      'a stock calculator stops at level 4',
      `${STOCK}expect mode = stack; expect stack = 4; expect text "LdLvl"; expect loaded = 0`,
    ],
    [
      '{LdLvl} takes one number',
      `${STOCK}press b; expect mode = loading; ${LOADED}; expect loaded = 1; expect depth = 0; press a right; expect solved = 4`,
    ],
    [
      '{LdLvl} takes two',
      `${STOCK}press 7 b; ${LOADED}; expect text "Levels 4 to 7 loaded"; press a right*4; wait 1s; expect stack = 8`,
    ],
    [
      'memory runs out, and purging frees it',
      `${STOCK}press 5 0 b; ${LOADED}; expect text "Insufficient Memory"; expect loaded = 35; press a right backspace 3 9 b; ${LOADED}; expect text "Level 39 loaded"`,
    ],
    ['the host lacks a level', `press backspace 5 1 b; ${LOADED}; expect text "File not found"`],
    [
      'ON cancels a transfer, and the next one works',
      `${STOCK}press 9 b; wait 5; press on; expect text "cancelled"; press 9 b; ${LOADED}; expect event loaded 9`,
    ],
  ])('%s', (_, script) => expect(on(FIFTY, script).tick).toBeGreaterThan(0));

  test('a transfer takes the time of its bytes, with the transmit annunciator lit', () => {
    const large = `40#\n#@$.35-#\n${'#38-#\n'.repeat(46)}40#`;
    const start = 'press backspace 1 b';
    expect(on(large, start).machine.lcd.annunciators).toBe(0x20);
    const seconds = on(large, `${start}; ${LOADED}`).tick / 64;
    expect(seconds).toBeGreaterThan((49 * 41) / 960);
    expect(seconds).toBeLessThan((2 * 49 * 41) / 960);
  });

  test('what is kept brings back the level, the keys and the saved position', () => {
    const files = { l: TINY + ROOM };
    const before = play('rom move\nset levels l\nset keys 25 35 34 95 31 32 33 55 52\npress plus*3 sto plus', files);
    const after = play('rom move\nset levels l\nset save s', { ...files, s: before.program.keep().save });
    expect(after.probes()).toMatchObject({ level: 2, moves: 2, pushes: 1, solved: 1, keys: before.probes().keys });
    expect(() => play('rom move\nset save s', { s: '{"format": "keyreel move save", "version": 2}' })).toThrow(
      /^s: version: .*upgrade/,
    );
  });
});
