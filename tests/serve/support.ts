import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, vi } from 'vitest';
import { listen } from '../../cli/host/tcp';
import { Recording } from '../../cli/serve/recording';
import { HockeyServer } from '../../cli/serve/server';
import { boot } from '../../hardware/rig/live/store';
import { puck } from '../../roms/puck/rom';
import { CLI, quietContext, scratch } from '../support/cli';
import { play } from '../support/rig';
import { PATIENCE } from '../support/tmux';
import { decode, enter, hello, KLINGON, login } from './wire';

export const until = (condition) => vi.waitUntil(condition, PATIENCE);

/** A client that keeps the latest packet about each thing, and all packets too unless it is `forgetful`. */
export async function dialIn(port, { forgetful = false } = {}) {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true });
  onTestFinished(() => {
    socket.destroy();
  });
  const latest = {};
  const client = {
    socket,
    packets: [],
    updates: 0,
    send: (...packets) => socket.write(Buffer.concat(packets)),
    last: (is, index = 0) => latest[is]?.[index],
    all: (is) => client.packets.filter((packet) => packet.is === is),
    texts: (is = 'message') => client.all(is).map(({ text }) => text),
    heard: (pattern) => client.texts().some((text) => pattern.test(text)),
  };
  let unread = Buffer.alloc(0);
  socket.on('error', () => {});
  socket.on('data', (bytes) => {
    const { packets, rest } = decode(Buffer.concat([unread, bytes]));
    unread = rest;
    for (const packet of packets) {
      latest[packet.is] ??= [];
      latest[packet.is][packet.slot ?? packet.index ?? 0] = packet;
      if (packet.is === 'you') Object.assign(client, { you: packet, slot: packet.slot, updates: client.updates + 1 });
      if (!forgetful) client.packets.push(packet);
    }
  });
  await once(socket, 'connect');
  return client;
}

/** A server in this process, on real sockets, whose clock moves only when told to. */
export async function openRink(options = {}, mostBytes = undefined) {
  const box = scratch();
  const settings = Object.entries(options).map(([name, value]) => {
    return { name, text: typeof value === 'object' ? JSON.stringify(value) : String(value), source: 'test' };
  });
  const session = boot(puck, settings, undefined);
  const lines = [];
  const log = (line) => lines.push(line);
  const recording = new Recording(quietContext(), box.path('match.reel'), session, log, mostBytes);
  const server = new HockeyServer(session, { log, afterTick: () => recording.afterTick() });
  const listener = createServer();
  const port = await listen(listener, { host: '127.0.0.1', port: 0 });
  onTestFinished(() => {
    listener.close();
    session.dispose();
  });
  let links = [];
  let now = 0;
  server.keepTime(now);

  const hasArrived = (from, to) =>
    to.destroyed || (to.bytesRead === from.bytesWritten && !from.writableEnded && !from.destroyed);
  /** Waits until each side has all that the other sent, closes included. A paused client is not waited for. */
  async function settle() {
    while (!links.every(([near, far]) => hasArrived(near, far) && (near.isPaused() || hasArrived(far, near))))
      await new Promise(setImmediate);
    links = links.filter(([near, far]) => !near.destroyed || !far.destroyed);
  }

  const rink = {
    session,
    server,
    recording,
    match: session.program.match,
    lines,
    settle,
    reel: () => box.read('match.reel'),
    async tick(count = 1) {
      for (let left = count; left > 0; left--) {
        await settle();
        now += 100;
        server.keepTime(now);
      }
      await settle();
    },
    async tickUntil(condition, most = 1000) {
      for (let left = most; left > 0 && !condition(); left--) await rink.tick();
      expect(condition(), String(condition)).toBeTruthy();
    },
    async connect(how) {
      const [client, [far]] = await Promise.all([dialIn(port, how), once(listener, 'connection')]);
      server.accept(far);
      links.push([client.socket, far]);
      return client;
    },
    async logIn(name, how) {
      const client = await rink.connect(how);
      client.send(hello(), login(name));
      await rink.tick();
      return client;
    },
    async join(name, team = KLINGON, kind = 2, how = undefined) {
      const client = await rink.logIn(name, how);
      client.send(enter(team, kind));
      await rink.tick();
      expect(client.last('entryAnswer').accepted).toBe(1);
      return client;
    },
    /** Ends the match, and checks that its recording replays, with no client, to the same digests. */
    async finish() {
      server.shutDown();
      recording.close();
      await settle();
      const replayed = play(rink.reel());
      expect([replayed.tick, replayed.digests()]).toEqual([session.tick, session.digests()]);
      replayed.dispose();
    },
  };
  await rink.tick();
  return rink;
}

/** The real command, on a free port and the real clock. */
export async function startServer(box, ...flags) {
  const child = spawn(process.execPath, [CLI, 'puck', 'serve', '--port', '0', ...flags], { cwd: box.folder });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  const server = { child, stdout: '', stderr: '', status: async () => (await closed)[0] };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (bytes) => {
      server[stream] += bytes;
    });
  }
  server.port = Number(await until(() => /at 127\.0\.0\.1:(\d+) /.exec(server.stdout)?.[1]));
  return server;
}
