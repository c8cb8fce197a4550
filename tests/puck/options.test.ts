import { describe, expect, test } from 'vitest';
import { Flag, Status, Team } from '../../engines/puck/codes';
import { afterGoal, klingon, lineUp, orion, placeOf, rink } from './support';

describe('presets', () => {
  const SWITCHES =
    'soccer-shoot have-goalie wall-bounce goal-clear newgame-reset no-brutality allow-eject short-game announcer offside';
  const switchedOn = (options) => {
    const { values } = rink(options).session.configuration;
    return SWITCHES.split(' ').filter((name) => values[name]);
  };

  test("they are the manual's two columns, and good is the default", () => {
    expect(switchedOn({})).toEqual(['wall-bounce', 'goal-clear', 'newgame-reset', 'allow-eject', 'announcer']);
    expect(switchedOn({ preset: 'inhl' })).toEqual(['newgame-reset', 'short-game']);
  });

  test('a scene wins over the preset, and an option over both', () => {
    const scene = '{"hockey": {"options": ["OFFSIDE", "announcer"]}}';
    expect(switchedOn({ scene, preset: 'inhl' })).toEqual(['announcer', 'offside']);
    expect(switchedOn({ scene, announcer: 'off', 'have-goalie': 'on' })).toEqual(['have-goalie', 'offside']);
  });
});

describe.each([
  ['on', true],
  ['off', false],
])('switched %s', (value, isOn) => {
  test('soccer-shoot sends the puck away from the shooter, whichever way it faces', () => {
    const game = rink({ ships: [klingon(0, 49000, 50000, { dir: 128 })], 'soccer-shoot': value });
    expect(game.run('send 0 pressor 16').until('shot').puck.dir).toBe(isOn ? 64 : 128);
  });

  test('have-goalie lets a skater go in goal', () => {
    const game = rink({ ships: lineUp('K'), 'have-goalie': value }).tell(0, 'GOALIE');
    expect([game.named('goalie'), game.probe('ship.0.class')]).toEqual(isOn ? [['goalie 0'], 'as'] : [[], 'ca']);
  });

  test('wall-bounce stops a skater at the boards, at no loss of speed', () => {
    const game = rink({ ships: [klingon(0, 83000, 20000, { dir: 64, speed: 5 })], 'wall-bounce': value }).run(
      'wait 2s',
    );
    expect([game.ships[0].x, game.ships[0].speed]).toEqual([isOn ? 83333 : 83000 + 20 * 100, 5]);
  });

  test('goal-clear stops a skater at the goal line', () => {
    const game = rink({ ships: [klingon(0, 50000, 11000, { speed: 5 })], 'goal-clear': value }).run('wait 2s');
    expect(game.ships[0].y).toBe(isOn ? 10000 : 11000 - 20 * 100);
  });

  test('newgame-reset wipes the statistics', () => {
    const game = afterGoal({ 'newgame-reset': value }).until('drop');
    expect(game.probe('ship.0.goals')).toBe(1);
    expect(game.tell(0, 'newgame').probe('ship.0.goals')).toBe(isOn ? 0 : 1);
  });

  test('no-brutality makes peace at the moment of a goal', () => {
    const game = afterGoal({ ships: [orion(1, 52000, 79000)], 'no-brutality': value });
    expect(game.run('send 0 phaser 64; wait 1').ships[1].shield === 100).toBe(isOn);
  });

  test('allow-eject lets a team vote a skater out', () => {
    const game = rink({ ships: lineUp('KKK'), 'allow-eject': value });
    expect(game.tell(0, 'eject 2').tell(1, 'eject 2').probe('skaters')).toBe(isOn ? 2 : 3);
  });

  test('short-game runs the clock through a faceoff', () => {
    expect(rink({ puck: null, 'short-game': value }).until('drop').probe('clock')).toBe(isOn ? 35 : 0);
  });

  test('announcer calls a change of possession, once', () => {
    const game = rink({ ships: [klingon(0, 50000, 48000)], announcer: value }).run('send 0 tractor 16; wait 2s');
    expect(game.to('ALL').filter((line) => line === 'K0 guest has the puck.')).toHaveLength(isOn ? 1 : 0);
  });

  test('offside disallows a goal when a team-mate was over the line first', () => {
    const ships = [klingon(0, 50000, 59000, { dir: 128 }), klingon(2, 25000, 80000)];
    const game = rink({ ships, puck: [50000, 60000], offside: value }).run('send 0 pressor 16; wait 20s');
    expect([game.named('offside'), game.named('violation'), game.probe('klingons')]).toEqual(
      isOn ? [['offside 2'], ['violation 4'], 0] : [[], [], 1],
    );
  });

  test('starbases lets one join, or enter', () => {
    const game = rink({ starbases: value }).run('send 0 join klingon Base sb; wait 1');
    expect([game.probe('skaters'), game.to('I0')]).toEqual(
      isOn ? [1, []] : [0, ['Starbases are not allowed in this game.']],
    );
    game.run('send 1 join orion Ship; send 1 quit; wait 12s; send 1 enter sb; wait 1');
    expect(game.probe('ship.1.status')).toBe(isOn ? 'alive' : 'waiting');
  });
});

describe('offside', () => {
  const flagged = () => {
    const ships = [orion(1, 50000, 41000), orion(3, 50000, 32000), klingon(0, 25000, 70000)];
    return rink({ ships, puck: [50000, 40000], offside: 'on' })
      .run('send 1 pressor 16')
      .until('offside');
  };
  const lit = ({ match }) => [0, 1, 2, 10, 11, 12, 23, 29].filter((at) => match.planets[at].owner === Team.klingon);

  test("the zone's planets light up until the skater is back over the line", () => {
    const game = flagged();
    expect(lit(game)).toHaveLength(8);
    expect(lit(game.run('send 3 course 128; send 3 speed 9; wait 5s'))).toEqual([]);
  });

  test('touching the puck sends everyone home, and the puck to a spot outside the zone', () => {
    const game = flagged().run('send 3 tractor 16').until('violation');
    expect(game.events).toContain('violation 8');
    expect([...placeOf(game.puck), game.puck.speed, lit(game)]).toEqual([30000, 41666, 0, []]);
    expect(Math.abs(game.ships[3].y - 66667)).toBeLessThanOrEqual(5000);
    expect(Math.abs(game.ships[0].y - 33333)).toBeLessThanOrEqual(5000);
  });
});

describe('the length of the match', () => {
  test('after the last game Puck puts the galaxy and the ships back, and frees its slots', () => {
    const game = rink({ ships: lineUp('KO'), period: 3, clock: 2398, games: 1 }).run('wait 1s');
    expect([game.match.planets[20].x, game.ships[0].beamStrength]).toEqual([50000, 1500]);
    game.until('shutdown');
    expect(game.to('ALL').at(-1)).toBe('Hockey is over. The galaxy is as it was.');
    expect(game.match.planets[0]).toMatchObject({ x: 20000, y: 80000, owner: Team.federation });
    expect(game.match.planets[20]).toMatchObject({ x: 80000, y: 20000, owner: Team.klingon });
    expect([game.ships[16].status, game.ships[17].status]).toEqual([Status.free, Status.free]);
    expect(game.session.program.finished()).toBe(true);
  });

  test('shutdown gives living ships their own stats again, and lets every team in', () => {
    const game = rink({ ships: lineUp('K'), 'have-goalie': 'on' }).tell(0, 'GOALIE');
    game.run('send 2 join klingon Two; wait 11s; send 0 shutdown; send 20 join romulan Late; wait 1');
    expect(game.ships[0]).toMatchObject({ maxShield: 80, shield: 80, maxDamage: 200, repairRate: 120 });
    expect(game.ships[2]).toMatchObject({ beamStrength: 3000, beamReach: 100, engineCooling: 6 });
    expect(game.ships[20]).toMatchObject({ team: Team.romulan, status: Status.alive, flags: Flag.shields });
  });

  test('with no limit, another game follows from 0-0', () => {
    const game = afterGoal({ period: 3, clock: 2380 }).until('game_end');
    expect(game.to('ALL')).toContain('Klingons win! Final score: Klingons 1, Orions 0.');
    expect(game.until('drop').session.probes()).toMatchObject({ games: 1, period: 1, klingons: 0, hockey: 'on' });
  });
});
