// Ways in which a page could lose work or leak an image, in Chromium.
import { afterAll, expect, test } from 'vitest';
import { bootSectorOf, comOf, copyBootSectorTo } from '../dos/support';
import { STAND_IN } from '../hp48/support';
import { pageStorage } from '../releases/support';
import { scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import {
  addExpectation,
  choose,
  click,
  closeAll,
  downloaded,
  drag,
  fill,
  keys,
  openPage,
  openTab,
  pick,
  probe,
  read,
  reload,
  textOf,
  usualAddress,
  withText,
} from './pages';
import { ROOM } from './profile';

afterAll(closeAll);

const REEL = 'rom move\nset levels room.xsb\npress right*3\n';

async function newGame(page, level = '') {
  await page.$eval('#options-panel', (panel) => panel.setAttribute('open', ''));
  await fill(page, '[name=level]', level);
  await click(page, '#options [type=submit]');
  await textOf(page, '#undo').toBe('Undo');
}

async function openRecent(page, name) {
  await page.waitForSelector(withText('recent', 'button', name));
  await page.$eval(withText('recent', 'button', name), (button) => button.click());
}

test("neither New game nor a step back in one tab touches another's recording", async (context) => {
  const first = await openPage(context);
  await keys(first, 'ArrowDown');
  await click(first, '#toggle');
  const second = await openTab(first.browserContext());
  await textOf(second, '#notice').toContain('goes into a copy');
  await keys(second, 'ArrowRight');
  await addExpectation(second, 'level = 1');
  const recording = await downloaded(second);
  await first.bringToFront();
  await click(first, '#back');
  await reload(first);
  await textOf(first, '#clock').toMatch(/^tick 1 of 2/);
  await newGame(first);
  await second.bringToFront();
  await reload(second);
  expect(await downloaded(second)).toBe(recording);
  expect(recording).toMatch(/press down\n.*press right\n.*expect level = 1\n$/s);
});

test('a bad file with the name of a good one is refused and not kept, and cuts nothing', async (context) => {
  const page = await openPage(context);
  await pick(page, { 'mine.reel': REEL, 'room.xsb': ROOM });
  await textOf(page, '#clock').toMatch(/^tick 6 of 6/);
  await addExpectation(page, 'moves = 3');
  await fill(page, '#scrub', '2');
  await pick(page, { 'room.xsb': 'no level' });
  await textOf(page, '#notice.error').toMatch(/^room.xsb/);
  await reload(page);
  await textOf(page, '#clock').toMatch(/^tick 2 of 6/);
  expect(await downloaded(page)).toBe(`${REEL}expect moves = 3\n`);
});

test('images and bad objects that are dropped on a rewound calculator leave its reel as it was', async (context) => {
  const gx = Uint8Array.from(STAND_IN, (byte, at) => (at === 0x14 ? 0 : byte));
  const box = scratch({
    'roms/sx': STAND_IN,
    'roms/gx': gx,
    'roms/cut': STAND_IN.subarray(0, 999),
    'bad.48': 'HPHP48-J?',
  });
  const page = await openPage(context);
  await drag(page, box.path('roms/sx'));
  await textOf(page, '#mode').toBe('live');
  await textOf(page, '#caption').toBe('HP48SX, revision J');
  await keys(page, '1');
  await textOf(page, '#undo').toBe('Undo press 1');
  const reel = await downloaded(page);
  await fill(page, '#scrub', '1');
  for (const [name, notice] of [
    ['roms/gx', /^gx: the image is/],
    ['bad.48', /^bad.48: /],
    ['roms', /runs revision J already/],
  ]) {
    await drag(page, box.path(name));
    await textOf(page, '#notice').toMatch(notice);
  }
  await reload(page);
  expect([await downloaded(page), reel.length < 1000]).toEqual([reel, true]);
});

test('a run that Undo has brought back after a download outlasts New game', async (context) => {
  const page = await openPage(context);
  await pick(page, { 'room.xsb': ROOM });
  await textOf(page, '#name').toBe('room.xsb');
  await keys(page, 'ArrowRight', 'ArrowRight', 'ArrowRight');
  await probe(page, 'moves').toBe('3');
  await fill(page, '#scrub', '2');
  await click(page, '#screen');
  await keys(page, 'ArrowDown');
  await textOf(page, '#undo').toMatch(/^Undo press down, which cut \d+ ticks$/);
  await downloaded(page);
  await click(page, '#undo');
  await newGame(page);
  await reload(page);
  await openRecent(page, 'room.xsb');
  await textOf(page, '#redo').toMatch(/^Redo press down/);
  await click(page, '#to-end');
  await probe(page, 'moves').toBe('3');
});

test('many visits with a large level file take little room, and a full store is named as the cause', async (context) => {
  const file = { 'large.xsb': `${ROOM}\n${'; eighteen thousand bytes of comment\n'.repeat(490)}` };
  const page = await openPage(context);
  const entries = (prefix) =>
    page.evaluate(async (start) => {
      const result = (request) =>
        new Promise((done) => request.addEventListener('success', () => done(request.result)));
      const store = (await result(indexedDB.open('keyreel-documents'))).transaction('entries').objectStore('entries');
      return (await result(store.getAll(IDBKeyRange.bound(start, `${start}~`)))).map(
        (value) => value.length ?? JSON.stringify(value).length,
      );
    }, prefix);
  for (const _ of [1, 2, 3]) {
    await pick(page, file);
    await textOf(page, '#undo').toBe('Undo');
    await textOf(page, '#name').toBe('large.xsb');
    await keys(page, 'ArrowRight', 'ArrowDown', 'Control+z', 'ArrowRight');
    await probe(page, 'moves').toBe('2');
    await reload(page);
  }
  expect(await entries('file/')).toEqual([file['large.xsb'].length]);
  expect(Math.max(...(await entries('document/')))).toBeLessThan(3000);

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await keys(page, 'ArrowRight');
  await textOf(page, '#refused').toMatch(/^The browser's storage is full/);
  await reload(page);
  await probe(page, 'moves').toBe('3');
});

test('what a DOS program saves can be downloaded, and is there when it starts again', async (context) => {
  const program = comOf(
    context,
    `mov ah, 8 | int 21h | mov [key], al | mov dx, name | mov ah, 3Ch | xor cx, cx | int 21h | mov bx, ax
    mov ah, 40h | inc cx | mov dx, key | int 21h | mov ax, 4C00h | int 21h | key: db 0 | name: db 'SAVE.DAT', 0`,
  );
  const box = scratch({ 'game/GAME.COM': program, 'MORE.TXT': 'more', 'b.com': 'b' });
  const page = await openPage(context);
  await drag(page, box.path('game'));
  await textOf(page, '#drive').toContain('GAME.COM');
  await keys(page, 'x');
  await textOf(page, '#drive').toContain('SAVE.DAT1 byte, saved by the program');
  box.write('game/a.reel', await downloaded(page));
  expect((await box.run('test game/a.reel')).status).toBe(0);
  await click(page, '#again');
  await drag(page, box.path('MORE.TXT'));
  await textOf(page, '#drive').toContain('MORE.TXT');
  await (await page.$('#drive-files')).uploadFile(box.path('b.com'));
  await textOf(page, '#drive').toContain('b.com');
  await reload(page);
  expect(await downloaded(page, '[aria-label="Download SAVE.DAT"]')).toBe('x');
});

test('what a booted floppy wrote outlasts a reload, and its image can be downloaded', async (context) => {
  const source = `mov ah,0 | int 16h | mov [7DF0h],al | ${copyBootSectorTo(1)}`;
  const box = scratch({ 'a.img': bootSectorOf(context, source) });
  const page = await openPage(context);
  await drag(page, box.path('a.img'));
  await textOf(page, '#drive-panel').toMatch(/Floppy\s*a\.img512 bytes/);
  await keys(page, 'x');
  await textOf(page, '#drive').toContain('saved by the program');
  box.write('a.reel', await downloaded(page));
  expect((await box.run('test a.reel')).status).toBe(0);
  await reload(page);
  expect(await downloaded(page, '[aria-label="Download a.img"]')).toMatch(/\0x\0/);
});

test("a look at MOVE's last level is not progress", async (context) => {
  const page = await openPage(context);
  await newGame(page, '50');
  await probe(page, 'level').toBe('50');
  await keys(page, 'ArrowRight', 'ArrowDown');
  await textOf(page, '#undo').toBe('Undo press down');
  await newGame(page);
  await probe(page, 'level').toBe('1');
});

test('a ROM that is edited to throw leaves the page alive, and the key that crashes it in the reel', async (context) => {
  const { 'lamps.ts': lamps } = examplesIn('docs/2-reference/library.md');
  const edited = (where) => `import { default as rom } from './lamps';
    export default { ...rom, boot(...given) {
      const program = rom.boot(...given);
      const tick = program.tick.bind(program);
      if (${where === 'boot'}) throw new Error('broken at boot');
      program.tick = () => { tick(); if (${where === 'tick'} && rom.probes.lit.read(program) === 3) throw new Error('three lit'); };
      return program;
    } };`;
  const box = scratch({ 'lamps.ts': lamps });
  const address = `file://${box.path('site/index.html')}`;
  const publish = async (where) => {
    box.write('edited.ts', edited(where));
    expect((await box.run('web --rom-module edited.ts --out site')).status).toBe(0);
  };
  await publish('tick');
  const page = await openPage(context, { address });
  await choose(page, 'lamps');
  await keys(page, 'Enter');
  await textOf(page, '#notice.error').toContain('three lit');
  const reel = await downloaded(page);
  box.write('crash.reel', reel);
  expect((await box.run('test crash.reel --rom-module edited.ts')).stdout).toContain('three lit');
  await reload(page);
  await textOf(page, '#marks .failed').toContain('three lit');

  await publish('boot');
  await reload(page);
  await textOf(page, '#problem').toContain('broken at boot');
  expect([await read(page, '#text', 'value'), await downloaded(page)]).toEqual([reel, reel]);
  await choose(page, 'move');
  await keys(page, 'ArrowDown');
  await textOf(page, '#undo').toBe('Undo press down');
});

test("release 2's storage moves over", async (context) => {
  const { localStorage: notes, sessionStorage: tab, files, documents } = pageStorage();
  const address = await usualAddress();
  const page = await openPage(context);
  await page.goto(`${address}style.css`);
  await page.evaluate(
    async (old) => {
      Object.assign(localStorage, old.notes);
      sessionStorage.clear();
      Object.assign(sessionStorage, old.tab);
      const request = indexedDB.open('keyreel');
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore('files');
        for (const [key, base64] of Object.entries(old.files))
          store.put(
            Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
            key,
          );
      };
      await new Promise((done) => request.addEventListener('success', done));
    },
    { notes, tab, files },
  );
  await page.goto(address);
  await page.waitForSelector('body[data-mode]');
  await probe(page, 'depth').toBe('1');
  expect(await downloaded(page)).not.toContain('gx.rom');
  await reload(page);
  await openRecent(page, 'framed.reel');
  await textOf(page, '#verdict').toBe('2 held');
  expect(await downloaded(page)).toBe(documents.find(({ name }) => name === 'framed.reel').text);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => /document|variable/.test(key)))).toEqual(
    [],
  );
});
