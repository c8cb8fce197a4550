import { expect, test } from 'vitest';
import { kittyKey } from '../../cli/terminal/kitty-keys';
import { LiveGame } from '../../cli/terminal/live-game';
import { seededPick } from '../../engines/random';
import { pressLabel } from '../../hardware/rig/live/history';
import { boot } from '../../hardware/rig/live/store';
import { quietContext, scratch } from '../support/cli';
import { SELF_CONTAINED } from '../support/rig';

test.for(SELF_CONTAINED)(
  'in the terminal, Undo and Redo of $name go back and forth exactly, with the recording',
  async (rom) => {
    const [box, pick] = [scratch(), seededPick(3)];
    const game = new LiveGame(quietContext(), { session: boot(rom, []), record: box.path('a.reel') });
    const { session } = game.setup;
    const now = () => {
      game.save();
      return [session.tick, session.digests(), box.read('a.reel').trimEnd()];
    };
    /** Before each turn, and after the last. */
    const states = [];
    let done = 0;
    for (let step = 0; step < 40; step++) {
      const choice = pick(4);
      if (choice < 2) {
        const key = ['up', 'down', 'left', 'right'][pick(4)];
        states.splice(done, states.length, now());
        game.queue.beginTurn(pressLabel([key]));
        game.queue.tap([key]);
        game.run(2 + 60 * pick(3));
        states[++done] = now();
        expect(game.labels).toEqual({ undo: `press ${key}`, redo: undefined });
        continue;
      }
      const way = choice === 2 ? 'undo' : 'redo';
      const canGo = way === 'undo' ? done > 0 : done < states.length - 1;
      if (way === 'redo' && canGo) game.run(3);
      expect(game.wind(way) !== undefined).toBe(canGo);
      if (!canGo) continue;
      done += way === 'undo' ? -1 : 1;
      expect(now()).toEqual(states[done]);
    }
    await game.close();
    expect((await box.run('test a.reel')).status).toBe(0);
  },
);

test.for([
  ['97;65', 'A'],
  ['97:65;66', 'a'],
  ['223;65', 'ß'],
  ['49;65', '1'],
  ['57406;129', '7'],
  ['57409;129', '.'],
  ['57423', undefined],
])("kitty's key %s types %s, with Caps Lock and Num Lock", ([parameters, text]) => {
  expect(kittyKey(parameters, 'u').text).toBe(text);
});
