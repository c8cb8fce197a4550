import { afterAll, expect, test } from 'vitest';
import { Stepper } from '../../cli/web/model/stepper';
import { Replay } from '../../roms/dos/debug/replay';
import { build, EXIT, placesIn, TO_THE_END, typing, WORD_COUNTERS } from '../debug/support';
import { hostWith } from '../dos/support';
import { scratch } from '../support/cli';
import { reelOf } from '../support/rig';
import { boxOf, click, closeAll, downloaded, drag, fill, keys, openPage, read, serve, textOf, tickOf } from './pages';

afterAll(closeAll);

const { open, program } = WORD_COUNTERS['a NASM .COM'];
const marked = (page) => expect.poll(() => read(page, '#source [aria-current]', 'value'), { timeout: 30_000 });
const pixelsOf = (page) => page.$eval('#screen', (canvas) => canvas.toDataURL());

function projectWith(reel) {
  const box = open();
  box.write('a.reel', reel);
  return box;
}

test.for([
  ['a laptop', { width: 1280, height: 720 }],
  ['a phone', { width: 390, height: 780 }],
])('on %s, it steps back from a crash to its cause', async ([, viewport], context) => {
  const box = projectWith(typing(program, ''));
  const page = await openPage(context, { address: await serve(['a.reel'], box.folder), viewport });
  await click(page, '#debug');
  await marked(page).toBe('75');
  const atCrash = await pixelsOf(page);
  // Four instructions of data have run since the return.
  for (let left = 4; left > 0; left--) await click(page, '#step-back');
  await marked(page).toBe('56');
  await click(page, '#clues button');
  await marked(page).toBe('44');
  await textOf(page, '#registers').toMatch(/spFFFC.*ip0146/);
  await textOf(page, '#steps tr:last-child').toMatch(/push dx.*sp=FFFA/);
  // The message is printed later in the same tick.
  expect(await pixelsOf(page)).not.toBe(atCrash);
  const { right, bottom } = await boxOf(page, '#source [aria-current]');
  expect([
    right > 0,
    bottom < viewport.height,
    await page.evaluate(() => document.documentElement.scrollWidth),
  ]).toEqual([true, true, viewport.width]);
});

test('it runs either way to a line and to a write, follows the slider, and leaves the reel as it is', async (context) => {
  const box = projectWith(typing(program, 'the quick brown fox', 'expect word[words] = 4\n'));
  const page = await openPage(context);
  await drag(page, ...['a.reel', 'tally.com', 'tally.lst', 'tally.asm'].map(box.path));
  await textOf(page, '#verdict').toMatch(/failed/);
  await click(page, '#debug');
  await marked(page).toBe('10');
  await click(page, '#step-on');
  await textOf(page, '#debug-notice').toBe("this is the program's last instruction");
  await click(page, '#line-back');
  await textOf(page, '#debug-notice').toMatch(/first click a line/);
  await click(page, '#source [value="6"]');
  await click(page, '#line-back');
  await marked(page).toBe('6');
  await fill(page, '#watch', 'words');
  await click(page, '#write-back');
  await marked(page).toBe('18');
  expect(await tickOf(page)).toBe(35);
  await click(page, '#write-on');
  await marked(page).toBe('31');
  await keys(page, 'ArrowRight', 'x');
  await marked(page).toBe('32');
  await keys(page, 'ArrowLeft');
  await marked(page).toBe('31');
  await click(page, '#to-start');
  await marked(page).toBe('5');
  await click(page, '#line-on');
  await marked(page).toBe('6');
  await fill(page, '#watch', 'wrods');
  await click(page, '#write-on');
  await textOf(page, '#debug-notice').toMatch(/did you mean "words"/);
  await click(page, '#debug');
  expect([await read(page, '#debug', 'ariaPressed'), await downloaded(page)]).toEqual(['false', box.read('a.reel')]);
});

test('with no symbols it steps by address, and a game has no debugger', async (context) => {
  const page = await openPage(context);
  expect(await read(page, '#debug', 'hidden')).toBe(true);
  await drag(page, open().path(program));
  await click(page, '#forward');
  await click(page, '#debug');
  await textOf(page, '#source-note').toMatch(/no source/);
  await textOf(page, '#steps tr:last-child').toMatch(/:0116int 0x21/);
  await click(page, '#toggle');
  await expect.poll(() => read(page, '#debug', 'ariaPressed')).toBe('false');
});

test('running to a line passes the line of that number in another file', (context) => {
  const box = scratch({ 'b.inc': 'nop\nnop\nnop\n' });
  build(context, box, 'a', `nop | stc | %include "b.inc" | ${EXIT}`);
  const host = hostWith(
    Object.fromEntries(['a.com', 'a.lst', 'a.asm', 'b.inc'].map((name) => [name, box.bytes(name)])),
  );
  const replay = new Replay(reelOf(`rom dos\nset program a.com\n${TO_THE_END}`), host, {});
  const stepper = new Stepper(replay.past.timeline);
  stepper.runToLine('back', 'a.asm', 3);
  expect(placesIn([stepper.current])).toEqual(['a.asm:3']);
  stepper.dispose();
  replay.dispose();
});

test("a program's symbols are there at the step that loads it", () => {
  const box = open();
  const host = hostWith(Object.fromEntries(['tally.com', 'tally.lst'].map((name) => [name, box.bytes(name)])));
  const replay = new Replay(reelOf(typing(program, 'a')), host, {});
  const stepper = new Stepper(replay.past.timeline);
  const writers = ['back', 'back', 'on'].map((direction) => {
    stepper.runToWrite(direction, 'words');
    return stepper.current.text;
  });
  expect(writers).toEqual(['inc word [0x198]', '(DOS loads TALLY.COM)', 'inc word [0x198]']);
  stepper.dispose();
  replay.dispose();
});
