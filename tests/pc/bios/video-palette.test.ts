// INT 10h: the palette registers and the DAC.
import { beforeEach, describe, expect, test } from 'vitest';
import { BUFFER, OUT, range, word } from '../caller';
import { pc, switchOnAnew } from './support';
import { PALETTE, TEXT, video } from './video-support';

beforeEach(switchOnAnew);

describe('colours', () => {
  const TABLE = { es: BUFFER.segment, dx: BUFFER.offset };

  test('10h/00h sets a palette register, and 10h/07h reads it', () => {
    video({ ax: 0x1000, bl: 15, bh: 0x24 });
    expect(pc.attributes(0, 16)).toEqual(PALETTE.with(15, 0x24));
    expect(pc.cells().palette[15]).toBe(0xff0000);
    video({ ax: 0x1007, bl: 15 }, { bh: 0x24 });
    video({ ax: 0x1007, bl: 6 }, { bh: 0x14 });
  });

  test('10h/01h sets the border, and 10h/08h reads it', () => {
    video({ ax: 0x1001, bh: 0x2b });
    expect(pc.attributes(0x10, 3)).toEqual([0x0c, 0x2b, 0x0f]);
    video({ ax: 0x1008 }, { bh: 0x2b });
  });

  test('10h/02h sets the 16 registers and the border from a table', () => {
    pc.poke(BUFFER.address, range(18, 0x21));
    video({ ax: 0x1002, ...TABLE });
    expect(pc.attributes(0, 19)).toEqual([...range(16, 0x21), 0x0c, 0x31, 0x0f]);
  });

  test('10h/09h reads them into 17 bytes', () => {
    pc.poke(BUFFER.address, Array(18).fill(0xee));
    video({ ax: 0x1001, bh: 0x2b });
    video({ ax: 0x1009, ...TABLE });
    expect(pc.peek(BUFFER.address, 18)).toEqual([...PALETTE, 0x2b, 0xee]);
  });

  test('10h/03h chooses between bright backgrounds and blinking', () => {
    pc.poke(TEXT, word(0x9741));
    video({ ax: 0x1003, bx: 0 });
    expect([pc.attributes(0x10), pc.cells().background[0]]).toEqual([[0x04], 9]);
    video({ ax: 0x1003, bx: 1 });
    expect([pc.attributes(0x10), pc.cells().background[0]]).toEqual([[0x0c], 1]);
  });

  test('10h/10h sets an entry of the DAC to six bits of DH, CH and CL, and 10h/15h reads it', () => {
    video({ ax: 0x1010, bx: 2, dh: 0x7f, ch: 0x91, cl: 0xe2 });
    expect(pc.dac(1, 3)).toEqual([0, 0, 42, 0x3f, 0x11, 0x22, 0, 42, 42]);
    video({ ax: 0x1015, bx: 2 }, { dh: 0x3f, ch: 0x11, cl: 0x22 });
    video({ ax: 0x1015, bx: 0x14 }, { dh: 42, ch: 21, cl: 0 });
  });

  test('10h/12h sets CX entries from BX on', () => {
    pc.poke(BUFFER.address, 1, 2, 3, 0x44, 0x85, 0xff, 7, 8, 9);
    video({ ax: 0x1012, bx: 3, cx: 2, ...TABLE });
    expect(pc.dac(2, 4)).toEqual([0, 42, 0, 1, 2, 3, 4, 5, 0x3f, 42, 0, 42]);
  });

  test('10h/17h reads CX entries from BX on', () => {
    pc.poke(BUFFER.address, Array(7).fill(0xee));
    video({ ax: 0x1017, bx: 0x3d, cx: 2, ...TABLE });
    expect(pc.peek(BUFFER.address, 7)).toEqual([63, 21, 63, 63, 63, 21, 0xee]);
  });

  test('10h/17h fills 768 bytes for the whole DAC', () => {
    pc.poke(BUFFER.address, Array(769).fill(0xee));
    video({ ax: 0x1017, bx: 0, cx: 256, ...TABLE });
    expect(pc.peek(BUFFER.address, 769).findIndex((level) => level > 63)).toBe(768);
  });

  test('10h/1Ah gives colour page 0, of four', () => {
    video({ ax: 0x101a }, { bx: 0 });
  });

  test('10h/1Bh makes greys of 30% red, 59% green and 11% blue', () => {
    pc.run(OUT(0x3c8, 1), OUT(0x3c9, 60, 0, 0, 0, 61, 0, 0, 0, 55, 63, 63, 63));
    video({ ax: 0x101b, bx: 1, cx: 4 });
    expect(pc.dac(1, 5)).toEqual([18, 18, 18, 36, 36, 36, 6, 6, 6, 63, 63, 63, 42, 0, 42]);
  });
});
