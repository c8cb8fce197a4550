// The two models of the calculator. All in which they differ is here: sizes, wiring, labels, and where the firmware keeps
// things. Each address is the same in every revision.
import { G_KEYBOARD, type Keyboard, S_KEYBOARD } from './devices/keys';
import { START_CONTRAST } from './devices/lcd';
import { RAM_BYTES, RAM_START } from './devices/memory';
import { Chip } from './saturn/kernel/chip/terms';
import type { Wiring } from './saturn/processor';

export interface Port {
  /** The sizes of the RAM cards that it takes. */
  readonly kilobytes: readonly number[];
  /** The bits of the card status register that say "present" and "writable". */
  readonly status: number;
}

/** The firmware's own variables in RAM, by the names that its programmers know them by. */
export interface Cells {
  readonly WSLOG: number;
  readonly KEYBUFFER: number;
  readonly GDISP: number;
  readonly TEMPOB: number;
  readonly TEMPTOP: number;
  readonly RSKTOP: number;
  readonly DSKTOP: number;
  readonly EDITLINE: number;
  readonly USEROB: number;
  readonly ROMPARTS: number;
  readonly CONTEXT: number;
  readonly RAMEND: number;
  readonly AVMEM: number;
  readonly EditLFlag: number;
  readonly SystemFlags: number;
  readonly UserFlags: number;
  readonly ERROR: number;
}

export interface CalculatorModel {
  readonly name: 'SX' | 'GX';
  readonly revisions: readonly string[];
  /** Where its image has `HP48-` and the revision's letter. */
  readonly nameAddress: number;
  /** Processor cycles to a count of the timers. */
  readonly cyclesPerCount: number;
  /** Where the firmware maps the RAM. */
  readonly ramStart: number;
  readonly wiring: Wiring;
  readonly ports: readonly [Port, Port];
  readonly keyboard: Keyboard;
  /** The contrast at which its panel looks best. */
  readonly usualContrast: number;
  readonly cells: Cells;
  readonly fonts: {
    readonly large: number;
    readonly medium: number;
    readonly small: number;
    readonly smallMap: number;
  };
}

export const SX: CalculatorModel = {
  name: 'SX',
  revisions: ['A', 'B', 'C', 'D', 'E', 'J'],
  nameAddress: 0x7fff0,
  cyclesPerCount: 244,
  ramStart: RAM_START,
  wiring: {
    firmwareNibbles: 0x80000,
    ramNibbles: 2 * RAM_BYTES,
    port1: Chip.Ce1,
    port2: Chip.Ce2,
    latch: Chip.None,
    steadyFirmwareEnd: 0x70000,
  },
  ports: [
    { kilobytes: [32, 128], status: 0b0101 },
    { kilobytes: [32, 128], status: 0b1010 },
  ],
  keyboard: S_KEYBOARD,
  usualContrast: START_CONTRAST,
  // biome-ignore format: in rows, as the other model's
  cells: {
    WSLOG: 0x7000a, KEYBUFFER: 0x704ea, GDISP: 0x70565, TEMPOB: 0x7056a, TEMPTOP: 0x7056f, RSKTOP: 0x70574,
    DSKTOP: 0x70579, EDITLINE: 0x7057e, USEROB: 0x70592, ROMPARTS: 0x70597, CONTEXT: 0x7059c, RAMEND: 0x70669,
    AVMEM: 0x7066e, EditLFlag: 0x70687, SystemFlags: 0x706c5, UserFlags: 0x706d5, ERROR: 0x706ff,
  },
  fonts: { large: 0x78387, medium: 0x7951b, small: 0x7a32b, smallMap: 0x7a869 },
};

export const GX: CalculatorModel = {
  name: 'GX',
  revisions: ['K', 'L', 'M', 'P', 'R'],
  nameAddress: 0x7ffbf,
  cyclesPerCount: 488,
  ramStart: 0x80000,
  wiring: {
    firmwareNibbles: 0x100000,
    ramNibbles: 0x40000,
    port1: Chip.Ce2,
    port2: Chip.Nce3,
    latch: Chip.Ce1,
    steadyFirmwareEnd: 0x7e000,
  },
  ports: [
    { kilobytes: [32, 128], status: 0b1010 },
    { kilobytes: [32, 128, 256, 512, 1024, 2048, 4096], status: 0b0101 },
  ],
  keyboard: G_KEYBOARD,
  usualContrast: 14,
  // biome-ignore format: in rows, as the other model's
  cells: {
    WSLOG: 0x80010, KEYBUFFER: 0x80669, GDISP: 0x806e4, TEMPOB: 0x806e9, TEMPTOP: 0x806ee, RSKTOP: 0x806f3,
    DSKTOP: 0x806f8, EDITLINE: 0x806fd, USEROB: 0x80711, ROMPARTS: 0x80716, CONTEXT: 0x8071b, RAMEND: 0x807e8,
    AVMEM: 0x807ed, EditLFlag: 0x80805, SystemFlags: 0x80843, UserFlags: 0x80853, ERROR: 0x8087d,
  },
  fonts: { large: 0x7a2b3, medium: 0x7b447, small: 0x7c257, smallMap: 0x7c795 },
};

export const MODELS: readonly CalculatorModel[] = [SX, GX];
export const REVISIONS: readonly string[] = MODELS.flatMap(({ revisions }) => revisions);

/** No letter is both models'. */
export const modelOf = (revision: string): CalculatorModel => (GX.revisions.includes(revision) ? GX : SX);
export const otherModel = (model: CalculatorModel): CalculatorModel => (model === SX ? GX : SX);
export const ramEndOf = ({ ramStart, wiring }: CalculatorModel): number => ramStart + wiring.ramNibbles;
