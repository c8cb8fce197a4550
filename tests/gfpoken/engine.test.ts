import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSoundly } from '../../engines/gfpoken/check';
import { isProvablyEquivalent } from '../../engines/gfpoken/equivalence-proof';
import { DEFAULT_SETTINGS, generate } from '../../engines/gfpoken/generator';
import { allPorts, parseGrid } from '../../engines/gfpoken/grid';
import { seededRandom } from '../../engines/gfpoken/random';
import { searchPairs } from '../../engines/gfpoken/search';
import { seenExitOf } from '../../engines/gfpoken/tracer';
import { expectRefusal, spawnKeyreel } from '../support/cli';
import { firePlainly } from './plain-tracer';
import { smallGrids, vectors } from './support';

const through = (command, cases) =>
  spawnKeyreel(`gfpoken ${command} -`, { input: cases.map((item) => JSON.stringify(item)).join('\n') }).jsonLines();

describe('the generator', () => {
  test('all 40 vectors match, through the command', () => {
    const cases = vectors('generate');
    expect(cases).toHaveLength(40);
    expect(
      through(
        'generate',
        cases.map(({ grid, detect, tray, ...question }) => question),
      ),
    ).toEqual(cases);
  });

  test('under exact rules, fuzz is in points of density', () => {
    const random = seededRandom(1);
    const countsWith = (changes) => {
      const settings = { ...DEFAULT_SETTINGS, width: 10, height: 10, ...changes };
      const counts = Array.from(
        { length: 300 },
        () => generate(settings, 'exact', random).codes.filter(Boolean).length,
      );
      return [Math.min(...counts), Math.max(...counts)];
    };
    expect(countsWith({})).toEqual([20, 40]);
    expect(countsWith({ fuzz: 0 })).toEqual([30, 30]);
    expect(countsWith({ density: 100 })).toEqual([90, 100]);
    expect(countsWith({ density: 0, fuzz: 0 })).toEqual([0, 0]);
    expect(countsWith({ width: 1, height: 3, fuzz: 0 })).toEqual([1, 1]);
  });

  test.each([
    ['[0,0,0,0,0,0,0]', /:1: weights: at least one weight must be above 0/],
    ['[1,2]', /:1: weights: expected 7 weights/],
  ])('weights of %s are refused', (weights, message) => {
    const input = `{"seed":1,"w":2,"h":2,"density":30,"fuzz":0,"weights":${weights}}`;
    expectRefusal(spawnKeyreel('gfpoken generate -', { input }), message);
  });
});

test("all 66 vectors of the original's check match, through the command", () => {
  const cases = vectors('check');
  expect(cases).toHaveLength(66);
  expect(
    through(
      'check',
      cases.map(({ verdict, balls, ...question }) => question),
    ),
  ).toEqual(cases);
});

describe('the sound check', () => {
  const sightings = (grid, ports) => firePlainly({ grid, detect: false, ports }).exits.map(seenExitOf);

  /** The length of a shortest witness, or 0, by the plain tracer alone. */
  function shortestWitness(hidden, player) {
    const pairs = [[hidden, player, 0]];
    const known = new Set();
    for (const [some, other, depth] of pairs) {
      for (const port of allPorts(hidden)) {
        const [a, b] = [some, other].map((grid) => firePlainly({ grid, detect: false, ports: [port] }));
        if (seenExitOf(a.exits[0]) !== seenExitOf(b.exits[0])) return depth + 1;
        if (known.size < known.add(`${a.codes} ${b.codes}`).size) {
          pairs.push([{ ...some, codes: a.codes }, { ...other, codes: b.codes }, depth + 1]);
        }
      }
    }
    return 0;
  }

  test('it refuses both grids that the original wrongly accepts, and says how to tell them apart', () => {
    const unsound = vectors('check').filter(({ id }) => id === 'skipped-port' || id === 'one-order');
    expect(unsound.map(({ verdict }) => verdict)).toEqual(['equivalent', 'equivalent']);
    const results = through(
      'check',
      unsound.map((item) => ({ ...item, rules: 'exact' })),
    );
    expect(results).toMatchObject([
      { verdict: 'different', witness: [0] },
      { verdict: 'different', witness: [5] },
    ]);
  });

  test.each(['unreachable', 'false-loop-rejection'])('it accepts the %s case', (id) => {
    const item = vectors('check').find((other) => other.id === id);
    expect(through('check', [{ ...item, rules: 'exact' }])).toMatchObject([{ verdict: 'equivalent', witness: null }]);
  });

  test('it agrees with a plain search on guesses that are nearly right', () => {
    const verdicts = new Set();
    fc.assert(
      fc.property(smallGrids(), fc.nat(), fc.nat(), (hidden, some, other) => {
        const { length } = hidden.codes;
        const [from, to] = [some % length, other % length];
        const player = { ...hidden, codes: hidden.codes.with(from, hidden.codes[to]).with(to, hidden.codes[from]) };
        const { verdict, witness = [] } = checkSoundly(hidden, player);
        verdicts.add(verdict);
        expect(witness.length).toBe(shortestWitness(hidden, player));
        if (verdict === 'different') expect(sightings(hidden, witness)).not.toEqual(sightings(player, witness));
      }),
      { numRuns: 400 },
    );
    expect([...verdicts].sort()).toEqual(['different', 'equivalent', 'identical']);
  });

  test('the lockstep proof never accepts what the search refuses', () => {
    let proofs = 0;
    const walled = fc.array(fc.constantFrom(0, 0, 9, 9, 9, 10, 1, 11, 12, 19, 3, 31, 32), {
      minLength: 9,
      maxLength: 9,
    });
    fc.assert(
      fc.property(walled, fc.nat(32), (codes, centre) => {
        const hidden = { width: 3, height: 3, codes: Uint8Array.from(codes) };
        const player = { ...hidden, codes: hidden.codes.with(4, centre) };
        if (centre === codes[4] || !isProvablyEquivalent(hidden, player)) return;
        proofs++;
        expect(searchPairs(hidden, player, false)).toBe('equivalent');
      }),
      { numRuns: 3000 },
    );
    expect(proofs).toBeGreaterThan(50);
  });

  const underFlippers = (...rows) =>
    parseGrid([...Array(6).fill('5'.repeat(20)), '9'.repeat(20), ...rows.map((row) => row.padEnd(20, '9'))].join('/'));

  test('a difference that no ball can reach is accepted, however many states the rest has', () => {
    expect(checkSoundly(underFlippers('919', '9'), underFlippers('929', '9'))).toEqual({ verdict: 'equivalent' });
  });

  test('at its bound it is undecided', () => {
    // A ball from below comes back from either column, so these are equivalent, but by different ways.
    expect(checkSoundly(underFlippers('909', '909'), underFlippers('909', '999'))).toEqual({ verdict: 'undecided' });
  });
});
