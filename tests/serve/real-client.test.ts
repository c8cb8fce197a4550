import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { scratch } from '../support/cli';
import { program } from '../support/needs';
import { play } from '../support/rig';
import { PATIENCE } from '../support/tmux';
import { openDisplay } from '../support/x11';
import { dialIn, startServer, until } from './support';
import { hello, login } from './wire';

const COW = 'netrek-client-cow';
const COWRC = 'tryUdp: off\ntryShort: off\nsound: off\nlogging: on\nlogfile: messages.log\n';
/** Parts of the client's window that hold green lettering only at one stage. */
const NAME_PROMPT = '100x12+100+56';
const PASSWORD_PROMPT = '100x10+100+68';
const KLINGON_PANEL = '60x20+412+8';

/** Without -h the client would ask the public metaservers where to play. */
const startClient = (display, { port }) => display.start(COW, ['-h', '127.0.0.1', '-p', port, '-r', 'cowrc']);

test('the real client logs in, enters, tractors and shoots the puck, gets help, dies and comes back', async (context) => {
  program(context, COW);
  const box = scratch({ cowrc: COWRC, 'messages.log': '' });
  // Where a ship enters follows from the seed, so the puck can be left within its reach.
  const [{ x, y }] = play('rom puck\nsend 0 join klingon\nwait 1').program.match.ships;
  const scene = JSON.stringify({ hockey: { puck: [x, y + 1200] } });
  const server = await startServer(box, '--scene', scene, '--record', 'match.reel');
  const display = await openDisplay(context, box);
  const client = startClient(display, server);

  const seeGreen = (part) =>
    until(async () => {
      const { data } = await display.screenshot(part);
      return data.some((red, at) => at % 4 === 0 && red === 0 && data[at + 1] === 255 && data[at + 2] === 0);
    });
  const typeLine = async (text) => {
    await display.xdotool('type', text);
    await display.xdotool('key', 'Return');
  };
  const shown = () => box.read('messages.log');
  /** The client drops keys while it changes windows, and these ones can be repeated without harm. */
  const pressUntilShown = (text, ...words) =>
    vi.waitFor(
      async () => {
        if (!shown().includes(text)) await display.xdotool(...words);
        expect(shown()).toContain(text);
      },
      { ...PATIENCE, interval: 700 },
    );

  await seeGreen(NAME_PROMPT);

  await display.xdotool('mousemove', 250, 250);
  await typeLine('Kestrel');
  await seeGreen(PASSWORD_PROMPT);
  await typeLine('open-sesame');
  await seeGreen(KLINGON_PANEL);
  await pressUntilShown('K0 Kestrel joins the Klingons', 'mousemove', 455, 55, 'key', 'd');
  await pressUntilShown('K0 Kestrel has the puck', 'mousemove', 252, 320, 'key', 'T');
  await pressUntilShown('K0 Kestrel shoots!', 'key', 'asciicircum');
  await typeLine('mghelp');
  await until(() => /Puck->K0 +Put me in the other goal/.test(shown()));
  await pressUntilShown('K0 Kestrel self-destructs', 'key', 'Q');
  await pressUntilShown('O0 Kestrel joins the Orions', 'mousemove', 455, 455, 'key', 's');

  client.kill('SIGKILL');
  await until(() => /"Kestrel" dropped: the connection was lost/.test(server.stderr));
  server.child.kill('SIGINT');
  expect(await server.status()).toBe(0);

  const reel = box.read('match.reel');
  expect(reel).toMatch(/^send 0 join klingon Kestrel dd$.*^send 0 tractor 16$.*^send 0 pressor 16$.*tell 16 help$/ms);
  expect(reel + server.stderr).not.toContain('sesame');
  expect(reel.trimEnd()).toMatch(/\ncheck \w+ \w+$/);
  box.write('match.reel', `${reel}expect event shot 0\n`);
  expect((await box.run('run match.reel --json')).json()).toMatchObject({ passed: true, probes: { hockey: 'off' } });
});

test('the real client takes no for an answer when the game is full', async (context) => {
  program(context, COW);
  const box = scratch({ cowrc: COWRC });
  const server = await startServer(box);
  const display = await openDisplay(context, box);
  for (let count = 0; count < 12; count++)
    (await dialIn(server.port, { forgetful: true })).send(hello(), login('guest'));
  await until(() => server.stderr.match(/logged in/g)?.length === 12);
  await once(startClient(display, server), 'exit');
  await until(() => /turned away: the game is full/.test(server.stderr));
});
