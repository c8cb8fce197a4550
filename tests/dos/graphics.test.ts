// What a reel can ask of a program that draws.
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { stampReel } from '../../hardware/rig/record/stamp';
import { boot } from '../../roms/library';
import { scratch } from '../support/cli';
import { reelOf } from '../support/rig';
import { assemble, DO, hostWith, run, start } from './support';

const MODE_13 = 'mov ax,13h | int 10h | push 0A000h | pop es';
const write = (text) => [...text].map((letter) => `mov ax,0E00h+'${letter}' | mov bx,15 | int 10h`).join(' | ');
const drawing = (context, ...pieces) => ({ 'A.COM': assemble(context, [MODE_13, ...pieces, DO.key].join(' | ')) });
const failuresOf = (lines, files) => run(`wait until waiting = 1 within 5s\n${lines}`, files).failures;
const BLACKEN = 'mov ax,1010h | mov bx,15 | xor cx,cx | xor dx,dx | int 10h';
/** Moves the picture 5 pixels down and 3 to the right. */
const SHIFT =
  'push ds | push es | pop ds | std | mov si,6399 | mov di,6399+5*320+3 | mov cx,6400 | rep movsb | cld | pop ds';
const WIPE = 'xor di,di | mov cx,5*320+3 | mov al,0 | rep stosb';

test('text in the colour of its background is neither read nor kept by --crop, and reading changes no picture', async (context) => {
  const files = drawing(context, write('OVER'), BLACKEN);
  expect(failuresOf('expect text "OVER"', drawing(context, write('OVER')))).toEqual([]);
  expect(failuresOf('expect no text "OVER"', files)).toEqual([]);
  const game = boot('dos', { program: 'A.COM' }, { files }).step(10);
  const before = game.picture();
  game.text();
  expect([before.pixels.includes(15), game.picture()]).toEqual([true, before]);
  const box = scratch({ ...files, 'a.reel': 'rom dos\nset program A.COM\nwait 10' });
  await box.run('run a.reel --crop --png a.png');
  expect(PNG.sync.read(box.bytes('a.png')).width).toBe(320);
});

test('a text is found off its grid, unless it is too short to be sure of', (context) => {
  const files = drawing(context, write('GO ON 7'), SHIFT, WIPE);
  const absent = ['GOON', 'GO OM', 'O  O', 'go', '7', 'GO€', 'G'.repeat(50)].map((text) => `expect no text "${text}"`);
  expect(failuresOf(['expect text "GO ON 7"', ...absent].join('\n'), files)).toEqual([]);
  expect(failuresOf('expect no text "ON"', files)).toEqual(['expected no text "ON", but it is at pixel 27, 5']);
  expect(failuresOf('expect text "NO"', files)[0]).toMatch(/not on the screen in a font that can be read$/);
  expect(failuresOf('expect text "GO" at 0 0', files)).toHaveLength(1);
});

test('places and numbers may be typed as people write them', (context) => {
  const files = drawing(context, 'mov byte [es:2*320+1],15');
  const lines = 'expect pixel[ 1, 2 ] = 0FFFFFFh\nexpect mode = 13H\npoint 1, 2\nclick 1,2, right\ndrag 1,2 3,4';
  expect(failuresOf(lines, files)).toEqual([]);
  expect(failuresOf('expect mode != 13h', files)).toEqual(['expected mode != 13h, actual 0x13 (19)']);
  for (const operator of ['=', '!='])
    expect(() => start(`expect pixel[1,2] ${operator} #FFFFFF`, files)).toThrow('write a colour as 0xRRGGBB');
});

/** Shows a dot until the left button has been clicked, and then clears the screen and waits for a key. */
const menu = (context, colour) =>
  drawing(
    context,
    `mov byte [es:0],${colour} | xor ax,ax | int 33h`,
    'a: mov ax,3 | int 33h | test bl,1 | jz a | b: mov ax,3 | int 33h | test bl,1 | jnz b | mov byte [es:0],0',
  );

test('a screen that only the mouse drives is checked by a recording and by a stamp', (context) => {
  const game = boot('dos', { program: 'A.COM' }, { files: menu(context, 4), record: true });
  const recorded = game.step(20).hold('leftbutton').step(2).release('leftbutton').step(9).reel();
  const plain = 'rom dos\nset program A.COM\nwait 20\nclick 5 5\nwait 9\nexpect watching = 0\n';
  for (const reel of [recorded, stampReel(reelOf(plain), hostWith(menu(context, 4)), 5).text]) {
    expect(reel).toMatch(/^wait until watching = 1 .*\ncheck /m);
    expect(run(reel, menu(context, 4)).failures).toEqual([]);
    expect(run(reel, menu(context, 5)).failures[0]).toMatch(/only the picture diverged/);
  }
});

test('a program that works between its looks at the mouse is not watching it', (context) => {
  const files = drawing(context, `a: mov ax,3 | int 33h | ${DO.print('.')} | jmp a`);
  expect(run('wait 9\nexpect watching = 0', files).failures).toEqual([]);
});

test('an update that leaves a wait with a blank frame says so', async (context) => {
  const reel = 'rom dos\nset program A.COM\nwait until frame a.png within 1s\nexpect frame b.png';
  const warningOf = async (files) => (await scratch({ ...files, 'a.reel': reel }).run('test --update')).stderr;
  expect(await warningOf(drawing(context, write('A'), BLACKEN))).toMatch(
    /^.*a.reel:3: the new a.png is all one colour.*\n$/,
  );
  expect(await warningOf(drawing(context, write('A')))).toBe('');
});

test('an export that was scaled is not taken for a golden frame', async (context) => {
  const box = scratch({ ...drawing(context, write('A')), 'a.reel': 'rom dos\nset program A.COM\nwait 5' });
  await box.run('run a.reel --png scaled.png --scale 2');
  await box.run('run a.reel --png plain.png');
  expect((await box.run('test --json')).json().unusedFrames).toEqual(['plain.png']);
});
