// INT 10h: the character generator.
import { beforeEach, describe, expect, test } from 'vitest';
import { ANY, BUFFER, range, titled } from '../caller';
import { pc, switchOnAnew } from './support';
import { SEQUENCER, TEXT, video } from './video-support';

beforeEach(switchOnAnew);

describe('fonts', () => {
  const GLYPHS = { es: BUFFER.segment, bp: BUFFER.offset };
  /** The eight dots of each line, as the screen shows them. */
  const glyph = (code, attribute = 0x07) => {
    pc.poke(TEXT + 2, code, attribute);
    return pc.dots(0, 1).map((dots) => dots >> 1);
  };
  const romTable = (bh) => {
    video({ ax: 0x1130, bh }, { cx: 16, dl: 24, es: ANY, bp: ANY });
    const { es, bp } = pc.registers();
    return 16 * es + bp;
  };

  test.for(titled([0x00, 0x10]))('11h/%s loads CX glyphs from character DX on', ([, al]) => {
    const neighbours = [glyph(0x40), glyph(0x43)];
    pc.poke(BUFFER.address, range(48, 1));
    video({ ah: 0x11, al, bh: 16, bl: 0, cx: 2, dx: 0x41, ...GLYPHS });
    expect([0x41, 0x42, 0x40, 0x43].map((code) => glyph(code))).toEqual([range(16, 1), range(16, 17), ...neighbours]);
  });

  test('11h/00h takes BH bytes for each glyph, up to the last character', () => {
    pc.poke(BUFFER.address, range(28, 1));
    video({ ax: 0x1100, bh: 14, bl: 0, cx: 2, dx: 0xfe, ...GLYPHS });
    expect([glyph(0xfe).slice(0, 14), glyph(0xff).slice(0, 14)]).toEqual([range(14, 1), range(14, 15)]);
  });

  test.for([
    [1, 0x04],
    [6, 0x28],
  ])('11h/00h loads block %i, which 11h/03h gives to the bright characters', ([block, select]) => {
    const usual = glyph(0x41);
    pc.poke(BUFFER.address, range(16, 1));
    video({ ax: 0x1100, bh: 16, bl: block, cx: 1, dx: 0x41, ...GLYPHS });
    expect(glyph(0x41, 0x0f)).toEqual(usual);
    video({ ax: 0x1103, bl: select });
    expect([pc.indexed(SEQUENCER, 3), glyph(0x41, 0x0f), glyph(0x41)]).toEqual([[select], range(16, 1), usual]);
  });

  test.for(
    titled([
      [0x01, 14, 2],
      [0x02, 8, 3],
      [0x04, 16, 6],
      [0x14, 16, 6],
    ]),
  )("11h/%s loads one of the ROM's fonts, to which 11h/30h points", ([, al, height, which]) => {
    video({ ah: 0x11, al, bl: 2 });
    video({ ax: 0x1103, bl: 0x0a });
    const table = romTable(which);
    for (const code of [0x01, 0x41, 0x67]) {
      const lines = pc.peek(table + height * code, height);
      expect(glyph(code)).toEqual([...lines, ...Array(16 - height).fill(0)]);
      expect(lines.some(Boolean)).toBe(true);
    }
  });

  test("11h/30h points to the font on show, and to the 8x8 font's upper half", () => {
    const tables = [6, 2, 4, 0].map(romTable);
    expect(pc.peek(tables[0] + 16 * 0x41, 16)).toEqual(glyph(0x41));
    // DCh is the lower half of a cell, and DFh the upper.
    for (const [first, height] of [
      [tables[0] + 16 * 0xdc, 16],
      [tables[1] + 14 * 0xdc, 14],
      [tables[2] + 8 * 0x5c, 8],
      [tables[3] + 8 * 0x5c, 8],
    ]) {
      const half = (lines) => Array(height / 2).fill(lines);
      expect(pc.peek(first, height)).toEqual([...half(0), ...half(0xff)]);
      expect(pc.peek(first + 3 * height, height)).toEqual([...half(0xff), ...half(0)]);
    }
  });

  test('no glyph is blank in the 8x8 font that is not blank in the 8x16', () => {
    const blanks = (table, height) =>
      range(256).filter((code) => !pc.peek(table + height * code, height).some(Boolean));
    expect([blanks(romTable(3), 8), blanks(romTable(6), 16)]).toEqual(Array(2).fill([0x00, 0x20, 0xff]));
  });

  test('11h/30h points to empty lists of glyphs for cells of nine dots', () => {
    expect([5, 7].map((which) => pc.peek(romTable(which), 64))).toEqual([Array(64).fill(0), Array(64).fill(0)]);
  });
});
