import { expect, test } from 'vitest';
import { builtInFont } from '../../hardware/pc/fonts/built-in';
import { CP437 } from '../../hardware/pc/fonts/cp437';
import { glyphOf } from '../../hardware/pc/fonts/font';
import { Pc } from '../../hardware/pc/pc';
import { crop } from '../../hardware/rig/contract/picture';

const STRIPES = Array.from({ length: 16 }, (_, line) => (line === 3 ? 0b10110001 : 0));

function pcIn(mode) {
  const pc = new Pc();
  pc.vga.setMode(mode);
  pc.vga.hideCursor();
  return pc;
}

const dots = (pc, x, y, width) =>
  Array.from(crop(pc.picture(), { x, y, width, height: 1 }).pixels, (index) => index.toString(16)).join('');

function setRegister({ vga }, port, index, value) {
  vga.writePort(port, index);
  vga.writePort(port === 0x3c0 ? port : port + 1, value);
}

/** What `look` gives after each of 400 ticks, with the number of frames that 70.0866 Hz makes of them. */
function overTime(pc, look) {
  return Array.from({ length: 400 }, (_, tick) => {
    pc.tick();
    return { frames: Math.floor((((tick + 1) * 65536 * 11) / 13_125_000) * (28_322_000 / 404_100)), seen: look() };
  });
}

test('the sixteen colours are the standard ones, and follow the palette registers and the DAC', () => {
  const pc = pcIn();
  expect(pc.picture().palette).toEqual([
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555, 0x5555ff, 0x55ff55,
    0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
  ]);
  setRegister(pc, 0x3c0, 6, 6);
  pc.vga.writePort(0x3c8, 1);
  for (const level of [0x3f, 0, 0x15]) pc.vga.writePort(0x3c9, level);
  expect([pc.picture().palette[6], pc.picture().palette[1]]).toEqual([0xaaaa00, 0xff0055]);
});

test.each([
  [{}, 0xbf, 720, 'e1ee111e1'],
  [{}, 0xc0, 720, 'e1ee111ee'],
  [{}, 0xdf, 720, 'e1ee111ee'],
  [{}, 0xe0, 720, 'e1ee111e1'],
  [{ dots: 8 }, 0xc0, 640, 'e1ee111e'],
  [{ columns: 40 }, 0xc0, 720, 'ee11eeee111111eeee'],
  [{ columns: 40 }, 0x41, 720, 'ee11eeee111111ee11'],
  [{ columns: 40, dots: 8 }, 0xc0, 640, 'ee11eeee111111ee'],
])('in mode %j, character %i in the last cell', (mode, code, width, expected) => {
  const pc = pcIn(mode);
  pc.vga.loadGlyph(code, STRIPES, '≡');
  pc.vga.cells[25 * pc.vga.columns - 1] = 0x1e00 | code;
  const picture = pc.picture();
  expect([picture.width, picture.height]).toEqual([width, 400]);
  expect(dots(pc, width - expected.length, 24 * 16 + 3, expected.length)).toBe(expected);
  expect(picture.pixels.filter((index) => index !== 0)).toHaveLength(16 * expected.length);
  expect(pc.text()[24].at(-1)).toBe('≡');
});

test('the ninth column is blank without line graphics', () => {
  const pc = pcIn();
  pc.vga.print(0, 0, '█', 0x0f);
  setRegister(pc, 0x3c0, 0x10, 0x08);
  expect(dots(pc, 0, 0, 9)).toBe('ffffffff0');
});

test('bit 7 blinks for 16 frames in 32, or brightens the background', () => {
  const pc = pcIn();
  pc.vga.print(0, 0, 'A', 0x9e);
  for (const { frames, seen } of overTime(pc, () => pc.cells())) {
    expect([seen.foreground[0], seen.background[0]]).toEqual([frames % 32 < 16 ? 14 : 1, 1]);
  }
  const steady = pcIn({ blink: false });
  steady.vga.print(0, 0, 'A', 0x9e);
  for (const { seen } of overTime(steady, () => steady.cells())) {
    expect([seen.foreground[0], seen.background[0]]).toEqual([14, 9]);
  }
});

test('the cursor is on lines 13 and 14 for 8 frames in 16', () => {
  const pc = pcIn();
  pc.vga.print(2, 1, ' ', 0x0c);
  pc.vga.showCursor(2, 1);
  expect([12, 13, 14, 15].map((line) => dots(pc, 17, 16 + line, 11))).toEqual([
    '00000000000',
    '0ccccccccc0',
    '0ccccccccc0',
    '00000000000',
  ]);
  for (const { frames, seen } of overTime(pc, () => pc.visible()[5])) expect(seen).toBe(frames % 16 < 8 ? 13 : 1);
  expect(pc.cells().cursor).toBe(82);
  setRegister(pc, 0x3d4, 0x0b, 12);
  expect(pc.cells().cursor).toBeUndefined();
});

test('a page shows from the next retrace, and where it lies changes no digest', () => {
  const [pc, other] = [pcIn(), pcIn()];
  other.vga.print(1, 1, 'Q', 0x07);
  pc.vga.memory[4096 * 7 + 2 * 81] = 0x51;
  pc.vga.showPage(7);
  expect(pc.text()[1][1]).toBe(' ');
  while (!(pc.vga.readPort(0x3da) & 8));
  expect(pc.text()[1][1]).toBe('Q');
  expect(pc.visible()).toEqual(other.visible());
  pc.vga.showPage(0);
  pc.tick();
  expect(pc.text()[1][1]).toBe(' ');
});

test('the status port shows 400 lines of 449, 80 clocks of 100, and two lines of retrace', () => {
  const { vga } = new Pc();
  const reads = Array.from({ length: 44_900 }, () => vga.readPort(0x3da));
  expect(reads.filter((status) => !(status & 1))).toHaveLength(400 * 80);
  expect(reads.filter((status) => status & 8)).toHaveLength(2 * 100);
  expect(Math.floor((3 * reads.indexOf(9)) / 100)).toBe(412);
});

test('attribute bit 3 picks between two fonts', () => {
  const pc = pcIn();
  pc.vga.loadGlyph(0x41, STRIPES, '♞', 5);
  expect(pc.vga.fontPlane[24 * 1024 + 0x41 * 32 + 3]).toBe(STRIPES[3]);
  pc.vga.print(0, 0, 'A', 0x0f);
  pc.vga.print(1, 0, 'A', 0x07);
  setRegister(pc, 0x3c4, 3, 0b100100);
  expect(pc.text()[0].trim()).toBe('♞A');
  expect(dots(pc, 0, 3, 8)).toBe('f0ff000f');
});

test('a glyph changes the digest only while it is on show', () => {
  const pc = pcIn();
  pc.vga.print(0, 0, 'A', 0x07);
  const before = pc.visible();
  pc.vga.loadGlyph(0x42, STRIPES, 'B');
  expect(pc.visible()).toEqual(before);
  pc.vga.loadGlyph(0x41, STRIPES, 'A');
  expect(pc.visible()).not.toEqual(before);
});

test('the built-in font has 256 glyphs, and only the three blanks are alike', () => {
  expect([CP437.length, builtInFont().length]).toEqual([256, 4096]);
  expect(new Set(CP437.map((_, code) => glyphOf(builtInFont(), code).join())).size).toBe(254);
});
