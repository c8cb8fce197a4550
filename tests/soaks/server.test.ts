import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openRink } from '../serve/support';
import { enter, hello, KLINGON, login, message, short, toPuck, transport } from '../serve/wire';

const TEN_MINUTES = 6000;
const FORGETFUL = { forgetful: true };
const WAITING = 1;
/** It guards against hangs only, and these two are long on a busy machine. */
const UNHURRIED = { timeout: 600_000 };

function memoryInUse() {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // Buffers are given back by the collection after the one that finds them unused.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const teamOf = (slot) => KLINGON + (slot % 2);

/** Chases the puck, works its beams, fires, talks, and comes back when killed. */
function skate(client, tick) {
  const { slot } = client;
  const moves = [
    [short(16, 16), short(2, 6)],
    [short(24, 0), short(24, 1, 16)],
    [short(6, tick % 256), short(4, (tick * 7) % 256)],
    [short(25, 0), short(25, 1, 16)],
  ];
  const turn = tick + slot * 7;
  if (turn % 5 !== 0) return;
  if (client.last('status', slot).status === WAITING) client.send(enter(teamOf(slot), slot % 5));
  else if (turn % 300 === 0) client.send(message(8, 0, `tick ${tick}`), toPuck('stat'));
  else client.send(...moves[(turn / 5) % moves.length]);
}

const noise = (seed) => Buffer.from(fc.sample(fc.nat(255), { seed, numRuns: 300 }));
const FLOOD = Buffer.alloc(200_000, short(6, 1));

/** Each is an act, and the log line that it earns. These come from connections that have no place. */
const OUTSIDERS = [
  [(client, tick) => client.send(Buffer.from([200]), noise(tick)), /dropped: unknown packet type 200$/],
  [(client) => client.send(hello().subarray(0, 5)), /dropped: a packet was left unfinished/],
  [(client) => client.send(FLOOD), /dropped: it sends too fast$/],
  [(client) => client.socket.resetAndDestroy(), /dropped: the connection was lost$/],
  [(client) => client.send(hello(), login('Late'), short(24, 1, 200)), /turned away: the game is full$/],
  [(client) => client.socket.pause(), /dropped: no login in time$/],
];

/** These come from players who have entered. Whoever stops reading also asks for much, to fill the system's buffers. */
const INSIDERS = [
  [(client) => client.send(short(24, 1, 200)), /dropped: tractor: expected a slot from 0 to 31/],
  [(client) => client.send(message(2, 99, 'hello?')), /dropped: tell: expected a slot/],
  [(client) => client.send(short(15, 40)), /dropped: lockplanet: expected a whole number from 0 to 39/],
  [(client) => client.send(toPuck('help').subarray(0, 40)), /dropped: a packet was left unfinished/],
  [(client) => client.socket.pause().write(Buffer.alloc(16_000, transport(3))), /dropped: it has stopped reading$/],
  ...OUTSIDERS.slice(2, 4),
  OUTSIDERS[0],
];

async function soak(steadyCount, offences, arrive) {
  const rink = await openRink({ bots: 12 });
  const steady = [];
  for (let count = 0; count < steadyCount; count++) {
    const client = await rink.logIn(`P${count}`, FORGETFUL);
    client.send(enter(teamOf(client.slot)));
    steady.push(client);
  }
  await rink.tick();
  const start = rink.session.tick;
  const updatesBefore = steady.map(({ updates }) => updates);
  const tick = async () => {
    for (const client of steady) skate(client, rink.session.tick);
    await rink.tick();
  };

  const offenders = [];
  const memory = [];
  for (let round = 0; rink.session.tick < start + TEN_MINUTES; round++) {
    if (round === 10 || round === 59) memory.push(memoryInUse());
    // The last offenders need time to be found out.
    if (round < 32) {
      const [offend, line] = offences[round % offences.length];
      const client = await arrive(rink, tick);
      offenders.push({ address: `127.0.0.1:${client.socket.localPort} `, from: rink.lines.length, line });
      offend(client, rink.session.tick);
    }
    while (rink.session.tick < start + (round + 1) * 100) await tick();
  }

  for (const { address, from, line } of offenders)
    expect(rink.lines.slice(from).find((logged) => logged.includes(address))).toMatch(line);
  expect(rink.lines.filter((line) => /"P\d+" (?!logged in)/.test(line))).toEqual([]);
  expect(steady.map(({ updates }, at) => updates - updatesBefore[at])).toEqual(steady.map(() => TEN_MINUTES));
  const ships = rink.match.shipsInUse().filter(({ status }) => status !== WAITING);
  for (const client of steady) {
    for (const { slot, x, y } of ships) expect(client.last('position', slot)).toMatchObject({ x, y });
    const inFlight = Array.from({ length: 256 }, (_, index) => index).filter(
      (n) => client.last('torpedoStatus', n)?.status,
    );
    expect(inFlight).toEqual(rink.match.projectilesInUse().filter((n) => n < 256));
  }
  // The test's own hold on its offenders accounts for up to half of this. The clients were sent over twice as much.
  expect(memory[1] - memory[0]).toBeLessThan(2_000_000);
  await rink.finish();
}

test('twelve clients play ten minutes and lose no tick while others misbehave at the door', UNHURRIED, async () => {
  await soak(12, OUTSIDERS, (rink) => rink.connect(FORGETFUL));
});

test(
  'six clients and the bots play ten minutes and lose no tick while players beside them misbehave',
  UNHURRIED,
  async () => {
    await soak(6, INSIDERS, async (rink, tick) => {
      const client = await rink.connect(FORGETFUL);
      client.send(hello(), login('Rogue'), enter(KLINGON));
      await tick();
      expect(client.last('entryAnswer').accepted).toBe(1);
      return client;
    });
  },
);
