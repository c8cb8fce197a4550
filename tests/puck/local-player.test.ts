// Playing by keys and pointer, and what the vectors leave out of a ship's life.
import { describe, expect, test } from 'vitest';
import { Alert, Flag, Flight } from '../../engines/puck/codes';
import { klingon, lineUp, orion, rink } from './support';

/** The followed ship is in the middle of the tactical view, at 250, 250, and the Orion is 50 pixels to its right. */
const duel = (ship) => rink({ ships: [klingon(0, 50000, 42000, ship), orion(1, 52000, 42000)], puck: [50000, 44000] });

describe('keys', () => {
  test('the entry window picks the team and the class', () => {
    expect(rink().run('press enter').session.probes()).toMatchObject({
      'ship.0.team': 'klingon',
      'ship.0.class': 'ca',
    });
    expect(rink({ follow: 3 }).run('press left b').session.probes()).toMatchObject({
      'ship.3.team': 'klingon',
      'ship.3.class': 'bb',
      skaters: 1,
    });
  });

  test.each([
    ['press 7', { wantSpeed: 7 }],
    ['type "@"', { wantSpeed: 9 }],
    ['type "#>"', { wantSpeed: 6 }],
    ['press up*3 down', { wantSpeed: 2 }],
    ['hold left; wait 3; release left; wait 2', { dir: 256 - 24 }],
    ['click 250 400 right', { dir: 128 }],
    ['point 100 250; press k', { dir: 192 }],
    ['press s', { flags: 0 }],
    ['press c', { flags: Flag.shields | Flag.cloaked }],
    ['point 300 250; type "T"', { beamTarget: 1, flags: Flag.shields | Flag.beamOn }],
    ['point 300 250; press y', { beamTarget: 1, flags: Flag.shields | Flag.beamOn | Flag.pressing }],
    ['point 300 250; type "TT"', { flags: Flag.shields }],
    ['point 300 250; press g', { beamTarget: 16 }],
    ['point 295 250; press l', { lockTarget: 1, dir: 64 }],
    // On the map, this is Klingus.
    ['point 701 193; press l', { planet: 20, flags: Flag.shields | Flag.planetLock }],
    ['click 300 250 middle', { phaserTarget: 1 }],
    ['type "Q"', { quitTimer: 98 }],
  ])('%s', (statements, state) => {
    expect(duel().run(statements).ships[0]).toMatchObject(state);
  });

  test('the left button fires at the pointer, and D calls the torpedoes off', () => {
    const game = duel().run('wait 1; click 100 250');
    const { status, x } = game.match.projectiles[0];
    expect([status, x]).toEqual([Flight.moving, expect.closeTo(50000 - 2 * 240, -1.5)]);
    expect(game.run('type "D"').match.projectilesInUse()).toEqual([]);
  });

  test('a message is typed to all, the team, a slot or Puck, and its letters fly nothing', () => {
    const game = duel().run(
      'type "mAhi 5x"; press backspace enter; type "mTus\\nm1you\\nm\\nscore\\nmAno"; press escape enter',
    );
    expect(game.said.filter((line) => line.startsWith(' K0'))).toEqual([
      ' K0->ALL  hi 5',
      ' K0->KLI  us',
      ' K0->O1   you',
      ' K0->Ig   score',
    ]);
    expect(game.ships[0]).toMatchObject({ wantSpeed: 0, flags: Flag.shields });
  });

  test("a key takes over a bot's ship", () => {
    const game = rink({ bots: 2 }).run('wait 3s; press 0; wait 10s');
    expect([game.ships[0].speed, game.ships[1].speed > 0]).toEqual([0, true]);
  });
});

describe('the screen', () => {
  const signsOnMap = ({ session }) =>
    session.machine.client
      .panes()
      .find(({ name }) => name === 'map')
      .shapes.map((shape) => shape.at(-1))
      .filter((text) => /^[KO]\d$/.test(text));

  test('a cloaked opponent fades from view, and a team-mate does not', () => {
    const game = rink({ ships: lineUp('KOK') }).run('send 1 cloak; send 2 cloak; wait 5');
    expect(signsOnMap(game)).toEqual(['K0', 'O1', 'K2']);
    expect(signsOnMap(game.run('wait 1s'))).toEqual(['K0', 'K2']);
  });

  test("the other team's talk is not shown", () => {
    const game = rink({ ships: lineUp('KOK') }).run(
      'send 1 team theirs; send 2 team ours; send 1 tell 2 aside; wait 1',
    );
    expect(game.session.text().filter((line) => /^ \w\w->/.test(line))).toEqual([' K2->KLI  ours']);
  });

  test('a terminal holds the whole of the help for a while, and then goes back to the last messages', () => {
    const game = rink({ ships: lineUp('K') }).run('press h; wait 5s; send 0 all later; wait 1');
    const lines = () => game.session.machine.sketch(160, 80).lines.slice(4);
    expect([lines().length, lines()[0]]).toEqual([8, expect.stringContaining('Put me in the other goal')]);
    game.run('wait 15s');
    expect([lines().length, lines()[2]]).toEqual([3, ' K0->ALL  later']);
  });

  test.each([
    [9999, Alert.red],
    [10000, Alert.yellow],
    [14285, Alert.green],
  ])('the alert with an opponent %i away', (gap, alert) => {
    expect(rink({ ships: [klingon(0, 30000, 40000), orion(1, 30000 + gap, 40000)] }).match.alertAt(0)).toBe(alert);
  });
});

describe('a ship', () => {
  test('refits only in home orbit, never to a starbase, and is deaf for five seconds after', () => {
    const game = rink({ ships: [klingon(0, 50000, 33000)] });
    expect(game.run('type "rb"; press o; type "ro"').events).toEqual(['refused 0 refit', 'refused 0 refit']);
    expect(game.run('type "rb"; wait 4s; press 5').ships[0]).toMatchObject({ kind: 3, fuel: 14000, wantSpeed: 0 });
    expect(game.run('wait 1s; press 5').ships[0].wantSpeed).toBe(5);
  });

  test('quits at once when safe, and otherwise in ten seconds unless it is given another order', () => {
    expect(rink({ ships: lineUp('K') }).run('send 0 quit; wait 1').events).toEqual(['death 0 quit -1']);
    expect(duel().run('send 0 quit').until('death').session.tick).toBe(100);
    expect(duel().run('send 0 quit; wait 5s; send 0 speed 0; wait 10s').events).toEqual([]);
  });

  test('spares its friends when it quits', () => {
    const game = rink({ ships: [klingon(0, 30000, 40000), klingon(2, 30000, 41000), orion(1, 30000, 39000)] });
    game.run('send 0 quit').until('death').run('wait 5');
    expect([game.ships[2].shield, game.ships[1].shield < 30]).toEqual([100, true]);
  });

  test('repairs on R', () => {
    const game = duel({ damage: 22 }).run('type "R"; wait 48');
    // At rest, a cruiser mends 0.22 a tick.
    expect(game.ships[0]).toMatchObject({ flags: Flag.repairing, damage: 11 });
  });
});
