// Undo and Redo do what they say, in Chromium.
import { afterAll, expect, test } from 'vitest';
import {
  addExpectation,
  boxOf,
  choose,
  click,
  closeAll,
  downloaded,
  fill,
  keys,
  openPage,
  openTab,
  pick,
  probe,
  read,
  textOf,
  tickOf,
} from './pages';
import { ROOM, SHORT_LEVELS } from './profile';

afterAll(closeAll);

/** A page that has played a reel to its end. */
async function withReel(context, text) {
  const page = await openPage(context);
  await pick(page, { 'a.reel': text, 'room.xsb': ROOM });
  await textOf(page, '#name').toBe('a.reel');
  await textOf(page, '#mode').toBe('paused');
  return page;
}

async function withLevels(context, levels) {
  const page = await openPage(context);
  await pick(page, { 'a.xsb': levels });
  await textOf(page, '#name').toBe('a.xsb');
  return page;
}

test.for(['move', 'dos'])(
  'a stray key at the end of a reel of %s is gone from the download after Undo',
  async (name, context) => {
    const text = `rom ${name}\r\nwait 2 # no line ending`;
    const page = await withReel(context, text);
    await keys(page, 'ArrowLeft');
    await textOf(page, '#undo').toBe('Undo press left');
    expect(await downloaded(page)).toMatch(/left\r\n.*check/s);
    await click(page, '#undo');
    expect(await downloaded(page)).toBe(text);
  },
);

test('moves stay undone, and a level that is replayed stays open, after another game and a new tab', async (context) => {
  const page = await withLevels(context, SHORT_LEVELS);
  await keys(page, 'ArrowRight');
  await probe(page, 'level').toBe('2');
  await keys(page, 'ArrowRight', 'ArrowRight');
  await probe(page, 'level').toBe('3');
  await keys(page, 'Control+z', 'Control+z');
  await choose(page, 'snipes');
  await choose(page, 'move');
  const profile = page.browserContext();
  await page.goto('about:blank');
  const later = await openTab(profile);
  await probe(later, 'level').toBe('2');
  await probe(later, 'moves').toBe('0');
  await textOf(later, '#redo').toBe('Redo press right');
});

test('Undo takes back what was played since an expectation first, and new play leaves nothing to redo', async (context) => {
  const page = await withLevels(context, ROOM);
  await addExpectation(page, 'moves = 0');
  await click(page, '#screen');
  await keys(page, 'ArrowRight');
  await textOf(page, '#undo').toBe('Undo press right');
  await click(page, '#undo');
  await textOf(page, '#undo').toBe('Undo new expectation');
  await click(page, '#undo');
  await keys(page, 'Control+y');
  await textOf(page, '#redo').toBe('Redo press right');
  await keys(page, 'ArrowDown');
  await textOf(page, '#redo').toBe('Redo');
  await keys(page, 'Control+Shift+Z');
  expect(await downloaded(page)).toMatch(/\nexpect moves = 0\npress down\ncheck \w+ \w+\n$/);
});

test("Ctrl-Z is Undo on a paused reel of Snipes, and the game's own pause while it is played", async (context) => {
  const page = await withReel(context, 'rom snipes\nwait 4\n');
  await fill(page, '#scrub', '2');
  await addExpectation(page, 'lives = 5');
  await click(page, '#screen');
  await keys(page, 'Control+z', 'Control+z');
  expect(await downloaded(page)).toBe('rom snipes\nwait 4\n');
  await keys(page, 'ArrowLeft', 'Control+z');
  await probe(page, 'mode').toBe('paused');
  await textOf(page, '#undo').toBe('Undo press ctrl+z');
});

test('in GFingerPoken the first Ctrl-Z takes back the last ball', async (context) => {
  const page = await openPage(context);
  await choose(page, 'gfpoken');
  await keys(page, 'Enter');
  await probe(page, 'tests').toBe('1');
  await keys(page, 'Control+z');
  await probe(page, 'tests').toBe('0');
});

test('a click that brings the keys back cuts nothing, and Undo stays under the pointer', async (context) => {
  const page = await withReel(context, 'rom puck\nwait 4\n');
  const place = await boxOf(page, '#undo');
  await click(page, '#scrub');
  await click(page, '#screen');
  await textOf(page, '#mode').toBe('paused');
  await keys(page, 'Enter');
  await textOf(page, '#undo').toBe('Undo press enter, which cut 2 ticks');
  expect((await boxOf(page, '#undo')).x).toBe(place.x);
  expect(await boxOf(page, '#undo')).toMatchObject({ width: expect.closeTo(place.width, -1.5) });
});

test('a double click on remove removes one expectation', async (context) => {
  const page = await withReel(context, 'rom move\nexpect moves = 0\nexpect level = 1\nexpect pushes = 0\n');
  await click(page, '[aria-label="Remove line 2"]', { count: 2 });
  expect(await downloaded(page)).toBe('rom move\nexpect level = 1\nexpect pushes = 0\n');
});

test('arrows on the slider, and typing after Enter in a field, do not reach the game', async (context) => {
  const page = await withReel(context, 'rom move\nset levels room.xsb\npress right*3\n');
  await click(page, '#scrub');
  const tick = await tickOf(page);
  await keys(page, 'ArrowLeft');
  expect(await tickOf(page)).toBe(tick - 1);
  await fill(page, '#scrub', '2');
  await addExpectation(page, 'moves = 9');
  await page.keyboard.type('no');
  await click(page, '#marks [aria-label^=Edit]');
  await fill(page, '#marks input', 'wait until moves = 1');
  await keys(page, 'Enter', 'End', 'p');
  expect(await read(page, '#condition', 'value')).toBe('nop');
  expect(await downloaded(page)).toMatch(/\npress right\nwait until moves = 1 within 1min\npress right\*2\n$/);
});
