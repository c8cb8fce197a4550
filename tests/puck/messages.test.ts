import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Flag, Mail, Switch } from '../../engines/puck/codes';
import { readLetter } from '../../engines/puck/mail';
import { CHATTER, CHEERS } from '../../roms/puck/commentary/wording';
import { afterGoal, klingon, lineUp, orion, rink } from './support';

describe('asking Puck', () => {
  test('help goes to the asker alone, and lists what the options allow', () => {
    const helpWith = (options) => rink({ ships: lineUp('KO'), ...options }).tell(1, 'help');
    const game = helpWith();
    expect(game.to('O1').slice(-2)).toEqual([
      'Send me: help, stat, score, version, sitout.',
      'Votes: newgame, eject SLOT.',
    ]);
    expect(game.session.text().join()).not.toContain('Send me');
    expect(helpWith({ preset: 'inhl', 'have-goalie': 'on', rules: 2005 }).to('O1').slice(-2)).toEqual([
      'Send me: help, pstats, score, version, sitout, GOALIE, UNGOALIE.',
      'Votes: newgame.',
    ]);
  });

  test('a cry for help to all earns a hint, and one to the team nothing', () => {
    const game = rink({ ships: lineUp('KO') }).run('send 0 all "HELP, anyone?"; send 1 team help; wait 3s');
    expect([game.to('K0'), game.to('O1')]).toEqual([['For the rules, send "help" to Puck alone (slot g).'], []]);
  });

  test('stat has a line for each skater, with goals, assists and minutes', () => {
    const ships = [
      klingon(0, 50000, 49000, { dir: 128 }),
      klingon(2, 50000, 79000, { dir: 128 }),
      orion(11, 20000, 80000),
    ];
    const game = rink({ ships }).run('send 0 pressor 16; wait 13s; send 2 pressor 16').until('goal');
    expect(game.to('ALL')[0]).toBe('Klingons score: K2 guest, assisted by K0 guest.');
    expect(game.run('wait 90s').tell(11, 'Stats').to('Ob')).toEqual([
      'K0 guest: 0 goals, 1 assist, 1 minute',
      'K2 guest: 1 goal, 0 assists, 1 minute',
      'Ob guest: 0 goals, 0 assists, 1 minute',
    ]);
  });

  test('score gives the time played too', () => {
    const game = rink({ ships: lineUp('K'), period: 2, clock: 2 * 754 }).tell(0, '  SCORE?');
    expect(game.to('K0')).toEqual(['Klingons 0, Orions 0, with 12:34 played in period 2.']);
  });

  test('sitout benches a skater, dry and crippled, until they skate back', () => {
    const game = rink({ ships: lineUp('KO') })
      .run('send 0 say sitout; send 1 tell g sitout')
      .until('sitout');
    expect(game.to('ALL')).toEqual(expect.arrayContaining(['K0 guest sits out.', 'O1 guest sits out.']));
    expect(game.ships[0]).toMatchObject({ x: 1000, fuel: 0, damage: 95, shield: 100, flags: Flag.shields });
    expect(game.ships[1].x).toBe(99000);
    expect(game.tell(0, 'sitout').to('K0')).toEqual(['You are sitting out already.']);
    expect(game.run('send 0 course 64; send 0 speed 2').until('back').to('ALL')).toEqual([
      'K0 guest is back on the ice.',
    ]);
  });

  test('a team has one goalie, who starts and stays behind the blue line', () => {
    const ships = [klingon(0, 30000, 33000, { dir: 128 }), klingon(2, 25000, 20000), orion(1, 50000, 60000)];
    const game = rink({ ships, 'have-goalie': 'on' });
    expect(game.tell(0, 'goalie').named('goalie')).toEqual([]);
    expect(game.tell(0, 'make me GOALIE').to('ALL')).toEqual(['K0 guest goes in goal.']);
    expect(game.ships[0]).toMatchObject({ maxShield: 999, maxDamage: 999, hasPlasma: 1 });
    expect(game.tell(2, 'GOALIE').to('K2')).toEqual(['Your team has a goalie.']);
    expect(game.tell(2, 'UNGOALIE').to('K2')).toEqual(['You are not the goalie.']);
    expect(game.tell(1, 'GOALIE').to('O1')).toEqual(['A goalie must start behind the blue line.']);
    expect(game.run('send 0 speed 8; wait 10s').ships[0].y).toBe(33333);
    expect(game.tell(0, 'UNGOALIE').to('ALL')).toEqual(['K0 guest comes out of goal.']);
    expect(
      game
        .tell(2, 'GOALIE')
        .run('send 2 join klingon Next; send 2 speed 9; wait 10s')
        .tell(2, 'GOALIE')
        .named('goalie'),
    ).toEqual(['goalie 2']);
  });

  test('one skater cannot fill the mailbox', () => {
    const game = rink({ ships: lineUp('KO') })
      .run('send 0 say version;'.repeat(200))
      .tell(1, 'version');
    expect([game.to('K0').length, game.to('O1').length]).toEqual([8, 1]);
  });

  test('a word counts at the start of a message, in any case and after any blanks', () => {
    const words = fc.constantFrom('help', 'stat', 'version', 'score', 'sitout', 'newgame', 'eject');
    const world = { followsManual: 1, switches: Switch.ALLOW_EJECT };
    fc.assert(
      fc.property(fc.mixedCase(words), fc.nat(3), fc.string(), (word, blanks, rest) => {
        expect(readLetter(' '.repeat(blanks) + word + rest, world).request).toBe(Mail[word.toLowerCase()]);
        expect(readLetter(`no ${word}`, world).request).toBe(/help/i.test(word) ? Mail.help : Mail.other);
      }),
    );
  });
});

describe('votes', () => {
  test('NEWGAME takes more than half of all the skaters, each counted once', () => {
    const game = rink({ ships: lineUp('KOKO') });
    expect(game.tell(0, 'NEWGAME').to('ALL')).toContain('K0 guest votes for a new game: 2 more votes needed.');
    expect(game.tell(0, 'newgame').events).toEqual(['vote 0 2']);
    expect(game.tell(1, 'newgame').events).toEqual(['vote 1 1']);
    expect(game.tell(3, 'newgame').events).toEqual(['newgame', 'game_end']);
    expect(game.to('ALL')).toEqual(
      expect.arrayContaining(['The vote passes: a new game begins.', 'A tie! Final score: Klingons 0, Orions 0.']),
    );
  });

  test('a vote goes with its voter, and a faceoff clears them all', () => {
    const game = rink({
      ships: [klingon(0, 50000, 79000, { dir: 128 }), ...lineUp('KOKOK').slice(1)],
      puck: [50000, 80000],
    });
    expect(game.tell(4, 'newgame').run('send 4 leave').tell(1, 'newgame').named('vote')).toEqual(['vote 1 2']);
    game.tell(1, 'eject 3').run('send 0 pressor 16').until('faceoff_in');
    expect([game.tell(2, 'newgame').events, game.tell(3, 'eject 3').events]).toEqual([['vote 2 2'], ['vote 3 1 3']]);
  });

  test('EJECT frees the slot', () => {
    const game = rink({ ships: lineUp('KKK') });
    expect(game.tell(0, 'EJECT K2').to('ALL')).toContain('K0 guest votes to eject K2: 1 more vote needed.');
    expect(game.tell(1, 'eject 2').to('ALL')).toEqual(['The vote passes: K2 guest is ejected.']);
    expect([game.probe('ship.2.status'), game.session.machine.slots.occupant(2)]).toEqual(['free', null]);
  });

  test.each(['eject 1', 'eject g', 'eject 9', 'eject', 'eject them all'])('"%s" names no team-mate', (text) => {
    expect(rink({ ships: lineUp('KO') }).tell(0, text).events).toEqual(['refused 0 not_team_mate']);
  });

  test('the same EJECT vote is refused for two minutes, and never counts twice', () => {
    const game = rink({ ships: lineUp('KKK') }).tell(0, 'eject 2');
    expect(game.run('wait 110s').tell(0, 'eject 2').events).toEqual(['refused 0 voted']);
    expect(game.run('wait 10s').tell(0, 'eject 2').events).toEqual(['vote 0 1 2']);
  });
});

describe('announcements', () => {
  test('a faceoff is counted down', () => {
    expect(rink({ puck: null }).run('wait 35s').to('ALL')).toEqual([
      ...[30, 20, 10].map((seconds) => `Faceoff in ${seconds} seconds. Get onside.`),
      'The puck is down!',
    ]);
  });

  test('so is the end of a period, at which everyone blows up', () => {
    const game = rink({ ships: lineUp('K'), clock: 2 * 1169 }).run('wait 315');
    expect(game.to('ALL')).toEqual([
      ...[30, 20, 10, 9, 8, 7, 6, 5, 4, 3, 2].map((seconds) => `${seconds} seconds left in the period.`),
      '1 second left in the period.',
      'That is the end of period 1.',
      'Klingons 0, Orions 0.',
    ]);
    expect([game.probe('period'), game.probe('ship.0.status')]).toEqual([2, 'exploding']);
  });

  test('a late goal ends the period', () => {
    expect(
      afterGoal({ clock: 2 * 1190 })
        .run('wait 3s')
        .to('ALL'),
    ).toContain('There is no time for another faceoff.');
    expect(
      afterGoal({ clock: 2 * 1180 })
        .run('wait 3s')
        .probe('period'),
    ).toBe(1);
  });

  test('the rules and the score come round every two minutes', () => {
    const lines = rink().run('wait 5min').to('ALL');
    expect(lines).toEqual(
      [0, 2, 4].flatMap(() => [expect.stringContaining('This is hockey'), 'Klingons 0, Orions 0.']),
    );
  });

  test('a goal gets its credit, a cheer and the score', () => {
    expect(afterGoal().to('ALL')).toEqual([
      'Klingons score: K0 guest, unassisted.',
      expect.toBeOneOf([...CHEERS]),
      'Klingons 1, Orions 0.',
    ]);
  });

  test('an own goal counts for the other team', () => {
    const game = rink({ ships: [klingon(0, 50000, 21000)], puck: [50000, 20000] })
      .run('send 0 pressor 16')
      .until('goal');
    expect([game.events, game.to('ALL')[0]]).toEqual([['goal 8 -1 -1'], 'Orions score: without touching it.']);
  });

  test.each([
    ['left', 35000, 7500, 64, 'left side of the'],
    ['right', 65000, 92500, 192, 'right side of the'],
    ['top', 50000, 2000, 128, 'back of the Klingon'],
    ['bottom', 50000, 98000, 0, 'back of the Orion'],
  ])('a bounce off the %s of a goal', (side, x, y, dir, words) => {
    const game = rink({ ships: [klingon(0, x, y, { dir })], puck: [x, y] })
      .run('send 0 pressor 16')
      .until('boing');
    expect([game.events, game.to('ALL'), game.puck.dir]).toEqual([
      [`boing ${side}`],
      [`Off the ${words} net!`],
      (dir + 128) % 256,
    ]);
  });

  test('a long possession draws remarks, with names and places filled in', () => {
    const game = rink({ ships: [klingon(0, 50000, 49000, { class: 'sb' })], announcer: 'off' });
    const remarks = game.run('send 0 tractor 16; wait 19min').to('ALL');
    const filled = (line) =>
      line.replace('{who}', 'K0 guest').replace('{team}', 'Klingons').replace('{zone}', 'on neutral ice');
    expect([new Set(CHATTER).size, new Set(CHEERS).size]).toEqual([16, 11]);
    expect(CHATTER.filter((line) => remarks.includes(filled(line))).length).toBeGreaterThan(12);
    expect(remarks.join()).not.toContain('{');
  });

  test('arrivals, deaths and departures', () => {
    const ships = [klingon(0, 50000, 30000), orion(1, 50000, 29000, { shield: 0, damage: 99 })];
    const game = rink({ ships, clock: 1 }).run(
      'send 2 join orion "{who} $&"; send 0 phaser 0; wait 1; send 2 leave; wait 1',
    );
    expect(game.to('ALL')).toEqual([
      'O2 {who} $& joins the Orions.',
      'O1 guest is phasered by K0 guest.',
      'O2 {who} $& leaves.',
    ]);
  });

  test('Federation and Romulans are turned away, and so is a thirteenth skater', () => {
    const game = rink().run(
      'send 0 join federation; send 1 join romulan; send 12 join orion; send 16 join orion; wait 1',
    );
    expect(game.events).toEqual(['refused 0 team', 'refused 1 team', 'refused 12 slot', 'refused 16 slot']);
    expect([game.probe('skaters'), game.to('I0')]).toEqual([0, ['Only Klingons and Orions play hockey.']]);
  });
});
