import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSoundly } from '../../engines/gfpoken/check';
import { newGame, playerView, startingPosition, testHidden } from '../../engines/gfpoken/game';
import { DEFAULT_SETTINGS, generate } from '../../engines/gfpoken/generator';
import { portCount } from '../../engines/gfpoken/grid';
import { RULES } from '../../engines/gfpoken/pieces';
import { seededRandom } from '../../engines/gfpoken/random';
import { fitOf } from '../../engines/gfpoken/rewind';
import { solve } from '../../engines/gfpoken/solver';
import { expectRefusal, keyreel, scratch } from '../support/cli';
import { vector } from '../support/needs';
import { EVERY_CATEGORY, sitDown, smallGrids } from './support';

/** The solver gets the player's view and a way to fire, and nothing else. Its clock is a count of its own questions. */
function verdictOn(grid, patience) {
  const game = newGame(startingPosition(grid), 'exact');
  let asked = 0;
  const found = solve(playerView(game).puzzle, {
    fire: (port) => testHidden(game, port).exit,
    isTimeUp: () => asked++ > patience,
  });
  return found ? checkSoundly({ ...grid, codes: game.hidden }, found).verdict : 'gave-up';
}

describe('the solver', () => {
  test('it wins the first 20 default games', () => {
    for (let seed = 1; seed <= 20; seed++) {
      expect(verdictOn(generate(DEFAULT_SETTINGS, 'exact', seededRandom(seed)), 5000), `seed ${seed}`).toMatch(
        /identical|equivalent/,
      );
    }
  });

  test('it wins an 8x8 game with every category', () => {
    const settings = { ...DEFAULT_SETTINGS, width: 8, height: 8, weights: EVERY_CATEGORY };
    expect(verdictOn(generate(settings, 'exact', seededRandom(3)), 10_000)).toMatch(/identical|equivalent/);
  });

  test('two games that look the same to a player have the same view', () => {
    const [some, other] = ['100/000/002', '001/000/200'].map((grid) => playerView(sitDown({ grid }).fire(1).game()));
    expect(some).toEqual(other);
  });

  test.each([
    '--rules exact --seed 7',
    '--grid wj0/0v9',
    '--width 1 --height 1 --density 0 --fuzz 0 --rules exact',
    '--width 11 --height 2 --density 15',
    `--load ${vector('gfpoken/saves/flippers-played.gfp')}`,
  ])('with %s it writes a reel that wins', async (flags) => {
    const box = scratch();
    const { outcome, tests, reel } = (
      await box.run(`gfpoken solve ${flags} --seconds 100 --json --reel out/win.reel`)
    ).json();
    expect([outcome, box.read('out/win.reel')]).toEqual(['won', reel]);
    expect((await box.run('run out/win.reel --json')).json()).toMatchObject({
      passed: true,
      probes: { outcome: 'won', tests },
    });
  });

  test('where it cannot finish it gives up and says so', async () => {
    const { status, stdout } = await keyreel(
      `gfpoken solve --width 20 --height 20 --weights ${EVERY_CATEGORY} --seconds 0.5`,
    );
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^gave up after .* in 0.5 s/)]);
  });

  test('a bad option is refused', async () =>
    expectRefusal(await keyreel('gfpoken solve --width 21'), /--width: .*1 to 20/));
});

describe('the hint', () => {
  const hint = ({ session }) => session.rom.hint(session.program).message;

  test('the hidden grid itself always fits, wherever the balls have pushed and turned it', () => {
    fc.assert(
      fc.property(
        smallGrids(4),
        fc.constantFrom(...RULES),
        fc.array(fc.nat(), { maxLength: 12 }),
        (grid, rules, ports) => {
          const game = newGame(startingPosition(grid), rules);
          for (const port of ports) testHidden(game, port % portCount(grid));
          expect(fitOf({ ...playerView(game), grid: { ...grid, codes: game.hidden } })).toEqual({ fit: 'yes' });
        },
      ),
      { numRuns: 500 },
    );
  });

  test('it tells a wrong square from a wrong phase, and changes nothing', () => {
    const seat = sitDown({ grid: '030/000' }).fire(1);
    const before = seat.session.state();
    expect(hint(seat)).toMatch(/does not fit a ball at port 1\./);
    expect(seat.session.state()).toBe(before);
    expect(hint(seat.build('030/000'))).toMatch(/out of step/);
    expect(hint(seat.do(`click ${seat.square(1, 0)}`))).toBe(
      'Your grid fits every ball so far. No port seems to tell more.',
    );
  });

  test('it suggests a port that can still tell something', () => {
    // The mirror is in the last column, so only that column or a row can say in which row.
    const seat = sitDown({ grid: '000/001' }).fire(0, 1);
    expect(hint(seat)).toMatch(/Try port [234589]\.$/);
  });
});
