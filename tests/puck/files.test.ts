import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMatchCases, runMatchCase } from '../../engines/puck/cases';
import { parseSceneFile } from '../../engines/puck/scene';
import { parseShots } from '../../engines/puck/shots';
import { expectRefusal, scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { vector } from '../support/needs';
import { play } from '../support/rig';

const SCENE = {
  ships: [{ slot: 0, team: 4, class: 2, x: 50000, y: 49000, dir: 128, speed: 3, fuel: 900, damage: 5, plasma: 1 }],
  hockey: { persec: 5, options: ['ANNOUNCER'], clock: 10, period: 2, puck: [50000, 50000] },
  seed: 7,
  inputs: [
    [1, 0, 'pressor', 16],
    [3, 0, 'say', 'sitout'],
    [4, 0, 'det'],
  ],
  ticks: 30,
  watch: [0, 16],
};

describe('a scene', () => {
  const stateOf = (scene, files) => play(`rom puck\nset scene ${scene}\nwait 30`, files).state();
  const pretty = JSON.stringify(SCENE, null, 2);

  test.each([
    [
      'with CR LF, a byte-order mark and a title',
      `\ufeffA breakaway\r\n\r\n${pretty.replaceAll('\n', '\r\n')}\r\n\x1a`,
    ],
    ['in UTF-16', Buffer.from(`\ufeff${pretty}`, 'utf16le')],
    ['with names for numbers', pretty.replace('"team": 4', '"team": "Klingon"').replace('"class": 2', '"class": "CA"')],
  ])('is the same in a file %s', (_, file) => {
    expect(stateOf('scene.json', { 'scene.json': file })).toBe(stateOf(JSON.stringify(SCENE)));
  });

  test.each([
    ['Title\n{\n"seed": 1,\n}', /scene.json:4: this is not JSON: Expected double-quoted property name/],
    ['{\n"seed":\nNaN\n}', /scene.json:3: this is not JSON: Unexpected token 'N'/],
    ['[]', /expected a JSON object/],
    ['', /there is no scene here/],
    ['{"puck": [1, 1]}', /puck: the fields here are/],
    ['{"Ships": []}', /Ships: the fields here are/],
    ['{"hockey": {"options": ["ICING"]}}', /hockey.options.0: expected one of SOCCER_SHOOT/],
    ['{"hockey": {"clock": 2401}}', /a period has 2400 at persec 2/],
    [JSON.stringify({ ships: [SCENE.ships[0], SCENE.ships[0]] }), /two ships have the same slot/],
  ])('%j is refused', async (text, cause) => {
    const box = scratch({ 'scene.json': text, 'a.reel': 'rom puck\nset scene scene.json' });
    expectRefusal(await box.run('run a.reel'), cause);
  });
});

test.each(['motion', 'beams', 'puck', 'weapons', 'rules'])(
  'the %s vectors end the same when played as reels',
  (name) => {
    for (const line of readFileSync(vector(`puck/${name}.jsonl`), 'utf8')
      .trim()
      .split('\n')) {
      const { id, ships, hockey, seed, inputs, ticks, final } = JSON.parse(line);
      const sends = inputs.map(
        ([tick, ...words], at) => `wait ${tick - (inputs[at - 1]?.[0] ?? 1)}\nsend ${words.join(' ')}`,
      );
      const header = `rom puck\nset rules 2005\nset scene ${JSON.stringify({ ships, hockey, seed })}`;
      const session = play([header, ...sends, `wait ${ticks + 1 - (inputs.at(-1)?.[0] ?? 1)}`].join('\n'));
      const state = JSON.parse(session.state());
      session.dispose();
      expect([state.random, state.ships.map(({ x, y, fuel }) => [x, y, fuel])], id).toEqual([
        final.random,
        Object.values(final.ships).map((record) => [record[0], record[1], record[6]]),
      ]);
    }
  },
);

/** The value with one of its parts, however deep, replaced by anything else. */
function mutated(value) {
  const anything = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -2, max: 33 }), fc.nat(110000));
  if (typeof value !== 'object') return anything;
  const within = Object.keys(value).map((key) =>
    mutated(value[key]).map((part) => Object.assign(structuredClone(value), { [key]: part })),
  );
  return fc.oneof(anything, ...within);
}

test.each([
  ['scenes', SCENE, parseSceneFile],
  ['shots', { x: 1, y: 2, dir: 3 }, parseShots],
  ['cases', SCENE, (text) => parseMatchCases(text).map((item) => runMatchCase({ ...item, ticks: 30 }))],
])('damaged %s are read, or refused in one line that says where', (_, sound, read) => {
  const json = JSON.stringify(sound);
  const spliced = fc
    .tuple(fc.nat(json.length), fc.string())
    .map(([at, text]) => json.slice(0, at) + text + json.slice(at + 1));
  const outcomes = new Set();
  fc.assert(
    fc.property(
      fc.oneof(
        mutated(sound).map((value) => JSON.stringify(value)),
        spliced,
      ),
      (text) => {
        try {
          read(text);
          outcomes.add('read');
        } catch (error) {
          expect(error).toBeInstanceOf(SyntaxError);
          expect(error).toMatchObject({ line: 1, message: expect.not.stringContaining('\n') });
          outcomes.add('refused');
        }
      },
    ),
    { numRuns: 400 },
  );
  expect(outcomes.size).toBe(2);
});

test('a case too large to print is refused at once', () => {
  const parse = (fields) => () => parseMatchCases(JSON.stringify({ ...SCENE, ...fields }));
  expect(parse({ ticks: 1000001 })).toThrow(/ticks: expected a whole number from 0 to 1000000/);
  expect(parse({ ticks: 1000000 })).toThrow(/raise "every"/);
});

test("the manual's reels pass", () => {
  const reels = examplesIn('docs/3-games/puck.md');
  expect(Object.keys(reels)).toEqual(['pair.reel', 'breakaway.reel']);
  for (const reel of Object.values(reels)) play(reel);
});
