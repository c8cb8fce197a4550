import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as library from '../../roms/library';
import { SELF_CONTAINED } from '../support/rig';

const { boot, playReel, InputError } = library;

test('the exports are the promised ones', () => {
  expect(Object.keys(library).sort().join(' ')).toBe(
    'FONT_OPTION InputError boot choiceOption defineRom drawText fileOption hp48sx integerOption netrek pc playReel seededRandom switchOption textOption',
  );
});

test('bad names are refused with the nearest right one', () => {
  for (const expected of [InputError, /did you mean "move"/]) expect(() => boot('mvoe')).toThrow(expected);
  expect(() => boot('move', { levle: 1 })).toThrow(/did you mean "level"/);
  expect(() => boot('move').press('rigth')).toThrow(/did you mean "right"/);
  expect(() => boot('move').probe('mvoes')).toThrow(/did you mean "moves"/);
});

test.each(SELF_CONTAINED.map((rom) => [rom.name, rom]))(
  'any input to %s is recorded as a reel that ends the same',
  (name, rom) => {
    const key = fc.constantFrom(...rom.controls.flatMap(({ keys }) => keys));
    const action = fc.oneof(
      fc.tuple(fc.constantFrom('press', 'hold', 'release'), key),
      fc.tuple(fc.constant('step'), fc.nat(60)),
    );
    fc.assert(
      fc.property(fc.array(action, { maxLength: 40, size: 'max' }), fc.array(action), (kept, abandoned) => {
        const game = boot(name, rom.liveSettings, { record: true });
        for (const [verb, argument] of kept) game[verb](argument);
        const moment = game.snapshot();
        for (const [verb, argument] of abandoned) game[verb](argument);
        game.restore(moment).step(1);
        const { failures, game: replayed } = playReel(game.reel());
        // A user's program is followed on to where it rests.
        if (rom.ending) game.step(replayed.tick - game.tick);
        expect([failures, replayed.tick, replayed.digests()]).toEqual([[], game.tick, game.digests()]);
        game.dispose();
        replayed.dispose();
      }),
      { numRuns: 20 },
    );
  },
);

// Each PC with a processor has nine megabytes.
test.each(SELF_CONTAINED.map(({ name }) => [name === 'dos' ? 40 : 1000, name]))(
  '%i games of %s live at once, apart from each other',
  (count, name) => {
    const games = Array.from({ length: count }, () => boot(name));
    const before = games[0].digests();
    for (const game of games.slice(1)) game.press('right').step(2);
    expect([games[0].digests(), games[1].digests()]).toEqual([before, games.at(-1).digests()]);
    for (const game of games) game.dispose();
  },
);

test('display memory is the live bytes', () => {
  const game = boot('move');
  const { displayMemory } = game;
  const [before, moment] = [displayMemory.slice(), game.snapshot()];
  game.press('backspace');
  expect(displayMemory).not.toEqual(before);
  game.restore(moment);
  expect(displayMemory).toEqual(before);
});
