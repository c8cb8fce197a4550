// INT 10h's functions 0Bh and 10h: the palette registers and the DAC.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import * as reg from '../vga/registers';
import type { Vga } from '../vga/vga';
import { addressOf } from '../x86/memory';
import { BDA } from './data-area';
import type { Firmware } from './firmware';
import { FLAGS, type VideoData, withBits } from './video-data';

/** In `BDA.cgaColours`. */
const CGA = { background: 0x1f, brightPalette: 0x10, secondPalette: 0x20 } as const;

type Call = (vga: Vga, firmware: Firmware, data: VideoData) => void;

const tableOf = ({ registers }: Firmware): number => addressOf(registers.es, registers.dx);

/** Where the levels of so many entries are in the DAC, which goes on from its last entry to its first. */
const placesOf = (first: number, count: number): number[] =>
  Array.from({ length: 3 * Math.min(count, reg.DAC_ENTRIES) }, (_, at) => (3 * first + at) % (3 * reg.DAC_ENTRIES));

/** The weights are 30%, 59% and 11%, in 256ths. */
export function sumToGrey({ dac }: Vga, first: number, count: number): void {
  for (const at of placesOf(first, count).filter((place) => place % 3 === 0))
    dac.fill(Math.round((77 * dac[at] + 151 * dac[at + 1] + 28 * dac[at + 2]) / 256), at, at + 3);
}

function setLevels(vga: Vga, data: VideoData, first: number, levels: ArrayLike<number>): void {
  for (const [at, place] of placesOf(first, levels.length / 3).entries()) vga.dac[place] = levels[at] & reg.LEVEL_BITS;
  if (data.hasFlag(FLAGS.sumsToGrey)) sumToGrey(vga, first, levels.length / 3);
}

function setModeBit({ attribute }: Vga, bit: number, isSet: boolean): void {
  attribute[reg.MODE_CONTROL] = withBits(attribute[reg.MODE_CONTROL], bit, isSet);
}

const hasSixteenPages = ({ attribute }: Vga): boolean => (attribute[reg.MODE_CONTROL] & reg.SIXTEEN_PAGES) !== 0;

/** Function 0Bh. With BH = 0 it sets the border and the background, and otherwise picks one of the CGA's two palettes. */
export const setCgaColours: Call = ({ attribute }, { registers: { bh, bl }, memory }, { mode }) => {
  const [bits, value] = bh === 0 ? [CGA.background, bl] : [CGA.secondPalette, bl << 5];
  const colours = (memory.byte(BDA.cgaColours) & ~bits) | (value & bits);
  const background = ((bl << 1) & 0x10) | (bl & 7);
  memory.setByte(BDA.cgaColours, colours);
  if (bh === 0) attribute[reg.BORDER_COLOUR] = background;
  if (mode.kind === 'text') return;
  if (bh === 0) attribute[0] = background;
  const added = (colours & CGA.brightPalette) | (colours & CGA.secondPalette ? 1 : 0);
  attribute.set([2 | added, 4 | added, 6 | added], 1);
};

/** Function 10h, by AL. */
export const PALETTE_CALLS: Readonly<Record<number, Call>> = {
  0x00: function setRegister({ attribute }, { registers }) {
    attribute[registers.bl] = registers.bh;
  },
  0x01: function setBorder({ attribute }, { registers }) {
    attribute[reg.BORDER_COLOUR] = registers.bh;
  },
  0x02: function setAllRegisters({ attribute }, firmware) {
    attribute.set(firmware.memory.read(tableOf(firmware), reg.COLOURS));
    attribute[reg.BORDER_COLOUR] = firmware.memory.byte(tableOf(firmware) + reg.COLOURS);
  },
  0x03: function setBlinking(vga, { registers }) {
    setModeBit(vga, reg.BLINK, (registers.bl & 1) === 1);
  },
  0x07: function getRegister({ attribute }, { registers }) {
    registers.bh = attribute[registers.bl];
  },
  0x08: function getBorder({ attribute }, { registers }) {
    registers.bh = attribute[reg.BORDER_COLOUR];
  },
  0x09: function getAllRegisters({ attribute }, firmware) {
    const table = Uint8Array.of(...attribute.subarray(0, reg.COLOURS), attribute[reg.BORDER_COLOUR]);
    firmware.memory.write(tableOf(firmware), table);
  },
  0x10: function setEntry(vga, { registers: { bl, dh, ch, cl } }, data) {
    setLevels(vga, data, bl, [dh, ch, cl]);
  },
  0x12: function setEntries(vga, firmware, data) {
    const { bl, cx } = firmware.registers;
    setLevels(vga, data, bl, firmware.memory.read(tableOf(firmware), 3 * Math.min(cx, reg.DAC_ENTRIES)));
  },
  0x13: function selectColourPage(vga, { registers: { bl, bh } }) {
    if (bl === 0) setModeBit(vga, reg.SIXTEEN_PAGES, bh !== 0);
    else vga.attribute[reg.COLOUR_SELECT] = (hasSixteenPages(vga) ? bh : bh << 2) & 0x0f;
  },
  0x15: function getEntry({ dac }, { registers }) {
    [registers.dh, registers.ch, registers.cl] = dac.subarray(3 * registers.bl);
  },
  0x17: function getEntries({ dac }, firmware) {
    const { bl, cx } = firmware.registers;
    firmware.memory.write(
      tableOf(firmware),
      Uint8Array.from(placesOf(bl, cx), (place) => dac[place]),
    );
  },
  0x18: function setPelMask({ controller }, { registers }) {
    controller.pelMask = registers.bl;
  },
  0x19: function getPelMask({ controller }, { registers }) {
    registers.bx = controller.pelMask;
  },
  0x1a: function getColourPage(vga, { registers }) {
    const select = vga.attribute[reg.COLOUR_SELECT] & 0x0f;
    registers.bl = Number(hasSixteenPages(vga));
    registers.bh = hasSixteenPages(vga) ? select : select >> 2;
  },
  0x1b: function makeGrey(vga, { registers }) {
    sumToGrey(vga, registers.bl, registers.cx);
  },
};
