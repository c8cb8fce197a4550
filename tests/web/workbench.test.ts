import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { GAMES } from '../../roms/list';
import { binaryFile, GX_STAND_IN, STAND_IN } from '../hp48/support';
import { expectRefusal, scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { firmware } from '../support/needs';
import {
  addExpectation,
  choose,
  click,
  closeAll,
  drag,
  fill,
  openPage,
  openTab,
  passes,
  pick,
  probe,
  read,
  reload,
  save,
  serve,
  textOf,
  tickOf,
  withText,
} from './pages';
import { ROOM, SHORT_LEVELS } from './profile';

afterAll(closeAll);

const REEL =
  '# mine\nrom move\nset levels ../levels/room.xsb\nexpect frame frames/a.png\npress right\nexpect frame frames/b.png\nwait 4\n';

/** A reel whose second frame is wrong. */
async function project() {
  const box = scratch({ 'suite/mine.reel': REEL, 'levels/room.xsb': ROOM, 'suite/secret.txt': 'not for the page' });
  await box.run('test suite --update');
  box.write('suite/frames/b.png', box.bytes('suite/frames/a.png'));
  return box;
}

test('a reel, its level file and its folder of frames are dropped one after another', async (context) => {
  const [page, box] = [await openPage(context), await project()];
  await drag(page, box.path('suite/mine.reel'));
  await textOf(page, '#problem').toMatch(/mine.reel:3: .*room.xsb.*Drop the file/s);
  await drag(page, box.path('levels/room.xsb'));
  await textOf(page, '#verdict').toBe('2 of 2 failed');
  await drag(page, box.path('suite/frames'));
  await textOf(page, '#verdict').toBe('1 of 2 failed');
  expect(await page.$$eval('#marks figcaption', (all) => all.map((each) => each.textContent))).toEqual([
    'Golden',
    'Actual',
    'Difference',
  ]);
  await textOf(page, '#reel [aria-current]').toBe('expect frame frames/b.png');

  await click(page, withText('reel', 'button', 'expect frame frames/a.png'));
  await textOf(page, '#clock').toMatch(/^tick 0 of 6/);
  await click(page, '#screen');
  await page.keyboard.press('ArrowDown');
  await textOf(page, '#verdict').toMatch(/held/);
  await reload(page);
  await click(page, '#undo');
  await textOf(page, '#verdict').toBe('1 of 2 failed');
  expect(await save(page, '#save-reel', box.path('back.reel'))).toBe('mine.reel');
  expect(box.read('back.reel')).toBe(REEL);
  await click(page, '[aria-label="Remove line 6"]');
  await textOf(page, '#verdict').toBe('1 held');
});

test('a whole folder is dropped at once', async (context) => {
  const [page, box] = [await openPage(context), await project()];
  await drag(page, box.path('.'));
  await textOf(page, '#verdict').toBe('1 of 2 failed');
  await textOf(page, '#name').toBe('mine.reel');
});

test('a level file stays for New game, and an older tab takes nothing from a newer one', async (context) => {
  const page = await openPage(context);
  await pick(page, { 'a.xsb': SHORT_LEVELS });
  await textOf(page, '#name').toBe('a.xsb');
  const other = await openTab(page.browserContext());
  for (const _ of [1, 2, 3, 4]) await other.keyboard.press('ArrowRight');
  await probe(other, 'level').toBe('3');
  await reload(other);
  await page.keyboard.press('ArrowLeft');
  await click(page, 'summary::-p-text(Options)');
  await fill(page, '[name=level]', '9');
  await click(page, '#options [type=submit]');
  await textOf(page, '#options-notice').toMatch(/level/);
  await fill(page, '[name=level]', '');
  await click(page, '#options [type=submit]');
  await probe(page, 'level').toBe('3');
  await probe(page, 'loaded').toBe('3');
});

test('a reload keeps the game and the sound setting, and keys work after every control', async (context) => {
  const page = await openPage(context);
  await choose(page, 'gfpoken');
  let tick = 0;
  for (const control of ['#sound', '#toggle', '#forward', '#scrub', '#undo', '#to-end']) {
    await click(page, control);
    tick = await tickOf(page);
    await page.keyboard.press('Space');
    await passes(page, tick);
    await textOf(page, '#mode').toBe('live');
  }
  await click(page, '#toggle');
  const digests = await read(page, '#digests');
  await reload(page);
  await textOf(page, '#digests').toBe(digests);
  expect(await read(page, '#sound', 'checked')).toBe(false);
  for (const key of ['q', 'y']) await page.keyboard.press(key);
  await click(page, '#again');
  await textOf(page, '#mode').toBe('live');
});

test('refused storage is said, and the page still plays', async (context) => {
  const script = () => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('denied', 'SecurityError');
        },
      });
  };
  const page = await openPage(context, { script });
  await pick(page, { 'a.xsb': ROOM });
  await textOf(page, '#name').toBe('a.xsb');
  await page.keyboard.press('ArrowRight');
  await probe(page, 'moves').toBe('1');
  await textOf(page, '#refused').toContain('refuses to store');
  expect(await (await page.$('#refused')).isVisible()).toBe(true);
});

test.for(GAMES)("every probe's button of $name writes one expectation that holds", async (rom, context) => {
  const page = await openPage(context);
  await choose(page, rom.name);
  await click(page, '#probes button', { count: 2 });
  await page.$$eval('#probes button', (buttons) => buttons.map((button) => button.click()));
  await textOf(page, '#verdict').toBe(`${Object.keys(rom.probes).length} held`);
});

test('a folder that holds a DOS program runs it, with its files, and again after a reload', async (context) => {
  const [page, box] = [
    await openPage(context),
    scratch({ 'tool/TOOL.BAT': 'cd data\necho Ahoy', 'tool/data/note.txt': '' }),
  ];
  await drag(page, box.path('tool'));
  await textOf(page, '#name').toBe('TOOL.BAT');
  await textOf(page, '#mode').toBe('ended');
  await reload(page);
  await textOf(page, '#mode').toBe('ended');
  await fill(page, '#condition', 'output "Ahoy"');
  await page.keyboard.press('Enter');
  await textOf(page, '#verdict').toMatch(/^\d held/);
});

test('an image of the firmware boots, is kept, and takes a dropped object', async (context) => {
  const [image, page, box] = [firmware(context), await openPage(context), scratch({ 'sum.txt': '\\<< 2 3 + \\>>' })];
  await click(page, withText('games', 'button', 'hp48'));
  await textOf(page, '#notice').toContain('Drop the file on this page');
  await drag(page, image);
  await textOf(page, '#games [aria-pressed=true]').toBe('hp48');
  await drag(page, box.path('sum.txt'));
  await probe(page, 'depth').toBe('1');
  await reload(page);
  await probe(page, 'depth').toBe('1');
  const loadedAt = await tickOf(page);
  await click(page, '#keypad [aria-label=eval]');
  await passes(page, loadedAt + 100);
  await fill(page, '#condition', 'stack.1 = 5');
  await page.keyboard.press('Enter');
  await textOf(page, '#verdict').toMatch(/^\d+ held/);
  await probe(page, 'stack.1').toBe('5');
  expect(await read(page, '#keypad')).toContain('PURGE');
  await save(page, '#save-reel', box.path('a.reel'));
  expect(box.bytes('a.reel').length).toBeLessThan(2000);
  expect((await box.run('test a.reel', { env: { KEYREEL_HP48_ROM: image } })).status).toBe(0);
});

test("the user's own ROM plays on the page", async (context) => {
  const box = scratch(examplesIn('docs/2-reference/library.md'));
  const page = await openPage(context, { address: await serve(['--rom-module', 'lamps.ts'], box.folder) });
  await choose(page, 'lamps');
  await page.keyboard.press('Enter');
  await probe(page, 'lit').toBe('3');
});

describe('web REEL', () => {
  const get = (address, path, host) =>
    new Promise((done) =>
      request(address, { path, headers: host && { host } }, async (response) =>
        done({ status: response.statusCode, body: Buffer.concat(await response.toArray()).toString() }),
      ).end(),
    );

  test('opens at the first failure', async (context) => {
    const page = await openPage(context, { address: await serve(['suite/mine.reel'], (await project()).path('.')) });
    await textOf(page, '#marks .failed').toContain('line 6');
    expect(await tickOf(page)).toBe(2);
  });

  test('gives the page the image that KEYREEL_HP48_ROM names, but writes it into no folder', async (context) => {
    const box = scratch({ sx: STAND_IN, gx: STAND_IN.subarray(0, 99) });
    const address = await serve([], undefined, box.path('sx'));
    const page = await openPage(context, { address });
    await choose(page, 'hp48');
    await textOf(page, '#caption').toBe('HP48SX, revision J');
    expect((await get(address, '/firmware.bin', 'example.test')).status).toBe(403);
    expect((await get(await serve([], undefined, box.path('gx')), '/firmware.bin')).status).toBe(404);
    await box.run('web --out site', { env: { KEYREEL_HP48_ROM: box.path('sx') } });
    expect([readdirSync(box.path('site')).length, box.read('site/page.js')]).toEqual([
      3,
      expect.stringContaining('"keyreelHasFirmware":false'),
    ]);
  });

  test("shows a GX's labels and its stack, as text, and downloads an object", async (context) => {
    const string = binaryFile('C2A20 B0000 C326E3');
    const box = scratch({ gx: GX_STAND_IN, a: string, 'a.reel': 'rom hp48\nload a' });
    const page = await openPage(context, { address: await serve(['a.reel'], box.path('.'), box.path('gx')) });
    await click(page, '#to-end');
    await textOf(page, '#keypad').toMatch(/PICTURE/);
    await textOf(page, '#stack code').toBe('"<b>"');
    expect(await save(page, withText('stack', 'button', 'binary'), box.path('out'))).toBe('a-1.hp');
    expect(box.bytes('out').subarray(8)).toEqual(string.subarray(8));
    await click(page, withText('stack', 'button', 'text'));
    await textOf(page, '#stack-notice').toMatch(/^level 1: .*take it as binary/);
    await click(page, '#to-start');
    await textOf(page, '#stack').toBe('The stack is empty.');
  });

  test('keeps what was done to the reel across a reload, until it changes on disk', async (context) => {
    const box = scratch({ 'a.reel': 'rom move\nexpect moves = 1', 'long.reel': 'rom move\nwait 200000000' });
    const page = await openPage(context, { address: await serve(['a.reel'], box.path('.')) });
    await click(page, '[aria-label="Remove line 2"]');
    await reload(page);
    await textOf(page, '#undo').toBe('Undo removal of line 2');
    box.write('a.reel', 'rom move\nexpect moves = 0');
    await reload(page);
    await textOf(page, '#verdict').toBe('1 held');
    await textOf(page, '#notice').toBe('Your recording of a.reel is kept under Recent.');
    await textOf(page, '#recent').toMatch(/^a.reel.*not downloaded$/);
    expectRefusal(await box.run('web long.reel'), /long.reel:2: the page plays 5,000,000 ticks at most/);
  });

  test('judges what was done to the reel against a new build, and says that the drive is not whole', async (context) => {
    const box = scratch({ 'a.reel': 'rom dos\nset program a.bat\nwait 9', 'a.bat': 'echo one' });
    const page = await openPage(context, { address: await serve(['a.reel'], box.path('.')) });
    await textOf(page, '#notice').toMatch(/^Drive C: has only the files/);
    await textOf(page, '#clock').toMatch(/^tick 9/);
    await addExpectation(page, '"one"');
    box.write('a.bat', 'echo two');
    await reload(page);
    await textOf(page, '#marks .failed').toContain('expect text "one"');
  });

  test('offers only the files that the reel names, and only to a loopback name', async () => {
    const box = await project();
    const address = await serve(['suite/mine.reel'], box.path('.'));
    const { files } = JSON.parse((await get(address, '/reel.json')).body);
    expect(Object.keys(files).sort()).toEqual([
      'levels/room.xsb',
      'suite/frames/a.png',
      'suite/frames/b.png',
      'suite/mine.reel',
    ]);
    for (const path of ['/secret.txt', '/suite/secret.txt', '/../suite/secret.txt'])
      expect((await get(address, path)).status).toBe(404);
    for (const host of ['example.test', '127.0.0.1.example.test'])
      expect((await get(address, '/reel.json', host)).status).toBe(403);
    expectRefusal(await box.run('web suite/mine.reel --out site'), /leave out --out/);
    expectRefusal(await box.run('web gone.reel'), /gone.reel/);
  });
});
