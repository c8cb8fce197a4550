// The VGA's registers beyond 80x25 text. `tests/dos/dosbox-frames.test.ts` holds whole pictures to a peer's.
import { beforeEach, describe, expect, test } from 'vitest';
import { expectNear, IN, INT, OUT, range, switchOn, TIMES, UNTIL, word } from '../caller';

const [ATTRIBUTE, SEQUENCER, GRAPHICS, CRTC, STATUS] = [0x3c0, 0x3c4, 0x3ce, 0x3d4, 0x3da];
const SET = (port, index, value) => [OUT(port, index), OUT(port + 1, value)];
const SET_ATTRIBUTE = (index, value) => [IN(STATUS), OUT(ATTRIBUTE, index | 0x20, value)];
const MODE = (ax) => INT(0x10, { ax });

let pc;
beforeEach(() => {
  pc = switchOn();
});

const size = () => `${pc.picture().width}x${pc.picture().height}`;
const lit = () => {
  const { width, pixels } = pc.picture();
  return range(pixels.length).flatMap((at) => (pixels[at] ? `${at % width},${Math.floor(at / width)}` : []));
};

describe('registers', () => {
  test('the indexes, the pixel mask, the state of the DAC and the miscellaneous output read back', () => {
    const writes = [
      OUT(GRAPHICS, 5),
      IN(STATUS),
      OUT(ATTRIBUTE, 0x33),
      OUT(0x3c6, 0x5a),
      OUT(0x3c8, 70),
      OUT(STATUS, 8),
    ];
    const reads = [GRAPHICS, ATTRIBUTE, 0x3c6, 0x3c8, 0x3c7, 0x3ca].map(IN);
    expect(pc.run(writes, reads).slice(1)).toEqual([5, 0x33, 0x5a, 70, 0, 8]);
    expect(pc.run(OUT(0x3c7, 9), IN(0x3c7), OUT(0x3c2, 0xe3), IN(0x3cc))).toEqual([3, 0xe3]);
  });

  test('the DAC goes on from its last entry to its first', () => {
    pc.run(OUT(0x3c8, 255), OUT(0x3c9, 1, 2, 3, 4, 5, 6));
    expect([pc.dac(255, 2), pc.in(0x3c8)]).toEqual([[1, 2, 3, 4, 5, 6], 0]);
  });

  test("a Super VGA's registers keep nothing, and are no echo of the VGA's", () => {
    const before = pc.indexed(CRTC, 0, 25);
    pc.run(
      SET(CRTC, 0x33, 0x55),
      SET(CRTC, 0x19, 0x55),
      SET(SEQUENCER, 6, 0x12),
      SET(SEQUENCER, 9, 1),
      SET(GRAPHICS, 9, 7),
    );
    const found = [pc.indexed(CRTC, 0x33), pc.indexed(CRTC, 0x19), pc.indexed(SEQUENCER, 6), pc.indexed(GRAPHICS, 9)];
    expect([found.flat(), pc.indexed(CRTC, 0, 25), size()]).toEqual([[0, 0, 0, 0], before, '720x400']);
  });

  test("bit 7 of CRTC 11h protects registers 0 to 7, but for the line compare's bit", () => {
    pc.run(range(9).map((index) => SET(CRTC, index, 0x20)));
    expect(pc.indexed(CRTC, 0, 9)).toEqual([0x5f, 0x4f, 0x50, 0x82, 0x55, 0x81, 0xbf, 0x0f, 0x20]);
    pc.run(SET(CRTC, 0x11, 0x0e), SET(CRTC, 6, 0xc0));
    expect(pc.indexed(CRTC, 6)).toEqual([0xc0]);
  });

  test('in a monochrome mode, the CRT controller and the status are at 3Bxh alone', () => {
    pc.run(MODE(7));
    expect([pc.indexed(0x3b4, 1), pc.indexed(CRTC, 1), pc.in(STATUS)]).toEqual([[0x4f], [0xff], 0xff]);
    pc.run(UNTIL(0x3ba, 9, 9), UNTIL(0x3ba, 9, 0));
  });

  test.for([
    [0x13, 449],
    [0x10, 449],
    [0x12, 525],
  ])('in mode %i a frame is %i lines at the status port', ([mode, lines]) => {
    const RETRACE_STARTS = [UNTIL(STATUS, 8, 0), UNTIL(STATUS, 8, 8)];
    const fast = switchOn('set mhz 50');
    fast.run(MODE(mode));
    expectNear(
      fast.clocksBetween(RETRACE_STARTS, TIMES(3, RETRACE_STARTS)),
      (3 * lines * 900 * 1_193_182) / 28_322_000,
      3,
    );
  });

  test('the status is the same to the clock while a key is on its way', () => {
    const counts = [false, true].map((hasKeys) => {
      const each = switchOn();
      each.run(OUT(0x21, 0x03));
      if (hasKeys) each.hold('a', 'b', 'c');
      return each.run(TIMES(3000, IN(STATUS)));
    });
    expect([counts[1], new Set(counts[0])]).toEqual([counts[0], new Set([0, 1, 9])]);
  });
});

describe('the mode is read from the registers', () => {
  test.for([
    ['no doubling gives 320x400', 0x13, [SET(CRTC, 9, 0x40)], '320x400'],
    ['four lines a row give 320x100', 0x13, [SET(CRTC, 9, 0x43)], '320x100'],
    ['doubling halves 480 lines', 0x12, [SET(CRTC, 9, 0xc0)], '640x240'],
    ['blanking can end the picture', 0x12, [SET(CRTC, 0x15, 0x8f)], '640x400'],
    ['90 columns of 8 dots fit', 3, [SET(CRTC, 0x11, 0), SET(CRTC, 1, 89), SET(SEQUENCER, 1, 1)], '720x400'],
    ['text becomes graphics', 3, [SET(GRAPHICS, 6, 5), SET_ATTRIBUTE(0x10, 1), SET(CRTC, 9, 0x41)], '640x200'],
  ])('%s', ([, mode, steps, wanted]) => {
    pc.run(MODE(mode), steps);
    expect(size()).toBe(wanted);
  });

  test('the height of a cell gives the rows', () => {
    pc.poke(0xb8000 + 2 * 80 * 49, word(0x0741));
    pc.run(SET(CRTC, 9, 0x47));
    expect([pc.text().length, pc.text()[49], size()]).toEqual([50, 'A', '720x400']);
  });
});

describe('a text screen', () => {
  /** A block in the second row and column, with no cursor. */
  beforeEach(() => {
    pc.poke(0xb8000 + 2 * 81, word(0x07db));
    pc.run(SET(CRTC, 0x0a, 0x20));
  });

  test.for([
    ['with no panning', [], '9,16'],
    ['panned by one of nine dots', SET_ATTRIBUTE(0x13, 0), '8,16'],
    ['panned by eight', SET_ATTRIBUTE(0x13, 7), '1,16'],
    ['panned by three of eight dots', [SET(SEQUENCER, 1, 1), SET_ATTRIBUTE(0x13, 3)], '5,16'],
    ['with five lines cut off', SET(CRTC, 8, 5), '9,11'],
    ['panned by a byte', SET(CRTC, 8, 0x20), '0,16'],
    ['below a split', [SET(CRTC, 0x0c, 0x20), SET(CRTC, 9, 0x0f), SET(CRTC, 7, 0), SET(CRTC, 0x18, 99)], '9,116'],
  ])('%s has its dots in their places, and a digest of its own', ([, steps, corner]) => {
    const before = pc.visible();
    pc.run(steps);
    pc.wait();
    expect([lit()[0], pc.visible().join() === before.join()]).toEqual([corner, steps.length === 0]);
  });

  test('blue on black is underlined at the line that CRTC 14h gives', () => {
    pc.poke(0xb8000 + 2 * 81, word(0x0920), word(0x1120), word(0x0220));
    const before = pc.visible();
    pc.run(SET(CRTC, 0x14, 14));
    expect([pc.dots(1, 1), pc.dots(1, 3)]).toEqual([
      range(16).map((line) => (line === 14 ? 0x1ff : 0)),
      Array(16).fill(0),
    ]);
    expect(pc.visible()).not.toEqual(before);
  });
});

describe('colours', () => {
  test.for([
    ['the plane enable', SET_ATTRIBUTE(0x12, 0x05), 0x05],
    ["the colour select's upper bits", SET_ATTRIBUTE(0x14, 0x09), 0xbf],
    ['all of the colour select', [SET_ATTRIBUTE(0x10, 0x81), SET_ATTRIBUTE(0x14, 0x09)], 0x9f],
    ['the pixel mask', OUT(0x3c6, 0x1c), 0x1c],
  ])('colour 15 goes through %s', ([, steps, entry]) => {
    pc.run(MODE(0x12), steps, OUT(0x3c8, entry), OUT(0x3c9, 1, 2, 0x3e));
    expect(pc.picture().palette[15]).toBe(0x0408fb);
  });

  test("the SCREEN digest of graphics is of the pixels' colours and the size, and of nothing unseen", () => {
    pc.run(MODE(0x13));
    pc.poke(0xa0001, 4);
    const visible = pc.visible();
    expect([visible.length, visible.slice(0, 8), visible.slice(-4)]).toEqual([
      4 * 64_000 + 4,
      [0, 0, 0, 255, 0xaa, 0, 0, 255],
      [64, 1, 200, 0],
    ]);
    pc.poke(0xa0001, 200);
    pc.poke(0xa0000 + 64_004, 9);
    pc.run(OUT(0x3c8, 200), OUT(0x3c9, 42, 0, 0, 1, 1, 1));
    expect(pc.visible().join()).toBe(visible.join());
  });
});
