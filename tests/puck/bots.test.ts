import { expect, test } from 'vitest';
import { total } from '../../engines/puck/box-score';
import { flyShots } from '../../engines/puck/shots';
import { bestChance } from '../../roms/puck/bots/aim';
import { expectRefusal, keyreel } from '../support/cli';
import { klingon, orion, rink } from './support';

/** A whole game: the score as the referee had it, the box score, and every shot that was taken. */
function playGame(options) {
  const { session, match } = rink({ puck: null, bots: 6, games: 1, ...options });
  const game = { shots: [] };
  session.onEvent = (name, [slot]) => {
    const { x, y, dir } = match.puck;
    if (name === 'shot') game.shots.push({ x, y, dir, team: match.ships[slot].team });
    if (name === 'game_end') game.sheet = structuredClone(session.program.boxScore.state.sheet);
  };
  while (!session.program.finished()) session.step(100);
  return { ...game, score: [match.klingons.goals, match.orions.goals] };
}

test('on each of ten seeds, six bots score at least five goals, and the box score adds up', () => {
  const games = Array.from({ length: 10 }, (_, at) => playGame({ seed: at + 1 }));
  for (const { score, sheet } of games) {
    expect(total(score)).toBeGreaterThanOrEqual(5);
    expect([sheet.klingons, sheet.orions].map(({ goals }) => total(goals))).toEqual(score);
    for (const [side, { goals, assists, shots }] of [sheet.klingons, sheet.orions].entries()) {
      const skaters = sheet.skaters.filter((_, slot) => slot % 2 === side);
      for (const period of [0, 1, 2]) {
        expect(assists[period]).toBeLessThanOrEqual(goals[period]);
        expect(goals[period]).toBeLessThanOrEqual(shots[period]);
        expect(total(skaters.map((skater) => skater.assists[period]))).toBe(assists[period]);
      }
    }
  }
  const [klingons, orions] = [0, 1].map((side) => total(games.map(({ score }) => score[side])));
  expect(Math.min(klingons, orions)).toBeGreaterThan((klingons + orions) / 3);

  // A shot that scores on another heading than it left on has been banked.
  const shots = games.flatMap((game) => game.shots);
  const banked = flyShots(shots, 2).filter(({ goal, end }, at) => goal === shots[at].team && end[2] !== shots[at].dir);
  expect(banked.length).toBeGreaterThan(0);
});

test.each([
  { rules: 2005 },
  { preset: 'inhl', bots: 12 },
  { 'soccer-shoot': 'on' },
  { offside: 'on' },
  { bots: 2, fixes: 'on' },
])('bots score for both teams with %o', (options) => {
  expect(Math.min(...playGame(options).score)).toBeGreaterThan(0);
});

test('a bot aims straight at an open net, and off the boards when an opponent is in the way', () => {
  const { match, ships } = rink({ ships: [orion(1, 18500, 25000)], puck: [18500, 25000] });
  const [open, blocked] = [[], [{ x: 24500, y: 21500 }]].map((opponents) => bestChance(match, ships[1], 0, opponents));
  expect([open.dir < 64, blocked.dir > 192, blocked.blockers]).toEqual([true, true, 0]);
  expect(
    flyShots(
      [open, blocked].map(({ dir }) => ({ x: 18500, y: 25000, dir })),
      2,
    ).map(({ goal }) => goal),
  ).toEqual([8, 8]);
});

test("bots pass to each other, and leave a scene's ships alone", () => {
  const game = rink({ ships: [klingon(0, 70000, 30000), orion(1, 70000, 70000)], puck: null, bots: 6 });
  const touches = game.run('wait 10min').events.filter((event) => /^(shot|possession|deflect)/.test(event));
  const isPass = (event, at) => {
    const [[name, from], [next, to]] = [event, touches[at + 1] ?? ''].map((each) => each.split(' '));
    return name === 'shot' && next === 'possession' && from !== to && from % 2 === to % 2;
  };
  expect(touches.filter(isPass).length).toBeGreaterThan(2);
  expect([game.ships[0].speed, game.probe('skaters')]).toEqual([0, 8]);
});

test("bots use only a player's commands: the same commands with no bots give the same game", () => {
  const [played, copied] = [rink({ puck: null, bots: 6 }), rink({ puck: null })];
  played.session.onInput = ({ slot, command, args }) => copied.run(`send ${slot} ${command} ${args.join(' ')}`);
  for (let tick = 0; tick < 1500; tick++) for (const { session } of [played, copied]) session.step(1);
  expect(copied.probe('klingons') + copied.probe('orions')).toBeGreaterThan(0);
  expect(copied.session.digests()).toEqual(played.session.digests());
});

test('a bot gives way to a player, and comes back when they leave', () => {
  const game = rink({ bots: 2 }).run('wait 1s; send 0 join orion Ada; wait 10s');
  const { slots } = game.session.machine;
  expect([slots.occupant(0).name, game.ships[0].speed]).toEqual(['Ada', 0]);
  game.run('send 0 leave; wait 5s');
  expect([slots.occupant(0).name, game.ships[0].speed > 0]).toEqual(['Deke', true]);
});

test('a shot is on goal if it would score, and a goal is never counted as two shots', () => {
  const shotsAfter = (dir) => {
    const game = rink({ ships: [klingon(0, 50000, 79000, { dir })], puck: [50000, 80000], period: 2 });
    return game.run('send 0 pressor 16; wait 10s').session.program.boxScore.state.sheet.klingons;
  };
  expect(shotsAfter(128)).toEqual({ goals: [0, 1, 0], assists: [0, 0, 0], shots: [0, 1, 0] });
  expect(shotsAfter(64).shots).toEqual([0, 0, 0]);
});

test('puck match prints a box score for each game, as a table or as JSON', async () => {
  const late = ['--scene', '{"hockey": {"period": 3, "clock": 1200}}', '--bots', '4'];
  const run = (...flags) => keyreel(['puck', 'match', ...late, ...flags]);
  const games = (await run('-l', '2', '--json')).jsonLines();
  const [{ klingons, orions, skaters }] = games;
  expect([games.length, skaters.map(({ name }) => name)]).toEqual([2, ['Deke', 'Biscuit', 'Slapshot', 'Dangle']]);
  const [verdict, , headings, , row] = (await run('-l')).stdout.split('\n');
  expect(verdict).toContain(`Klingons ${total(klingons.goals)}, Orions ${total(orions.goals)}`);
  expect(headings).toMatch(/Goals +Assists +Shots on goal/);
  const cells = [klingons.goals, klingons.assists, klingons.shots].flatMap((counts) => [...counts, total(counts)]);
  expect(row.split(/ +/)).toEqual(['Klingons', ...cells.map(String)]);
  expect((await run('--messages')).stdout).toMatch(/^Puck->ALL This is hockey.*Final score.*Hockey is over[^\n]*\n$/s);
  expectRefusal(await run('--games', '0'), /a match must end/);
});
