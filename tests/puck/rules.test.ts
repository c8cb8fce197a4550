// Where the 1993 manual and the 2005 server disagree, and the known faults of both.
import { describe, expect, test } from 'vitest';
import { Flag, Status } from '../../engines/puck/codes';
import { PLANET_NAMES } from '../../engines/puck/planet-names';
import { afterGoal, klingon, lineUp, orion, placeOf, rink } from './support';

describe.each([
  ['1993', true],
  ['2005', false],
])('rules %s', (rules, isManual) => {
  test('Puck looks twice a second by the manual, and ten times by the server, unless persec says otherwise', () => {
    const tickOfShot = (options) =>
      rink({ ships: [klingon(0, 50000, 49000)], rules, ...options })
        .run('send 0 pressor 16')
        .until('shot').session.tick;
    expect([tickOfShot(), tickOfShot({ persec: 5 })]).toEqual([isManual ? 5 : 1, 2]);
  });

  test('by the manual any beam deflects a fast puck, and by the server only a close one', () => {
    const ships = [klingon(0, 50000, 49000, { dir: 128 }), orion(1, 53500, 57000)];
    const game = rink({ ships, rules, persec: 10 }).run('send 0 pressor 16; wait 1s; send 1 tractor 16; wait 3');
    expect(game.named('possession')).toContain('possession 1');
    expect(game.events.includes('deflect 1')).toBe(isManual);
  });

  test('the puck is indestructible only by the manual', () => {
    // Each of these starbases is one hit from death, and blasts twice for 200.
    const bases = [0, 2, 4, 6].map((slot) => klingon(slot, 50000, 50100, { class: 'sb', shield: 0, damage: 599 }));
    const game = rink({ ships: [...bases, orion(1, 50000, 54000)], rules }).run('send 1 phaser 0');
    let worst = 0;
    for (let tick = 0; tick < 30; tick++) worst = Math.max(worst, game.run('wait 1').puck.damage);
    expect([game.probe('hockey'), game.probe('puck.status')]).toEqual(isManual ? ['on', 'alive'] : ['off', 'free']);
    // It mends 30 in the same tick.
    if (isManual) expect(worst).toBe(599 - 30);
  });

  test('after a goal the manual moves only those who are offside, and the server everyone', () => {
    const game = afterGoal({ ships: [klingon(2, 20000, 20000)], rules }).until('drop');
    expect(game.named('offside')).toEqual(isManual ? ['offside 0'] : []);
    expect(Math.abs(game.ships[0].y - 33333)).toBeLessThanOrEqual(5000);
    expect(game.ships[2].x === 20000 && game.ships[2].y === 20000).toBe(isManual);
  });

  test('the manual keeps the peace for the whole countdown, and the server from 30 seconds', () => {
    const game = rink({ ships: [klingon(0, 50000, 49000), orion(1, 50000, 51000)], puck: null, rules });
    expect(game.run('send 0 phaser 128; wait 1').ships[1].shield === 100).toBe(isManual);
    expect(game.run('send 2 join klingon Late; wait 1').ships[2].beamStrength).toBe(isManual ? 1 : 3000);
    expect(game.run('wait 5s').ships[0]).toMatchObject({ hostile: 0, beamStrength: 1 });
    expect(game.until('drop').ships[0]).toMatchObject({ hostile: 1, beamStrength: 1500 });
  });

  test('one who dies while sitting out comes back on the spot by the manual, and on the bench by the server', () => {
    const game = rink({ ships: lineUp('K'), rules }).tell(0, 'sitout');
    game.run('send 0 course 64; send 0 speed 2; wait 10s; send 0 speed 0; wait 5s');
    const fell = placeOf(game.ships[0]);
    expect(fell[0]).toBeGreaterThan(2000);
    game.run('send 0 quit').until('death').run('wait 2s; send 0 enter; wait 1s');
    expect([game.probe('ship.0.status'), game.match.cards[0].sittingOut]).toEqual(['alive', 1]);
    if (isManual) expect(placeOf(game.ships[0])).toEqual(fell);
    else expect(game.ships[0].x).toBe(1000);
  });

  test.each([
    ['KK', 2, 2],
    ['KKKOOO', 2, 2],
    ['KKKKK', 3, 4],
    ['KKKKKKO', 4, 5],
  ])('to eject one of %s takes %i votes by the manual, and %i by the server', (teams, majority, nearlyAll) => {
    const game = rink({ ships: lineUp(teams), rules });
    let votes = 0;
    while (game.probe('skaters') === teams.length && votes < 6) game.tell(votes++, 'eject 1');
    expect([votes, game.events.at(-1)]).toEqual([isManual ? majority : nearlyAll, 'eject 1']);
  });

  test('there is no vote on the clock', () => {
    const game = rink({ ships: lineUp('K'), puck: null, rules }).tell(0, 'PUCKCLOCK');
    expect([game.to('K0'), game.until('drop').probe('clock')]).toEqual([['I am only a puck. Try "help".'], 0]);
  });

  test('the words for statistics and help differ', () => {
    const game = rink({ ships: lineUp('K'), rules });
    const isUnderstood = (text) => !game.tell(0, text).to('K0')[0].includes('only a puck');
    expect(['stat', 'pstats', 'please help', 'help me'].map(isUnderstood)).toEqual([
      isManual,
      !isManual,
      isManual,
      true,
    ]);
  });

  test('other robots are destroyed only by the manual, and bots never', () => {
    const game = rink({ puck: null, bots: 2, rules }).run('send 20 robot; wait 2s');
    expect(game.named('death')).toEqual(isManual ? ['death 20 plasma 16'] : []);
    expect(game.run('wait 1s').ships[20].status).toBe(isManual ? Status.free : Status.alive);
    expect([game.probe('ship.0.status'), game.probe('ship.1.status')]).toEqual(['alive', 'alive']);
  });

  test('the limit counts games, and not periods', () => {
    const game = rink({ games: 2, rules }).until('shutdown', 80000);
    expect(game.probe('games')).toBe(2);
    expect(game.session.tick).toBeGreaterThan(6 * 12000);
  });

  test('the version', () => {
    expect(
      rink({ ships: lineUp('K'), rules })
        .tell(0, 'version')
        .to('K0'),
    ).toEqual([expect.stringContaining(isManual ? '2.01Bpl0' : '2.6Bpl2')]);
  });

  test('a shot is set to warp 40, never moves so fast, and barely reaches from the red line to the goal', () => {
    const shotFrom = (y) =>
      rink({ ships: [klingon(0, 50000, y - 2000, { dir: 128 })], puck: [50000, y], rules })
        .run('send 0 pressor 16')
        .until('shot');
    const game = shotFrom(50000);
    const { y, speed } = game.puck;
    expect(speed).toBe(40);
    expect(game.run('wait 1').puck.y - y).toBeLessThanOrEqual(32 * 20);
    expect([game.run('wait 70s').probe('klingons'), shotFrom(41000).run('wait 70s').probe('klingons')]).toEqual([1, 0]);
  });
});

test("planets 24 and 29 have the manual's names, and the announcer has its booth", () => {
  expect([PLANET_NAMES[24], PLANET_NAMES[29]]).toEqual(['Pollux', 'Castor']);
  expect(rink().ships[17]).toMatchObject({ x: 4166, y: 50000, status: Status.alive });
});

describe('known faults', () => {
  const offTheBoards = (options) =>
    rink({ ships: [klingon(0, 81500, 50000, { dir: 64 })], puck: [82000, 50000], persec: 10, ...options });

  test('a skater can deflect their own shot after a bounce, as on the original', () => {
    const game = offTheBoards({ rules: 2005 }).run('send 0 pressor 16; wait 1; send 0 tractor 16').until('deflect');
    expect([game.session.tick, game.events]).toEqual([6, ['deflect 0']]);
  });

  test.each(['1993', '2005'])('with the fixes they cannot, by rules %s', (rules) => {
    const deflections = (fixes) =>
      offTheBoards({ rules, fixes }).run('send 0 pressor 16; wait 1; send 0 tractor 16; wait 2s').named('deflect');
    expect(deflections('off')).toContain('deflect 0');
    expect(deflections('on')).toEqual([]);
  });

  test("with the fixes, another's touch ends the shot even if it deflects nothing", () => {
    const ships = [klingon(0, 50000, 49000, { dir: 128 }), orion(1, 53500, 57000)];
    const game = rink({ ships, rules: 2005, fixes: 'on' }).run('send 0 pressor 16; wait 1s');
    expect(game.match.world.shooter).toBe(0);
    expect([game.run('send 1 tractor 16; wait 3').named('deflect'), game.match.world.shooter]).toEqual([[], -1]);
  });

  test('a skater comes back 7,000 to 14,999 to one side, and beyond the boards only without the fixes', () => {
    const comebacks = (fixes) =>
      Array.from({ length: 12 }, (_, at) => {
        const game = rink({ ships: [klingon(0, 20000, 40000)], seed: 1000 * at + 1, preset: 'inhl', fixes });
        return game.run('wait 1s; send 0 quit; wait 2s; send 0 enter; wait 5').ships[0];
      });
    const faulty = comebacks('off');
    for (const { x, y } of faulty) {
      expect(Math.abs(Math.abs(x - 20000) - 10999.5)).toBeLessThan(4000);
      expect(Math.abs(y - 40000)).toBeLessThanOrEqual(2000);
    }
    expect(faulty.some(({ x }) => x < 16667)).toBe(true);
    expect(comebacks('on').map(placeOf)).toEqual(faulty.map(({ x, y }) => [Math.max(x, 16667), y]));
  });

  test.each(['1993', '2005'])('a teleport lasts, and hides nobody, by rules %s', (rules) => {
    const game = afterGoal({ ships: [orion(1, 30000, 20000)], rules }).until('drop');
    const places = [0, 1].map((slot) => placeOf(game.ships[slot]));
    expect([places[0][1] < 50000, places[1][1] > 50000]).toEqual([true, true]);
    expect([0, 1].map((slot) => placeOf(game.run('wait 1s').ships[slot]))).toEqual(places);
    const map = game.session.machine.client.panes().find(({ name }) => name === 'map');
    expect(map.shapes.map((shape) => shape.at(-1))).toEqual(expect.arrayContaining(['K0', 'O1']));
  });

  test('the galaxy is put back once, and a second shutdown does nothing', () => {
    const game = rink().run('send 0 shutdown; send 0 shutdown; wait 1; send 0 shutdown; wait 1');
    expect(game.events).toEqual(['shutdown']);
    expect(game.match.planets[39]).toMatchObject({ x: 86920, y: 68920 });
  });

  test('within a tick, commands come first and in order, then the ships, and then Puck', () => {
    const shot = (commands) => rink({ ships: [klingon(0, 50000, 49000)], persec: 10 }).run(`${commands}; wait 1`);
    const game = shot('send 0 course 64; send 0 pressor 16');
    expect([game.named('shot'), game.puck.dir]).toEqual([['shot 0'], 64]);
    expect(shot('send 0 pressor 16; send 0 beamoff').named('shot')).toEqual([]);
  });

  test('leaving the goal is no free repair', () => {
    const game = rink({ ships: lineUp('K'), 'have-goalie': 'on' }).tell(0, 'GOALIE');
    game.run('send 0 say UNGOALIE').until('ungoalie');
    expect(game.session.probes()).toMatchObject({
      'ship.0.class': 'ca',
      'ship.0.shield': 50,
      'ship.0.damage': 50,
      'ship.0.fuel': 5000,
    });
  });

  test('orbiting a goal post is a way into the goal', () => {
    const game = rink({ ships: [klingon(0, 39500, 10500)] }).run('send 0 orbit');
    const places = Array.from({ length: 26 }, () => placeOf(game.run('wait 5').ships[0]));
    expect(game.ships[0].flags & Flag.orbiting).toBeTruthy();
    expect(places.some(([x, y]) => x > 40300 && y < 9700)).toBe(true);
  });

  test('one who sits out can lob torpedoes into the rink', () => {
    const game = rink({ ships: lineUp('K') }).tell(0, 'sitout');
    game.run('send 0 course 64; send 0 speed 2; wait 70s; send 0 speed 0; wait 2s; send 0 torp 64; wait 2s');
    expect([game.match.cards[0].sittingOut, game.match.projectiles[0].x > 16667]).toEqual([1, true]);
  });

  test('a shot can cross the line outside the post and still score', () => {
    // In half a second it goes about 2,000 right and 2,000 down, so it crosses the line near x = 39,400.
    const ships = [klingon(0, 37000, 87600, { dir: 96 })];
    const game = rink({ ships, puck: [38000, 88600] })
      .run('send 0 pressor 16')
      .until('shot');
    const { x, y } = game.puck;
    expect(x + (90000 - y)).toBeLessThan(39500);
    expect(game.run('wait 5').named('goal')).toEqual(['goal 4 0 -1']);
  });
});
