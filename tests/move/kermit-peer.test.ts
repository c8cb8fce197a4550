import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../cli/host/tcp';
import { scratch } from '../support/cli';
import { program } from '../support/needs';
import { openShell } from '../support/tmux';

const corridor = (length) =>
  `${'#'.repeat(length + 4)}\r\n#@$${' '.repeat(length - 1)}.#\r\n${'#'.repeat(length + 4)}\r\n`;

test('C-Kermit serves levels 4 to 7, which are played, and the recording replays with no peer', async (context) => {
  const kermit = program(context, 'kermit');
  const served = Object.fromEntries([4, 5, 6, 7].map((level) => [`host/L${level}`, corridor(level - 3)]));
  const box = scratch({ 'three.xsb': `${corridor(1)}\n`.repeat(3), ...served });
  const shell = await openShell(context, box, { columns: 140, rows: 40 });
  shell.run('keyreel play move --levels three.xsb --memory stock --kermit-listen 0 --record game.reel');
  await shell.see(/waiting on port \d+/);
  const [, port] = /waiting on port (\d+)/.exec(shell.screen());
  const script = `set tcp reverse-dns-lookup off,set host 127.0.0.1 ${port} /raw-socket,set prefixing all,disable all,enable get,enable finish,server,exit`;
  const host = spawn(kermit, ['-Y', '-B', '-q', '-C', script], { cwd: box.path('host'), stdio: 'ignore' });
  onTestFinished(() => void host.kill('SIGKILL'));
  await shell.see('connected to');
  const probes = async () => (await box.run('run game.reel --json')).json().probes;
  const reach = (wanted) => expect.poll(probes, { timeout: 60_000, interval: 300 }).toMatchObject(wanted);

  shell.keys('Right', 'Right', 'Right', '7', 'b');
  await reach({ loaded: 4, mode: 'stack' });
  // A request that the host missed would be repeated only after ten seconds of silence, which is 640 ticks.
  const silences = box
    .read('game.reel')
    .split(/^receive .*/m)
    .slice(1, -1);
  const ticksIn = (lines) => [...lines.matchAll(/^wait (\d+)/gm)].reduce((sum, [, ticks]) => sum + Number(ticks), 0);
  expect(Math.max(...silences.map(ticksIn))).toBeLessThan(600);
  shell.keys('a', ...Array(1 + 2 + 3 + 4).fill('Right'));
  await reach({ solved: 7, 'last.moves': 4, stack: 8 });
  host.kill('SIGKILL');
  await shell.see('waiting on port');
  await shell.quit();
  expect((await scratch({ 'game.reel': box.read('game.reel') }).run('test')).status).toBe(0);
});

test('a refused connection is one clear message', async (context) => {
  const shell = await openShell(context, scratch());
  // A port that we have just given up.
  const server = createServer();
  const port = await listen(server, { host: '127.0.0.1', port: 0 });
  await once(server.close(), 'close');
  shell.run(`keyreel play move --kermit 127.0.0.1:${port}`);
  await shell.see(/keyreel: cannot connect to 127.0.0.1:\d+: connection refused\s+status 2/);
});
