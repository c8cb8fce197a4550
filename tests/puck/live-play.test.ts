import { describe, expect, test } from 'vitest';
import { Team } from '../../engines/puck/codes';
import { PUCK_AIDS, puck } from '../../roms/puck/rom';
import { afterGoal, klingon, rink } from './support';

test('the keys that the aim names grab the puck and score', () => {
  const [grab, shoot] = /press (\w+) to grab it, then (\w+) to shoot/.exec(puck.aim.toLowerCase()).slice(1);
  const game = rink({ ships: [klingon(0, 50000, 78000, { dir: 128 })], puck: [50000, 80000] });
  expect(game.run(`press ${grab}; wait 1s`).named('possession')).toEqual(['possession 0']);
  expect(game.run(`press ${shoot}; wait 10s`).probe('klingons')).toBe(1);
});

describe('the wait for a faceoff', () => {
  const isHurried = (game) => PUCK_AIDS.isCountingDown(game.session.program);
  const atEndOf = (period) => rink({ period, clock: 2399 });

  test('is hurried from the start of a game until its last three seconds', () => {
    const game = rink({ puck: null });
    expect([isHurried(game), isHurried(game.run('wait 31s')), isHurried(game.run('wait 2s'))]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test.each([
    ['a goal', 5, () => afterGoal()],
    ["a period's end", 5, () => atEndOf(1).until('period_end')],
    ['the final score', 15, () => atEndOf(3).until('game_end')],
  ])('leaves %s on show for %i seconds', (_, seconds, begin) => {
    const game = begin();
    let ticks = 0;
    for (; ticks < 300 && !isHurried(game); ticks++) game.run('wait 1');
    expect(ticks).toBe(10 * seconds);
  });

  test("leaves time to read Puck's help", () => {
    const game = rink({ ships: [klingon(0, 50000, 30000)], puck: null }).tell(0, 'help');
    expect([isHurried(game.run('wait 10s')), isHurried(game.run('wait 5s'))]).toEqual([false, true]);
  });
});

describe('the teams', () => {
  const live = (more) => rink({ puck: null, ...puck.liveSettings, ...more }).run('wait 1s');
  const teamsOf = ({ match }) =>
    match
      .skaters()
      .map(({ team }) => Team[team][0].toUpperCase())
      .join('');

  test.each([
    ['enter', 'KOKOKO'],
    ['left enter', 'KOKOOK'],
  ])('are three against three after "%s", and stay so', (keys, teams) => {
    const game = live().run(`press ${keys}; wait 1s`);
    expect(teamsOf(game)).toBe(teams);
    expect(game.run('wait 1min').named('join')).toEqual([]);
  });

  test('a bot that has changed sides plays on, and goes back when the player does', () => {
    const game = live().run('press left enter; wait 40s');
    expect(game.ships[4].speed).toBeGreaterThan(0);
    expect(teamsOf(game.run('send 5 join orion You; wait 1s'))).toBe('KOKOKO');
  });

  test('only bots are moved', () => {
    const game = live({ bots: 1 }).run('send 2 join klingon A; send 3 join klingon B; send 4 join klingon C; wait 5s');
    expect(teamsOf(game)).toBe('OKKK');
  });

  test('are left as they fall in a reel that does not ask', () => {
    expect(teamsOf(rink({ bots: 5, follow: 5 }).run('press left enter; wait 5s'))).toBe('KOKOKK');
  });
});
