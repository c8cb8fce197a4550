import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodePng } from '../../cli/images/png';
import { digest } from '../../hardware/rig/base/digest';
import { toRgba } from '../../hardware/rig/contract/picture';
import { GoldenFrame } from '../../hardware/rig/judge/frame-check';
import { maskedRegions } from '../../hardware/rig/run/masking';
import { boot, playReel } from '../../roms/library';
import { assemble, run } from '../dos/support';
import { firmware } from '../support/needs';
import { messagesOf, play, reelOf, replay } from '../support/rig';

/** A golden frame of the first screen, with these pixels in another colour. */
function withDots(start, dots) {
  const picture = play(start).machine.picture();
  const pixels = picture.pixels.slice();
  for (const [x, y] of dots) pixels[y * picture.width + x] = picture.palette.length;
  return encodePng({ ...picture, pixels, palette: [...picture.palette, 0x123456] });
}

describe('a mask', () => {
  test.each([
    ['rom move', 1, 1],
    ['rom puck', 1, 1],
    ['rom snipes', 9, 16],
    ['rom dos\nwait 5', 9, 16],
    ['rom snipes\nset display svgalib', 9, 16],
  ])('of %j hides just its units, of %i by %i pixels', (start, across, down) => {
    const [left, top, right, bottom] = [3 * across, 2 * down, 8 * across - 1, 6 * down - 1];
    const judge = (...dots) =>
      messagesOf(`${start}\nmask 3 2 5 4\nexpect frame a.png`, { 'a.png': withDots(start, dots) });
    expect(judge([left, top], [right, bottom])).toEqual([]);
    const outside = judge([left - 1, top], [left, top - 1], [right + 1, bottom], [right, bottom + 1], [left, top]);
    expect(outside).toEqual([expect.stringContaining('differs in 4 pixels')]);
  });

  test('adds to the others from its line on, until none', () => {
    const files = {
      'a.png': withDots('rom move', [
        [0, 0],
        [9, 9],
      ]),
    };
    const lines = ['', 'mask 0 0 1 1', 'mask 9, 9, 1, 1', 'MASK None'].flatMap((line) => [line, 'expect frame a.png']);
    const failures = replay(`rom move\n${lines.join('\n')}`, files).failures();
    expect(failures.map(({ line, frame }) => [line, frame.area.width])).toEqual([
      [3, 10],
      [5, 1],
      [9, 10],
    ]);
  });

  test('never hides a pixel outside it, nor shows one within', () => {
    const region = fc.record({
      x: fc.nat(5),
      y: fc.nat(5),
      width: fc.integer({ min: 1, max: 3 }),
      height: fc.integer({ min: 1, max: 3 }),
    });
    const blank = { width: 8, height: 8, pixels: new Uint8Array(64), palette: [0, 0xffffff] };
    const golden = GoldenFrame.ofPicture(blank, 'a.png', {});
    const property = fc.property(fc.array(region, { maxLength: 3 }), fc.nat(7), fc.nat(7), (masks, x, y) => {
      const dotted = { ...blank, pixels: blank.pixels.with(8 * y + x, 1) };
      const isHidden = masks.some(
        (mask) => x >= mask.x && y >= mask.y && x - mask.x < mask.width && y - mask.y < mask.height,
      );
      expect(golden.matches(dotted, masks)).toBe(isHidden);
      expect(GoldenFrame.ofPicture(dotted, 'a.png', {}).digest(masks) === golden.digest(masks)).toBe(isHidden);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('is hatched in a difference picture, and nothing else is', () => {
    const files = { 'a.png': withDots('rom move', [[50, 50]]) };
    const [{ frame }] = replay('rom move\nmask 8 4 16 8\nexpect frame a.png', files).failures();
    const { pixels, palette, width } = frame.diff;
    const hatched = [...pixels.keys()]
      .filter((at) => palette[pixels[at]] === 0x3c78dc)
      .map((at) => [at % width, Math.floor(at / width)]);
    expect(hatched).toHaveLength((16 * 8) / 4);
    expect(hatched.every(([x, y]) => x >= 8 && x < 24 && y >= 4 && y < 12)).toBe(true);
  });

  test.each([
    ['move', 'mask 1 0 2 1', [4, 12]],
    ['snipes', 'mask 1 0 2 1', [36, 108]],
  ])('gives %s the SCREEN digest of the manual', (rom, mask, [from, to]) => {
    const session = play(`rom ${rom}\n${mask}`);
    const picture = session.machine.picture();
    const { width, height } = picture;
    const bytes = Uint8Array.from(toRgba(picture));
    for (let row = 0; row < (rom === 'move' ? 1 : 16); row++)
      bytes.fill(0, 4 * width * row + from, 4 * width * row + to);
    const beyond = rom === 'move' ? session.machine.visible().slice(-3) : [];
    const tail = Uint8Array.of(width, width >> 8, height, height >> 8, ...beyond);
    expect(session.digests().screen).toBe(digest(Buffer.concat([bytes, tail])));
  });

  test.each([
    ['move', 'mask 1 2 3', 'expected mask X Y WIDTH HEIGHT'],
    ['move', 'mask 1 2 3 4 pixels', 'expected mask X Y WIDTH HEIGHT'],
    ['move', 'mask 1 2 0 4', 'from 1 to 130'],
    ['move', 'mask 0 60 5 5', 'from 1 to 4'],
    ['snipes', 'mask 80 0 1 1', 'from 0 to 79'],
    ['move', Array.from({ length: 101 }, (_, x) => `mask ${x} 0 1 1`).join('\n'), ':102: at most 100 masks'],
  ])('for %s is refused as %j', (rom, line, message) => {
    expect(() => reelOf(`rom ${rom}\n${line}`)).toThrow(message);
  });

  test.each([
    'expect frame a.png',
    'wait until frame a.png within 2',
    'wait until still for 1 within 2',
    'expect text like a',
  ])('over all of the screen refuses %j', (line) => {
    const files = { 'a.png': withDots('rom snipes', []), a: '' };
    expect(() => replay(`rom snipes\nmask 0 0 80 20\nmask 0 20 80 5\n${line}`, files)).toThrow(
      /:4: all 80x25 .* masked/,
    );
  });
});

describe('under a mask', () => {
  const COUNTS_IN_A_CELL =
    'mov ax,0B800h | mov es,ax | mov word [es:0],0741h | again: hlt | inc byte [es:2*82] | jmp again';
  const COUNTS_IN_A_PIXEL =
    'hlt | mov ax,13h | int 10h | mov ax,0A000h | mov es,ax | again: hlt | inc byte [es:320*150+200] | jmp again';

  test.for([
    [COUNTS_IN_A_CELL, '2 1', '3 1'],
    [COUNTS_IN_A_PIXEL, '200 150', '200 151'],
  ])('a screen with a counter is still, and has one digest', ([source, place, beside], context) => {
    const files = { 'A.COM': assemble(context, source) };
    const still = (at) => run(`mask ${at} 1 1\nwait 3\nwait until still for 5 within 9`, files).failures;
    expect([still(place), still(beside)]).toEqual([[], [expect.stringContaining('expected the screen to be still')]]);
    const game = boot('dos', { program: 'A.COM' }, { files }).step(3);
    const changes = () => game.digests().screen !== game.step().digests().screen;
    const [x, y] = place.split(' ').map(Number);
    expect([changes(), game.mask(x, y, 1, 1) && changes(), game.mask('none') && changes()]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('a wait for a frame ends as soon as the rest has come', () => {
    const files = { 'a.png': withDots('rom move', [[0, 0]]) };
    expect(play('rom move\nmask 0 0 1 1\nwait until frame a.png within 9', files).tick).toBe(0);
  });

  test('the whole text has blanks, whatever the golden file has there', (context) => {
    const files = { 'A.COM': assemble(context, COUNTS_IN_A_CELL) };
    const judge = (golden) => run('wait 70\nmask 2 1 1 1\nexpect text like a', { ...files, a: golden }).failures.length;
    expect(['A\n  ?\n', 'A', 'A\n ?\n', 'A\n   ?', 'B'].map(judge)).toEqual([0, 0, 1, 1, 1]);
  });

  test("the calculator's text is read from what is left", (context) => {
    const files = { KEYREEL_HP48_ROM: readFileSync(firmware(context)) };
    const text = 'rom hp48\ntype "7 8\\n"\nwait until waiting = 1 within 9s';
    const golden = playReel(text, { files })
      .game.text()
      .join('\n')
      .replace(/(?<=1: +)8/, '');
    const judge = (mask) => playReel(`${text}\n${mask}\nexpect text like a`, { files: { ...files, a: golden } }).passed;
    expect([judge(''), judge('mask 60 45 71 10')]).toEqual([false, true]);
  });

  test('that is off the screen, a failure says so', (context) => {
    const { failures } = run('mask 640 0 80 16\nwait until still for 5 within 9', {
      'A.COM': assemble(context, COUNTS_IN_A_CELL),
    });
    expect(failures[0]).toContain('"mask 640 0 80 16" is off this screen, which has 80x25 cells');
  });

  test('the rows of a screen of 43 keep their height', (context) => {
    const source =
      'mov ax,1201h | mov bl,30h | int 10h | mov ax,3 | int 10h | mov ax,1112h | mov bl,0 | int 10h | jmp $';
    const session = play('rom dos\nset program A.COM\nwait 3\nmask 0 40 80 2', { 'A.COM': assemble(context, source) });
    expect(maskedRegions(session, session.machine.picture())).toMatchObject([{ y: 320, height: 16 }]);
  });

  test("a game's snapshots and its reel keep the masks", () => {
    const game = boot('move', {}, { record: true }).press('up').mask(0, 0, 131, 60);
    const [masked, moment] = [game.digests(), game.snapshot()];
    expect(game.mask('none').digests().screen).not.toBe(masked.screen);
    expect(game.restore(moment).digests()).toEqual(masked);
    const reel = game.press('down').step(200).reel();
    expect(reel).toMatch(/\npress up\nmask 0 0 131 60\npress down\n/);
    expect(playReel(reel)).toMatchObject({ passed: true });
  });
});
