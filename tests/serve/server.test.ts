import { describe, expect, test } from 'vitest';
import { play } from '../support/rig';
import { openRink } from './support';
import { enter, hello, KLINGON, login, message, ORION, short, toPuck, transport } from './wire';

const IN_PLAY = { hockey: { puck: [50000, 50000] } };
const [FREE, WAITING, ALIVE, EXPLODING, DEAD] = [0, 1, 2, 3, 4];
const statusesOf = (client, slot) =>
  client.packets.flatMap((packet) => (packet.is === 'status' && packet.slot === slot ? packet.status : []));
const nameIn = (rink, slot) => rink.session.machine.slots.occupant(slot)?.name;

describe('logging in and entering', () => {
  test('a hello is answered with a slot first, and then the greeting and the rink', async () => {
    const rink = await openRink();
    const client = await rink.connect();
    client.send(hello());
    await rink.tick();
    expect(client.packets[0]).toMatchObject({ is: 'you', slot: 0 });
    expect(client.all('feature')).toEqual([{ is: 'feature', side: 83, name: 'UPS', value: 10 }]);
    expect([client.all('planetPlace').length, client.all('planetState').length]).toEqual([40, 40]);
    expect(client.last('planetPlace', 26)).toMatchObject({ name: 'Scorpii', x: 40000, y: 10000 });
    expect(client.last('planetState', 26)).toMatchObject({ owner: 4, knownTo: 15, armies: 2 });
    expect(client.all('openTeams')).toEqual([]);
    expect(client.last('names', 16).name).toBe('Puck');

    client.packets.length = 0;
    await rink.tick();
    expect(client.packets.map(({ is }) => is)).toEqual(['you']);
    client.send(transport(1), transport(3));
    await rink.tick(2);
    expect(client.last('udpAnswer').answer).toBe(2);
    expect(client.all('planetPlace')).toHaveLength(40);
  });

  test('a ship is described before its entry is accepted, and no password is kept', async () => {
    const rink = await openRink();
    const client = await rink.connect();
    client.send(hello(), login('Ann\x1b[2J', '', 1), login('Ann\x1b[2J', 'swordfish'), login('Other'), enter(ORION, 0));
    await rink.tick();
    expect(client.all('loginAnswer').map(({ accepted }) => accepted)).toEqual([1, 1, 1]);
    expect(client.all('openTeams')).toMatchObject([{ teams: 12 }]);
    expect(client.packets.at(-1)).toEqual({ is: 'entryAnswer', accepted: 1 });
    expect(client.last('identity')).toMatchObject({ kind: 0, team: 8 });
    expect(client.last('status').status).toBe(ALIVE);
    expect(client.last('names').name).toBe('Ann?[2J');
    expect(client.you).toMatchObject({ shield: 75, fuel: 5000, damage: 0, flags: 0x801 });
    await rink.finish();
    expect(rink.reel() + rink.lines).not.toMatch(/swordfish|localuser/);
  });

  test('a refused entry says why, and another can follow', async () => {
    const rink = await openRink({ starbases: 'off' });
    const client = await rink.connect();
    const answerTo = async (...packets) => {
      client.send(...packets);
      await rink.tick();
      return client.last('entryAnswer').accepted ? 'accepted' : client.last('warning').text;
    };
    expect(await answerTo(hello(), enter(KLINGON))).toBe('Log in first.');
    expect(await answerTo(login(''), enter(0))).toMatch(/^Only Klingons and Orions/);
    expect(await answerTo(enter(200))).toMatch(/no such team/);
    expect(await answerTo(enter(KLINGON, 9))).toMatch(/no such class/);
    expect(await answerTo(enter(KLINGON, 5))).toMatch(/^Starbases are not allowed/);
    expect(await answerTo(enter(KLINGON))).toBe('accepted');
    expect(await answerTo(enter(ORION))).toMatch(/have a ship already/);
    expect([nameIn(rink, 0), rink.match.ships[0].team]).toEqual(['guest', 4]);
    await rink.finish();
  });
});

describe('playing', () => {
  test('a ship flies and fires, and everyone sees it', async () => {
    const rink = await openRink({ scene: IN_PLAY });
    const [ann, bob] = [await rink.join('Ann'), await rink.join('Bob', ORION)];
    bob.send(short(3, 64), short(2, 4), short(6, 192), short(4, 64), short(12, 0));
    await rink.tick(5);
    expect(ann.last('torpedoStatus', 8)).toMatchObject({ status: 1, war: 7 });
    expect(ann.last('torpedoPosition', 8).x).toBeLessThan(ann.last('position', 1).x - 1000);
    expect(ann.all('phaser')).toMatchObject([{ slot: 1, result: 2, dir: 64 }]);
    expect(ann.last('flags', 1).flags & 1).toBe(0);
    bob.send(short(21, 0, 0, 8));
    await rink.tick(30);
    expect([ann.last('torpedoStatus', 8).status, ann.last('phaser', 1).result]).toEqual([0, 0]);
    const { x, y, fuel } = rink.match.ships[1];
    expect(ann.last('position', 1)).toMatchObject({ x, y, dir: 64, speed: 4 });
    expect(bob.you.fuel).toBe(fuel);
    await rink.finish();
  });

  test('an orbit or a plasma that is refused says why', async () => {
    const rink = await openRink({ scene: IN_PLAY });
    const ann = await rink.join('Ann');
    ann.send(short(5, 0), short(2, 9));
    await rink.tick(40);
    ann.send(short(14, 1));
    await rink.tick();
    expect(ann.texts('warning')).toEqual([
      expect.stringMatching(/no plasma/),
      expect.stringMatching(/Too fast to orbit/),
    ]);
  });

  test("only its own team is told a cloaked ship's exact place", async () => {
    const rink = await openRink({ scene: IN_PLAY });
    const [ann, al, bob] = [await rink.join('Ann'), await rink.join('Al'), await rink.join('Bob', ORION)];
    ann.send(short(19, 1), short(2, 2));
    await rink.tick(20);
    const { x, y } = rink.match.ships[0];
    expect(al.last('position')).toMatchObject({ x, y });
    expect([bob.last('position').x % 4000, bob.last('position').y % 4000, bob.last('position').speed]).toEqual([
      2000, 2000, 0,
    ]);
  });

  test('a ship refits at home, then reaches the puck and holds it on a beam', async () => {
    const rink = await openRink({ scene: IN_PLAY });
    const ann = await rink.join('Ann');
    ann.send(short(23, 0));
    await rink.tick();
    expect(ann.heard(/A refit needs/)).toBe(true);
    ann.send(short(15, 20), short(2, 4));
    await rink.tickUntil(() => ann.you.flags & 0x8);
    ann.send(short(23, 0));
    await rink.tick(51);
    expect([ann.last('identity').kind, ann.you.shield]).toEqual([0, 75]);
    ann.send(short(16, 16), short(2, 6));
    await rink.tickUntil(() => ann.last('position').y > 48000);
    ann.send(short(24, 1, 16));
    await rink.tick();
    expect([ann.you.beam, ann.last('flags').beam, ann.you.flags & 0xc00000]).toEqual([0x50, 0x50, 0x400000]);
    await rink.finish();
  });

  test('a kill is shown with its cause, and the victim may come back on the other team', async () => {
    const rink = await openRink({ scene: IN_PLAY });
    const [base, scout] = [await rink.join('Base', KLINGON, 5), await rink.join('Scout', ORION, 0)];
    scout.send(short(16, 0), short(2, 8), short(12, 0));
    await rink.tickUntil(() => scout.last('position', 1).y < scout.last('position', 0).y + 4000);
    const [from, to] = rink.match.ships;
    base.send(short(5, rink.match.bearing(to.x - from.x, to.y - from.y)));
    await rink.tickUntil(() => scout.last('status', 1).status === EXPLODING);
    expect(scout.you).toMatchObject({ cause: 11, killer: 0 });
    expect(scout.all('plasmaStatus').map(({ status }) => status)).toEqual([1, 2]);
    expect(scout.last('kills', 0).kills).toBe(100);
    scout.send(enter(KLINGON, 3));
    await rink.tickUntil(() => scout.all('entryAnswer').length === 2);
    expect(statusesOf(scout, 1)).toEqual([WAITING, ALIVE, EXPLODING, DEAD, WAITING, ALIVE]);
    expect(base.last('identity', 1)).toMatchObject({ kind: 3, team: 4 });
    await rink.finish();
  });

  test("the end of a period leaves the entry window alone, and delays a client's entry", async () => {
    const rink = await openRink({ scene: { hockey: { ...IN_PLAY.hockey, clock: 2394 } } });
    const ann = await rink.join('Ann');
    ann.send(short(7));
    await rink.tickUntil(() => ann.heard(/end of period 1/));
    expect(rink.match.ships[0].status).toBe(EXPLODING);
    ann.send(enter(KLINGON));
    await rink.tickUntil(() => ann.all('entryAnswer').length === 2);
    expect(statusesOf(ann, 0)).toEqual([WAITING, ALIVE, EXPLODING, DEAD, WAITING, ALIVE]);
    await rink.finish();
  });

  test('a message reaches its audience and nobody else', async () => {
    const rink = await openRink();
    const clients = [
      await rink.join('Ann'),
      await rink.join('Al'),
      await rink.join('Bob', ORION),
      await rink.logIn('Cy'),
    ];
    const [ann, , , cy] = clients;
    ann.send(message(8, 0, '=all'), message(4, 4, '=team'), message(2, 2, '=bob'), toPuck('help'));
    cy.send(message(8, 0, '=early'));
    await rink.tick(20);
    const all = { group: 9, to: 0, from: 0, text: ' K0->ALL  =all' };
    const team = { group: 5, to: 4, from: 0, text: ' K0->KLI  =team' };
    const bob = { group: 3, to: 2, from: 0, text: ' K0->O2   =bob' };
    const read = clients.map((client) => client.all('message').filter(({ from }) => from !== 16));
    expect(read).toMatchObject([[all, team], [all, team], [all, bob], [all]]);
    expect(clients.map((client) => client.heard(/^Puck->K0 +Put me/))).toEqual([true, false, false, false]);
    expect(cy.last('warning').text).toMatch(/Enter the game/);
    await rink.finish();
  });
});

describe('votes', () => {
  test('an ejected player is told and disconnected', async () => {
    const rink = await openRink();
    const [ann, al, cad] = [await rink.join('Ann'), await rink.join('Al'), await rink.join('Cad')];
    for (const voter of [ann, al]) voter.send(toPuck('eject 2'));
    await rink.tickUntil(() => cad.socket.readableEnded);
    expect(cad.heard(/K2 Cad is ejected/)).toBe(true);
    expect(rink.lines.at(-1)).toMatch(/slot 2 "Cad" dropped: ejected by vote/);
    expect(ann.last('status', 2).status).toBe(FREE);
    await rink.finish();
  });

  test('an ejected bot stays out', async () => {
    const rink = await openRink({ bots: 4 });
    const ann = await rink.join('Ann');
    ann.send(toPuck('eject 2'));
    await rink.tickUntil(() => ann.heard(/is ejected/));
    await rink.tick(30);
    expect(rink.match.ships[2].status).toBe(FREE);
    await rink.finish();
  });

  test.each([
    ['newgame', /a new game begins/],
    ['eject 9', /Cad is ejected/],
  ])('bots second %s once most people have voted for it', async (motion, outcome) => {
    const rink = await openRink({ bots: 9 });
    const people = [await rink.join('Cad', ORION), await rink.join('Ann', ORION), await rink.join('Al', ORION)];
    const [, ann, al] = people;
    const votes = () => ann.texts().filter((text) => / votes /.test(text));
    ann.send(toPuck(motion));
    await rink.tick(60);
    expect(votes()).toHaveLength(1);
    al.send(toPuck(motion));
    await rink.tickUntil(() => ann.heard(outcome));
    const cast = votes().length;
    await rink.tick(60);
    expect(votes()).toHaveLength(cast);
    await rink.finish();
  });
});

describe('places', () => {
  test('people take empty places first, then those of bots, who come back afterwards', async () => {
    const rink = await openRink({ bots: 11 });
    const bot = nameIn(rink, 10);
    const [ann, bob] = [await rink.join('Ann', ORION), await rink.logIn('Bob')];
    expect([ann.slot, bob.slot]).toEqual([11, 10]);
    expect(bob.texts('greeting')).toContain(`You take the place of ${bot}, of the Klingons.`);
    bob.send(short(7));
    await rink.tick(5);
    expect([nameIn(rink, 10), rink.match.ships[10].status, statusesOf(bob, 10)]).toEqual([bot, ALIVE, [WAITING]]);
    bob.send(enter(KLINGON));
    await rink.tick(20);
    expect([ann.last('names', 10).name, ann.last('position', 10).speed]).toEqual(['Bob', 0]);
    bob.send(short(29));
    await rink.tick(10);
    expect(ann.last('names', 10).name).toBe(bot);
    expect(rink.lines.at(-1)).toMatch(/slot 10 "Bob" left$/);
    await rink.finish();
    expect(rink.reel()).toMatch(/^set bots 0$/m);
  });

  test('a thirteenth is told that the game is full, until somebody goes', async () => {
    const rink = await openRink({ bots: 12 });
    const players = [];
    for (let count = 0; count < 12; count++) players.push(await rink.join(`P${count}`));
    const late = await rink.logIn('Late');
    expect(late.packets.map(({ is }) => is)).toEqual(['greeting', 'warning', 'turnedAway']);
    expect(late.last('warning').text).toMatch(/game is full/);
    expect(late.socket.readableEnded).toBe(true);
    players[4].socket.destroy();
    await rink.tick();
    expect((await rink.join('Late')).slot).toBe(players[4].slot);
    await rink.finish();
  });

  test("a connection without a login ends when the client's own countdown has", async () => {
    const rink = await openRink();
    const [silent, idle, ann] = [await rink.connect(), await rink.connect(), await rink.connect()];
    idle.send(hello(), login('Idle', '', 1));
    await rink.tick(1999);
    ann.send(hello(), login('Ann'));
    await rink.tick();
    const ended = () => [silent, idle, ann].map(({ socket }) => socket.readableEnded);
    expect(ended()).toEqual([false, false, false]);
    await rink.tick();
    expect(ended()).toEqual([true, true, false]);
    expect(idle.last('warning').text).toMatch(/no login in time/);
    expect(rink.lines.filter((line) => /dropped: no login/.test(line))).toHaveLength(2);
  });

  test('silent connections keep nobody out, and only so many are kept', async () => {
    const rink = await openRink();
    const ann = await rink.join('Ann');
    const silent = [];
    for (let count = 0; count < 70; count++) silent.push(await rink.connect());
    expect((await rink.join('Bob')).slot).toBe(1);
    expect(silent.filter(({ socket }) => !socket.readableEnded)).toHaveLength(62);
    expect(ann.socket.readableEnded).toBe(false);
  });
});

describe('limits', () => {
  test('a slot gets sixteen commands or one message in a tick, and the rest in order later', async () => {
    const rink = await openRink();
    const ann = await rink.join('Ann');
    const courses = Array.from({ length: 40 }, (_, dir) => dir);
    ann.send(...courses.map((dir) => short(3, dir)), message(8, 0, 'a'), message(8, 0, 'b'));
    const ticks = [];
    for (let count = 0; count < 4; count++) {
      await rink.tick();
      ticks.push(rink.session.machine.state.commands.map(({ args }) => args[0]));
    }
    expect(ticks).toEqual([courses.slice(0, 16), courses.slice(16, 32), [...courses.slice(32), 'a'], ['b']]);
  });

  test('ten minutes of an uneven clock are 6,000 ticks', async () => {
    const { server, session } = await openRink();
    for (let now = 100, step = 0; now < 600_000; now += 0.3 + ((step++ * 37) % 190)) server.keepTime(now);
    server.keepTime(600_050);
    expect(session.tick).toBe(6000);
  });

  test('a recording stops short of the largest reel, still replays, and the game goes on', async () => {
    const rink = await openRink({ bots: 12 }, 70_000);
    await rink.tickUntil(() => rink.recording.isCutShort, 2000);
    const stoppedAt = rink.session.tick;
    await rink.tick(20);
    rink.recording.close();
    expect(rink.lines).toEqual([expect.stringMatching(/the recording stops here: .* as large as a reel may be/)]);
    expect(rink.reel().length).toBeLessThan(70_000);
    expect([play(rink.reel()).tick, rink.session.tick]).toEqual([stoppedAt, stoppedAt + 20]);
  });
});
