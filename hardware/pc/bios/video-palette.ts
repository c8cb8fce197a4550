// INT 10h, function 10h: the palette registers and the DAC, by the number in AL.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import * as reg from '../vga/registers';
import type { Vga } from '../vga/vga';
import { addressOf } from '../x86/memory';
import type { Firmware } from './firmware';

const COLOURS = 16;
const LEVEL_BITS = 0x3f;

type Call = (vga: Vga, firmware: Firmware) => void;

const tableOf = ({ registers }: Firmware): number => addressOf(registers.es, registers.dx);
const entriesOf = ({ dac }: Vga, { registers: { bx, cx } }: Firmware): Uint8Array =>
  dac.subarray(3 * bx, 3 * (bx + cx));

export const PALETTE_CALLS: Readonly<Record<number, Call>> = {
  0x00: function setRegister({ attribute }, { registers }) {
    attribute[registers.bl] = registers.bh;
  },
  0x01: function setBorder({ attribute }, { registers }) {
    attribute[reg.BORDER_COLOUR] = registers.bh;
  },
  0x02: function setAllRegisters({ attribute }, firmware) {
    attribute.set(firmware.memory.read(tableOf(firmware), COLOURS));
    attribute[reg.BORDER_COLOUR] = firmware.memory.byte(tableOf(firmware) + COLOURS);
  },
  0x03: function setBlinking({ attribute }, { registers }) {
    attribute[reg.MODE_CONTROL] = (attribute[reg.MODE_CONTROL] & ~reg.BLINK) | (registers.bl & 1 ? reg.BLINK : 0);
  },
  0x07: function getRegister({ attribute }, { registers }) {
    registers.bh = attribute[registers.bl];
  },
  0x08: function getBorder({ attribute }, { registers }) {
    registers.bh = attribute[reg.BORDER_COLOUR];
  },
  0x09: function getAllRegisters({ attribute }, firmware) {
    firmware.memory.write(
      tableOf(firmware),
      Uint8Array.of(...attribute.subarray(0, COLOURS), attribute[reg.BORDER_COLOUR]),
    );
  },
  0x10: function setEntry({ dac }, { registers: { bl, dh, ch, cl } }) {
    for (const [at, level] of [dh, ch, cl].entries()) dac[3 * bl + at] = level & LEVEL_BITS;
  },
  0x12: function setEntries(vga, firmware) {
    const entries = entriesOf(vga, firmware);
    entries.set(firmware.memory.read(tableOf(firmware), entries.length).map((level) => level & LEVEL_BITS));
  },
  0x15: function getEntry({ dac }, { registers }) {
    const [red, green, blue] = dac.subarray(3 * registers.bl);
    registers.dh = red;
    registers.ch = green;
    registers.cl = blue;
  },
  0x17: function getEntries(vga, firmware) {
    firmware.memory.writable(tableOf(firmware), 3 * Math.min(firmware.registers.cx, 256)).fill(0);
    firmware.memory.write(tableOf(firmware), entriesOf(vga, firmware));
  },
  0x1a: function getColourPage(_, { registers }) {
    registers.bx = 0;
  },
  0x1b: function makeGrey(vga, firmware) {
    const entries = entriesOf(vga, firmware);
    for (let at = 0; at < entries.length; at += 3)
      entries.fill(Math.round(0.3 * entries[at] + 0.59 * entries[at + 1] + 0.11 * entries[at + 2]), at, at + 3);
  },
};
