import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../cli/host/tcp';
import { freePort } from './support';
import { openTerminal } from './terminal';

/** A server that accepts, and never says a word. */
function silentServer() {
  const server = createServer((socket) => socket.on('error', () => {}).resume());
  onTestFinished(() => void server.close());
  return listen(server, { host: '127.0.0.1', port: 0 });
}

test('a game is played by mouse and keyboard with a hint, and it and the settings last between runs', async (context) => {
  const terminal = await openTerminal(context);
  terminal.play('--grid 030/001');
  await terminal.see('Flipping mirror');
  terminal.click(10, 1);
  await terminal.see(/1 → 3/);
  terminal.type('!');
  await terminal.see(/does not fit a ball at port 1\. Try port \d/);
  await terminal.reach({ tests: 1 });
  terminal.mouse((seat) => seat.build('040/000'));
  await terminal.reach({ tray: 1 });
  await terminal.quit();

  terminal.play('');
  await terminal.see('3x2, exact rules');
  terminal.keys('Right', 'Right', 'Down', 'Down', 'F2', 'Enter', 'c');
  await terminal.see('You win! Your grid is the hidden one.');
  terminal.keys('n', '7', 'Enter');
  await terminal.see('7x4');
  terminal.keys('q', 'y');
  await terminal.see('status 0.');
  terminal.play('--height 2');
  await terminal.see('7x2');
  terminal.keys('F3');
  await terminal.see(/3x2[\s\S]*1 {2}Mirror/);
  await terminal.quit();
});

describe('for two', () => {
  test('two auto players find their roles, play to a win, and start a second game', async (context) => {
    const [server, client] = [await openTerminal(context), await openTerminal(context)];
    const flags = `--link auto --peer 127.0.0.1 --port ${await freePort()}`;
    server.play(`${flags} --grid 030/001`);
    await server.see('waiting on port');
    client.play(`${flags} --boards individual`);
    await server.reach({ turn: 'fresh' });
    server.mouse((seat) => seat.build('030/001').fire(1));
    await server.see(/1 → 3/);
    server.keys('e');
    await client.see('Your turn (shared)');
    await client.see('the original gfpoken never sends its edits');
    client.keys('c');
    await client.see('You win!');
    await server.see('You lose. The other player found the grid.');

    await Promise.all([server, client].map((side) => side.see('not connected')));
    client.keys('n');
    await client.see('cannot connect');
    server.keys('n', '9', 'Enter');
    await client.see(/9x4.*The other player's turn/);
    await server.quit();
    await client.see('Play on alone: the other player has quit.');
    await client.quit();
    const [ours, theirs] = [server, client].map((side) => JSON.parse(side.recorded().state()));
    expect([ours.hidden, ours.hidden.length]).toEqual([theirs.hidden, 39]);
  });

  test('a server with --peer turns every other address away, and goes on waiting', async (context) => {
    const server = await openTerminal(context);
    const port = await freePort();
    server.play(`--link server --peer 127.0.0.2 --port ${port}`);
    await server.see('waiting on port');
    const stranger = connect(port, '127.0.0.1').resume();
    await once(stranger, 'close');
    expect(stranger.bytesRead).toBe(0);
    await server.see(/Waiting for the other player[\s\S]*turned away 127.0.0.1/);
    await server.quit();
  });

  test('a refused connection, a port in use and a stray flag are one clear message each', async (context) => {
    const terminal = await openTerminal(context);
    terminal.play(`--link client --port ${await freePort()}`);
    await terminal.see(/keyreel: cannot connect to 127.0.0.1:\d+: connection refused\s+status 2/);
    terminal.play(`--link server --port ${await silentServer()}`);
    await terminal.see(/keyreel: cannot listen on 127.0.0.1:\d+: .*in use\s+status 2/);
    terminal.play('--peer 127.0.0.1');
    await terminal.see(/need --link auto, client or server\s+status 2/);
  });

  test('a silent server is given up, and the game goes on alone', async (context) => {
    const terminal = await openTerminal(context);
    terminal.play(`--link client --port ${await silentServer()} --speed 50`);
    await terminal.see('Play on alone: the other player has not answered for 30 seconds.');
    await terminal.see('not connected');
    terminal.keys('Enter');
    await terminal.see('Balls: 1');
    await terminal.quit();
  });
});
