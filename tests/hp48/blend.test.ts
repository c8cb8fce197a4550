// Grey, on machine code of our own that does as the games do.
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { Canvas } from '../../cli/terminal/canvas';
import { viewOf } from '../../cli/terminal/screen-view';
import { seededPick } from '../../engines/random';
import { Blend } from '../../hardware/hp48sx/devices/blend';
import { ANNUNCIATORS, isShade, unpack } from '../../hardware/hp48sx/devices/lcd';
import { GX_MAP } from '../hp48sx/saturn-support';
import { expectRefusal, scratch } from '../support/cli';
import { GX_STAND_IN, IDLE, imageOf, ownImage, playOn } from './support';

/**
 * It keeps one address, and rewrites the first pixels as the row counter reaches 0. Of the first four, one is dark in all three
 * refreshes, one in two, one in one and one in none. The fifth pixel is dark only from then to the end of the tick.
 */
const show = (pixels, name) => `
  1B 82100 ${name}: 14E 96E jump2(${name})  31 ${pixels}1 14D
  ${name}_: 14E 96A jump2(${name}_)  31 ${pixels}0 14D`;
const GREY = ownImage(
  `${GX_MAP} 1B 02100 34 00008 144 135 1B 00100 32 8E0 15C2
   again: ${show(1, 'one')} ${show(3, 'two')} ${show(7, 'three')} 6 jump3(again)`,
  'R',
);
const reel = (blend, more = '') => `set start cold\n${blend ? `set blend ${blend}` : ''}\nwait 70\n${more}`;
const firstColours = ({ pixels, palette }) => Array.from(pixels.subarray(0, 5), (index) => palette[index]);
const inBox = (body) => scratch({ image: GREY, 'a.reel': `rom hp48\nset firmware image\n${body}` });

test.for([3, 6, 63])('over %i refreshes, each pixel is steady at its share, and none is torn', (refreshes) => {
  const { session } = playOn(GREY, reel(refreshes));
  const screens = new Set();
  for (let tick = 0; tick < 7; tick++, session.step(1)) {
    // The panel is 168, 192 and 176.
    expect(firstColours(session.machine.picture())).toEqual([0, 0x38403a, 0x708075, 0xa8c0b0, 0xa8c0b0]);
    screens.add(session.digests().screen);
  }
  expect(screens.size).toBe(1);
});

test('without a blend a frame is the end of the tick, and a blend changes nothing but the picture', () => {
  const [plain, blended] = [0, 6].map((blend) => playOn(GREY, reel(blend)).session);
  expect(plain.machine.picture().pixels[4]).toBe(1);
  expect([blended.probes(), blended.state()]).toEqual([plain.probes(), plain.state()]);
});

test('the digest sees a change of shade, and text is read from what is mostly dark', () => {
  const [three, four] = [3, 4].map((blend) => playOn(GREY, reel(blend)).session);
  expect([...three.machine.visible().subarray(0, 5)]).toEqual([1, 3, 2, 0, 0]);
  expect(three.digests().screen).not.toBe(four.digests().screen);
  expect(three.machine.ink()[0]).toBe(0b0011);
});

test('the digest sees the contrast and the annunciators too', () => {
  const { session } = playOn(GREY, reel(6));
  const { lcd, memory } = session.machine;
  const changes = [
    () => {},
    () => lcd.contrast++,
    () => memory.set(ANNUNCIATORS, 0x81),
    () => memory.set(ANNUNCIATORS, 0x82),
  ];
  const digestAfter = (change) => {
    change();
    return session.digests().screen;
  };
  expect(new Set(changes.map(digestAfter)).size).toBe(changes.length);
});

test('a snapshot brings the last refreshes back', () => {
  const { session } = playOn(GREY, reel(2));
  const [snapshot, before] = [session.snapshot(), firstColours(session.machine.picture())];
  session.step(1);
  expect(firstColours(session.machine.picture())).not.toEqual(before);
  session.restore(snapshot);
  expect(firstColours(session.machine.picture())).toEqual(before);
});

test('a sleeping calculator settles into plain black, and starts so', () => {
  const pixelsAfter = (body) => playOn(GX_STAND_IN, body).session.machine.picture().pixels;
  for (const body of ['', `press 1\n${IDLE}`]) expect(pixelsAfter(`set blend 6\n${body}`)).toEqual(pixelsAfter(body));
  expect(pixelsAfter('')).toContain(1);
});

test('any run of refreshes gives each pixel its count in the last of them', () => {
  const seeds = fc.array(fc.option(fc.nat(), { nil: undefined }), { maxLength: 12 });
  const planeOf = (seed) => {
    const pick = seededPick(seed);
    return new Uint8Array(17 * 64).map(() => pick(256));
  };
  const property = fc.property(fc.constantFrom(1, 2, 5, 6, 64), seeds, (size, added) => {
    const blend = new Blend(size, planeOf(1));
    const shown = Array(size).fill(unpack(planeOf(1), 131, 64));
    for (const seed of added) {
      blend.add(seed === undefined ? undefined : planeOf(seed));
      shown.push(seed === undefined ? shown.at(-1) : unpack(planeOf(seed), 131, 64));
    }
    const last = shown.slice(-size);
    const counts = last[0].map((_, at) => last.reduce((sum, pixels) => sum + pixels[at], 0));
    expect(blend.pixels().join('')).toBe(counts.map((dark) => (dark === size ? 1 : dark && dark + 1)).join(''));
    expect(unpack(blend.mostlyDark(), 131, 64).join('')).toBe(counts.map((dark) => Number(dark > size / 2)).join(''));
  });
  fc.assert(property, { numRuns: 20 });
});

test('exports are grey, a GIF is one frame, and a GROB is refused', async () => {
  const box = inBox(reel(6));
  expect(await box.run('run a.reel --png a.png --mono --gif a.gif --from 20')).toMatchObject({ status: 0 });
  const { data } = PNG.sync.read(box.bytes('a.png'));
  expect([0, 4, 8, 12].map((at) => data[at])).toEqual([0, 85, 170, 255]);
  expect(box.bytes('a.gif').toString('latin1').split('\x21\xf9\x04')).toHaveLength(2);
  expectRefusal(await box.run('run a.reel --grob a.grob --png b.png'), /a.grob: the screen has grey/);
  expect(box.has('b.png')).toBe(false);
});

test('an update replaces a grey frame, but not one that has been drawn on, and writes no GROB of one', async () => {
  const box = inBox(reel(6, 'expect frame a.png'));
  for (const words of ['test --update', 'test']) expect(await box.run(words)).toMatchObject({ status: 0 });
  const grey = box.bytes('a.png');
  box.write('a.reel', box.read('a.reel').replace('blend 6', 'blend 4'));
  expect([(await box.run('test')).status, (await box.run('test --update')).status]).toEqual([1, 0]);
  expect(box.bytes('a.png')).not.toEqual(grey);
  const drawnOn = PNG.sync.read(grey);
  drawnOn.data.set([255, 0, 0], 400);
  box.write('a.png', PNG.sync.write(drawnOn));
  expect((await box.run('test --update')).status).toBe(2);
  const { status, stdout, stderr } = await inBox(reel(6, 'expect frame a.grob')).run('test --update');
  expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(/a.reel:6: cannot update a.grob: .*grey/)]);
});

test('every colour of every blend is a shade, and no other is', () => {
  const { lcd } = playOn(GREY, reel(6)).session.machine;
  for (lcd.contrast = 0; lcd.contrast < 31; lcd.contrast++)
    expect(lcd.palette(Array.from({ length: 65 }, (_, at) => at / 64)).every(isShade)).toBe(true);
  expect([0xff0000, 0xffffff, 0x808080, 0xd2f0dc].some(isShade)).toBe(false);
});

test('the terminal shows each shade, and with no colour what is mostly dark', () => {
  const { session } = playOn(GREY, reel(6));
  const firstRowIn = (depth) => {
    const canvas = new Canvas(131, 32, depth);
    viewOf(session, 131, 32).draw(canvas, 0, 0);
    return canvas.changesFrom(undefined).split('\x1b[2;1H')[0];
  };
  expect(firstRowIn('true')).toMatch(/38;2;0;0;0;48;2;168;192;176m▀.*38;2;56;64;58;.*?m▀.*38;2;112;128;117;.*?m▀/);
  expect(firstRowIn('none')).toMatch(/H▀▀ /);
});

test("the firmware's screen reads and compares the same under a blend", (context) => {
  const [plain, blended] = ['', 'set blend 6'].map(
    (option) => playOn(imageOf(context, 'GX'), `${option}\ntype "42\\n"\n${IDLE}`).session,
  );
  expect([blended.text(), blended.machine.picture().pixels]).toEqual([plain.text(), plain.machine.picture().pixels]);
});
