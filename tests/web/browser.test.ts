import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { GAMES } from '../../roms/list';
import { expectRefusal, keyreel, scratch } from '../support/cli';
import { SELF_CONTAINED } from '../support/rig';

import {
  boxOf,
  choose,
  click,
  closeAll,
  pick as drop,
  fill,
  openPage,
  passes,
  probe,
  read,
  reload,
  save,
  textOf,
  tickOf,
  usualAddress,
} from './pages';

afterAll(closeAll);

const LEVEL = '9#|#@4-$.#|#7-#|9#';

test.for(SELF_CONTAINED.map((rom) => rom.name))(
  '%s is played, rewound and played on, and its reel passes under Node',
  async (name, context) => {
    const [page, box] = [await openPage(context), scratch()];
    await choose(page, name);
    for (const key of ['ArrowRight', 'ArrowDown', 'Space', '3', 'Enter']) await page.keyboard.press(key, { delay: 60 });
    await passes(page, 8);
    await fill(page, '#scrub', '4');
    await textOf(page, '#clock').toMatch(/^tick 4 of/);
    await click(page, '#probes button');
    await page.keyboard.press('ArrowLeft', { delay: 60 });
    await passes(page, 5);
    await click(page, '#toggle');
    await textOf(page, '#mode').toBe('paused');
    await save(page, '#save-reel', box.path('game.reel'));
    await save(page, '#save-png', box.path('page.png'));
    expect(box.read('game.reel')).toMatch(/\nexpect .*\n(.*\n)*(press|hold) left/);
    expect(box.read('game.reel')).toContain(`check ${await read(page, '#digests')}\n`);
    expect((await box.run('run game.reel --png node.png')).status).toBe(0);
    expect(PNG.sync.read(box.bytes('page.png')).data.equals(PNG.sync.read(box.bytes('node.png')).data)).toBe(true);
  },
);

test('a failed expectation is marked, and a reel waits for the file that it lacks', async (context) => {
  const page = await openPage(context);
  await drop(page, { 'a.reel': 'rom move\nset levels sub/room.xsb\npress right\nexpect moves = 5\nwait 2' });
  await textOf(page, '#problem').toMatch(/a.reel:2: .*room.xsb/);
  await drop(page, { 'room.xsb': LEVEL });
  await textOf(page, '#marks .failed').toContain('line 4: expected moves = 5, actual 1');
  expect([await tickOf(page), await page.$eval('#pins .failed', (pin) => pin.getAttribute('style'))]).toEqual([
    2,
    'left: 50%;',
  ]);
});

test("a level's title is text, the keypad clicks, undo works, and progress is kept", async (context) => {
  const page = await openPage(context);
  const file = { 'a.xsb': `; <script>alert(1)</script><img src=x>\n${LEVEL}` };
  await drop(page, file);
  await textOf(page, '#caption').toBe('Level 1: <script>alert(1)</script><img src=x>');
  for (const key of ['right', 'right', 'right']) await click(page, `#keypad [aria-label=${key}]`);
  await probe(page, 'moves').toBe('3');
  await page.keyboard.down('Control');
  await page.keyboard.press('z');
  await page.keyboard.up('Control');
  await probe(page, 'moves').toBe('2');
  await click(page, '#keypad [aria-label=sto]');
  await page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100)));
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await textOf(page, '#mode').toBe('paused');
  await reload(page);
  await probe(page, 'moves').toBe('2');
  await textOf(page, '#name').toBe('a.xsb');
});

test("game keys leave a replay alone, and the host's keypad reaches the calculator", async (context) => {
  const page = await openPage(context);
  const keys = 'set keys { 85 95 75 65 54 32 33 55 52 }';
  await drop(page, { 'a.reel': `rom move\nset levels a.xsb\n${keys}\nwait 600s`, 'a.xsb': LEVEL });
  await textOf(page, '#mode').toBe('replaying');
  await textOf(page, '#bindings').toMatch(/^- = \* \/move and push/);
  await page.keyboard.press('NumpadDivide');
  await click(page, '#keypad [aria-label=divide]');
  await click(page, '#toggle');
  await textOf(page, '#clock').toMatch(/of 38,?400/);
  await page.focus('#stage');
  for (const [key, name, value] of [
    ['NumpadDivide', 'x', '2'],
    ['NumpadAdd', 'y', '2'],
    ['NumpadMultiply', 'x', '1'],
    ['NumpadSubtract', 'y', '1'],
    ['Delete', 'moves', '0'],
  ]) {
    await page.keyboard.press(key);
    await probe(page, name).toBe(value);
  }
  for (const key of ['y', 'NumpadDivide', 'Escape', 'NumpadAdd']) await page.keyboard.press(key);
  await probe(page, 'y').toBe('2');
  await probe(page, 'moves').toBe('1');
});

test('every game fits a phone, and the LCD is scaled by whole pixels', async (context) => {
  const page = await openPage(context, { viewport: { width: 360, height: 740 } });
  expect((await boxOf(page, '#screen')).width % 131).toBe(0);
  for (const { name } of GAMES) {
    await choose(page, name);
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  await choose(page, 'move');
  await page.setViewport({ width: 776, height: 900 });
  await expect.poll(() => boxOf(page, '#screen')).toMatchObject({ width: 655, height: 320 });
});

test('the page works from a folder, and a port in use is refused', async (context) => {
  const [page, box] = [await openPage(context), scratch()];
  await box.run('web --out site');
  expect(readdirSync(box.path('site'))).toEqual(['index.html', 'page.js', 'style.css']);
  await page.goto(pathToFileURL(box.path('site/index.html')).href);
  await probe(page, 'level').toBe('1');
  expectRefusal(
    await keyreel(['web', '--port', new URL(await usualAddress()).port]),
    /cannot listen on 127.0.0.1:\d+: address already in use/,
  );
});
