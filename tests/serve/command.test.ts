import { expect, test } from 'vitest';
import { expectRefusal, scratch } from '../support/cli';
import { dialIn, startServer, until } from './support';
import { enter, hello, login, ORION } from './wire';

test.each(['SIGINT', 'SIGTERM'])(
  '%s restores the galaxy, frees both slots and says that hockey is over',
  async (signal) => {
    const box = scratch();
    const server = await startServer(box, '--bots', '4', '--rules', '2005', '--record', 'match.reel');
    const client = await dialIn(server.port);
    client.send(hello(), login('Ann'), enter(ORION));
    await until(() => client.last('entryAnswer'));
    server.child.kill(signal);
    await until(() => client.socket.readableEnded);
    expect(client.texts().at(-1)).toMatch(/Hockey is over/);
    expect([client.last('status', 16).status, client.last('status', 17).status]).toEqual([0, 0]);
    expect(client.last('planetPlace', 0)).toMatchObject({ x: 20000, y: 80000 });
    expect(await server.status()).toBe(0);
    expect(server.stdout).toMatch(/hockey is over\nrecorded match.reel\n$/);
    expect(box.read('match.reel')).toMatch(/^set rules 2005$/m);
    expect((await box.run('run match.reel --json')).json()).toMatchObject({
      passed: true,
      probes: { hockey: 'off', skaters: 5 },
    });
  },
);

test('-l ends it after the game', async () => {
  const scene = { hockey: { period: 3, clock: 2399, puck: [50000, 50000] } };
  const server = await startServer(scratch(), '--scene', JSON.stringify(scene), '-l');
  expect(await server.status()).toBe(0);
  expect(server.stdout).toMatch(/hockey is over\n$/);
});

test('a port in use is refused before the recording is touched, and a killed server leaves a whole reel', async () => {
  const box = scratch({ 'old.reel': 'precious' });
  const first = await startServer(box, '--bots', '2', '--record', 'first.reel');
  const second = await box.run(`puck serve --port ${first.port} --record old.reel`);
  expectRefusal(second, /cannot listen on 127\.0\.0\.1:\d+: address already in use/);
  expect(box.read('old.reel')).toBe('precious');
  await until(() => /^check /m.test(box.read('first.reel')));
  first.child.kill('SIGKILL');
  await first.status();
  expect((await box.run('run first.reel --json')).json()).toMatchObject({ passed: true, probes: { skaters: 2 } });
});

test.each([
  ['--bots 13', /bots: expected a whole number from 0 to 12/],
  ['--port 65536', /from 0 to 65535/],
  ['--games many', /games: expected a whole number/],
  ['--scene {"hockey":null}', /needs hockey/],
  ['--record file/match.reel', /cannot write/],
])('%s is refused', (flags, pattern) => {
  expectRefusal(scratch({ file: '' }).spawn(`puck serve --port 0 ${flags}`, { timeout: 60_000 }), pattern);
});
