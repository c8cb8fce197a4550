// The page on small screens, and by touch.
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { KEYS } from '../../hardware/pc/devices/keys';
import { GAMES } from '../../roms/list';
import { comOf } from '../dos/support';
import { STAND_IN } from '../hp48/support';
import { addExpectation, boxOf, choose, click, closeAll, openPage, pick, probe, read, textOf } from './pages';
import { ROOM } from './profile';

afterAll(closeAll);

const PHONE = { viewport: { width: 360, height: 640, hasTouch: true, isMobile: true } };
const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));

test.for([
  [1366, 650],
  [390, 664],
  [360, 640],
  [320, 568],
  [740, 360],
])(
  'at %ix%i the header, the screen, every key and the timeline are in sight, and apart',
  async ([width, height], context) => {
    const page = await openPage(context, { viewport: { width, height } });
    for (const name of [...GAMES.map((game) => game.name), 'dos']) {
      await choose(page, name);
      const boxes = (
        await boxesOf(page, 'h1, header button, #screen, #touch button, #scrub, .transport button')
      ).filter((box) => box.width > 0);
      const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.x, b.x) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.y, b.y) > 1;
      const isHidden = (box) => box.x < 0 || box.y < 0 || box.right > width || box.bottom > height;
      expect(
        boxes.filter((box) => isHidden(box) || boxes.some((other) => other !== box && overlap(box, other))),
        name,
      ).toEqual([]);
      expect((await boxOf(page, '#screen')).height, name).toBeGreaterThan(60);
    }
  },
);

test("a swipe over the keys presses none, a tap does, and the level's number can be read", async (context) => {
  const page = await openPage(context, PHONE);
  await pick(page, { 'a collection with a very long name.xsb': `; and a title that is just as long\n${ROOM}` });
  await textOf(page, '#caption').toMatch(/^Level 1/);
  expect((await boxOf(page, '#caption')).width).toBeGreaterThan(60);
  const { x, y } = await boxOf(page, '#touch [aria-label=down]');
  const finger = await page.touchscreen.touchStart(x + 20, y + 20);
  for (const up of [15, 30, 45]) await finger.move(x + 20, y + 20 - up);
  // A finger that leaves in motion flings the keys on, from under the tap that follows.
  await setTimeout(200);
  await finger.end();
  await page.$eval('#touch [aria-label=right]', (key) => key.scrollIntoView({ block: 'end', behavior: 'instant' }));
  await page.tap('#touch [aria-label=right]');
  await textOf(page, '#undo').toBe('Undo press right');
  await probe(page, 'moves').toBe('1');
});

test('a DOS program is typed into, with Shift and Ctrl that stay on for one key', async (context) => {
  const page = await openPage(context, PHONE);
  await pick(page, {
    'echo.com': comOf(
      context,
      "next: mov ah, 0 | int 16h | cmp al, 20h | jae show | add al, '0' | show: int 29h | jmp next",
    ),
  });
  await textOf(page, '#name').toBe('echo.com');
  const names = await page.$$eval('#touch button', (buttons) => buttons.map((button) => button.ariaLabel));
  expect(KEYS.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
  expect(names).toEqual(expect.arrayContaining(['home', 'end', 'insert', 'delete', 'rightbracket']));
  for (const name of ['shift', 'a', 'a', 'shift', 'quote', 'leftbracket', 'ctrl', 'b', 'b'])
    await page.tap(`#touch [aria-label=${name}]`);
  await addExpectation(page, 'wait until text "Aa\\"[2b"');
  await textOf(page, '#verdict').toMatch(/^\d+ held/);
  expect(await page.$$eval('#marks li', (rows) => rows.length)).toBe(1);
});

test("the calculator's keys have their letters and are large enough, below a screen at twice its size", async (context) => {
  const page = await openPage(context, PHONE);
  await pick(page, { sx: STAND_IN });
  await probe(page, 'stack.1').toBe('empty');
  expect(await page.$$eval('#keypad i', (all) => all.map((each) => each.textContent).join(''))).toBe(
    'GHIJKLMNOPQRSTUVWXYZ',
  );
  const keys = await boxesOf(page, '#keypad button');
  expect(Math.min(...keys.map(({ height }) => height))).toBeGreaterThanOrEqual(36);
  const screen = await boxOf(page, '#screen');
  expect([screen.width, screen.y >= 0, keys.at(-1).bottom <= 640]).toEqual([262, true, true]);
});

test('Also dropped can be closed, and Recent tells its rows apart', async (context) => {
  const page = await openPage(context, PHONE);
  await page.tap('#touch [aria-label=down]');
  await textOf(page, '#undo').toBe('Undo press down');
  await choose(page, 'snipes');
  await pick(page, { 'a.reel': 'rom move', 'b.reel': 'rom move' });
  await click(page, '#offers [aria-label="Close this list"]');
  await textOf(page, '#offers').toBe('');
  expect(await read(page, '#recent')).toMatch(/^move×Level 1: [^,]*, 1 step · .* · not downloaded$/);
});
