import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startingPosition } from '../../engines/gfpoken/game';
import { DEFAULT_SETTINGS } from '../../engines/gfpoken/generator';
import { gridText, parseGrid } from '../../engines/gfpoken/grid';
import { parsePreferences, preferencesText, settingsOf } from '../../engines/gfpoken/preferences';
import { parseSave, saveText } from '../../engines/gfpoken/save';
import { expectRefusal, scratch } from '../support/cli';
import { vector } from '../support/needs';
import { sitDown, smallGrids, vectors } from './support';

const saved = (name) => readFileSync(vector(`gfpoken/saves/${name}`), 'utf8');
const TINY = `GFPSave 1\n2 1\n0 0 \n0 0 \n0 4 \n0 0 1 ${'0 '.repeat(17)}\n`;

async function exported(option, content, flags = '') {
  const box = scratch({ 'game.reel': `rom gfpoken\nset ${option} given`, given: content });
  return await box.run(`gfpoken export game.reel ${flags}`.trim());
}

/** A parser gives a value or a SyntaxError, whatever is done to its text. */
function survivesDamage(parse, text) {
  fc.assert(
    fc.property(
      fc.nat(text.length),
      fc.nat(6),
      fc.string({ unit: fc.constantFrom(...'019 \n\r-x/'), maxLength: 4 }),
      (at, cut, put) => {
        try {
          expect(parse(text.slice(0, at) + put + text.slice(at + cut)).width).toBeGreaterThan(0);
        } catch (error) {
          expect(error).toBeInstanceOf(SyntaxError);
        }
      },
    ),
    { numRuns: 500 },
  );
}

describe('saves', () => {
  test.each(vectors('saves/index'))(
    'the actions of $file give it byte for byte',
    ({ file, actions, w, h, ...rest }) => {
      const seat = sitDown({ ...rest, width: w, height: h });
      for (const [action, ...numbers] of actions) {
        if (action === 'fire') seat.fire(numbers[0]);
        else if (action === 'click') seat.do(`click ${seat.square(...numbers)}`);
        else if (action === 'mark') seat.do(...Array(numbers[2]).fill(`click ${seat.square(...numbers)} right`));
        else {
          const tiles = seat.game().tray.flatMap((count, kind) => Array(count).fill(kind));
          seat.place(tiles[numbers[0]], numbers[1], numbers[2]);
        }
      }
      expect(seat.do('press f2').session.program.keep().save).toBe(saved(file));
    },
  );

  test('one that the original opened and saved unchanged comes back unchanged', async () => {
    expect(await exported('load', saved('from-spec.gfp'))).toMatchObject({ status: 0, stdout: saved('from-spec.gfp') });
  });

  test('one whose tray disagrees with its grids opens with a warning', async () => {
    const text = TINY.replace('0 0 1 ', '0 3 1 ');
    const { status, stdout, stderr } = await exported('load', text);
    expect([status, stdout]).toEqual([0, text]);
    expect(stderr).toMatch(/^given: warning: the tray/);
  });

  test('CR LF, a byte-order mark, letter case, blank lines and a title make no difference', async () => {
    const text = saved('mixed-played.gfp');
    const untidy = `\ufeffMy game\r\n\r\n${text.toLowerCase().replaceAll(' \n', '\n\n').replaceAll('\n', '\r\n')}`;
    expect(await exported('load', untidy)).toMatchObject({ status: 0, stdout: text, stderr: '' });
  });

  test.each([
    ['GFPSave 1', 'GFPSave 2', /given:1: .*must start with "GFPSave 1"/],
    ['GFPSave 1', 'GFPSafe 1', /given:1: /],
    ['2 1\n', '21 1\n', /given:2: a side of the board is from 1 to 20, found "21"/],
    ['2 1\n', '2 0\n', /given:2: a side/],
    ['2 1\n', '3 1\n', /given:3: row 1 of the player's grid must have 3 numbers, found 2/],
    ['0 0 \n0 4', '0 4 \n0 4', /given:4: a mark is from 0 to 3/],
    ['0 4 ', '0 33 ', /given:5: a piece code is from 0 to 32, found "33"/],
    ['0 0 1 ', '0 1 ', /given:6: the tray must have 20 numbers, found 19/],
    ['0 0 1 ', '0 0 -1 ', /given:6: a count in the tray/],
    [/0 0 1 .*\n/, '', /given:5: the file ends here, before the tray/],
    [/$/, '1\n', /given:7: the tray must be the last line/],
  ])('with %j as %j it is refused with its line', async (good, bad, message) => {
    expectRefusal(await exported('load', TINY.replace(good, bad)), message);
  });

  test('any position reads back', () => {
    fc.assert(
      fc.property(smallGrids(20), (grid) => {
        expect(parseSave(saveText(startingPosition(grid)))).toEqual(startingPosition(grid));
        expect(parseGrid(gridText(grid).toUpperCase())).toEqual(grid);
      }),
    );
  });

  test('damage never crashes a parser', () => {
    survivesDamage(parseSave, TINY);
    survivesDamage(parsePreferences, preferencesText(DEFAULT_SETTINGS));
    survivesDamage(parseGrid, 'wj0/0v9');
  });

  test('export writes a file', async () => {
    const box = scratch({ 'game.reel': 'rom gfpoken\nset grid 04' });
    expect((await box.run('gfpoken export game.reel --out game.gfp')).status).toBe(0);
    expect(box.read('game.gfp')).toBe(TINY);
  });
});

describe('preferences', () => {
  test("the defaults are the original's bytes", async () => {
    const box = scratch({ 'game.reel': 'rom gfpoken' });
    expect((await box.run('gfpoken export game.reel --preferences')).stdout).toBe('1\n5 4 30 10 100 75 0 0 0 0 0\n');
  });

  test('they give the defaults of the options, which can still be set', () => {
    const seat = sitDown(
      { preferences: 'mine', height: 2 },
      { mine: '\ufeffMine\r\n1\r\n\r\n7 6 50 0 0 0 1 0 0 0 0\r\n' },
    );
    expect(seat.session.configuration.texts).toMatchObject({ width: '7', height: '2', weights: '0,0,1,0,0,0,0' });
    expect(seat.grid('hidden')).toMatch(/^[09a]{7}\/[09a]{7}$/);
  });

  test.each([
    ['2\n9 9 9 9 9 9 9 9 9 9 9\n', '5 4 30 10 100 75 0 0 0 0 0'],
    ['1\n', '5 4 30 10 100 75 0 0 0 0 0'],
    ['1\n3 3 20 5 1\n', '3 3 20 5 1 0 0 0 0 0 0'],
  ])('%j reads as the original reads it, with a warning', async (text, numbers) => {
    const { stdout, stderr } = await exported('preferences', text, '--preferences');
    expect([stdout, stderr]).toEqual([`1\n${numbers}\n`, expect.stringMatching(/^given: warning: /)]);
  });

  test.each([
    ['1\n21 4 30 10 1 0 0 0 0 0 0\n', /given:2: width is from 1 to 20/],
    ['1\n5 4 30 10 0 0 0 0 0 0 0\n', /given:2: at least one weight/],
  ])('%j is refused', async (text, message) => expectRefusal(await exported('preferences', text), message));

  test('any settings read back', () => {
    const numbers = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 11, maxLength: 11 });
    fc.assert(
      fc.property(numbers.map(settingsOf), (settings) => {
        expect(parsePreferences(preferencesText(settings))).toEqual(settings);
      }),
    );
  });
});
