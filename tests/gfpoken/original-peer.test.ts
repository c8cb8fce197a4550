// Games against Debian's gfpoken. With no window manager each of its windows opens at the top left.
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { scratch } from '../support/cli';
import { PATIENCE } from '../support/tmux';
import { openDisplay } from '../support/x11';
import { freePort } from './support';
import { openTerminal } from './terminal';

const BOARD = '^GFingerPoken$';
const until = (condition) => vi.waitUntil(condition, PATIENCE);

/** The kernel's TCP sockets with this port at either end. */
function socketsOn(port) {
  const ending = `:${port.toString(16).toUpperCase().padStart(4, '0')}`;
  const rows = readFileSync('/proc/net/tcp', 'utf8').split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, ...ends]) => ends.slice(0, 2).some((end) => end.endsWith(ending)))
    .map(([, , , state, queues]) => ({
      isListening: state === '0A',
      isRead: state !== '01' || /^[0:]+$/.test(queues),
    }));
}

async function startOriginal(context, port) {
  // 30 squares take two lines of the protocol. Among axial mirrors no ball leaves by another's port at the top.
  const box = scratch({ '.gfpoken': '1\n6 5 10 0 0 0 0 100 0 0 0\n' });
  const display = await openDisplay(context, box, { width: 640, height: 480 });
  display.start('gfpoken');
  const clickIn = async (title, x, y) => {
    await display.window(title);
    await display.click(x, y);
  };
  const isGone = async (title) => (await display.windows(title)).length === 0;
  const accept = async () => {
    await clickIn('GFP Configuration', 514, 234);
    await until(() => isGone('GFP Configuration'));
  };
  /** The frame is grey and no ball has white in it, so white is the arrow that comes when a ball has stopped. */
  const hasArrow = async (column) => {
    const { data } = await display.screenshot(`24x22+${38 + 32 * column}+50`);
    return data.includes(Buffer.alloc(7, 255));
  };
  const original = {
    display,
    accept,
    /** It drops a line that comes hard on an unread one, and ignores clicks until its own is answered. */
    hasRead: () => until(() => socketsOn(port).every(({ isRead }) => isRead)),
    async connect(role, boards) {
      await clickIn(BOARD, 54, 20);
      await clickIn('GFP Network Game', 17, role === 'client' ? 55 : 76);
      await display.click(151, boards === 'shared' ? 39 : 70);
      for (const [y, text] of [
        [34, '127.0.0.1'],
        [80, port],
      ]) {
        await display.click(370, y);
        await display.xdotool('key', 'ctrl+a', 'type', text);
      }
      await display.click(115, 112);
    },
    ballHasStopped: (column) => until(() => hasArrow(column)),
    /** A second click does no harm, since a turn has one ball. */
    fire: (column) => until(() => display.click(50 + 32 * column, 56).then(() => hasArrow(column))),
    /** In this order, each only while it applies: Check, End turn, About, Quit. */
    pressButton: (place) => display.click(20 + 34 * place, 20),
  };
  await accept();
  return original;
}

/** Both programs, connected and ready for the first turn. */
async function meet(context, ourRole, boards) {
  const port = await freePort();
  const [ours, original] = [await openTerminal(context), await startOriginal(context, port)];
  const match = () => ours.recorded().program.controller.match.state;
  /** Waits for this state of the match, with nothing left on its way in either direction. */
  const settle = async (turns) => {
    const outbox = { requests: [], acknowledgements: 0, isAwaited: false };
    await expect.poll(match, PATIENCE).toMatchObject({ phase: 'playing', turns, outbox });
    await original.hasRead();
  };
  if (ourRole === 'server') {
    ours.play(`--link server --port ${port} --boards ${boards} --grid 030000/00000h/000000/070000/000001`);
    await ours.see('waiting on port');
    await original.connect('client', boards === 'shared' ? 'individual' : 'shared');
  } else {
    await original.connect('server', boards);
    await until(() => socketsOn(port).some(({ isListening }) => isListening));
    ours.play(`--link client --port ${port}`);
    await original.accept();
  }
  await ours.see(new RegExp(`6x5.*turn \\(${boards}\\)`));
  await settle({});
  return { ours, original, settle };
}

/** The recording must hold digests, and replay to them with nobody at the other end. */
async function expectReplay(ours, probes) {
  await ours.quit();
  const reel = ours.box.read('game.reel');
  expect([/^receive /m.test(reel), /^check /m.test(reel)]).toEqual([true, true]);
  expect((await scratch({ 'game.reel': reel }).run('run game.reel --json')).json()).toMatchObject({
    passed: true,
    probes,
  });
}

async function endOurTurn(ours, column) {
  ours.click(5 + 5 * column, 1);
  await ours.see(new RegExp(` ${column} → \\w`));
  ours.keys('e');
}

describe.for(['server', 'client'])('we are the %s', (role) => {
  test('on a shared board, the original wins with the grid that we built', async (context) => {
    const { ours, original, settle } = await meet(context, role, 'shared');
    if (role === 'server') await endOurTurn(ours, 0);
    await settle({ us: 'waiting' });
    await original.fire(1);
    await settle({ peer: 'tested' });
    await original.pressButton(0);
    await settle({ us: 'fresh' });

    // Its check succeeds only if every kind of edit arrived, and each ball did the same to both programs' grids.
    ours.mouse((seat) => {
      seat.place(seat.game().tray.findIndex(Boolean), 0, 0);
      seat.do(`click ${seat.square(0, 0)}`, `drag ${seat.square(0, 0)} ${seat.square(4, 2)}`);
      seat.do(`drag ${seat.square(4, 2)} 70 20`).build(seat.grid('hidden'));
    });
    await endOurTurn(ours, 5);
    await original.ballHasStopped(5);
    await settle({ us: 'waiting' });
    await original.pressButton(0);
    await ours.see('You lose. The other player found the grid.');
    await expectReplay(ours, { outcome: 'lost', tray: 0, tests: role === 'server' ? 3 : 2 });
  });

  test('on individual boards, rounds end in either order, and the game in a win or a new one', async (context) => {
    const { ours, original, settle } = await meet(context, role, 'individual');
    await endOurTurn(ours, 0);
    await settle({ us: 'waiting' });
    await original.fire(1);
    await original.pressButton(0);
    await settle({ us: 'fresh' });
    await original.fire(2);
    await original.pressButton(0);
    await settle({ peer: 'waiting' });
    await endOurTurn(ours, 3);
    await settle({ peer: 'fresh' });

    if (role === 'client') {
      ours.mouse((seat) => seat.build(seat.grid('hidden')));
      ours.keys('c');
      await original.display.window('Game Over');
      await expectReplay(ours, { outcome: 'won', tests: 2 });
      return;
    }
    await original.pressButton(1);
    await ours.see(/Play on alone: the other player has quit[\s\S]*not connected/);
    ours.keys('n', '7', 'Enter');
    await ours.see('waiting on port');
    await original.connect('client', 'individual');
    await ours.see(/7x4.*Your turn/);
    await original.fire(0);
    await original.pressButton(0);
    await settle({ peer: 'waiting' });
    await expectReplay(ours, { link: 'playing', tests: 0 });
  });
});
